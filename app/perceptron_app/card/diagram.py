"""The neuron, with the live numbers on it."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, Point
from perceptron_core.arrays import Floats
from perceptron_core.notation import MINUS, brief

MOST_ROWS = 6
ROW_HEIGHT = 27  # the least


@dataclass(frozen=True)
class Neuron:
    names: tuple[str, ...]
    inputs: tuple[str, ...]
    weights: Floats
    weight_texts: tuple[str, ...]
    z: str
    output: str
    fired: bool | None  # None until that phase


def rows_shown(inputs: int) -> int:
    return min(inputs, MOST_ROWS)


def draw_neuron(paint: Paint, area: QRectF, neuron: Neuron, widest: float) -> list[QRectF]:
    """`widest` is the room for a weight's text. Returns the box of each weight."""
    colours, total = paint.colours, len(neuron.names)
    rows = rows_shown(total)
    drawn = rows if rows == total else rows - 1
    pitch = min(area.height() / rows, 54)
    name_room = min(max(text_width(name, 13) for name in neuron.names[:drawn]), 70)
    input_x, middle = area.left() + name_room + 34, area.center().y()
    output_x = area.right() - 20
    step_x, sum_x = output_x - 43, output_x - 100
    weight_x = (input_x + sum_x) / 2 - 3
    largest = float(np.abs(neuron.weights).max()) or 1.0
    half = min(pitch / 2 - 2, 17)
    boxes = []
    for j in range(rows):
        y = middle + (j - (rows - 1) / 2) * pitch
        if j == drawn:
            paint.text(area.left(), y, f"and {total - drawn} more", 13, colours.muted)
            break
        weight = float(neuron.weights[j])
        colour = colours.classes[weight > 0] if weight else colours.rule
        bend = (weight_x + widest / 2, y)
        thickness = round(1.2 + 3.8 * abs(weight) / largest, 1)
        paint.line((input_x, y), bend, colour, thickness)
        paint.line(bend, (sum_x, middle), colour, thickness)
        paint.text(input_x - 32, y, neuron.names[j], 13, colours.muted, align="right", room=70)
        _node(paint, (input_x, y), neuron.inputs[j], 26, half, colours.card, colours.muted)
        boxes.append(QRectF(weight_x - widest / 2 - 4, y - 11, widest + 8, 22))
        paint.box(boxes[-1], colours.card, colours.rule, 5)
        text = neuron.weight_texts[j]
        paint.text(weight_x, y, text, 13, weight=MEDIUM, align="centre", room=widest)

    paint.line((sum_x, middle), (output_x, middle), colours.muted, 1.5)
    _node(paint, (sum_x, middle), neuron.z, 33, 22, colours.card, colours.text)
    paint.box(QRectF(step_x - 15, middle - 15, 30, 30), colours.card, colours.muted, 6)
    stair = [(-9, 7), (0, 7), (0, -7), (9, -7)]
    paint.path([(step_x + x, middle + y) for x, y in stair], colours.text, 2)
    if neuron.fired is None:
        _node(paint, (output_x, middle), neuron.output, 18, 18, colours.card, colours.muted)
    else:
        paint.marker((output_x, middle), neuron.fired, 19)
        paint.text(
            output_x, middle, neuron.output, 16, colours.on_class[neuron.fired], BOLD, "centre"
        )
    paint.text(sum_x + 4, middle + 34, "sum z", 12, colours.muted, align="centre")
    paint.text(output_x, middle + 34, "output", 12, colours.muted, align="centre")
    return boxes


def _node(
    paint: Paint, at: Point, text: str, most_across: float, half: float, fill: str, edge: str
) -> None:
    """A circle, which stretches for a long number."""
    if text_width(text, 14, MEDIUM) > 2.5 * most_across:  # the working has all its digits
        text = brief(float(text.replace(MINUS, "-")), 3)
    across = min(max(half, text_width(text, 14, MEDIUM) / 2 + 6), most_across)
    paint.box(QRectF(at[0] - across, at[1] - half, 2 * across, 2 * half), fill, edge, half, 1.5)
    paint.text(at[0], at[1], text, 14, weight=MEDIUM, align="centre", room=2 * across - 5)
