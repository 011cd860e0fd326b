"""Make a dataset from arrays or nested lists."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.dataset import Dataset, numbered_features
from perceptron_core.errors import InputError
from perceptron_core.notation import count, number


def dataset_from_arrays(points: ArrayLike, targets: ArrayLike, positive: object = None) -> Dataset:
    table = as_table(points)
    labels = np.asarray(targets, dtype=None if hasattr(targets, "shape") else _kind_of(targets))
    if labels.shape not in ((len(table),), (len(table), 1)):
        raise InputError(
            f"There are {count(len(table), 'point')} but {count(labels.size, 'target')}; "
            "each point needs one target."
        )
    fires, class_names = _classes(labels.ravel(), positive)
    names = tuple(map(str, getattr(points, "columns", ()))) or numbered_features(table.shape[1])
    return Dataset(table, fires, names, class_names, np.arange(1, len(table) + 1))


def _kind_of(targets: Any) -> type | None:
    plain = isinstance(targets, list | tuple) and all(isinstance(t, int | float) for t in targets)
    return None if plain else object


def as_table(points: ArrayLike) -> Floats:
    try:
        table = np.asarray(points, dtype=float)
    except (TypeError, ValueError):
        raise InputError("points must be rows of numbers, all of the same length.") from None
    table = table[:, None] if table.ndim == 1 else table
    if table.ndim != 2 or table.size == 0:
        raise InputError("points must have at least one row, of at least one number.")
    return table


def _classes(labels: NDArray[Any], positive: object) -> tuple[Ints, tuple[str, ...]]:
    if labels.dtype.kind in "biuf" and positive is None:
        # The usual case, without the cost of importing pandas or sorting.
        low, high = labels[labels.argmin()], labels[labels.argmax()]
        if low == high and low in (-1, 0, 1):
            low, high = min(low, 0), 1
        fires = labels == high
        if low < high and np.count_nonzero(fires) + np.count_nonzero(labels == low) == len(labels):
            return fires.view(np.int8), (number(float(low)), number(float(high)))

    import pandas as pd

    from perceptron_core.tables import to_dataset

    missing = np.flatnonzero(pd.isna(labels))
    if len(missing):
        raise InputError(f"Row {missing[0] + 1} has no target.")
    rows = np.arange(1, len(labels) + 1)
    table = pd.DataFrame({"x": rows * 0.5, "targets": labels}, index=rows).infer_objects()
    found = to_dataset(table, ["x"], "targets", positive)  # type: ignore[arg-type]
    return found.classes, found.class_names
