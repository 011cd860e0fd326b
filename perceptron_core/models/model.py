"""What training and replay need of any model: to learn from rows, and to judge weights."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.grid import grid_for
from perceptron_core.neuron import FIRED, SILENT_OUTPUTS, TIES, Threshold
from perceptron_core.notation import count
from perceptron_core.randomness import stream
from perceptron_core.rules import RULES
from perceptron_core.rules.task import Log, Task
from perceptron_core.settings import Settings
from perceptron_core.step import Basics, Moment

SUMS_AT_ONCE = 2**18
BLOWN_UP = 1e9  # times the largest z that the start could give


class Updates(NamedTuple):
    """What came of presenting some rows."""

    presented: int  # fewer than were given if the weights blew up
    steps: Ints  # positions, among those rows, of the updates
    factors: Floats
    mistakes: Bools  # for each update
    saved_weights: Floats  # after every `spacing` updates
    last_weights: Floats


class Model(ABC):
    def __init__(self, dataset: Dataset, settings: Settings, trained_on: Dataset) -> None:
        self.dataset, self.settings, self.rule = dataset, settings, RULES[settings.rule]
        self.labels = self.rule.labels or settings.labels
        self.epoch_steps = 1 if self.rule.whole_epochs else len(dataset)
        inputs, seen = dataset.inputs(settings.bias), trained_on.inputs(settings.bias).places
        self.inputs = inputs.values
        self.start = self._start_weights()
        self.threshold = Threshold(SILENT_OUTPUTS[self.labels], *TIES[settings.tie])
        places = None
        if self.rule.is_perceptron and inputs.places is not None and seen is not None:
            places = np.maximum(inputs.places, seen)
        self.grid = grid_for(places, inputs.largest, self.start, settings.rates)
        self._ceiling = np.inf  # mistakes cannot make the weights blow up
        if self.rule.learns_from != "mistakes":
            self._ceiling = BLOWN_UP * (1 + float(np.abs(self.start).max() * inputs.largest.sum()))

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """Of the weights."""

    @abstractmethod
    def weight_keys(self) -> list[str]:
        """A column name for each weight, such as w0."""

    @abstractmethod
    def predict(self, weights: Floats) -> Ints:
        """The class given to each row. A tie that is a mistake gives a wrong one."""

    @abstractmethod
    def errors(self, history: Floats) -> Ints:
        """How many rows are wrong under each weights of `history`."""

    @abstractmethod
    def present(self, history: Floats, rows: Ints) -> tuple[Floats, Floats]:
        """z and the output for each of `rows`, each under its own weights of `history`."""

    @abstractmethod
    def explain(self, basics: Basics, index: int, factors: Floats) -> Moment:
        """Everything about a step that presented row `index`, with a factor if it updated."""

    def sums(self, weights: Floats, rows: Ints) -> Floats:
        """The z of each of `rows`."""
        return self.present(np.repeat(weights[None], len(rows), axis=0), rows.astype(np.uint32))[0]

    @property
    def work(self) -> int:
        """Roughly, the multiplications it takes to judge every row."""
        return len(self.inputs) * self.start.size

    @cached_property
    def targets(self) -> Floats:
        return self.targets_for(self.dataset.positive)

    def targets_for(self, fires: Bools) -> Floats:
        targets: Floats = self.threshold.silent + fires * (FIRED - self.threshold.silent)
        return targets

    def task_for(self, targets: Floats) -> Task:
        conventions = (self.threshold, self.grid, self.rule.sign_only, self.settings.bias)
        return Task(self.inputs, targets, *conventions, self._ceiling)

    @cached_property
    def task(self) -> Task:
        return self.task_for(self.targets)

    def wrong(self, weights: Floats) -> Bools:
        wrong: Bools = self.predict(weights) != self.dataset.classes
        return wrong

    def count_wrong(self, weights: Floats) -> int:
        return int(np.count_nonzero(self.wrong(weights)))

    def has_mistakes(self, weights: Floats) -> bool:
        return bool(self.wrong(weights).any())

    def learn(self, weights: Floats, rows: Ints, rate: float, spacing: int) -> Updates:
        """Present `rows`, starting from `weights`. `spacing` is a power of two."""
        return self._run_loop(self.task, weights, rows, rate, spacing)

    def _in_parts(self, history: Floats, neurons: int) -> list[Floats]:
        """Few enough weights at a time for all their sums to stay in the processor's cache."""
        batch = max(1, SUMS_AT_ONCE // max(len(self.inputs) * neurons, 1))
        return [history[first : first + batch] for first in range(0, len(history), batch)]

    def _run_loop(
        self, task: Task, start: Floats, rows: Ints, rate: float, spacing: int
    ) -> Updates:
        weights, most = start.copy(), len(rows)
        saved = np.empty((most // spacing, len(weights)))
        log = Log(np.empty(most, np.int32), np.empty(most), np.empty(most, bool), saved, spacing)
        presented, made = self.rule.loop(task, rows, weights, rate, log)
        lines = (log.steps[:made], log.factors[:made], log.mistakes[:made])
        return Updates(presented, *lines, saved[: made // spacing], weights)

    def _start_weights(self) -> Floats:
        """Random starts have two decimals, so that a class can follow them by hand."""
        start, seed, shape = self.settings.start, self.settings.seed, self.shape
        match start:
            case "zeros":
                return np.zeros(shape)
            case "normal":
                return stream(seed, "start").normal(0, 0.5, shape).round(2) + 0.0
            case "uniform":
                return stream(seed, "start").uniform(0, 1, shape).round(2)
        if len(start) != np.prod(shape):
            each = "the bias, then one" if self.settings.bias else "one"
            raise InputError(
                f"start lists {count(len(start), 'weight')}, but {np.prod(shape)} are needed: "
                f"{each} for each input of each neuron."
            )
        return np.array(start, float).reshape(shape)

    @property
    def input_numbers(self) -> range:
        """The subscripts of a neuron's weights: there is no w₀ without a bias."""
        first = 0 if self.settings.bias else 1
        return range(first, first + self.inputs.shape[1])
