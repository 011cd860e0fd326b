"""The recording of an experiment's training. What it implies is worked out when first asked for."""

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, SupportsIndex

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO
from perceptron_core.arrays import Floats, Ints
from perceptron_core.averaging import Averages
from perceptron_core.cycles import Cycle, find_cycle
from perceptron_core.models import model_for
from perceptron_core.models.model import Model
from perceptron_core.models.single import SingleNeuron
from perceptron_core.progress import Progress, unwatched
from perceptron_core.recording import Recording
from perceptron_core.step import Basics, Moment, Trace

WORK_AT_ONCE = 100_000_000  # multiplications between two reports of progress
REPLAYED_AT_ONCE = 5_000_000  # multiplications that a frame can wait for


class Run:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.model = recording.model
        self.dataset, self.settings, self.rule = (
            self.model.dataset,
            self.model.settings,
            self.model.rule,
        )
        self.steps = recording.steps
        self.update_steps = recording.update_steps
        self.updates = len(self.update_steps)
        self.epochs = self.epoch_of(self.steps)
        self.updates_by = recording.updates_by
        self.weights_at = recording.weights_at
        self.weights_after = recording.weights_after
        self._error_curve: Ints | None = None

    def __len__(self) -> int:
        return self.steps + 1

    def __repr__(self) -> str:
        return (
            f"<Run: {self.outcome} after {self.steps} steps and {self.updates} updates, "
            f"{self.errors} errors, weights {self.weights.tolist()}>"
        )

    def __getitem__(self, index: SupportsIndex) -> Any:
        """Everything about a step: a Moment, of the kind that suits the rule (see step.py)."""
        step = operator.index(index)
        if not -len(self) <= step <= self.steps:
            raise IndexError(f"This run has steps 0 to {self.steps}; there is no step {step}.")
        step %= len(self)
        before, after = self.updates_by(step - 1), self.updates_by(step)
        history, factors = self.recording.replay(before, after)
        basics = Basics(
            step=step,
            epoch=self.epoch_of(step),
            updated=after > before,
            updates=after,
            rate=self.settings.rate_at(step),
            weights_before=history[0],
            weights=history[-1],
            wrong=self.model.wrong(history[-1]),
        )
        if step == 0:
            return Moment(**basics, change=np.zeros_like(history[0]))
        return self.model.explain(basics, int(self.recording.rows_at(np.array([step]))[0]), factors)

    def trace(self, first: int, last: int) -> Trace:
        """Steps `first` to `last`, both included."""
        before, after = self.updates_by(first - 1), self.updates_by(last)
        history, _ = self.recording.replay(before, after)
        steps = np.arange(first, last + 1)
        updated = np.zeros(len(steps), bool)
        updated[self.update_steps[before:after] - first] = True
        made, epochs = updated.cumsum(), -(-steps // max(self.model.epoch_steps, 1))
        weights = history.reshape(len(history), -1)[made]
        if self.rule.whole_epochs:
            return Trace(steps, epochs, None, None, None, None, weights, updated)
        rows = self.recording.rows_at(steps)
        sums, outputs = self.model.present(history[made - updated], rows)
        numbers, targets = self.dataset.row_numbers[rows], self.model.targets[rows]
        return Trace(steps, epochs, numbers, sums, outputs, targets, weights, updated)

    def epoch_of(self, step: int) -> int:
        return -(-step // max(self.model.epoch_steps, 1))

    def weight_history(self) -> Iterator[Floats]:
        """The start weights and those after each update, in batches that are quick to judge."""
        batch = min(self.recording.at_once, max(16, WORK_AT_ONCE // max(self.model.work, 1)))
        for first in range(0, self.updates + 1, batch):
            yield self.recording.replay(first, min(first + batch - 1, self.updates))[0]

    def sample_weights(self, most: int) -> tuple[Ints, Floats]:
        """Up to `most` update counts, spread over the run, and the weights after each."""
        counts = self.recording.checkpoint_updates
        history = self.recording.checkpoint_weights
        slow = self.rule.whole_epochs and self.updates * self.model.work > REPLAYED_AT_ONCE
        if self.updates < min(self.recording.at_once, 300 * most) and not slow:
            counts, history = np.arange(self.updates + 1), self.recording.replay(0, self.updates)[0]
        chosen = np.linspace(0, len(counts) - 1, min(most, len(counts))).round().astype(int)
        return counts[chosen], history[chosen]

    @cached_property
    def weights(self) -> Floats:
        """The final weights, bias first."""
        return self.weights_after(self.updates)

    @cached_property
    def errors(self) -> int:
        return self.model.count_wrong(self.weights)

    @cached_property
    def initial_errors(self) -> int:
        return self.model.count_wrong(self.model.start)

    @cached_property
    def held_out(self) -> Model | None:
        """The same model on the rows that were kept out of training, to judge weights by."""
        rows = self.dataset.held_out
        return None if rows is None else model_for(rows, self.settings, self.dataset)

    @cached_property
    def held_out_errors(self) -> int:
        """Of the final weights; 0 if no rows are held out."""
        return self.held_out.count_wrong(self.weights) if self.held_out else 0

    def error_curve(self, progress: Progress = unwatched) -> Ints:
        """The errors at the start and after each update."""
        if self._error_curve is None:
            curve, done = np.empty(self.updates + 1, np.int32), 0
            for weights in self.weight_history():
                curve[done : done + len(weights)] = self.model.errors(weights)
                done += len(weights)
                progress(done / len(curve))
            self._error_curve = curve
        return self._error_curve

    @property
    def pocket_weights(self) -> Floats:
        """The first of the weights that made the fewest errors."""
        if self._stopped_at_first_success:
            return self.weights
        return self.weights_after(int(self.error_curve().argmin()))

    @property
    def pocket_errors(self) -> int:
        return int(self.error_curve().min()) if self.errors else 0

    @property
    def _stopped_at_first_success(self) -> bool:
        single = isinstance(self.model, SingleNeuron)
        return single and self.rule.is_perceptron and self.errors == 0

    @cached_property
    def averaged_weights(self) -> Floats:
        """The mean, over all steps, of the weights after each."""
        return Averages(self.recording).at(self.steps)

    @cached_property
    def outcome(self) -> Literal["converged", "cycle", "limit", "diverged"]:
        if self.recording.blew_up or self._is_blowing_up():
            return "diverged"
        if self.errors == 0:
            return "converged"
        return "cycle" if self.cycle else "limit"

    @cached_property
    def cycle(self) -> Cycle | None:
        """Where the run first repeats itself, if it does."""
        return find_cycle(self.recording) if self.errors else None

    @cached_property
    def stable_rate(self) -> float | None:
        """The largest η at which descent on squared error is sure not to blow up."""
        if isinstance(self.model, SingleNeuron) and self.rule.learns_from == "squared error":
            return self.model.bowl.stable_rate(self.rule.whole_epochs)
        return None

    def _is_blowing_up(self) -> bool:
        if self.stable_rate is None or self.settings.rate_at(self.steps) <= self.stable_rate:
            return False
        assert isinstance(self.model, SingleNeuron)
        moments = [self.model.start, self.weights_at(self.steps - 1), self.weights]
        first, previous, last = self.model.bowl.loss(np.array(moments))
        if self.rule.whole_epochs:  # once this loss has risen, it rises for ever
            return bool(last - min(first, previous) > NEAR_ZERO * max(previous, 1))
        # A row at a time, the loss is noisy, and a small rise shows nothing.
        return bool(last > 1000 * first)
