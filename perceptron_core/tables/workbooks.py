"""Sheets of xlsx and ods files, rewritten as CSV so that one reader serves every format."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from perceptron_core.errors import InputError
from perceptron_core.tables.columns import find_name
from perceptron_core.tables.workbook_size import check_unpacked_size

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def find_sheets(content: bytes) -> tuple[list[str], str | None]:
    with _open(content) as book:
        names = _visible_sheets(book)
        if len(names) == 1:  # no need to load it to choose it
            return names, names[0]
        return names, next((sheet.name for sheet in _with_tables(book, names)), None)


def sheet_as_csv(content: bytes, name: str | None) -> tuple[str, list[str]]:
    """The named sheet, or else the first with room for a table; and a remark on a guess."""
    with _open(content) as book:
        names = _visible_sheets(book)
        if name is not None:
            names = [find_name(name, book.sheet_names, "sheet")]
        for sheet in _with_tables(book, names):
            text = io.StringIO()
            text.write("sep=,\n")
            csv.writer(text).writerows(map(_as_text, row) for row in sheet.to_python())
            guess = f"Read the sheet {sheet.name!r}, one of {len(names)}."
            return text.getvalue(), [guess] * (len(names) > 1)
    raise InputError(f"There is no table in {' or '.join(map(repr, names))}. Choose another file.")


def _with_tables(book: "CalamineWorkbook", names: list[str]) -> Iterator["CalamineSheet"]:
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    return (sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1)


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")  # a column headed 2024 is not called "2024.0"
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text  # 1.2340 is not 1234


def _visible_sheets(book: "CalamineWorkbook") -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    wanted = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    return [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == wanted]


@contextmanager
def _open(content: bytes) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineWorkbook

    try:
        check_unpacked_size(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage surfaces in many types, and a Rust panic is one
        raise InputError(
            "This is not an xlsx or ods file, or it is damaged or has a password. "
            "Save it again from a spreadsheet program."
        ) from error
