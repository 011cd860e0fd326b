"""Makes a clean table of the cells as they were split: values, rows, then column names."""

import re

import numpy as np
import pandas as pd

from perceptron_core.errors import InputError
from perceptron_core.notation import count
from perceptron_core.tables.cells import MISSING, is_number, is_word, read_numbers, without_unit
from perceptron_core.tables.columns import factorize, fold, holds_numbers
from perceptron_core.tables.layout import Layout

QUOTING_ADVICE = "Put quotes around a cell that holds the separator, such as a decimal comma."
ROW_NAMES = "row name"
TOTALS = frozenset({"total", "totals", "grand total", "sum", "summe"})
AVERAGES = frozenset({"mean", "average"})
MAX_FOOTER_ROWS = 20


def tidy(cells: pd.DataFrame, layout: Layout, mark: str | None) -> pd.DataFrame:
    """`mark` is the table's decimal mark, if that is known."""
    cells, footers = _data_rows(cells)
    named = {} if cells.empty else _with_names([_typed(cells[j], mark) for j in cells], layout)
    if not named:
        raise InputError("There are no values in it. Give a line for each row.")
    table = pd.DataFrame(named, copy=False)
    if footers:
        table.attrs["remarks"] = (
            f"Skipped {count(footers, 'line')} of totals or notes at the end.",
        )
    return table


def has_empty_rows(cells: pd.DataFrame) -> bool:
    return all(cells[j].hasnans for j in cells) and bool(cells.isna().all(axis="columns").any())


def _data_rows(cells: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """Numbered from 1, without empty rows; and how many lines below the table were left out."""
    if has_empty_rows(cells):
        cells = cells.dropna(how="all")
    end = len(cells)
    while end > max(1, len(cells) - MAX_FOOTER_ROWS) and _is_footer(cells, end - 1):
        end -= 1
    return cells.iloc[:end].set_axis(pd.RangeIndex(1, end + 1)), len(cells) - end


def _is_footer(cells: pd.DataFrame, position: int) -> bool:
    """Whether the row is a total, or a note such as "Source: …" on a line of its own."""
    first, *others = cells.iloc[position].dropna().tolist()
    if not isinstance(first, str):
        return False
    under_numbers = is_number(str(cells.iloc[0, 0]).strip())
    if not others:
        return is_word(first) and (":" in first or under_numbers)
    # "Average" is a common rating, so a full row that begins with it, under words, may be data.
    could_be_data = len(others) + 1 == len(cells.columns) and not under_numbers
    words = TOTALS | AVERAGES
    if could_be_data and fold(first).rstrip(":") in AVERAGES and not _holds_means(cells, position):
        return False
    # A word that recurs above, as "total" may, is a value.
    return fold(first).rstrip(":") in words and not cells.iloc[:position].isin([first]).any(
        axis=None
    )


def _holds_means(cells: pd.DataFrame, position: int) -> bool:
    """Whether each number in the row is the mean of its column above, as far as it is written."""
    columns = [cells[j] for j in cells if holds_numbers(cells[j])]
    means = [(column.iloc[:position].mean(), float(column.iloc[position])) for column in columns]
    return bool(means) and all(
        abs(mean - written) <= 0.51 * 10.0 ** -min(_places(written), 9) for mean, written in means
    )


def _places(value: float) -> int:
    return len(f"{value:.10f}".rstrip("0").partition(".")[2])


def _typed(column: pd.Series, table_mark: str | None) -> pd.Series:
    """Numbers if every cell is surely a number, or else the text as written."""
    if holds_numbers(column):
        return column
    if column.dtype == "str" and _starts_with_a_word(column) and _is_clean(column):
        return column
    codes, distinct = factorize(column)  # so that each value is looked at once
    values = [value.strip() for value in distinct]
    if (numbers := read_numbers(without_unit(values), table_mark)) is not None:
        return pd.Series(np.array([*numbers, None], dtype=float)[codes], index=column.index)
    kind = column.cat.categories.dtype if column.dtype == "category" else column.dtype
    if kind == "str" and values == distinct and MISSING.isdisjoint(values):
        return column
    words = pd.array([None if value in MISSING else value for value in values], dtype="str")
    return pd.Series(words.take(codes, allow_fill=True), index=column.index)


def _starts_with_a_word(column: pd.Series) -> bool:
    return is_word(without_unit([str(column.iloc[0]).strip()])[0])


def _is_clean(column: pd.Series) -> bool:
    """A short cut for names, which are all different and so slow to factorize."""
    cells = np.asarray(column).tolist()
    try:
        return list(map(str.strip, cells)) == cells and MISSING.isdisjoint(cells)
    except TypeError:  # a missing value
        return False


def _with_names(columns: list[pd.Series], layout: Layout) -> dict[str, pd.Series]:
    header = _full_header(columns, layout)
    named: dict[str, pd.Series] = {}
    taken: set[str] = set()
    for name, column in zip(header, columns, strict=True):
        name = " ".join(re.sub(r"^Unnamed: \d+$", "", name).split())  # as pandas saves no name
        if not name and column.isna().all():
            continue
        if not name and not named and layout.header:  # the index that R and pandas write
            if not holds_numbers(column):
                name = ROW_NAMES
            elif (column.mod(1) == 0).all():
                continue
        name = name or f"column {len(named) + 1}"
        unique, copies = name, 1
        while fold(unique) in taken:
            copies += 1
            unique = f"{name} ({copies})"
        taken.add(fold(unique))
        named[unique] = column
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
            row = extra[0].dropna().index[0]
            raise InputError(
                f"Row {row} has more cells than the {len(header)} column names. {QUOTING_ADVICE}"
            )
        header = ["", *header]
    return header + [""] * (len(columns) - len(header))
