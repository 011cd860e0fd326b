"""A nerve cell, and the part of the perceptron that stands for each of its parts."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint, faded
from perceptron_core.arrays import Floats

WIDTH, HEIGHT = 600, 440  # of the drawing, which is scaled to fit
BODY = np.array([270.0, 220.0])
DENDRITES = ((70, 90), (55, 215), (80, 340))  # where each begins
PARTS = (  # its name, what stands for it, the label's place, and the place it points to
    ("signals from other cells", "inputs x", (100, 26), (66, 76)),
    ("synapses, strong or weak", "weights w", (112, 405), (84, 352)),
    ("the cell body gathers them", "the sum z", (345, 96), (285, 178)),
    ("enough, and the axon fires", "threshold and output o", (455, 330), (440, 236)),
)


class CellView(Canvas):
    reveals = len(PARTS)

    def draw(self, paint: Paint) -> None:
        colours, area = paint.colours, self.area
        if self.gives_hints and not (self.state.reveal or self.state.guided):
            paint.text(10, 19, "A nerve cell. Press → to name its parts.", 15, colours.now, BOLD)
        size = min(area.width() / WIDTH, area.height() / HEIGHT)
        paint.painter.translate(area.center())
        paint.painter.scale(size, size)
        paint.painter.translate(-WIDTH / 2, -HEIGHT / 2)
        ink = colours.muted
        for number, start in enumerate(np.array(DENDRITES, float)):
            branch = _curve(start, (start + BODY) / 2 + (0, 28 * (number - 1) - 12), BODY)
            _taper(paint, branch, 3, 15, ink)
            for along, (x, y) in ((7, (-22, -38)), (11, (-18, 40))):
                twig = _curve(branch[along] + (x, y), branch[along] + (x, y / 3), branch[along])
                _taper(paint, twig, 1.5, 5, ink)
            paint.line(start - (38, 6), start - (14, 2), colours.now, 3)
            paint.disc(start - (11, 2), (9, 5, 7)[number], colours.now)
        axon = _curve(BODY, np.array([400.0, 246.0]), np.array([520.0, 214.0]))
        _taper(paint, axon, 14, 6, ink)
        for end in ((572, 168), (584, 214), (568, 262)):
            paint.path(_curve(axon[-1], np.array([550.0, 212.0]), np.array(end, float)), ink, 3.5)
            paint.disc(end, 6, ink)
        paint.disc(BODY, 48, ink)
        paint.disc(BODY, 43, colours.window)
        paint.disc(BODY + np.array([4, -3]), 15, faded(ink, 0.45))
        for name, role, (x, y), target in PARTS[: self.state.reveal]:
            paint.line((x, y + 8), target, colours.rule, 2)
            paint.box(QRectF(x - 110, y - 14, 220, 48), colours.card)
            paint.text(x, y, name, 16, colours.muted, align="centre")
            paint.text(x, y + 22, role, 19, colours.now, BOLD, "centre")
        self.describe(
            "".join(f"{name}: {role}." for name, role, *_ in PARTS[: self.state.reveal][-1:])
        )


def _curve(start: Floats, pull: Floats, end: Floats) -> Floats:
    t = np.linspace(0, 1, 24)[:, None]
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end


def _taper(paint: Paint, spine: Floats, first: float, last: float, ink: str) -> None:
    along = np.gradient(spine, axis=0)
    across = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    half = across * np.linspace(first, last, len(spine))[:, None] / 2
    paint.shape(np.vstack([spine + half, (spine - half)[::-1]]), ink)
