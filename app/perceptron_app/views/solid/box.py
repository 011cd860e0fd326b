"""The box round a 3D picture: its back walls, ticks and names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.views.axes import Extent
from perceptron_core.arrays import Floats
from perceptron_core.data.dataset import Dataset
from perceptron_core.geometry import round_ticks
from perceptron_core.notation import number


@dataclass(frozen=True, eq=False)
class Box:
    """Maps the data into the cube from −1 to 1."""

    centre: Floats
    half: Floats
    equal: bool

    @classmethod
    def around(cls, dataset: Dataset) -> Self:
        padding = 0.15 if len(dataset) <= 8 else 0.02
        extent = Extent.around(dataset.bounds_with_held_out, padding, with_origin=False)
        half = np.array(extent.half)
        # A cube's sides are equal, so equal axes waste more room here than in 2D.
        equal = extent.equal and half.max() <= 2.5 * half.min()
        return cls(np.array(extent.centre), np.full(3, half.max()) if equal else half, equal)

    def inside(self, points: Floats) -> Floats:
        return (points - self.centre) / self.half

    def weights_inside(self, weights: Floats) -> Floats:
        return np.concatenate([[weights[0] + weights[1:] @ self.centre], weights[1:] * self.half])


def draw_box(
    paint: Paint, box: Box, eye: Floats, place: Callable[[Floats], Floats], names: Sequence[str]
) -> None:
    colours, back = paint.colours, np.where(eye > 0, -1.0, 1.0)
    for axis in range(3):
        wall = np.roll(
            [[back[axis], a, b] for a, b in ((-1, -1), (-1, 1), (1, 1), (1, -1))], axis, 1
        )
        paint.shape(place(wall), faded(colours.window, 0.75), colours.rule)
    middle = place(np.zeros(3))
    for axis in range(3):
        others = [other for other in range(3) if other != axis]
        edge = _labelled_edge(axis, back, place)
        ends = place(np.array([edge - np.eye(3)[axis], edge + np.eye(3)[axis]]))
        length = float(np.linalg.norm(ends[1] - ends[0]))
        low, high = box.centre[axis] - box.half[axis], box.centre[axis] + box.half[axis]
        values = round_ticks(low, high, min(max(length / 48, 2), 6))
        for value in values:
            for other in others:
                start = back.copy()
                start[axis] = (value - box.centre[axis]) / box.half[axis]
                end = start.copy()
                end[other] *= -1
                paint.line(place(start), place(end), faded(colours.muted, 0.18))
        if length < 50:  # seen end-on, its numbers would pile up
            continue
        along = (ends[1] - ends[0]) / length
        outward = np.array([-along[1], along[0]])
        outward *= 1 if outward @ (place(edge) - middle) > 0 else -1
        paint.line(ends[0], ends[1], colours.muted, 1.3)
        reach = 0.0
        for value in values:
            at, text = ends[0] + (ends[1] - ends[0]) * (value - low) / (high - low), number(value)
            half = float(np.abs(outward) @ (text_width(text, 13) / 2, 6))
            reach = max(reach, 2 * half)
            paint.line(at, at + 5 * outward, colours.muted, 1.3)
            x, y = at + (9 + half) * outward
            paint.text(x, y, text, 13, colours.muted, align="centre")
        half = float(np.abs(outward) @ (min(text_width(names[axis], 14, BOLD), 130) / 2, 7))
        x, y = place(edge) + (16 + reach + half) * outward
        paint.text(x, y, names[axis], 14, colours.muted, BOLD, "centre", 130)


def _labelled_edge(axis: int, back: Floats, place: Callable[[Floats], Floats]) -> Floats:
    """The middle of an edge on the box's outline: at the left if upright, else on the floor."""
    if axis == 2:
        sides = np.array([[back[0], -back[1], 0], [-back[0], back[1], 0]])
        edge: Floats = sides[place(sides)[:, 0].argmin()]
        return edge
    edge = back * [-1, -1, 1]
    edge[axis] = 0
    return edge
