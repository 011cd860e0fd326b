"""The recording of an experiment's training. Everything but the weights is worked out on demand."""

import operator
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple, SupportsIndex

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO, add
from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.progress import Progress, unwatched
from perceptron_core.recording import Recording
from perceptron_core.settings import Settings
from perceptron_core.step import Start, Step, Trace

WORK_AT_ONCE = 100_000_000  # multiplications between two reports of progress
NUMBERS_AT_ONCE = 250_000  # weights replayed at a time


class Cycle(NamedTuple):
    """The weights after step `again` are those after step `first`, a whole number of epochs on."""

    first: int
    again: int


class Run:
    def __init__(self, dataset: Dataset, settings: Settings, recording: Recording) -> None:
        self.dataset = dataset
        self.settings = settings
        self.scorer = recording.learner.scorer
        self.steps = recording.steps
        self.update_steps = recording.update_steps
        self.updates = len(self.update_steps)
        self.epochs = self.epoch_of(self.steps)
        self.updates_by = recording.updates_by
        self._recording = recording
        self._error_curve: Ints | None = None

    def __len__(self) -> int:
        return self.steps + 1

    def __repr__(self) -> str:
        return (
            f"<Run: {self.outcome} after {self.steps} steps and {self.updates} updates, "
            f"{self.errors} errors, weights {self.weights.tolist()}>"
        )

    def __getitem__(self, index: SupportsIndex) -> Start | Step:
        step = operator.index(index)
        if not -len(self) <= step <= self.steps:
            raise IndexError(f"This run has steps 0 to {self.steps}; there is no step {step}.")
        step %= len(self)
        return self.step(step) if step else Start(self.weights_at(0), self.initial_errors)

    def step(self, step: int) -> Step:
        """Everything about a step from 1 on."""
        before, after = self.updates_by(step - 1), self.updates_by(step)
        history, factors = self._recording.replay(before, after)
        row = self._recording.rows_at(np.array([step]))
        sums, outputs = self.scorer.present(history, row.repeat(len(history)))
        inputs, factor = self.scorer.inputs[row[0]].copy(), float(factors.sum())
        rate, scales = self.settings.learning_rate, self.scorer.grid.weight_scales
        change = [add(0.0, rate * factor * x, s) for x, s in zip(inputs, scales, strict=True)]
        return Step(
            step=step,
            epoch=self.epoch_of(step),
            row=int(self.dataset.row_numbers[row[0]]),
            index=int(row[0]),
            inputs=inputs,
            weights_before=history[0],
            z=float(sums[0]),
            output=float(outputs[0]),
            target=float(self.scorer.targets[row[0]]),
            updated=after > before,
            rate=rate,
            factor=factor,
            change=np.array(change),
            weights=history[-1],
            z_after=float(sums[-1]),
            updates=after,
            wrong=self.scorer.wrong(history[-1]),
        )

    def trace(self, first: int, last: int) -> Trace:
        """Steps `first` to `last`, both included."""
        before, after = self.updates_by(first - 1), self.updates_by(last)
        history, _ = self._recording.replay(before, after)
        steps = np.arange(first, last + 1)
        updated = np.zeros(len(steps), bool)
        updated[self.update_steps[before:after] - first] = True
        made = updated.cumsum()
        rows = self._recording.rows_at(steps)
        sums, outputs = self.scorer.present(history[made - updated], rows)
        epochs, numbers = (steps - 1) // len(self.dataset) + 1, self.dataset.row_numbers[rows]
        targets = self.scorer.targets[rows]
        return Trace(steps, epochs, numbers, sums, outputs, targets, history[made], updated)

    def epoch_of(self, step: int) -> int:
        return -(-step // len(self.dataset))

    def weights_at(self, step: int) -> Floats:
        return self.weights_after(self.updates_by(step))

    def weights_after(self, updates: int) -> Floats:
        weights: Floats = self._recording.replay(updates, updates)[0][0]
        return weights

    def weight_history(self, at_once: int = NUMBERS_AT_ONCE) -> Iterator[Floats]:
        """The start weights and those after each update, a batch at a time."""
        batch = max(1, min(at_once, NUMBERS_AT_ONCE // len(self.weights)))
        for first in range(0, self.updates + 1, batch):
            yield self._recording.replay(first, min(first + batch - 1, self.updates))[0]

    def sample_weights(self, most: int) -> tuple[Ints, Floats]:
        """Update counts spread evenly over the run (all, if few), and the weights after each."""
        if self.updates < most:
            return np.arange(self.updates + 1), self._recording.replay(0, self.updates)[0]
        counts = np.linspace(0, self.updates, most).round().astype(int)
        if self.updates * len(self.weights) < NUMBERS_AT_ONCE:
            return counts, self._recording.replay(0, self.updates)[0][counts]
        return counts, np.array([self.weights_after(made) for made in counts.tolist()])

    @cached_property
    def weights(self) -> Floats:
        """The final weights, bias first."""
        return self.weights_at(self.steps)

    @cached_property
    def errors(self) -> int:
        return int(self.scorer.wrong(self.weights).sum())

    @cached_property
    def initial_errors(self) -> int:
        return int(self.scorer.wrong(self.weights_at(0)).sum())

    def error_curve(self, progress: Progress = unwatched) -> Ints:
        """The errors at the start and after each update."""
        if self._error_curve is None:
            curve, done = np.empty(self.updates + 1, np.int32), 0
            for weights in self.weight_history(max(64, WORK_AT_ONCE // self.scorer.inputs.size)):
                curve[done : done + len(weights)] = self.scorer.errors(weights)
                done += len(weights)
                progress(done / len(curve))
            self._error_curve = curve
        return self._error_curve

    @property
    def pocket_weights(self) -> Floats:
        """The first of the weights that made the fewest errors."""
        return self.weights_after(int(self.error_curve().argmin())) if self.errors else self.weights

    @property
    def pocket_errors(self) -> int:
        return int(self.error_curve().min()) if self.errors else 0

    @cached_property
    def averaged_weights(self) -> Floats:
        """The mean, over all steps, of the weights after each."""
        if not self.steps:
            return self.weights
        lasted = np.diff(self.update_steps, prepend=np.int32(1), append=np.int32(self.steps + 1))
        total, done = np.zeros(len(self.weights)), 0
        for weights in self.weight_history():
            total += (weights * lasted[done : done + len(weights), None]).sum(axis=0)
            done += len(weights)
        return total / self.steps

    @property
    def outcome(self) -> Literal["converged", "cycle", "limit"]:
        if self.errors == 0:
            return "converged"
        return "cycle" if self.cycle else "limit"

    @cached_property
    def cycle(self) -> Cycle | None:
        """Where the run first repeats itself, if it does."""
        if self.errors == 0 or self.settings.order != "cyclic":
            return None
        # Once a run repeats it goes on repeating, so the final weights have been seen before.
        tolerance = NEAR_ZERO * self.settings.learning_rate * self.scorer.grid.largest_inputs
        tolerance = np.where(self.scorer.grid.weight_scales, 0.0, tolerance)
        period = self._steps_since_final_weights(tolerance)
        if period is None:
            return None

        def repeats(step: int) -> bool:
            gap = self.weights_at(step) - self.weights_at(step + period)
            return bool((np.abs(gap) <= tolerance).all())

        first = bisect_left(range(self.steps - period), True, key=repeats)
        return Cycle(first, first + period)

    def _steps_since_final_weights(self, tolerance: Floats) -> int | None:
        size, batch = len(self.dataset), max(1, NUMBERS_AT_ONCE // len(self.weights))
        for last in range(self.updates - 1, -1, -batch):
            first = max(0, last - batch + 1)
            history, _ = self._recording.replay(first, last)
            same = first + np.flatnonzero((np.abs(history - self.weights) <= tolerance).all(axis=1))
            # Weights hold from their update until the next; did an epoch end in that time?
            since = np.where(same > 0, self.update_steps[same - 1], 0)
            epoch_ends = (self.update_steps[same] - 1) // size * size
            if (epoch_ends >= since).any():
                return self.steps - int(epoch_ends[epoch_ends >= since][-1])
        return None
