"""From text to a clean table."""

import io
import re
from collections.abc import Collection, Hashable
from typing import TextIO, cast

import pandas as pd

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from perceptron_core.progress import Progress, unwatched
from perceptron_core.tables.cells import MISSING, is_number, proven_marks
from perceptron_core.tables.columns import MAX_CATEGORIES
from perceptron_core.tables.layout import SAMPLE_ROWS, SPACES, Layout, find_layout, split_rows
from perceptron_core.tables.tidy import QUOTING_ADVICE, has_empty_rows, tidy

NOT_A_TABLE = "This is not a table that can be read. Save it as CSV (UTF-8), xlsx or ods."
MAX_CELLS = MAX_FILE_BYTES // 2  # a filled cell takes at least a character and a delimiter


class _Watched(io.TextIOBase):
    """Hands pandas the text without copying it, and reports progress, which may cancel."""

    def __init__(self, text: str, start: int, progress: Progress) -> None:
        self._text, self._place, self._progress = text, start, progress

    def read(self, size: int | None = -1, /) -> str:
        start = self._place
        self._progress(0.8 * min(start / len(self._text), 1))  # the rest is for typing the columns
        self._place = len(self._text) if size is None or size < 0 else start + size
        return self._text[start : self._place]


def parse_text(text: str, progress: Progress = unwatched) -> pd.DataFrame:
    """Read a table with unique column names, rows numbered from 1 and NA for missing values."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"It is over {MAX_FILE_BYTES // 10**6} MB. Keep fewer rows or columns.")
    if re.search(r"[\x01-\x08]", text[:1000]):
        raise InputError(NOT_A_TABLE)
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(f"Line {line} has a NUL character. {NOT_A_TABLE}")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Spreadsheets can add a million empty rows, and DOS programs an end-of-file mark.
    text = text.removeprefix("\ufeff").rstrip(",; \t\n\x1a")
    if text.startswith("```"):  # copied from a chat or a README
        text = text.partition("\n")[2].removesuffix("```").rstrip()
    layout = find_layout(text)
    width = max(map(len, [layout.header or [], *layout.sample]))
    # Roughly, before memory is spent. A short text cannot spend much, and counting takes time.
    lines = text.count("\n") if 2 * len(text) * width > MAX_CELLS else 0
    check_size(lines - SAMPLE_ROWS, width)

    mark = _decimal_mark(layout)
    cells = _read_cells(text, layout, width, mark, MISSING, progress)
    if has_empty_rows(cells):
        # Empty rows do not count, but a row of NAs does. Read again to tell them apart.
        cells = _read_cells(text, layout, width, mark, [""], progress)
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
    text: str,
    layout: Layout,
    width: int,
    mark: str | None,
    missing: Collection[str],
    progress: Progress,
) -> pd.DataFrame:
    try:
        return pd.read_csv(
            cast(TextIO, _Watched(text, layout.start, progress)),
            sep=r"\s+" if layout.delimiter == SPACES else layout.delimiter,
            names=range(width),
            header=None,
            dtype=str
            if mark is None and text.find(".", layout.start) >= 0
            else _categories(layout),  # 1.234 or 1234?
            decimal=mark or ".",
            na_values=list(missing),
            keep_default_na=False,
            skipinitialspace=text.find(" ", layout.start) >= 0,  # it costs a quarter more
            low_memory=False,
            encoding_errors="replace",
        )
    except (ValueError, OverflowError) as error:
        rows = split_rows(text, layout.delimiter, layout.start)
        for number, (_, row) in enumerate(rows, start=1):
            if len(row) > width:
                raise InputError(f"Row {number} has too many cells. {QUOTING_ADVICE}") from error
        if "EOF inside string" in str(error):
            raise InputError('A cell opens a quote (") and never closes it. Close it.') from error
        raise InputError(NOT_A_TABLE) from error


def _categories(layout: Layout) -> dict[Hashable, str]:
    """The columns of a long table that repeat a few words. As codes they are far quicker to use."""
    if len(layout.sample) < SAMPLE_ROWS / 2:
        return {}
    columns = enumerate(map(set, zip(*layout.sample, strict=False)))
    return {j: "category" for j, cells in columns if _are_few_words(cells - MISSING)}


def _are_few_words(cells: set[str]) -> bool:
    numbers = (is_number(cell) or "inf" in cell.lower()[:4] for cell in cells)
    return 0 < len(cells) <= MAX_CATEGORIES and not any(numbers)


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
