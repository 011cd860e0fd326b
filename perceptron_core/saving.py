"""Write a file so that a failure leaves the old one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from perceptron_core.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only once it is wholly written."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device: nothing to protect
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
        else:
            with _draft_of(path.resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise InputError(f"Could not write {path}: {problem.strerror}.") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[TextIO]:
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if path.exists():
                path.open("a").close()  # a read-only file refuses here
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def same_file(path: Path, *others: Path | str | None) -> bool:
    existing = [other for other in others if other and Path(other).exists()]
    return path.exists() and any(path.samefile(other) for other in existing)


def refuse_inputs(path: Path, *inputs: Path | str | None) -> None:
    if same_file(path, *inputs):
        raise InputError(f"{path} is the input. Choose another name.")


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.buffer.write(content)
