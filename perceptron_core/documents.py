"""The TOML files that hold experiments and lessons. docs/files.md describes them."""

import re
import secrets
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from json.encoder import encode_basestring
from pathlib import Path
from typing import Any, TypeAlias

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_FILE_BYTES
from perceptron_core.progress import Progress, resting, unwatched
from perceptron_core.saving import replacing
from perceptron_core.validation import spelled

Document: TypeAlias = dict[str, Any]  # a file's content, without its `format`
FORMAT = 1
MEGABYTES = MAX_FILE_BYTES // 10**6
# Long strings are matched too, so that nothing inside one is taken for a list.
LONG_STRING_OR_PLAIN_LIST = re.compile(
    r'"""\n(?:[^"\\]++|\\.)*+"""|\[\n(?P<items>(?: ++[^\]{\n].*,\n)++) *\]'
)


@dataclass(frozen=True)
class Parts:
    """A table's rows, a part at a time, so that they are never all in memory."""

    parts: Iterable[Iterable[Iterable[str | float]]]
    count: int


def read_document(path: Path) -> Document:
    """A refusal names the file."""
    with naming(path):
        document = lower_keys(_parse(path))
        _check_format(document.pop("format", None))
        return document


def write_document(path: Path, document: Mapping[str, Any], progress: Progress = unwatched) -> None:
    """A failure or a cancel leaves the old file as it was."""
    size = 0
    with replacing(path) as file:
        for piece in _pieces({"format": FORMAT, **document}, resting(progress)):
            size += len(piece.encode(errors="replace"))
            if size > MAX_FILE_BYTES:  # it could never be opened again
                advice = "Keep fewer rows or columns."
                raise InputError(f"{path.name} would be over {MEGABYTES} MB. {advice}")
            file.write(piece)


def _pieces(document: Document, progress: Progress) -> Iterator[str]:
    mark, tables = secrets.token_hex(), []

    def marked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: marked(each) for key, each in value.items()}
        if isinstance(value, Parts):
            tables.append(value)
            return f"{mark}{len(tables) - 1}"
        return list(map(marked, value)) if isinstance(value, list) else value

    first, *others = _as_toml(marked(document)).split(f'"{mark}')
    done, whole = 0, sum(table.count for table in tables)
    yield first
    for text in others:
        place, _, rest = text.partition('"')
        yield "[\n"
        for rows in tables[int(place)].parts:
            yield "".join([f"    [{', '.join(map(_cell, row))}],\n" for row in rows])
            done += 1
            progress(done / whole)
        yield f"]{rest}"


def _cell(value: object) -> str:
    """Five times quicker than tomli-w. JSON's strings are TOML's, but for one character."""
    if type(value) in (int, float):
        return repr(value)
    return encode_basestring(str(value)).replace("\x7f", "\\u007f")


def _as_toml(document: Document) -> str:
    import tomli_w

    text = tomli_w.dumps(document, multiline_strings=True)
    return LONG_STRING_OR_PLAIN_LIST.sub(_on_one_line, text)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Says which file a refusal is about."""
    try:
        yield
    except InputError as problem:
        raise InputError(f"{path.name}: {problem}") from None


def lower_keys(section: Mapping[str, Any]) -> Document:
    lowered: Document = {}
    for key, value in section.items():
        if spelled(key) in lowered:
            raise InputError(f'The key "{spelled(key)}" is given twice.')
        lowered[spelled(key)] = value
    return lowered


def _parse(path: Path) -> Document:
    try:
        if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
            raise InputError(f"This is not a file of at most {MEGABYTES} MB.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except InputError:
        raise
    except OSError as problem:
        raise InputError(f"{problem.strerror}.") from None
    except UnicodeError:
        raise InputError("This is not UTF-8 text, which TOML requires. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as problem:
        raise InputError(f"This is not valid TOML: {problem}.") from None


def _check_format(version: object) -> None:
    if version is None:
        raise InputError(f'The line "format = {FORMAT}" is missing from the top of the file.')
    if type(version) is not int or version != FORMAT:
        newer = type(version) is int and version > FORMAT
        advice = "It needs a newer Perceptron Lab." if newer else f"It should be {FORMAT}."
        raise InputError(f"Cannot read format = {version!r}. {advice}")


def _on_one_line(found: re.Match[str]) -> str:
    """tomli-w gives every number a line of its own. A row reads better on one."""
    if found["items"] is None:
        return found[0]
    items = [item.strip(" ") for item in found["items"].split(",\n")[:-1]]
    return f"[{', '.join(items)}]"
