"""The same experiment many times over, with another seed or another learning rate each time."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import numpy as np

from perceptron_core.arrays import Bools, Ints
from perceptron_core.errors import CancelledError, InputError
from perceptron_core.evaluation import percent
from perceptron_core.experiment import Experiment
from perceptron_core.notation import count, number, rounded
from perceptron_core.progress import Progress, unwatched
from perceptron_core.rules import RULES
from perceptron_core.run import Run

USUAL_SEEDS, MOST_SEEDS = 200, 100_000
RATES = 81
# More threads would only queue for the interpreter, between their compiled loops.
THREADS = min(os.cpu_count() or 1, 2)


class Result(NamedTuple):
    """How one run ended."""

    errors: int
    updates: int
    held_out_errors: int
    diverged: bool

    @classmethod
    def of(cls, run: Run) -> Self:
        # Asking for the outcome would also search for a cycle, and mistakes never diverge.
        diverged = run.rule.learns_from != "mistakes" and run.outcome == "diverged"
        return cls(run.errors, run.updates, run.held_out_errors, diverged)

    def describe(self, name: str, held_out: bool) -> str:
        parts = [count(self.errors, "error")]
        parts += [count(self.held_out_errors, "held-out error")] * held_out
        parts += [count(self.updates, "update"), *["diverged"] * self.diverged]
        return f"{name}: {', '.join(parts)}"


@dataclass(frozen=True)
class Plan:
    """What to repeat. Experiments that differ in `key` alone make equal plans."""

    experiment: Experiment
    key: Literal["seed", "learning_rate"]
    values: tuple[float, ...]

    @classmethod
    def over_seeds(cls, experiment: Experiment, seeds: int = USUAL_SEEDS) -> Self:
        if not 1 <= seeds <= MOST_SEEDS:
            raise InputError(f"The number of seeds should be from 1 to {MOST_SEEDS:,}.")
        return cls(experiment.edited(seed=0), "seed", tuple(range(seeds)))

    @classmethod
    def over_rates(cls, experiment: Experiment, low: float | str, high: float | str) -> Self:
        """Rates in equal ratios, rounded to numbers that a teacher could type."""
        first, last = (experiment.training.changed(learning_rate=end) for end in (low, high))
        low, high = first.learning_rate, last.learning_rate
        if low >= high:
            raise InputError("The lowest η should be below the highest.")
        between = (float(rounded(rate, 2)) for rate in np.geomspace(low, high, RATES).tolist())
        rates = sorted({low, high, *(rate for rate in between if low < rate < high)})
        return cls(replace(experiment, training=first), "learning_rate", tuple(rates))

    def covers(self, experiment: Experiment) -> bool:
        return experiment.edited(**{self.key: self.values[0]}) == self.experiment

    def run_at(self, index: int, progress: Progress = unwatched) -> Run:
        # The values are already checked, and checking again would cost a tenth of a short run.
        settings = self.experiment.training.model_copy(update={self.key: self.values[index]})
        return Experiment(self.experiment.source, self.experiment.data, settings).run(progress)

    def name(self, value: float) -> str:
        return f"seed {value}" if self.key == "seed" else f"η = {number(value)}"

    @property
    def title(self) -> str:
        if self.key == "seed":
            return count(len(self.values), "seed")
        low, *_, high = self.values
        return f"{len(self.values)} rates from {number(low)} to {number(high)}"

    @property
    def about(self) -> str:
        """What differs from one run to the next."""
        settings = self.experiment.training
        if self.key == "seed":
            if not (effects := seed_effects(self.experiment)):
                return (
                    "The seed changes nothing here, so every run is the same. "
                    "Random start weights would give luck a part."
                )
            listed = " and ".join(filter(None, [", ".join(effects[:-1]), effects[-1]]))
            return f"The seed changes {listed}."
        if settings.rate_changes:
            return "Only the first η changes: the later rates and the seed stay as they are."
        if settings.start == "zeros" and RULES[settings.rule].is_perceptron:
            return "Only η changes. From a zero start it merely rescales the weights."
        return "Only η changes: every run has the same rows, start weights and order."


def seed_effects(experiment: Experiment) -> list[str]:
    settings = experiment.training
    shuffled = settings.order != "cyclic" and not RULES[settings.rule].whole_epochs
    effects = {
        "the points": "size" in experiment.source.keys,
        "the start weights": settings.start in ("normal", "uniform"),
        "the order of the rows": shuffled,
        "which rows are held out": experiment.dataset().held_out is not None,
    }
    return [effect for effect, applies in effects.items() if applies]


@dataclass(frozen=True, eq=False)
class Spread:
    """One measure of every run."""

    key: str  # the field of Result
    title: str
    values: Ints
    rows: int | None = None  # if it counts rows, out of how many

    @property
    def median(self) -> float:
        return float(np.median(self.values))

    def __str__(self) -> str:
        low, high = int(self.values.min()), int(self.values.max())
        middle = _median(self.values)
        if self.rows:
            middle += f" of {self.rows:,} ({percent(self.median, self.rows)})"
        if low == high:
            return f"{middle} in every run"
        return f"median {middle}, from {low:,} to {high:,}"


@dataclass(frozen=True, eq=False)
class Repeats:
    plan: Plan
    results: list[Result]  # for each of the plan's values
    rows: int
    held_out_rows: int

    def column(self, key: str) -> Ints:
        return np.array([getattr(result, key) for result in self.results])

    def describe(self, index: int) -> str:
        name = self.plan.name(self.plan.values[index])
        return self.results[index].describe(name, self.held_out_rows > 0)

    @property
    def solved(self) -> Bools:
        solved: Bools = (self.column("errors") == 0) & ~self.column("diverged")
        return solved

    @property
    def spreads(self) -> list[Spread]:
        # A run that was cut short, or told to go on, does not show how many updates it needs.
        needed = self.solved.all() and self.plan.experiment.training.stop_early
        measures = [
            ("errors", "Final errors", self.rows),
            ("held_out_errors", "Held-out errors", self.held_out_rows),
            ("updates", "Updates needed" if needed else "Updates made", None),
        ]
        return [
            Spread(key, title, self.column(key), rows) for key, title, rows in measures if rows != 0
        ]

    @property
    def outcome(self) -> str:
        solved, diverged, runs = self.solved, self.column("diverged").sum(), len(self.results)
        text = f"Every run ended with {'no errors' if solved.all() else 'errors left'}"
        if 0 < solved.sum() < runs:
            updates = _median(self.column("updates")[solved])
            text = f"{solved.sum():,} of {runs:,} ended with no errors"
            text += f" (their median: {updates} updates)"
        return f"{text}; {diverged:,} diverged." if diverged else f"{text}."


def _median(values: Ints) -> str:
    return f"{np.median(values):,.1f}".removesuffix(".0")


def repeat(plan: Plan, progress: Progress = unwatched) -> Repeats:
    """Each run is the very one that its seed or rate gives when opened."""
    total, results = len(plan.values), dict[int, Result]()
    waiting, stopped = iter(range(total)), False

    def watch(_: float) -> None:
        if stopped:
            raise CancelledError
        progress(len(results) / total)

    def work() -> None:
        for index in waiting:
            results[index] = Result.of(plan.run_at(index, watch))

    dataset = plan.experiment.dataset()
    if not len(dataset):
        raise InputError("There are no rows to train on.")
    with ThreadPoolExecutor(THREADS) as pool:
        try:
            for worker in as_completed([pool.submit(work) for _ in range(THREADS)]):
                worker.result()
        finally:
            stopped = True  # so that a refusal or Ctrl+C does not wait for the other runs
    ordered = [results[index] for index in range(total)]
    return Repeats(plan, ordered, len(dataset), len(dataset.held_out or ()))
