"""Points that were typed in or drawn."""

from dataclasses import replace

import numpy as np

from perceptron_core.arrays import Ints
from perceptron_core.data.arrays import as_table
from perceptron_core.data.dataset import UNNAMED_CLASSES, Dataset, numbered_features
from perceptron_core.data.source import Source
from perceptron_core.data.spec import DataSpec
from perceptron_core.errors import InputError
from perceptron_core.notation import count

MOST_CLASSES = 20
NAME_KEYS = ("feature_names", "class_names", "row_names", "value_names")


def _typed_in(spec: DataSpec, seed: int) -> Dataset:
    if spec.points is None or spec.targets is None:
        raise InputError("[data] needs a source, or both points and targets.")
    rows = len(spec.points)
    points = as_table(spec.points) if rows else np.empty((0, len(spec.feature_names) or 2))
    features = spec.feature_names or numbered_features(points.shape[1])
    _check_length(spec, "feature_names", points.shape[1], "feature")
    _check_length(spec, "value_names", points.shape[1], "feature")
    _check_length(spec, "row_names", rows, "point")
    if spec.class_names or not rows:
        if len(spec.targets) != rows:
            raise InputError(f"targets should have one entry for each of {count(rows, 'point')}.")
        classes, class_names = _named_classes(spec)
        dataset = Dataset(points, classes, features, class_names, np.arange(1, rows + 1))
    else:
        dataset = Dataset.from_arrays(points, spec.targets, spec.positive)
    if dataset.feature_names == features and not (spec.row_names or spec.value_names):
        return dataset
    codings = {
        name: {float(code): word for code, word in enumerate(words)}
        for name, words in zip(features, spec.value_names, strict=False)
        if words
    }
    names = spec.row_names or None
    return replace(dataset, feature_names=features, row_names=names, codings=codings)


def _check_length(spec: DataSpec, key: str, needed: int, noun: str) -> None:
    if len(getattr(spec, key)) not in (0, needed):
        raise InputError(f"{key} should have one entry for each of {count(needed, noun)}.")


def _named_classes(spec: DataSpec) -> tuple[Ints, tuple[str, ...]]:
    """Classes that are listed keep their meaning, whichever of them have rows."""
    names = spec.class_names or UNNAMED_CLASSES
    if not 2 <= len(names) <= MOST_CLASSES:
        raise InputError(f"class_names should list from 2 to {MOST_CLASSES} classes.")
    if not set(spec.targets or ()) <= set(range(len(names))):
        raise InputError(
            f"With class_names, each of the targets is a place in that list: 0 to {len(names) - 1}."
        )
    classes: Ints = np.array(spec.targets, np.int8)
    if spec.positive is not None:
        from perceptron_core.tables import Classes

        classes, names = Classes("targets", names, classes).arrange(spec.positive)
    return classes, names


TYPED_IN = Source(
    "Your own",
    "Points that were drawn, typed or pasted.",
    _typed_in,
    ("points", "targets", "positive", *NAME_KEYS),
)
