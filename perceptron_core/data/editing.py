"""Edits to the rows. Each makes a new experiment, whose data is typed in.

A row is given by its place in `raw_rows`, and its values are those before any scaling.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count as counting
from typing import Any

import numpy as np

from perceptron_core.data.dataset import UNNAMED_CLASSES, Dataset, numbered_features
from perceptron_core.data.spec import DataSpec
from perceptron_core.data.typed import TYPED_IN
from perceptron_core.errors import InputError
from perceptron_core.experiment import ALWAYS_ALLOWED, AS_GIVEN, Experiment
from perceptron_core.notation import count, subscript
from perceptron_core.rules import RULES

MOST_ROWS, MOST_VALUES = 10_000, 200_000  # every edit retrains, and is kept for undo
Row = tuple[Sequence[float], int]  # its features and its class


def raw_rows(experiment: Experiment) -> Dataset:
    """All the rows, with none held out, and not scaled or lifted."""
    return _with(experiment, **AS_GIVEN).dataset()


def size_fault(rows: int, features: int) -> str | None:
    if rows <= MOST_ROWS and rows * features <= MOST_VALUES:
        return None
    return (
        f"{count(rows, 'row')} of {count(features, 'feature')} are too many to edit here: the most "
        f"is {MOST_ROWS:,} rows and {MOST_VALUES:,} values. Edit them in a spreadsheet, and open "
        "the file."
    )


def editable(experiment: Experiment) -> Experiment:
    """The same run, from a typed-in copy of the data."""
    data = experiment.data
    if experiment.source is TYPED_IN and data.class_names and data.positive is None:
        _check_size(*raw_rows(experiment).points.shape)
        return experiment
    kept = DataSpec(**{key: getattr(data, key) for key in ALWAYS_ALLOWED})
    return _with(Experiment(TYPED_IN, kept, experiment.training), **_keys(raw_rows(experiment)))


def started_afresh(experiment: Experiment, dataset: Dataset | None = None) -> Experiment:
    """Other rows, or none. Of the settings, only the textbook's conventions carry over."""
    settings = experiment.training
    kept = {"labels": settings.labels, "tie": settings.tie}
    if RULES[settings.rule].learns_from == "mistakes":
        kept["rule"] = settings.rule
    if dataset is None:
        none = np.empty(0, int)
        dataset = Dataset(np.empty((0, 2)), none, numbered_features(2), UNNAMED_CLASSES, none)
    return _with(Experiment.of(TYPED_IN, training=kept), **_keys(dataset))


def with_rows(experiment: Experiment, rows: Mapping[int, Row]) -> Experiment:
    """Overwrite rows. Those that follow on from the last are added."""
    copy = editable(experiment)
    points, targets = list(copy.data.points or ()), list(copy.data.targets or ())
    for place, (values, kind) in sorted(rows.items()):
        points[place : place + 1] = [tuple(float(value) + 0.0 for value in values)]
        targets[place : place + 1] = [int(kind)]
    _check_size(len(points), len(points[0]) if points else 0)
    names = copy.data.row_names
    names += ("",) * (len(points) - len(names)) if names else ()
    return _with(copy, points=tuple(points), targets=tuple(targets), row_names=names)


def added(experiment: Experiment, points: Iterable[Sequence[float]], kind: int) -> Experiment:
    first = len(raw_rows(experiment))
    return with_rows(experiment, {row: (point, kind) for row, point in enumerate(points, first)})


def moved(experiment: Experiment, row: int, point: Sequence[float]) -> Experiment:
    return with_rows(experiment, {row: (point, raw_rows(experiment).classes[row])})


def flipped(experiment: Experiment, rows: Iterable[int]) -> Experiment:
    """To the other class, or of more than two, the next."""
    copy = editable(experiment)
    raw = raw_rows(copy)
    kinds = (raw.classes + 1) % len(raw.class_names)
    return with_rows(copy, {row: (raw.points[row], kinds[row]) for row in rows})


def deleted(experiment: Experiment, rows: Collection[int]) -> Experiment:
    copy = editable(experiment)
    return _picked(copy, [row for row in range(len(raw_rows(copy))) if row not in rows])


def shifted(experiment: Experiment, rows: range, by: int) -> Experiment:
    """Move a block of rows up or down the order, as far as there is room."""
    copy = editable(experiment)
    order = [row for row in range(len(raw_rows(copy))) if row not in rows]
    place = max(rows.start + by, 0)
    return _picked(copy, [*order[:place], *rows, *order[place:]])


def with_new_feature(experiment: Experiment) -> Experiment:
    copy = editable(experiment)
    raw, words = raw_rows(copy), copy.data.value_names
    names = raw.feature_names
    _check_size(len(raw), len(names) + 1)
    spare = (f"x{subscript(number)}" for number in counting(len(names) + 1))
    return copy.edited(
        points=np.column_stack([raw.points, np.zeros(len(raw))]),
        feature_names=(*names, next(name for name in spare if name not in names)),
        value_names=words and (*words, ()),
        lift="none",
    )


def without_feature(experiment: Experiment, column: int) -> Experiment:
    copy = editable(experiment)
    raw, words = raw_rows(copy), copy.data.value_names
    if len(raw.feature_names) == 1:
        raise InputError("The neuron needs at least one feature. Add another first.")
    return copy.edited(
        points=np.delete(raw.points, column, axis=1),
        feature_names=raw.feature_names[:column] + raw.feature_names[column + 1 :],
        value_names=words[:column] + words[column + 1 :],
        lift="none",
    )


def with_feature_named(experiment: Experiment, column: int, name: str) -> Experiment:
    copy = editable(experiment)
    names = list(raw_rows(copy).feature_names)
    names[column] = name.strip()
    if not name.strip() or len(set(names)) < len(names):
        raise InputError("Give each feature a name of its own.")
    return _with(copy, feature_names=tuple(names))


def _picked(copy: Experiment, rows: list[int]) -> Experiment:
    lists = {key: getattr(copy.data, key) for key in ("points", "targets", "row_names")}
    return _with(copy, **{key: old and tuple(old[i] for i in rows) for key, old in lists.items()})


def _keys(dataset: Dataset) -> dict[str, Any]:
    _check_size(*dataset.points.shape)
    words = tuple(tuple(dataset.codings.get(name, {}).values()) for name in dataset.feature_names)
    return {
        "points": tuple(map(tuple, dataset.points.tolist())),
        "targets": tuple(dataset.classes.tolist()),
        "feature_names": dataset.feature_names,
        "class_names": dataset.class_names,
        "row_names": tuple(dataset.row_names or ()),
        "value_names": words if any(words) else (),
    }


def _check_size(rows: int, features: int) -> None:
    if fault := size_fault(rows, features):
        raise InputError(fault)


def _with(experiment: Experiment, **data: Any) -> Experiment:
    """Unchecked, since checking every point costs more than training. `Dataset` checks numbers."""
    return replace(experiment, data=experiment.data.model_copy(update=data))
