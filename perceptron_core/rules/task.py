"""What every training loop is given, and what it writes down."""

from typing import NamedTuple

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.grid import Grid
from perceptron_core.neuron import Threshold


class Task(NamedTuple):
    inputs: Floats  # a line for each row, with the bias's 1 first
    targets: Floats
    threshold: Threshold
    grid: Grid
    sign_only: bool  # whether to use just the sign of t − o
    bias: bool
    ceiling: float  # a z beyond this means that the weights have blown up


class Log(NamedTuple):
    """A line for each update."""

    steps: Ints  # at which of the rows presented it came
    factors: Floats  # Δw = η · factor · x
    mistakes: Bools  # whether the output was wrong
    weights: Floats  # only after every `spacing` updates
    spacing: int  # a power of two


@inner_loop
def write_down(log: Log, updates: int, step: int, factor: float, mistake: bool, w: Floats) -> int:
    """Returns the new count of updates."""
    log.steps[updates] = step
    log.factors[updates] = factor
    log.mistakes[updates] = mistake
    updates += 1
    if updates & (log.spacing - 1) == 0:
        line = updates // log.spacing - 1
        for j in range(len(w)):
            log.weights[line, j] = w[j]
    return updates
