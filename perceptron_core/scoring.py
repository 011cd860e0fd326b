"""What given weights make of the rows, by the same arithmetic as training."""

from dataclasses import dataclass

import numpy as np

from perceptron_core.arithmetic import doubt_about, weighted_sum
from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.grid import Grid
from perceptron_core.neuron import FIRED, Threshold, fire

ROWS_AT_ONCE = 512  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class Scorer:
    inputs: Floats
    targets: Floats
    threshold: Threshold
    grid: Grid

    def present(self, weights: Floats, rows: Ints) -> tuple[Floats, Floats]:
        """z, to its last digit, and the output for each of `rows` under its own line of weights."""
        return self._fire(weights, rows, every_digit=True)

    def sums(self, weights: Floats) -> Floats:
        """Every row's z."""
        return self._fire_all(weights)[0]

    def wrong(self, weights: Floats) -> Bools:
        wrong: Bools = self._fire_all(weights)[1] != self.targets
        return wrong

    def errors(self, weights: Floats) -> Ints:
        """How many rows each line of `weights` gets wrong."""
        errors = np.zeros(len(weights), np.int64)
        margins = np.empty(ROWS_AT_ONCE)
        for first in range(0, len(self.inputs), ROWS_AT_ONCE):
            inputs = self.inputs[first : first + ROWS_AT_ONCE]
            targets = self.targets[first : first + ROWS_AT_ONCE]
            signed = np.ascontiguousarray(inputs.T * np.where(targets == FIRED, 1.0, -1.0))
            scratch = margins[: len(inputs)]
            _count(inputs, targets, signed, weights, self.threshold, self.grid, scratch, errors)
        return errors

    def _fire_all(self, weights: Floats) -> tuple[Floats, Floats]:
        rows = np.arange(len(self.inputs), dtype=np.uint32)
        return self._fire(np.array([weights], float), rows, every_digit=False)

    def _fire(self, weights: Floats, rows: Ints, every_digit: bool) -> tuple[Floats, Floats]:
        sums, outputs = np.empty(len(rows)), np.empty(len(rows))
        task = (self.inputs, self.targets, rows, weights, self.threshold, self.grid)
        _fire_rows(*task, every_digit, sums, outputs)
        return sums, outputs


@inner_loop
def _fire_rows(
    inputs: Floats,
    targets: Floats,
    rows: Ints,
    weights: Floats,
    threshold: Threshold,
    grid: Grid,
    every_digit: bool,
    sums: Floats,
    outputs: Floats,
) -> None:
    doubt = np.inf if every_digit else doubt_about(weights[0], grid.largest_inputs)
    for i in range(len(rows)):
        sums[i] = weighted_sum(weights[i if every_digit else 0], inputs[rows[i]], doubt, grid)
        outputs[i] = fire(sums[i], targets[rows[i]], threshold)


@inner_loop
def _count(
    inputs: Floats,
    targets: Floats,
    signed: Floats,
    weights: Floats,
    threshold: Threshold,
    grid: Grid,
    margins: Floats,
    errors: Ints,
) -> None:
    """Add up many rows at a time, and leave only the near ties to the neuron itself."""
    for k in range(len(weights)):
        doubt = doubt_about(weights[k], grid.largest_inputs)
        for i in range(len(margins)):
            margins[i] = 0.0
        for j in range(len(signed)):
            weight = weights[k, j]
            for i in range(len(margins)):
                margins[i] += weight * signed[j, i]
        wrong = right = 0
        for i in range(len(margins)):
            wrong += margins[i] < -doubt
            right += margins[i] > doubt
        if wrong + right < len(margins):
            for i in range(len(margins)):
                if abs(margins[i]) <= doubt:
                    z = weighted_sum(weights[k], inputs[i], doubt, grid)
                    wrong += fire(z, targets[i], threshold) != targets[i]
        errors[k] += wrong
