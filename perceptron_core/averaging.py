"""The averaged weights at any step: the mean of the weights after each step so far."""

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.progress import Progress, unwatched
from perceptron_core.recording import Recording

ROUNDING = 1e-15  # of a sum, relative to the size of its terms


class Averages:
    def __init__(self, recording: Recording, progress: Progress = unwatched) -> None:
        self._recording = recording
        self._block = min(2048, recording.at_once)
        self._totals = [np.zeros((2, *recording.model.shape))]  # up to the start of each block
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
        total, size = self._totals[block] + self._sum(block * self._block, made, step)
        return np.where(np.abs(total) > ROUNDING * size, total / step, 0.0)

    def _sum(self, first: int, last: int, until: int) -> Floats:
        """The weights after `first` to `last` updates, each times the steps it lasted.

        Then the same for their sizes, which tells a sum that cancels from a small one.
        """
        steps = self._recording.update_steps
        since = steps[first - 1 : last] if first else np.append(1, steps[:last])
        lasted = np.diff(since, append=until + 1)
        history = self._recording.replay(first, last)[0]
        return np.array([np.einsum("i,i...->...", lasted, w) for w in (history, np.abs(history))])
