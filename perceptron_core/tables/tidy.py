"""Makes a clean table of the cells as they were split: values, rows, then column names."""

import re
from itertools import count

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from perceptron_core.errors import InputError
from perceptron_core.tables.cells import (
    MISSING,
    is_ambiguous,
    is_number,
    is_word,
    proven_marks,
    read_number,
)
from perceptron_core.tables.layout import Layout

QUOTING_ADVICE = "Put quotes around a cell that holds the separator, such as a decimal comma."
ROW_NAMES = "row name"


def tidy(cells: pd.DataFrame, layout: Layout, marks: set[str]) -> pd.DataFrame:
    """`marks` are the decimal marks that the table is known to use."""
    cells = pd.DataFrame({j: _stripped(cells[j]) for j in cells}, copy=False)
    cells = _data_rows(cells)
    columns = [_typed(cells[j], marks, layout.delimiter) for j in cells]
    named = _with_names(columns, layout)
    if not named or cells.empty:
        raise InputError("There are no values in it. Give a line for each row.")
    return pd.DataFrame(named, copy=False)


def _stripped(column: pd.Series) -> pd.Series:
    if is_numeric_dtype(column) and not is_bool_dtype(column):
        return column
    codes, values = pd.factorize(column)  # each distinct value is looked at once
    words = [str(value).strip() or None for value in values.tolist()]
    return pd.Series(pd.array(words, dtype="str").take(codes, allow_fill=True))


def _data_rows(cells: pd.DataFrame) -> pd.DataFrame:
    """Without empty rows or notes below the table, and numbered from 1."""
    filled = cells.notna().to_numpy()
    if not filled.all():
        counts = filled.sum(axis=1)
        keep = counts > 0
        if counts.max() > 2:
            last = np.flatnonzero(counts > 1)[-1]
            keep[last + 1 :] &= [
                not is_word(str(cell)) or pd.isna(cell) for cell in cells.iloc[last + 1 :, 0]
            ] or False
        cells = cells[keep]
    return cells.set_axis(pd.RangeIndex(1, len(cells) + 1))


def _typed(column: pd.Series, table_marks: set[str], delimiter: str) -> pd.Series:
    """Numbers if every cell is surely a number, or else the text as written."""
    if is_numeric_dtype(column):
        return column
    values = column.dropna().unique().tolist()
    if not any(map(is_word, values)) and any(map(is_number, values)):
        marks = proven_marks(values)
        if not marks:
            marks = table_marks if any(map(is_ambiguous, values)) else {"."}
        if not marks and delimiter == "," and not any("," in value for value in values):
            marks = {"."}
        if len(marks) == 1:
            (mark,) = marks
            return column.map({value: read_number(value, mark) for value in values}).astype(float)
    return column if MISSING.isdisjoint(values) else column.mask(column.isin(MISSING))


def _with_names(columns: list[pd.Series], layout: Layout) -> dict[str, pd.Series]:
    header = _full_header(columns, layout)
    named: dict[str, pd.Series] = {}
    taken: set[str] = set()
    for name, column in zip(header, columns, strict=True):
        name = " ".join(re.sub(r"^Unnamed: \d+$", "", name).split())  # as pandas saves no name
        if not name and column.isna().all():
            continue
        if not name and not named and layout.header:  # the index that R and pandas write
            if not is_numeric_dtype(column):
                name = ROW_NAMES
            elif (column.mod(1) == 0).all():
                continue
        name = name or f"column {len(named) + 1}"
        choices = (f"{name} ({n})" if n > 1 else name for n in count(1))
        name = next(choice for choice in choices if choice.casefold() not in taken)
        taken.add(name.casefold())
        named[name] = column
    return named


def _full_header(columns: list[pd.Series], layout: Layout) -> list[str]:
    """A name, perhaps empty, for every column."""
    header = layout.header or [""] * len(columns)
    extra = [column for column in columns[len(header) :] if column.notna().any()]
    if extra:
        # R's write.table leaves out the name of the first column, which names the rows.
        first = columns[0]
        counts_rows = first.tolist() == first.index.tolist()
        names_rows = counts_rows or (first.is_unique and layout.delimiter != ",")
        if len(extra) > 1 or not names_rows or min(map(len, layout.sample)) <= len(header):
            raise InputError(
                f"Row {extra[0].first_valid_index()} has more cells than the {len(header)} column "
                f"names. {QUOTING_ADVICE}"
            )
        header = ["", *header]
    return header + [""] * (len(columns) - len(header))
