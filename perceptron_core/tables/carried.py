"""A table inside an experiment file. Its cells have types, so nothing is guessed a second time."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from perceptron_core.documents import Parts
from perceptron_core.errors import InputError
from perceptron_core.notation import count
from perceptron_core.tables.columns import fold
from perceptron_core.tables.text import check_size

NO_VALUE = ""  # TOML has no null
CELLS_AT_ONCE = 2000


def table_to_rows(table: pd.DataFrame) -> Parts:
    size = 1 + CELLS_AT_ONCE // len(table.columns)
    columns = [np.asarray(table[name]) for name in table]
    firsts = range(0, len(table), size)

    def rows_from(first: int) -> Iterator[tuple[Any, ...]]:
        parts = (column[first : first + size].tolist() for column in columns)
        filled = ([cell if cell == cell else NO_VALUE for cell in part] for part in parts)
        return zip(*filled, strict=True)

    return Parts(map(rows_from, firsts), len(firsts))


def table_from_rows(columns: Sequence[str], rows: Sequence[Any]) -> pd.DataFrame:
    check_size(len(rows), len(columns))
    if not rows or not columns or len(set(map(fold, columns))) < len(columns):
        raise InputError("The table needs rows, and a different name for each column.")
    for number, row in enumerate(rows, start=1):
        if not isinstance(row, list) or len(row) != len(columns):
            wanted = count(len(columns), "cell")
            raise InputError(f"Row {number} of the table should be a list of {wanted}.")
    typed = map(_column, columns, zip(*rows, strict=True))
    table = pd.DataFrame(dict(zip(columns, typed, strict=True)))
    return table.set_axis(pd.RangeIndex(1, len(rows) + 1))


def _column(name: str, cells: Sequence[Any]) -> pd.Series:
    values = [None if cell == NO_VALUE else cell for cell in cells]
    kinds = set(map(type, values))
    if kinds & {list, dict}:
        raise InputError(f"Each cell of column {name!r} should be one number, or text in quotes.")
    if not kinds <= {int, float, type(None)}:
        return pd.Series([None if value is None else str(value) for value in values], dtype="str")
    try:
        column = pd.Series(values)
        return column.astype(float) if column.dtype == object else column
    except OverflowError:
        raise InputError(f"Column {name!r} has a number that is too large.") from None
