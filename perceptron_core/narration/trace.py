"""Steps as the lines of a table, for the window and for LaTeX."""

from typing import NamedTuple

from perceptron_core.arrays import Floats
from perceptron_core.grid import NO_GRID
from perceptron_core.models.layer import Layer
from perceptron_core.models.model import Model
from perceptron_core.narration.names import label
from perceptron_core.narration.working import FEW_DIGITS
from perceptron_core.notation import number
from perceptron_core.run import Run
from perceptron_core.step import Trace

TRACE_COLUMNS = ("step", "epoch", "row", "z", "output", "target")  # then the weights
EXACT_DIGITS = 12


class TraceLine(NamedTuple):
    cells: list[str]
    updated: bool


def opening_line(run: Run, step: int) -> TraceLine:
    """Only the weights after `step`, to stand above the steps that follow."""
    blanks = [""] * (len(TRACE_COLUMNS) - 1)
    return TraceLine([f"{step:,}", *blanks, *_numbers(run.model, run.weights_at(step))], False)


def trace_lines(run: Run, steps: range, z_digits: int = EXACT_DIGITS) -> list[TraceLine]:
    if not steps:
        return []
    model, trace = run.model, run.trace(steps[0], steps[-1])
    lines = []
    for k, step in enumerate(steps):
        cells = [f"{step:,}", f"{trace.epoch[k]:,}", *_example(model, trace, k, z_digits)]
        lines.append(TraceLine(cells + _numbers(model, trace.weights[k]), bool(trace.updated[k])))
    return lines


def _example(model: Model, trace: Trace, k: int, z_digits: int) -> list[str]:
    if trace.row is None or trace.z is None or trace.output is None or trace.target is None:
        return ["all", "", "", ""]
    names = [
        model.dataset.class_names[int(value)] if isinstance(model, Layer) else label(value, model)
        for value in (trace.output[k], trace.target[k])
    ]
    return [f"{trace.row[k]:,}", *_numbers(model, trace.z[k : k + 1], z_digits), *names]


def _numbers(model: Model, values: Floats, most_digits: int = EXACT_DIGITS) -> list[str]:
    digits = FEW_DIGITS if model.grid.sum_scale == NO_GRID else most_digits
    return [number(value, digits) for value in values.ravel().tolist()]
