"""The learning rules. Read `learn_from_mistakes` beside the textbook.

Training and replay both run this loop, so every weight on screen comes from it.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from perceptron_core.arithmetic import add, doubt_about, weighted_sum
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.grid import Grid
from perceptron_core.neuron import Threshold, fire


class Log(NamedTuple):
    """What the loop writes down about its updates."""

    steps: Ints  # at which of the rows presented each one came
    factors: Floats  # Δw = η · factor · x
    weights: Floats  # after every `spacing` updates
    spacing: int


@inner_loop
def learn_from_mistakes(
    inputs: Floats,
    targets: Floats,
    rows: Ints,
    weights: Floats,
    rate: float,
    sign_only: bool,
    threshold: Threshold,
    grid: Grid,
    log: Log,
) -> int:
    """Present `rows` in turn, change `weights` at each mistake, and count the updates."""
    updates = 0
    doubt = doubt_about(weights, grid.largest_inputs)
    for step in range(len(rows)):
        x, target = inputs[rows[step]], targets[rows[step]]

        z = weighted_sum(weights, x, doubt, grid)  # 1. weigh the inputs
        output = fire(z, target, threshold)  # 2. fire?
        if output != target:  # 3. compare
            factor = np.sign(target - output) if sign_only else target - output
            for j in range(len(weights)):  # 4. update
                weights[j] = add(weights[j], rate * factor * x[j], grid.weight_scales[j])

            doubt = doubt_about(weights, grid.largest_inputs)
            updates = write_down(log, updates, step, factor, weights)
    return updates


@inner_loop
def write_down(log: Log, updates: int, step: int, factor: float, weights: Floats) -> int:
    log.steps[updates] = step
    log.factors[updates] = factor
    updates += 1
    if updates & (log.spacing - 1) == 0:  # the spacing is a power of two
        for j in range(len(weights)):
            log.weights[updates // log.spacing - 1, j] = weights[j]
    return updates


@dataclass(frozen=True)
class Rule:
    title: str
    formula: str
    about: str
    sign_only: bool


RULES = {
    "perceptron": Rule(
        "Perceptron",
        "Δw = η (t − o) x",
        "Adds η (t − o) x, which is zero unless the output is wrong.",
        sign_only=False,
    ),
    "sign": Rule(
        "Sign",
        "Δw = ±η x",
        "On a mistake, adds η x for a positive row and subtracts it for a negative one.",
        sign_only=True,
    ),
}
