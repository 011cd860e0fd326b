"""From a path to a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_FILE_BYTES
from perceptron_core.tables import workbooks
from perceptron_core.tables.text import NOT_A_TABLE, parse_text

ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods files are zip archives


def read_table(path: Path, sheet: str | None = None) -> pd.DataFrame:
    """Read a text table or a workbook's sheet. The content decides which, not the file's ending."""
    with _naming(path):
        content = _read_bytes(path)
        if content.startswith(ZIP_SIGNATURE):
            return parse_text(workbooks.sheet_as_csv(content, sheet))
        if sheet is not None:
            raise InputError(f"Only xlsx and ods files have sheets. Leave out the sheet {sheet!r}.")
        return parse_text(_decode(content))


def sheet_names(path: Path) -> list[str]:
    """The sheets to choose from. A text table has none."""
    with _naming(path):
        content = _read_bytes(path)
        return workbooks.sheet_names(content) if content.startswith(ZIP_SIGNATURE) else []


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
    from charset_normalizer import from_bytes

    # A table is mostly digits and punctuation, so it must not be rejected as unlike prose.
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None:
        raise InputError(NOT_A_TABLE)
    return str(match)
