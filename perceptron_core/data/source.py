"""A source makes a dataset from a spec, and knows which settings suit it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.spec import DataSpec
from perceptron_core.validation import spelled

if TYPE_CHECKING:
    import pandas as pd

COLUMN_KEYS = ("features", "target", "positive")


@dataclass(frozen=True, eq=False)
class Source:
    title: str
    about: str
    make: Callable[[DataSpec, int], Dataset]  # from the spec and the seed
    keys: tuple[str, ...] = ()  # the [data] keys it takes, besides scaling and lift
    data: Mapping[str, Any] = field(default_factory=dict)  # its preset
    training: Mapping[str, Any] = field(default_factory=dict)
    table: "Callable[[], pd.DataFrame] | None" = None
    path: Path | None = None
    picture: tuple[int, int] | None = None  # rows and columns, if the preset's features are pixels


def table_source(
    title: str,
    about: str,
    path: Path,
    name_column: str | None = None,
    class_words: Mapping[str, Mapping[str, str]] | None = None,
    **preset: Any,
) -> Source:
    """A table, read once when first needed. That spares other datasets the import of pandas."""

    @cache
    def table() -> "pd.DataFrame":
        from perceptron_core.tables import read_table

        return read_table(path)

    def make(spec: DataSpec, seed: int) -> Dataset:
        from perceptron_core.tables import to_dataset

        dataset = to_dataset(table(), spec.features, spec.target, spec.positive, name_column)
        words = (class_words or {}).get(spelled(spec.target))
        if words is None:
            return dataset
        negative, positive = dataset.class_names
        return replace(dataset, class_names=(words[negative], words[positive]))

    return Source(title, about, make, COLUMN_KEYS, table=table, path=path, **preset)
