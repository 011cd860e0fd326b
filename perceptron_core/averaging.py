"""The averaged weights at any step: the mean of the weights after each step so far."""

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.progress import Progress, unwatched
from perceptron_core.recording import Recording


class Averages:
    def __init__(self, recording: Recording, progress: Progress = unwatched) -> None:
        self._recording = recording
        self._block = min(2048, recording.at_once)
        self._totals = [np.zeros_like(recording.model.start)]  # up to the start of each block
        updates = len(recording.update_steps)
        for first in range(0, updates - self._block + 1, self._block):
            until = int(recording.update_steps[first + self._block - 1]) - 1
            self._totals.append(self._totals[-1] + self._sum(first, first + self._block - 1, until))
            progress(first / updates)

    def at(self, step: int) -> Floats:
        if step == 0:
            return self._recording.weights_at(0)
        made = self._recording.updates_by(step)
        block = made // self._block
        return (self._totals[block] + self._sum(block * self._block, made, step)) / step

    def _sum(self, first: int, last: int, until: int) -> Floats:
        """The weights after `first` to `last` updates, each times the steps it lasted."""
        steps = self._recording.update_steps
        since = steps[first - 1 : last] if first else np.append(1, steps[:last])
        lasted = np.diff(since, append=until + 1)
        total: Floats = np.einsum("i,i...->...", lasted, self._recording.replay(first, last)[0])
        return total
