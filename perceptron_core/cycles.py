"""Find where a run repeats itself: the same weights at the same place in a cyclic order."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO
from perceptron_core.arrays import Floats
from perceptron_core.recording import Recording


class Cycle(NamedTuple):
    """The weights after step `again` are those after step `first`, a whole number of epochs on."""

    first: int
    again: int


def find_cycle(recording: Recording) -> Cycle | None:
    model, end = recording.model, recording.steps
    if model.settings.order != "cyclic" or model.rule.learns_from != "mistakes":
        return None
    # On a grid, equal weights are equal floats. Off it, they cancel to the usual near-zero.
    tolerance = NEAR_ZERO * max(model.settings.rates) * model.grid.largest_inputs
    tolerance = np.where(model.grid.weight_scales, 0.0, tolerance)
    # Once a run repeats it goes on repeating, so the final weights have been seen before.
    period = _steps_since_final_weights(recording, tolerance)
    settled = max((step for step, _ in model.settings.rate_changes), default=0)
    if period is None or end - period < settled:
        return None

    def repeats(step: int) -> bool:
        gap = recording.weights_at(step) - recording.weights_at(step + period)
        return bool((np.abs(gap) <= tolerance).all())

    first = bisect_left(range(end - period), True, lo=settled, key=repeats)
    return Cycle(first, first + period)


def _steps_since_final_weights(recording: Recording, tolerance: Floats) -> int | None:
    size, steps = recording.model.epoch_steps, recording.update_steps
    final = recording.weights_at(recording.steps)
    for last in range(len(steps) - 1, -1, -recording.at_once):
        first = max(0, last - recording.at_once + 1)
        close = np.abs(recording.replay(first, last)[0] - final) <= tolerance
        same = first + np.flatnonzero(close.reshape(len(close), -1).all(axis=1))
        # Weights hold from their update until the next; did an epoch end in that time?
        since = np.where(same > 0, steps[same - 1], 0)
        epoch_ends = (steps[same] - 1) // size * size
        if (epoch_ends >= since).any():
            return recording.steps - int(epoch_ends[epoch_ends >= since][-1])
    return None
