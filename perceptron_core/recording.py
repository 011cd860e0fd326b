"""A run's storage: which steps were updates, and the weights at a checkpoint now and then.

Only updates change the weights, so presenting their rows again from the nearest checkpoint gives
the weights at any moment.
"""

from dataclasses import dataclass

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.models.model import Model, Updates

NUMBERS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Recording:
    model: Model
    steps: int
    blew_up: bool
    update_steps: Ints  # the step of each update, counting from 1
    rows: Ints | None  # the row presented at each step, unless the order is cyclic
    checkpoint_updates: Ints  # how many updates had been made at each checkpoint
    checkpoint_weights: Floats

    def rows_at(self, steps: Ints) -> Ints:
        rows = (steps - 1) % self.model.epoch_steps if self.rows is None else self.rows[steps - 1]
        return rows.astype(np.uint32)

    def updates_by(self, step: int) -> int:
        """How many updates were made up to and including `step`."""
        return int(self.update_steps.searchsorted(np.int32(step), side="right"))

    @property
    def at_once(self) -> int:
        """How many updates' weights to hold in memory at a time."""
        return max(1, NUMBERS_AT_ONCE // self.model.start.size)

    def weights_at(self, step: int) -> Floats:
        return self.weights_after(self.updates_by(step))

    def weights_after(self, updates: int) -> Floats:
        last = updates == len(self.update_steps)
        history = self.checkpoint_weights[-1:] if last else self.replay(updates, updates)[0]
        return np.array(history[0])

    def replay(self, first: int, last: int) -> tuple[Floats, Floats]:
        """The weights after `first` to `last` updates, and the factors of the updates between."""
        nearest = int(self.checkpoint_updates.searchsorted(first, side="right")) - 1
        origin = done = int(self.checkpoint_updates[nearest])
        history, factors = [self.checkpoint_weights[nearest][None]], []
        for until, rate in self.model.settings.stages():
            stop = min(last, max(done, self.updates_by(until)))
            rows = self.rows_at(self.update_steps[done:stop])
            again = self.model.learn(history[-1][-1], rows, rate, spacing=1)
            history += [again.saved_weights] if stop > done else []
            factors.append(again.factors)
            done = stop
        return np.concatenate(history)[first - origin :], np.concatenate(factors)[first - origin :]


class Recorder:
    """Builds a Recording from batches of rows."""

    def __init__(self, model: Model, keep_rows: bool) -> None:
        self.model = model
        self.weights = model.start
        self.steps = self._updates = 0
        self.blew_up = False
        # Checkpoints cost at most a few bytes an update, unless an update is slow to replay.
        self.spacing = max(128, 1 << self.weights.size.bit_length())
        if model.rule.whole_epochs:
            self.spacing = min(self.spacing, 1 << (50_000 // max(model.work, 1)).bit_length())
        self._update_steps: list[Ints] = [np.empty(0, np.int32)]
        self._rows: list[Ints] | None = [np.empty(0, np.uint8)] if keep_rows else None
        self._checkpoint_updates: list[Ints] = [np.zeros(1, np.int64)]
        self._checkpoint_weights = [self.weights[None]]

    def stage(self) -> tuple[int, float]:
        """How many more steps the present rate holds for, and that rate."""
        stages = self.model.settings.stages()
        return next((until - self.steps, rate) for until, rate in stages if until > self.steps)

    def rehearse(self, rows: Ints, spacing: int | None = None) -> Updates:
        """What presenting `rows` at the present rate would do. `keep` then makes it so."""
        return self.model.learn(self.weights, rows, self.stage()[1], spacing or self.spacing)

    def keep(self, rows: Ints, updates: Updates) -> None:
        if made := len(updates.steps):
            self._update_steps.append(updates.steps + np.int32(self.steps + 1))
            counts = np.arange(self.spacing, made + self.spacing + 1, self.spacing)
            counts[-1] = made
            self._checkpoint_updates.append(self._updates + counts)
            self._checkpoint_weights += [updates.saved_weights.copy(), updates.last_weights[None]]
            self._updates += made
            self.weights = updates.last_weights
        if self._rows is not None:
            self._rows.append(rows.astype(np.min_scalar_type(self.model.epoch_steps)))
        self.steps += updates.presented
        self.blew_up = updates.presented < len(rows)

    def finish(self) -> Recording:
        return Recording(
            self.model,
            self.steps,
            self.blew_up,
            np.concatenate(self._update_steps),
            None if self._rows is None else np.concatenate(self._rows),
            np.concatenate(self._checkpoint_updates),
            np.concatenate(self._checkpoint_weights),
        )
