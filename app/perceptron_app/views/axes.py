"""The map between data and the picture, and its grid."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint, Point, faded
from perceptron_core.arrays import Floats
from perceptron_core.geometry import round_ticks
from perceptron_core.notation import number

MOST_UNEQUAL = 4  # data more lopsided than this would be a thin streak on equal axes


@dataclass(frozen=True)
class Extent:
    """The part of the data's space that should be in view."""

    centre: tuple[float, ...]
    half: tuple[float, ...]
    equal: bool  # whether a unit is as long on every axis

    @classmethod
    def around(cls, points: Floats, padding: float, with_origin: bool = True) -> Self:
        points = (
            points if len(points) else np.array([[-3.0], [3.0]]).repeat(points.shape[1], axis=1)
        )
        low, high = points.min(axis=0), points.max(axis=0)
        spread = high - low
        varying = spread[spread > 0]
        equal = bool(len(varying) == 0 or varying.max() <= MOST_UNEQUAL * varying.min())
        size = spread.max() or np.abs(low).max() or 1.0
        if equal and with_origin and np.maximum(low, -high).max() <= 1.5 * size:
            low, high = np.minimum(low, 0), np.maximum(high, 0)
        half = np.where(high > low, high - low, size) * (0.5 + padding)
        half = np.maximum(half, 1e-13 * np.abs(low))
        return cls(tuple(((low + high) / 2).tolist()), tuple(half.tolist()), equal)


@dataclass(frozen=True)
class Axes:
    left: float
    top: float
    width: float
    height: float
    centre: tuple[float, float]
    scale: tuple[float, float]  # drawing units for each unit of the data

    @classmethod
    def fitting(cls, extent: Extent, frame: QRectF) -> Self:
        width, height = max(frame.width(), 10), max(frame.height(), 10)
        across, up = width / 2 / extent.half[0], height / 2 / extent.half[1]
        if extent.equal:
            across = up = min(across, up)
        centre = extent.centre[0], extent.centre[1]
        return cls(frame.left(), frame.top(), width, height, centre, (across, up))

    @property
    def frame(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    @property
    def equal(self) -> bool:
        return self.scale[0] == self.scale[1]

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    @cached_property
    def _arrays(self) -> tuple[Floats, Floats, Floats]:
        stretch = self.scale[0], -self.scale[1]
        return np.array(self.centre), np.array(stretch), np.array(self.middle)

    def place(self, points: Floats | Point) -> Floats:
        centre, stretch, middle = self._arrays
        places: Floats = (points - centre) * stretch + middle
        return places

    def value_at(self, places: Floats | Point) -> Floats:
        centre, stretch, middle = self._arrays
        values: Floats = (places - middle) / stretch + centre
        return values

    def corners(self) -> Floats:
        """Of the frame, in the data's units, anticlockwise from the lowest."""
        (x, y), (across, up) = self.centre, self.scale
        across, up = self.width / 2 / across, self.height / 2 / up
        left, right, low, high = x - across, x + across, y - up, y + up
        return np.array([(left, low), (right, low), (right, high), (left, high)])

    def zoomed(self, factor: float, shift: tuple[float, float]) -> Self:
        """`shift` is in the data's units."""
        centre = self.centre[0] + shift[0], self.centre[1] + shift[1]
        return replace(self, centre=centre, scale=(self.scale[0] * factor, self.scale[1] * factor))

    def ticks(self, axis: int, sparse: bool = False) -> list[tuple[float, str]]:
        """Each tick's place along the axis, and its text."""
        low, _, high, _ = self.corners()
        length = (self.width, self.height)[axis]
        widest = max(text_width(number(v), 13) for v in round_ticks(low[0], high[0], 6) or [0.0])
        gap = max(50, widest + 18) if axis == 0 or self.equal else 40
        most = max(length / gap / 3, 3) if sparse else max(length / gap, 2)
        values = round_ticks(low[axis], high[axis], most)
        return [(float(self.place((value, value))[axis]), number(value)) for value in values]


def draw_axes(
    paint: Paint, axes: Axes, names: tuple[str, str], upright: bool = True, sparse: bool = False
) -> None:
    """The grid, the ticks' numbers and the axes' names; `upright` False leaves out the y axis."""
    frame, colours = axes.frame, paint.colours
    for axis in range(2 if upright else 1):
        for at, text in axes.ticks(axis, sparse):
            ink = faded(colours.muted, 0.4 if text == "0" else 0.13)
            with paint.crisp():
                if axis == 0:
                    paint.line((at, frame.top()), (at, frame.bottom()), ink)
                else:
                    paint.line((frame.left(), at), (frame.right(), at), ink)
            if axis == 1:
                room = frame.left() - 20
                paint.text(frame.left() - 7, at, text, 13, colours.muted, align="right", room=room)
            elif at + text_width(text, 13) / 2 < frame.right() + 10:
                paint.text(at, frame.bottom() + 12, text, 13, colours.muted, align="centre")
    room = max(0.4 * frame.width(), min(frame.width(), 220))
    paint.text(frame.right(), frame.bottom() + 30, names[0], 14, colours.muted, BOLD, "right", room)
    paint.painter.save()
    paint.painter.translate(9, axes.middle[1])
    if len(names[1]) > 2:
        paint.painter.rotate(-90)
    paint.text(0, 0, names[1], 14, colours.muted, BOLD, "centre", frame.height())
    paint.painter.restore()
