"""A small vocabulary of strokes on top of QPainter. Text is always plain text."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal, TypeAlias, cast

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF
from shiboken6 import VoidPtr

from perceptron_app.drawing.fonts import BOLD, REGULAR, fitted, font, laid_out, text_width, wrapped
from perceptron_app.look import Colours
from perceptron_core.arrays import Floats

Align: TypeAlias = Literal["left", "centre", "right"]
Point: TypeAlias = Sequence[float] | Floats
SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
SQUARE = 0.88  # half the side of a square that looks as large as a circle of radius 1
# Markers for a third class and beyond: sides, turn and size.
POLYGONS = ((3, 0.0, 1.3), (4, 0.0, 1.25), (3, 0.5, 1.3), (5, 0.0, 1.1), (3, 0.25, 1.3))


def faded(colour: str, opacity: float) -> str:
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


@lru_cache(maxsize=512)
def _pen(colour: str | None, width: float = 1.0, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern([6 / width, 4 / width])
    return pen


@lru_cache(maxsize=512)
def _brush(colour: str | None) -> QBrush:
    return QBrush() if colour is None else QBrush(QColor(colour))


def polygon(points: Floats | Sequence[Point]) -> QPolygonF:
    made = QPolygonF()
    made.resize(len(points))
    if len(points):  # straight into Qt's memory: a QPointF for each would be a hundred times slower
        memory = cast(Any, VoidPtr)(made.data(), 16 * len(points), True)
        np.frombuffer(memory, np.float64).reshape(-1, 2)[:] = points
    return made


class Paint:
    def __init__(self, painter: QPainter, colours: Colours) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter = painter
        self.colours = colours
        engine = painter.paintEngine().type()
        self._on_pixels = engine == QPaintEngine.Type.Raster
        self._steady = engine != QPaintEngine.Type.Pdf

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 14,
        colour: str | None = None,
        weight: int = REGULAR,
        align: Align = "left",
        room: float | None = None,
    ) -> None:
        """`y` is the middle of the line. Text wider than `room` shrinks, then is cut short."""
        if room is not None:
            text, size = fitted(text, size, weight, room)
        if align != "left":
            x -= SHIFT[align] * text_width(text, size, weight, self._steady)
        self.painter.setFont(font(size, weight, self._steady))
        self.painter.setPen(_pen(colour or self.colours.text))
        if self._on_pixels and text.isprintable():
            static, ascent = laid_out(text, size, weight)
            self.painter.drawStaticText(QPointF(x, y + 0.36 * size - ascent), static)
        else:
            self.painter.drawText(QPointF(x, y + 0.36 * size), text)

    def paragraph(
        self,
        x: float,
        y: float,
        text: str,
        room: float,
        size: int = 15,
        colour: str | None = None,
        weight: int = REGULAR,
    ) -> float:
        """Wrapped text from `y` down. Returns where it ends."""
        for line in wrapped(tuple(text.split(" ")), size, room, weight):
            self.text(x, y + 0.7 * size, line, size, colour, weight, room=room)
            y += 1.4 * size
        return y

    def tag(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 13,
        colour: str | None = None,
        fill: str | None = None,
        align: Align = "centre",
        weight: int = BOLD,
    ) -> QRectF:
        """Text on a rounded backing, to be read over anything."""
        area = tag_area(x, y, text, size, align, weight)
        self.box(area, fill or faded(self.colours.card, 0.85), radius=area.height() / 2)
        self.text(area.center().x(), y, text, size, colour, weight, "centre")
        return area

    def line(
        self, start: Point, end: Point, colour: str, width: float = 1.0, dashed: bool = False
    ) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawLine(QLineF(start[0], start[1], end[0], end[1]))

    def lines(self, segments: Floats, colour: str, width: float = 1.0) -> None:
        """Many separate segments, a line of (x, y, x, y) for each."""
        self.painter.setPen(_pen(colour, width))
        self.painter.drawLines([QLineF(*ends) for ends in segments.reshape(-1, 4).tolist()])

    def path(
        self,
        points: Floats | Sequence[Point],
        colour: str,
        width: float = 1.0,
        dashed: bool = False,
    ) -> None:
        if len(points) == 2:  # Qt draws a line twice as fast as a path
            self.line(points[0], points[1], colour, width, dashed)
            return
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawPolyline(polygon(points))

    def shape(
        self,
        points: Floats | Sequence[Point],
        fill: str | None,
        edge: str | None = None,
        width: float = 1.0,
        dashed: bool = False,
    ) -> None:
        self._use(fill, edge, width, dashed)
        self.painter.drawPolygon(polygon(points))

    def region(self, outlines: Sequence[Floats], fill: str) -> None:
        """An area in any number of pieces. An outline inside another is a hole."""
        path = QPainterPath()
        for outline in outlines:
            path.addPolygon(polygon(outline))
        self.painter.fillPath(path, _brush(fill))

    def box(
        self,
        area: QRectF,
        fill: str | None,
        edge: str | None = None,
        radius: float = 0.0,
        width: float = 1.0,
    ) -> None:
        if radius and edge and fill and len(fill) == len("#rrggbb"):
            # One opaque fill on top of another is several times quicker than a curved stroke.
            for colour, out in ((edge, width / 2), (fill, -width / 2)):
                self.box(area.adjusted(-out, -out, out, out), colour, None, radius + out)
            return
        self._use(fill, edge, width)
        if radius:
            self.painter.drawRoundedRect(area, radius, radius)
        else:
            self.painter.drawRect(area)

    def boxes(self, areas: Sequence[QRectF], fill: str) -> None:
        self._use(fill, None, 1.0)
        self.painter.drawRects(areas)

    def disc(
        self,
        at: Point,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 1.5,
    ) -> None:
        self._use(fill, edge, width)
        self.painter.drawEllipse(QPointF(at[0], at[1]), radius, radius)

    def dots(self, places: Floats, radius: float, fill: str, square: bool = False) -> None:
        """Many discs or squares at once. In a PDF each takes only a few bytes."""
        cap = Qt.PenCapStyle.SquareCap if square else Qt.PenCapStyle.RoundCap
        self.painter.setPen(QPen(QColor(fill), 2 * radius, c=cap))
        self.painter.drawPoints(polygon(places))

    def marker(self, at: Point, kind: int, radius: float, hollow: bool = False) -> None:
        """A row of class `kind`: a square if negative, a circle if positive. Hollow if held out."""
        colour = self.colours.classes[kind]
        fill, edge = (self.colours.card, colour) if hollow else (colour, None)
        width, shape = max(1.0, radius / 4), kind % (len(POLYGONS) + 2)
        if shape == 1:
            self.disc(at, radius - hollow * width / 2, fill, edge, width)
        elif shape == 0:
            half = SQUARE * radius - hollow * width / 2
            square = QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half)
            self.box(square, fill, edge, half / 5, width)
        else:
            sides, turn, size = POLYGONS[shape - 2]
            angles = 2 * np.pi * (np.arange(sides) + turn) / sides
            corners = size * radius * np.column_stack([np.sin(angles), -np.cos(angles)])
            self.shape(corners + np.asarray(at), fill, edge, width)

    def arrow(self, start: Point, end: Point, colour: str, width: float = 3.0) -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        length = math.hypot(across, down)
        if length < 1:
            return
        head = min(4 * width + 3, 0.7 * length)
        x, y = head * across / length, head * down / length
        neck = (end[0] - x, end[1] - y)
        self.line(start, (neck[0] + 0.2 * x, neck[1] + 0.2 * y), colour, width)
        wings = [(neck[0] - 0.42 * y, neck[1] + 0.42 * x), (neck[0] + 0.42 * y, neck[1] - 0.42 * x)]
        self.shape([end, *wings], colour)

    @contextmanager
    def within(self, area: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(area.toRect(), Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    @contextmanager
    def crisp(self) -> Iterator[None]:
        """Without antialiasing: sharp for upright lines, and far quicker for large fills."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        try:
            yield
        finally:
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)

    def _use(self, fill: str | None, edge: str | None, width: float, dashed: bool = False) -> None:
        self.painter.setBrush(_brush(fill))
        self.painter.setPen(_pen(edge, width, dashed))


def tag_area(
    x: float, y: float, text: str, size: int = 13, align: Align = "centre", weight: int = BOLD
) -> QRectF:
    width, height = text_width(text, size, weight) + 1.1 * size, 1.65 * size
    return QRectF(x - SHIFT[align] * width, y - height / 2, width, height)
