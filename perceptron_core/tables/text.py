"""From text to a clean table."""

import io
import re
from collections.abc import Collection

import pandas as pd

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from perceptron_core.tables.cells import MISSING, is_number, proven_marks
from perceptron_core.tables.layout import SAMPLE_ROWS, SPACES, Layout, find_layout, split_rows
from perceptron_core.tables.tidy import QUOTING_ADVICE, has_empty_rows, tidy

NOT_A_TABLE = "This is not a table that can be read. Save it as CSV (UTF-8), xlsx or ods."
MAX_CELLS = MAX_FILE_BYTES // 2  # a filled cell takes at least a character and a delimiter


def parse_text(text: str) -> pd.DataFrame:
    """Read a table with unique column names, rows numbered from 1 and NA for missing values."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"It is over {MAX_FILE_BYTES // 10**6} MB. Keep fewer rows or columns.")
    if "\0" in text or re.search(r"[\x01-\x08]", text[:1000]):
        raise InputError(NOT_A_TABLE)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Spreadsheets can add a million empty rows, and DOS programs an end-of-file mark.
    text = text.removeprefix("\ufeff").rstrip(",; \t\n\x1a")
    layout = find_layout(text)
    content = text[layout.start :].encode(errors="replace")
    width = max(map(len, [layout.header or [], *layout.sample]))
    check_size(content.count(b"\n") - SAMPLE_ROWS, width)  # roughly, before memory is spent

    mark = _decimal_mark(layout)
    cells = _read_cells(content, layout, width, mark, MISSING)
    if has_empty_rows(cells):
        # Empty rows do not count, but a row of NAs does. Read again to tell them apart.
        cells = _read_cells(content, layout, width, mark, [""])
    if layout.delimiter == SPACES and cells.iloc[:, -1].isna().any():
        _check_no_gaps(text, layout)
    table = tidy(cells, layout, mark)
    check_size(*table.shape)
    return table


def _decimal_mark(layout: Layout) -> str | None:
    """The table's decimal mark, for the columns whose own numbers do not show theirs."""
    cells = {cell for row in layout.sample for cell in row}
    marks = proven_marks(cells)
    if layout.delimiter in (",", SPACES) and not any("," in c and is_number(c) for c in cells):
        return None if "," in marks else "."  # as programs write numbers
    return marks.pop() if len(marks) == 1 and layout.delimiter not in marks else None


def _read_cells(
    content: bytes, layout: Layout, width: int, mark: str | None, missing: Collection[str]
) -> pd.DataFrame:
    try:
        return pd.read_csv(
            io.BytesIO(content),
            sep=r"\s+" if layout.delimiter == SPACES else layout.delimiter,
            names=range(width),
            header=None,
            dtype=str if mark is None and b"." in content else None,  # 1.234 might be 1234
            decimal=mark or ".",
            na_values=list(missing),
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except (ValueError, OverflowError) as error:
        rows = split_rows(content.decode(), layout.delimiter, 0)
        for number, (_, row) in enumerate(rows, start=1):
            if len(row) > width:
                raise InputError(f"Row {number} has too many cells. {QUOTING_ADVICE}") from error
        if "EOF inside string" in str(error):
            raise InputError('A cell opens a quote (") and never closes it. Close it.') from error
        raise InputError(NOT_A_TABLE) from error


def check_size(rows: int, columns: int) -> None:
    for count, limit, what in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise InputError(f"It has more than {limit:,} {what}. Keep a part of the table.")


def _check_no_gaps(text: str, layout: Layout) -> None:
    """Between spaces an empty cell vanishes, and the cells after it land in the wrong columns."""
    width = max(map(len, layout.sample))
    for number, (_, row) in enumerate(split_rows(text, SPACES, layout.start), start=1):
        if len(row) < width:
            raise InputError(
                f"Row {number} has {len(row)} cells where others have {width}. Between spaces, "
                "write NA for a missing value, and put quotes around text with a space in it."
            )
