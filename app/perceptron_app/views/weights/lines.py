"""A row in weight space: the line on which its z is 0, and the side on which it is right."""

import numpy as np

from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import State
from perceptron_app.views.axes import Axes
from perceptron_app.views.weights.shared import FEW
from perceptron_core.arrays import Floats
from perceptron_core.geometry import split_polygon
from perceptron_core.notation import count
from perceptron_core.weight_space import Slice

REACH = 6  # how near the mouse must be


def rows_with_lines(state: State) -> list[int]:
    """Those drawn whether or not they are lit."""
    if len(state.run.dataset) <= FEW:
        return list(range(len(state.run.dataset)))
    return [state.example.index] if state.example else []


def rows_at(state: State, plane: Slice, axes: Axes, place: tuple[float, float]) -> list[int]:
    """The row whose line is nearest, if within reach, and any others with the very same line."""
    rows = np.array([row for row in rows_with_lines(state) if _has_a_line(state, row)], int)
    lines = plane.lines_of(rows)
    sums = lines[:, 0] + lines[:, 1:] @ axes.value_at(place)
    distances = np.abs(sums) / np.hypot(*(lines[:, 1:] / axes.scale).T)
    near: list[int] = rows[distances <= distances.min(initial=REACH) + 1e-6].tolist()
    return near


def draw_lines(paint: Paint, state: State, plane: Slice, axes: Axes) -> None:
    dataset, colours, corners = state.run.dataset, paint.colours, axes.corners()
    picked = [state.example.index] if state.example else []
    picked += state.lit[:FEW]
    plain = [row for row in rows_with_lines(state) if row not in picked]
    rows = list(dict.fromkeys(plain + picked))
    for row, line in zip(rows, plane.lines_of(np.array(rows, int)), strict=True):
        ends = axes.place(split_polygon(corners, line)[2])
        if not len(ends):
            continue
        kind, is_picked = int(dataset.classes[row]), row in picked
        if is_picked:
            paint.path(ends, faded(colours.now, 0.4), 9)
        paint.path(ends, colours.classes[kind], 2.5 if is_picked else 1.5)
        facing = line[1:] / axes.scale * [1, -1]
        facing /= np.hypot(*facing)
        foot = _foot(ends, facing, row)
        paint.arrow(foot, foot + 21 * facing, colours.classes[kind], 2)
        paint.marker(foot, kind, 6)
        if is_picked or len(dataset) <= 4:
            frame = axes.frame.adjusted(36, 13, -36, -13)
            x, y = foot - facing * (38, 21)
            x, y = np.clip(x, frame.left(), frame.right()), np.clip(y, frame.top(), frame.bottom())
            ink = colours.now if is_picked else colours.class_text[kind]
            paint.tag(x, y, f"row {dataset.row_numbers[row]:,}", 13, ink)


def _has_a_line(state: State, row: int) -> bool:
    """A row whose first two features are 0 does not depend on w₁ and w₂."""
    return bool(state.run.dataset.points[row, :2].any())


def lineless_note(state: State) -> list[str]:
    rows = [row for row in {*rows_with_lines(state), *state.lit[:1]} if not _has_a_line(state, row)]
    if not rows:
        return []
    if len(rows) > 1:
        return [f"{count(len(rows), 'row')} have x₁ = x₂ = 0, so no line"]
    number = state.run.dataset.row_numbers[rows[0]]
    verdict = "wrong" if state.wrong[rows[0]] else "right"
    return [f"Row {number:,} has x₁ = x₂ = 0, so no line: {verdict} all over"]


def _foot(ends: Floats, facing: Floats, row: int) -> Floats:
    """Near an end, and staggered, so that rows which share a line can be told apart."""
    along = ends[1] - ends[0]
    if along[0] * facing[1] > along[1] * facing[0]:
        ends, along = ends[::-1], -along
    foot: Floats = ends[0] + along * min((44 + 16 * (row % 3)) / max(np.hypot(*along), 1), 0.5)
    return foot
