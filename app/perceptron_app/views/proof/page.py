"""A side card, written from the top down."""

from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import MEDIUM, REGULAR, wrapped
from perceptron_app.drawing.paint import Paint

MARGIN = 12


class Page:
    def __init__(self, paint: Paint, area: QRectF) -> None:
        self.paint, self.colours = paint, paint.colours
        self.left, self.right = area.left() + MARGIN, area.right() - MARGIN
        self.width = self.right - self.left
        self.y = area.top() + 8
        self.written: list[str] = []

    def say(
        self, text: str, size: int = 16, colour: str | None = None, weight: int = REGULAR
    ) -> None:
        ink = colour or self.colours.muted
        self.y = self.paint.paragraph(self.left, self.y, text, self.width, size, ink, weight) + 6
        self.written.append(text)

    def rule(self) -> None:
        self.paint.line((self.left, self.y + 4), (self.right, self.y + 4), self.colours.rule, 1.5)
        self.y += 14

    def strip(self, height: float) -> QRectF:
        self.y += height
        return QRectF(self.left, self.y - height, self.width, height)

    def stress(self, text: str, wash: str) -> None:
        size, room = 16, self.width - 26
        sentences = text.replace(". ", ".\n").splitlines()
        lines = [
            line for one in sentences for line in wrapped(tuple(one.split(" ")), size, room, MEDIUM)
        ]
        box = self.strip(1.4 * size * len(lines) + 28).adjusted(0, 4, 0, -6)
        self.paint.box(box, wash, radius=9)
        for place, line in enumerate(lines):
            y = box.top() + 9 + (place + 0.5) * 1.4 * size
            self.paint.text(box.left() + 13, y, line, size, None, MEDIUM, room=room)
        self.written.append(text)
