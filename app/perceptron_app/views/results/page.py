"""One page of the results."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Signal

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import MEDIUM, wrapped
from perceptron_app.drawing.paint import Paint


class Offer(NamedTuple):
    """The one thing worth doing next, as a button."""

    text: str
    do: Callable[[], None]


class ResultsPage(Canvas):
    title: str
    offer_changed = Signal()

    def offer(self) -> Offer | None:
        return None


def draw_warning(paint: Paint, area: QRectF, text: str) -> QRectF:
    """A boxed sentence along the bottom of `area`. Returns the room left above it."""
    room = area.width() - 20
    height = 1.4 * 14 * len(wrapped(tuple(text.split(" ")), 14, room, MEDIUM)) + 10
    box = QRectF(area.left(), area.bottom() - height, area.width(), height)
    paint.box(box, paint.colours.window, paint.colours.rule, 7)
    paint.paragraph(box.left() + 10, box.top() + 5, text, room, 14, weight=MEDIUM)
    return area.adjusted(0, 0, 0, -height - 6)
