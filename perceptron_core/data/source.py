"""A source makes a dataset from a spec, and knows which settings suit it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.spec import DataSpec
from perceptron_core.documents import lower_keys
from perceptron_core.errors import InputError
from perceptron_core.validation import Checked, spelled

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


class CarriedTable(Checked):
    """The [data.table] section."""

    name: str = "Table"
    columns: tuple[str, ...]
    rows: list[Any]


def table_source(
    title: str,
    about: str,
    path: Path | None,
    name_column: str | None = None,
    class_words: Mapping[str, Mapping[str, str]] | None = None,
    sheet: str | None = None,
    table: "pd.DataFrame | None" = None,
    **preset: Any,
) -> Source:
    """Unless given, the table is read when first needed. That spares the rest importing pandas."""

    @cache
    def read() -> "pd.DataFrame":
        from perceptron_core.tables import read_table

        return read_table(path or Path(), sheet) if table is None else table

    def make(spec: DataSpec, seed: int) -> Dataset:
        from perceptron_core.tables import to_dataset

        dataset = to_dataset(read(), spec.features, spec.target, spec.positive, name_column)
        words = (class_words or {}).get(spelled(spec.target))
        if words is None:
            return dataset
        negative, positive = dataset.class_names
        return replace(dataset, class_names=(words[negative], words[positive]))

    return Source(title, about, make, COLUMN_KEYS, table=read, path=path, **preset)


def imported_source(path: Path, sheet: str | None, table: "pd.DataFrame | None" = None) -> Source:
    name = path.name.encode(errors="replace").decode()  # a file's name need not be Unicode
    title = name if sheet is None else f"{name}, {sheet}"
    return table_source(title, f"The table in {title}.", path, sheet=sheet, table=table)


def carried_source(section: object) -> Source:
    """The table that travels inside an experiment file."""
    from perceptron_core.tables.carried import table_from_rows

    if not isinstance(section, dict) or not {"columns", "rows"} <= set(map(spelled, section)):
        raise InputError("table should be a section, headed [data.table], with columns and rows.")
    carried = CarriedTable(**lower_keys(section))
    table = table_from_rows(carried.columns, carried.rows)
    return table_source(carried.name, f"The table from {carried.name}.", None, table=table)
