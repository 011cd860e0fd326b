"""The rows that a perceptron trains on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.errors import InputError
from perceptron_core.grid import decimal_places
from perceptron_core.limits import LARGEST_NUMBER, MAX_COLUMNS, MAX_ROWS, SMALLEST_NUMBER
from perceptron_core.notation import number, subscript

UNNAMED_CLASSES = ("negative", "positive")


@dataclass(frozen=True)
class Inputs:
    """The points as a neuron receives them, with what exact arithmetic needs to know of them."""

    values: Floats
    largest: Floats  # each column's largest |value|
    places: Floats | None  # each column's decimal places, if all are decimals


@dataclass(frozen=True)
class Columns:
    """What was chosen from a table."""

    features: tuple[str, ...]
    target: str
    positive: str | None  # None if each class has a neuron of its own
    classes: tuple[str, ...]  # all of the target's


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Points with a class each, and what is needed to name them on screen."""

    points: Floats  # a line for each row, a column for each feature
    classes: Ints  # each row's place in `class_names`
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]  # negative then positive, or more than two in sorted order
    row_numbers: Ints  # from 1, in the table as the user gave it
    row_names: Sequence[str] | None = None
    dropped: Mapping[str, int] = field(default_factory=dict)  # rows left out, by reason
    codings: Mapping[str, Mapping[float, str]] = field(default_factory=dict)  # of text features
    true_weights: Floats | None = None  # of the plane that labelled generated points
    scaling_formulas: tuple[str, ...] = ()  # how each feature was made from its column
    scaling: tuple[Floats, Floats] | None = None  # what was subtracted, and what divided by
    columns: Columns | None = None  # if it came from a table
    held_out: "Dataset | None" = None  # rows kept out of training
    raw: "Dataset | None" = None  # all the rows as given, if these were split, scaled or lifted
    with_bias: Inputs = field(init=False)

    def __post_init__(self) -> None:
        rows, features = self.points.shape
        if rows > MAX_ROWS or features > MAX_COLUMNS:
            raise InputError(
                f"The data has {rows:,} rows of {features:,} features; "
                f"the most is {MAX_ROWS:,} rows and {MAX_COLUMNS:,} features."
            )
        values, largest = np.empty((rows, features + 1)), np.zeros(features + 1)
        points = np.ascontiguousarray(self.points, float).view()
        points.flags.writeable = False  # either kind would do, but each would be compiled anew
        if not _copy_after_ones(points, values, largest, SMALLEST_NUMBER, LARGEST_NUMBER):
            raise self._out_of_range()
        # From here on the points are our own copy, so a caller's array can change harmlessly.
        object.__setattr__(self, "points", values[:, 1:])
        self.points.flags.writeable = False
        object.__setattr__(self, "classes", self.classes.astype(np.int8))
        inputs = Inputs(values, largest, decimal_places(values, largest))
        object.__setattr__(self, "with_bias", inputs)

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike, positive: object = None) -> "Dataset":
        """Rows `X` with classes `y`. Of two the larger fires; of more, each gets a neuron.

        `positive` names a class to set against the rest instead.
        """
        from perceptron_core.data.arrays import dataset_from_arrays

        return dataset_from_arrays(X, y, positive)

    def inputs(self, bias: bool) -> Inputs:
        return self.with_bias if bias else self._without_bias

    @cached_property
    def _without_bias(self) -> Inputs:
        values, largest = self.points.copy(), self.with_bias.largest[1:]
        return Inputs(values, largest, decimal_places(values, largest))

    @cached_property
    def positive(self) -> Bools:
        """With two classes, whether each row should fire."""
        positive: Bools = self.classes == 1
        return positive

    @cached_property
    def class_sizes(self) -> list[int]:
        sizes: list[int] = np.bincount(self.classes, minlength=len(self.class_names)).tolist()
        return sizes

    def subset(self, kept: Bools) -> "Dataset":
        names = self.row_names and list(compress(self.row_names, kept))
        points, classes, numbers = self.points[kept], self.classes[kept], self.row_numbers[kept]
        return replace(self, points=points, classes=classes, row_numbers=numbers, row_names=names)

    @property
    def feature_titles(self) -> tuple[str, ...]:
        """The names or, after scaling, how each feature was made."""
        return self.scaling_formulas or self.feature_names

    @cached_property
    def bounds(self) -> Floats:
        """Two points: each feature's least value, and its greatest. Empty if there are no rows."""
        points = self.points
        return np.array([points.min(axis=0), points.max(axis=0)]) if len(points) else points

    @property
    def bounds_with_held_out(self) -> Floats:
        return np.concatenate([self.bounds, self.held_out.bounds]) if self.held_out else self.bounds

    @property
    def baseline_errors(self) -> int:
        """The errors made by always guessing the largest class."""
        return len(self) - max(self.class_sizes)

    @property
    def dropped_rows(self) -> int:
        return sum(self.dropped.values())

    def __len__(self) -> int:
        return len(self.points)

    def __repr__(self) -> str:
        features = ", ".join(self.feature_names)
        return f"<Dataset: {len(self)} rows of ({features}) in {len(self.class_names)} classes>"

    def _out_of_range(self) -> InputError:
        size = np.abs(self.points)
        fine = (size == 0) | ((size >= SMALLEST_NUMBER) & (size <= LARGEST_NUMBER))
        row, column = np.argwhere(~fine)[0]
        return InputError(
            f"Row {self.row_numbers[row]} has {number(self.points[row, column])} for "
            f"{self.feature_names[column]}. A feature must be 0, or a number between "
            f"{SMALLEST_NUMBER} and {LARGEST_NUMBER} in size."
        )


@cache
def numbered_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{subscript(j + 1)}" for j in range(count))


@inner_loop
def _copy_after_ones(
    points: Floats, values: Floats, largest: Floats, least: float, most: float
) -> bool:
    """Copy, measure and check in one pass: on large data each pass costs as much as an epoch."""
    in_range = True
    largest[0] = 1.0
    for i in range(len(points)):
        values[i, 0] = 1.0
        for j in range(points.shape[1]):
            size = abs(points[i, j])
            values[i, j + 1] = points[i, j] + 0.0
            largest[j + 1] = size if size > largest[j + 1] else largest[j + 1]
            in_range &= (size == 0) | ((size >= least) & (size <= most))
    return in_range
