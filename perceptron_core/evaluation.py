"""Judging weights and features: which rows are confused, and what a score is worth."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.experiment import Experiment
from perceptron_core.models.model import Model
from perceptron_core.notation import number
from perceptron_core.progress import Progress, unwatched
from perceptron_core.run import Run

FEWEST_ROWS_A_CLASS = 3  # with fewer, a column matches the target by chance
FIRST_LOOK = 64  # rows: enough to clear nearly every column without reading the rest
COMPARABLE_SPREADS = 2.0
MOST_COUNTING = 1e9  # multiplications spent on finding a run's best weights


def percent(part: float, whole: int) -> str:
    """To one decimal place, or more if that would pass some off as none, or most as all."""
    share, places = 100 * part / max(whole, 1), 1
    if share in (0, 100):
        return f"{share:.0f}%"
    while round(share, places) in (0, 100):
        places += 1
    return f"{share:.{places}f}%"


def confusion(model: Model, weights: Floats) -> Ints:
    """Counts of the model's rows: a line for each target, a column for each prediction."""
    size = len(model.dataset.class_names)
    cells = model.dataset.classes.astype(np.intp) * size + model.predict(weights)
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def baseline(trained_on: Dataset, judged: Dataset) -> tuple[int, int]:
    """The largest class in training, and the errors that always guessing it makes on `judged`."""
    guess = int(np.argmax(trained_on.class_sizes))
    return guess, len(judged) - judged.class_sizes[guess]


@lru_cache(maxsize=2)
def repeated_target(dataset: Dataset) -> str | None:
    """A warning, if some feature is the target under another name or coding."""
    present = np.count_nonzero(dataset.class_sizes)
    if present < 2 or len(dataset) < FEWEST_ROWS_A_CLASS * present:
        return None
    most = len(dataset.columns.classes) if dataset.columns else int(present)
    sample = np.sort(dataset.points[:: max(len(dataset) // FIRST_LOOK, 1)], axis=0)
    suspects = np.flatnonzero(np.count_nonzero(np.diff(sample, axis=0), axis=0) < most)
    for j in suspects.tolist():
        # Each size rules out most of what would be slow at the next.
        if all(_gives_away(dataset, j, rows, most) for rows in (FIRST_LOOK, 4096, len(dataset))):
            return (
                f"“{dataset.feature_names[j]}” merely repeats the target, "
                "so a good score with it shows nothing."
            )
    return None


def _gives_away(dataset: Dataset, feature: int, rows: int, most_values: int) -> bool:
    """Whether, among about `rows` rows, the feature has few values and each has one class."""
    some = slice(None, None, max(len(dataset) // rows, 1))
    values, classes = dataset.points[some, feature], dataset.classes[some]
    left = np.ones(len(values), bool)
    for _ in range(most_values):
        first = left.argmax()
        same = values == values[first]
        if (same & (classes != classes[first])).any():
            return False
        left &= ~same
    return not left.any()


def uneven_scales(dataset: Dataset) -> str | None:
    """A warning, if the features' spreads differ too much for their weights to be compared."""
    varying = np.flatnonzero(np.ptp(dataset.bounds, axis=0) > 0)
    spreads = dataset.points.std(axis=0)[varying]
    if not len(spreads) or spreads.max() <= COMPARABLE_SPREADS * spreads.min():
        return None
    wide, narrow = (dataset.feature_names[j] for j in varying[[spreads.argmax(), spreads.argmin()]])
    return (
        "The features are on different scales, so the bars cannot be compared: "
        f"{wide} varies {number(spreads.max() / spreads.min(), 2)} times as widely as {narrow}."
    )


class Score(NamedTuple):
    errors: int
    rows: int

    @property
    def share(self) -> float:
        return self.errors / max(self.rows, 1)

    def __str__(self) -> str:
        return percent(self.errors, self.rows)


class Gain(NamedTuple):
    """Two runs that differ in their features alone."""

    change: str
    scores: dict[str, tuple[Score, Score]]  # before and after, for each way of judging
    caveat: str | None


def before_features_changed(now: Experiment, earlier: Iterable[Experiment]) -> Experiment | None:
    """`now`, with the features it had before their last change. `earlier` is newest first."""
    for then in earlier:
        if then.source is not now.source or then.data.target != now.data.target:
            return None
        features = {"features": then.data.features, "lift": then.data.lift}
        if features != {"features": now.data.features, "lift": now.data.lift}:
            return now.edited(**features)
    return None


def gain(before: Run, after: Run, progress: Progress = unwatched) -> Gain:
    old, new = before.dataset, after.dataset
    added = [name for name in new.feature_names if name not in old.feature_names]
    removed = [name for name in old.feature_names if name not in new.feature_names]
    changes = [
        f"{verb} {', '.join(names) if len(names) <= 3 else f'{len(names)} features'}"
        for verb, names in (("adding", added), ("removing", removed))
        if names
    ]
    first, second = _scores(before, progress), _scores(after, progress)
    caveat = None
    if not np.array_equal(old.row_numbers, new.row_numbers):
        caveat = f"Not the same rows: {len(old):,} before and {len(new):,} now."
    scores = {title: (score, second[title]) for title, score in first.items() if title in second}
    return Gain(" and ".join(changes) or "reordering the features", scores, caveat)


def _scores(run: Run, progress: Progress) -> dict[str, Score]:
    scores = {"at the end": Score(run.errors, len(run.dataset))}
    if run.updates * run.model.work < MOST_COUNTING:
        scores["at best"] = Score(int(run.error_curve(progress).min()), len(run.dataset))
    if run.held_out:
        scores["held out"] = Score(run.held_out_errors, len(run.held_out.dataset))
    return scores
