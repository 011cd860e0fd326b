"""The rows to blame: lettered, named, joined up, and the point where the two classes meet."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, MEDIUM, fitted
from perceptron_app.drawing.paint import Paint, Point, faded, tag_area
from perceptron_core.arrays import Floats
from perceptron_core.proofs import hull

COMPASS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1.4, 0], [1.4, 0], [0, -1.4], [0, 1.4]])
BESIDE = np.array([[1, 0], [-1, 0], [0, -1], [0, 1], [0.8, -1], [0.8, 1], [-0.8, -1], [-0.8, 1]])
NAME_ROOM = 220


def draw_letter(paint: Paint, at: Point, letter: str, kind: int, radius: float) -> None:
    paint.marker(at, kind, radius)
    ink = paint.colours.on_class[kind]
    paint.text(at[0], at[1], letter, max(round(1.05 * radius), 12), ink, BOLD, "centre")


def draw_span(paint: Paint, places: Floats, kind: int, width: float) -> None:
    """All the weighted means of some rows of one class."""
    colour, corners = paint.colours.classes[kind], places[hull(places)]
    if len(corners) == 2:
        paint.path(corners, faded(colour, 0.8), width)
    else:
        paint.shape(corners, faded(colour, 0.14), faded(colour, 0.8), width)


def draw_meeting(paint: Paint, at: Point, radius: float) -> None:
    paint.disc(at, radius, faded(paint.colours.now, 0.3))
    paint.disc(at, 0.45 * radius, paint.colours.now, paint.colours.card, 1)


class Room:
    """Hands out places in a frame, so that nothing written there covers anything else."""

    def __init__(self, frame: QRectF) -> None:
        self.frame = frame
        self.taken: list[QRectF] = []

    def take_square(self, at: Point, radius: float) -> Floats:
        """`at` itself if it is free, else a place near it."""
        spots = [
            np.asarray(at),
            *(at + reach * radius * way for reach in (2.7, 4.5) for way in COMPASS),
        ]
        return self._take(
            spots, lambda x, y: QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
        )

    def write_beside(
        self, paint: Paint, at: Point, clear: float, text: str, size: int, colour: str
    ) -> None:
        weight = BOLD if size > 14 else MEDIUM
        text, size = fitted(text, size, weight, NAME_ROOM)
        shape = tag_area(0, 0, text, size, weight=weight)
        reach = np.array([shape.width(), shape.height()]) / 2 + clear + 1
        spots = [at + way * reach * far for far in ([1, 1], [1, 2]) for way in BESIDE]
        x, y = self._take(spots, shape.translated)
        paint.tag(x, y, text, size, colour, weight=weight)

    def _take(self, spots: Iterable[Floats], area_at: Callable[[float, float], QRectF]) -> Floats:
        def clashes(spot: Floats) -> int:
            area = area_at(*spot.tolist())
            return sum(map(area.intersects, self.taken)) + 2 * (not self.frame.contains(area))

        best = min(spots, key=clashes)
        self.taken.append(area_at(*best.tolist()))
        return best
