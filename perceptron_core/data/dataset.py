"""The rows that a perceptron trains on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points with a class each, and what is needed to name them on screen."""

    points: Floats  # a line for each row, a column for each feature
    positive: Bools  # whether each row should fire
    feature_names: tuple[str, ...]
    class_names: tuple[str, str]  # negative, positive
    row_numbers: Ints  # from 1, in the table as the user gave it
    row_names: Sequence[str] | None = None
    dropped: Mapping[str, int] = field(default_factory=dict)  # rows left out, by reason
    codings: Mapping[str, Mapping[float, str]] = field(default_factory=dict)  # of text features
