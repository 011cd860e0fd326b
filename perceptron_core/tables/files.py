"""From a path to a table."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from bs4.dammit import UnicodeDammit

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_FILE_BYTES
from perceptron_core.progress import Progress, unwatched
from perceptron_core.tables import workbooks
from perceptron_core.tables.text import NOT_A_TABLE, parse_text

ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods files are zip archives
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # our refusal says it better


def read_table(
    path: Path, sheet: str | None = None, progress: Progress = unwatched
) -> pd.DataFrame:
    """Read a text table or a workbook's sheet. The content decides which, not the file's ending."""
    with _naming(path):
        content = _read_bytes(path)
        if content.startswith(ZIP_SIGNATURE):
            text, remarks = workbooks.sheet_as_csv(content, sheet)
            table = parse_text(text, progress)
            table.attrs["remarks"] = (*remarks, *table.attrs.get("remarks", ()))
            return table
        if sheet is not None:
            raise InputError(f"Only xlsx and ods files have sheets. Leave out the sheet {sheet!r}.")
        return parse_text(_decode(content), progress)


def find_sheets(path: Path) -> tuple[list[str], str | None]:
    """The sheets to choose from, and the one read by default. A text table has none."""
    with _naming(path):
        content = _read_bytes(path)
        return workbooks.find_sheets(content) if content.startswith(ZIP_SIGNATURE) else ([], None)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except (OSError, ValueError) as error:  # ValueError: a name that no file can have
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: {reason}. Check the name, and that you may read it.") from error


def _read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"It is over {MAX_FILE_BYTES // 10**6} MB. Keep fewer rows or columns.")
    if not path.is_file():  # reading a pipe or a device might never end
        raise InputError("This is a folder or a device. Choose a file that holds a table.")
    return path.read_bytes()


def _decode(content: bytes) -> str:
    """As its byte order mark says, or else in the first of these encodings that fits."""
    if not content:
        return ""
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise InputError(NOT_A_TABLE)
    return decoded.unicode_markup
