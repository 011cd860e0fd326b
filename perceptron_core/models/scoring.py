"""What a neuron with given weights makes of the rows, by the same arithmetic as training."""

import numpy as np

from perceptron_core.arithmetic import doubt_about, weighted_sum
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.neuron import FIRED, fire
from perceptron_core.rules.task import Task

ROWS_AT_ONCE = 512  # few enough to stay in the processor's cache


def fire_all(task: Task, weights: Floats) -> tuple[Floats, Floats]:
    """Every row's z and output."""
    return fire_under(task, weights, np.arange(len(task.inputs), dtype=np.uint32))


def fire_under(task: Task, weights: Floats, rows: Ints) -> tuple[Floats, Floats]:
    return _fire(task, weights[None], rows, False)


def fire_each(task: Task, history: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """z, to its last digit, and the output for each of `rows` under its own line of `history`."""
    return _fire(task, history, rows, True)


def count_errors(task: Task, history: Floats) -> Ints:
    """How many rows each line of `history` gets wrong."""
    errors, history = np.zeros(len(history), np.int64), np.ascontiguousarray(history)
    for first in range(0, len(task.inputs), ROWS_AT_ONCE):
        block = slice(first, first + ROWS_AT_ONCE)
        part = task._replace(inputs=task.inputs[block], targets=task.targets[block])
        signed = np.ascontiguousarray(part.inputs.T * np.where(part.targets == FIRED, 1.0, -1.0))
        _count(part, signed, history, np.empty(len(part.inputs)), errors)
    return errors


def _fire(task: Task, history: Floats, rows: Ints, one_each: bool) -> tuple[Floats, Floats]:
    sums, outputs = np.empty(len(rows)), np.empty(len(rows))
    _fire_rows(task, np.array(history, float, order="C"), rows, one_each, sums, outputs)
    return sums, outputs


@inner_loop
def _fire_rows(
    task: Task, history: Floats, rows: Ints, one_each: bool, sums: Floats, outputs: Floats
) -> None:
    doubt = np.inf if one_each else doubt_about(history[0], task.grid.largest_inputs)
    for i in range(len(rows)):
        sums[i] = weighted_sum(history[i * one_each], task.inputs[rows[i]], doubt, task.grid)
        outputs[i] = fire(sums[i], task.targets[rows[i]], task.threshold)


@inner_loop
def _count(task: Task, signed: Floats, history: Floats, margins: Floats, errors: Ints) -> None:
    """Add up many rows at a time, and leave only the near ties to the neuron itself."""
    for k in range(len(history)):
        doubt = doubt_about(history[k], task.grid.largest_inputs)
        for i in range(len(margins)):
            margins[i] = 0.0
        for j in range(len(signed)):
            weight = history[k, j]
            for i in range(len(margins)):
                margins[i] += weight * signed[j, i]
        wrong = right = 0
        for i in range(len(margins)):
            wrong += margins[i] < -doubt
            right += margins[i] > doubt
        if wrong + right < len(margins):
            for i in range(len(margins)):
                if abs(margins[i]) <= doubt:
                    z = weighted_sum(history[k], task.inputs[i], doubt, task.grid)
                    wrong += fire(z, task.targets[i], task.threshold) != task.targets[i]
        errors[k] += wrong
