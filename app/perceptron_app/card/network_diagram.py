"""A network with one hidden layer, with the live numbers on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.card.diagram import rows_shown
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, Point, faded
from perceptron_core.arrays import Floats

UNIT_HEIGHT = 35  # the least
LABEL = 42  # the width of a weight's box


@dataclass(frozen=True)
class Wiring:
    names: Sequence[str]  # of the inputs, the bias's included
    inputs: Sequence[str]
    hidden_weights: Floats  # a line for each unit
    output_weights: Floats  # bias first, if there is one
    write: Callable[[float], str]  # a weight as text
    units: Sequence[tuple[str, str]]  # each one's line of text, and maybe a second
    opened: Sequence[int]  # the units whose own weights are written out
    output_name: str
    output: str
    fired: bool | None  # None until it is known


@dataclass
class Drawn:
    weights: dict[int, QRectF] = field(default_factory=dict)  # by place in the list of all weights
    units: list[QRectF] = field(default_factory=list)


def _spread(area: QRectF, rows: int) -> list[float]:
    return [area.top() + (row + 0.5) * area.height() / rows for row in range(rows)]


def draw_network(paint: Paint, area: QRectF, wiring: Wiring) -> Drawn:
    colours, drawn = paint.colours, Drawn()
    units, total = wiring.hidden_weights.shape
    input_ys, unit_ys = _spread(area, rows_shown(total)), _spread(area, units)
    if len(input_ys) < total:
        more = f"and {total - len(input_ys) + 1} more"
        paint.text(area.left(), input_ys.pop(), more, 13, colours.muted)
    names = wiring.names[: len(input_ys)]
    name_room = min(max(text_width(name, 13) for name in names), 52)
    input_x, output = area.left() + name_room + 26, (area.right() - 22, area.center().y())
    unit_x = input_x + 0.52 * (output[0] - input_x)
    weights = np.concatenate([wiring.hidden_weights.ravel(), wiring.output_weights])
    largest = float(np.abs(weights).max()) or 1.0

    def wire(place: int, *points: Point) -> None:
        """Through three points, with its weight written at the second; else faint."""
        weight = float(weights[place])
        colour = colours.classes[weight > 0] if weight else colours.rule
        if len(points) == 2:
            paint.line(points[0], points[1], faded(colour, 0.3))
            return
        thickness = round(1.2 + 3 * abs(weight) / largest, 1)
        paint.line(points[0], points[1], colour, thickness)
        paint.line(points[1], points[2], colour, thickness)
        drawn.weights[place] = QRectF(points[1][0] - LABEL / 2, points[1][1] - 10, LABEL, 20)

    slots = iter(_spread(area, len(wiring.opened) * rows_shown(total)))
    slot_x = input_x + 20 + LABEL / 2 + 0.25 * (unit_x - input_x - 56 - LABEL) * len(wiring.opened)
    for unit in sorted(range(units), key=lambda unit: unit in wiring.opened):
        for j, y in enumerate(input_ys):
            bend = [(slot_x, next(slots))] if unit in wiring.opened else []
            wire(unit * total + j, (input_x + 12, y), *bend, (unit_x - 38, unit_ys[unit]))
    for unit, y in enumerate(unit_ys):
        wire(len(weights) - units + unit, (unit_x, y), (unit_x + 46 + LABEL / 2, y), output)
    if len(wiring.output_weights) > units:
        top = (output[0], max(area.top() + 11, output[1] - 96))
        wire(units * total, top, (output[0], (top[1] + output[1] - 7) / 2), output)
        _node(paint, top, "1", 11, 11)

    for place, box in drawn.weights.items():
        paint.box(box, colours.card, colours.rule, 5)
        text, at = wiring.write(float(weights[place])), box.center()
        paint.text(at.x(), at.y(), text, 13, None, MEDIUM, "centre", LABEL - 2)
    half = min(area.height() / rows_shown(total) / 2 - 2, 16)
    for name, text, y in zip(names, wiring.inputs, input_ys, strict=False):
        paint.text(input_x - 24, y, name, 13, colours.muted, align="right", room=name_room)
        _node(paint, (input_x, y), text, min(max(half, text_width(text, 14) / 2 + 5), 21), half)
    half = min(area.height() / units / 2 - 1.5, 22)
    for unit, y in enumerate(unit_ys):
        drawn.units.append(QRectF(unit_x - 42, y - half, 84, 2 * half))
        _unit(paint, drawn.units[-1], *wiring.units[unit], unit in wiring.opened)
    _output(paint, output, wiring)
    return drawn


def _node(paint: Paint, at: Point, text: str, across: float, half: float) -> None:
    box = QRectF(at[0] - across, at[1] - half, 2 * across, 2 * half)
    paint.box(box, paint.colours.card, paint.colours.muted, half)
    paint.text(at[0], at[1], text, 14, None, MEDIUM, "centre", 2 * across - 3)


def _unit(paint: Paint, box: QRectF, first: str, second: str, opened: bool) -> None:
    colours, x, y = paint.colours, box.center().x(), box.center().y()
    paint.box(box, colours.card, colours.text if opened else colours.muted, 10, 1 + opened)
    gap = 0.22 * box.height() * bool(second)
    paint.text(x, y - gap, first, 13, None, BOLD if opened else MEDIUM, "centre", box.width() - 4)
    if second:
        paint.text(x, y + gap, second, 13, colours.now, MEDIUM, "centre", box.width() - 4)


def _output(paint: Paint, at: Point, wiring: Wiring) -> None:
    if wiring.fired is None:
        _node(paint, at, wiring.output, 17, 17)
    else:
        paint.marker(at, wiring.fired, 18)
        ink = paint.colours.on_class[wiring.fired]
        paint.text(at[0], at[1], wiring.output, 16, ink, BOLD, "centre")
    paint.text(at[0] + 3, at[1] + 30, wiring.output_name, 13, None, MEDIUM, "centre")
