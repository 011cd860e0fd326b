"""A run's storage: which steps were updates, and the weights at a checkpoint now and then.

Only updates change the weights, so presenting their rows again from the nearest checkpoint gives
the weights at any moment.
"""

from dataclasses import dataclass

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.learner import Learner, Updates


@dataclass(frozen=True)
class Recording:
    learner: Learner
    steps: int
    update_steps: Ints  # the step of each update, counting from 1
    rows: Ints | None  # the row presented at each step, unless the order is cyclic
    checkpoint_updates: Ints  # how many updates had been made at each checkpoint
    checkpoint_weights: Floats

    def rows_at(self, steps: Ints) -> Ints:
        size = len(self.learner.scorer.inputs)
        rows = (steps - 1) % size if self.rows is None else self.rows[steps - 1]
        return rows.astype(np.uint32)

    def updates_by(self, step: int) -> int:
        """How many updates were made up to and including `step`."""
        return int(self.update_steps.searchsorted(np.int32(step), side="right"))

    def replay(self, first: int, last: int) -> tuple[Floats, Floats]:
        """The weights after `first` to `last` updates, and the factor of each update between."""
        nearest = int(self.checkpoint_updates.searchsorted(first, side="right")) - 1
        done, weights = self.checkpoint_updates[nearest], self.checkpoint_weights[nearest]
        again = self.learner.learn(weights, self.rows_at(self.update_steps[done:last]), spacing=1)
        history = np.concatenate([weights[None], again.saved_weights])
        return history[first - done :], again.factors[first - done :]


class Recorder:
    """Builds a Recording from batches of rows."""

    def __init__(self, learner: Learner, keep_rows: bool) -> None:
        self.learner = learner
        self.weights = learner.start
        self.steps = self.last_update_step = self._updates = 0
        # Wide data gets fewer checkpoints, so they never cost over two bytes an update.
        self.spacing = max(128, 1 << (4 * len(self.weights)).bit_length())
        self._update_steps: list[Ints] = [np.empty(0, np.int32)]
        self._rows: list[Ints] | None = [np.empty(0, np.uint8)] if keep_rows else None
        self._checkpoint_updates: list[Ints] = [np.zeros(1, np.int64)]
        self._checkpoint_weights = [self.weights[None]]

    def present(self, rows: Ints) -> None:
        updates = self.learner.learn(self.weights, rows, self.spacing)
        if len(updates.steps):
            self._keep(updates)
        if self._rows is not None:
            self._rows.append(rows.astype(np.min_scalar_type(len(self.learner.scorer.inputs))))
        self.steps += len(rows)

    def _keep(self, updates: Updates) -> None:
        made = len(updates.steps)
        self._update_steps.append(updates.steps + np.int32(self.steps + 1))
        counts = np.arange(self.spacing, made + self.spacing + 1, self.spacing)
        counts[-1] = made
        self._checkpoint_updates.append(self._updates + counts)
        self._checkpoint_weights.append(
            np.concatenate([updates.saved_weights, updates.last_weights[None]])
        )
        self._updates += made
        self.weights = updates.last_weights
        self.last_update_step = int(self._update_steps[-1][-1])

    def finish(self) -> Recording:
        return Recording(
            self.learner,
            self.steps,
            np.concatenate(self._update_steps),
            None if self._rows is None else np.concatenate(self._rows),
            np.concatenate(self._checkpoint_updates),
            np.concatenate(self._checkpoint_weights),
        )
