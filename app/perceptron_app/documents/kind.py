"""What must be known of a kind of work, such as an experiment, to keep it in files."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from perceptron_core.documents import Document

Work = TypeVar("Work")


@dataclass(frozen=True)
class Kind(Generic[Work]):
    """Work is a frozen value, so that it can be written on another thread while editing goes on."""

    name: str
    suffix: str
    current: Callable[[], Work]
    adopt: Callable[[Work], None]
    to_document: Callable[[Work], Document]  # off the GUI thread
    from_document: Callable[[Document, Path], Work]  # likewise; the path is the file's folder
    title: Callable[[Work], str]  # until it has a file
    is_own: Callable[[Work], bool]  # whether it would be missed, though it never had a file
    size: Callable[[Work], str]  # in words, to tell it from others of the same title
    same: Callable[[Work, Work], bool] = operator.eq  # but for what is not worth a prompt
    same_own: Callable[[Work, Work], bool] = operator.eq  # in the part that `is_own` is about
    follows: Callable[["Held[Work]", Work], bool] = lambda old, new: True  # into the same file
    is_blank: Callable[[Work], bool] = lambda work: False  # nothing to recover
    undoable: bool = True  # whether undo can bring back work that other work replaced
    made_from: Callable[[Work], Path | None] = lambda work: None  # a file never to overwrite


@dataclass(eq=False)
class Held(Generic[Work]):
    """A piece of work, and the file that it belongs in."""

    work: Work
    path: Path | None = None
    saved: Work | None = None  # what that file, or whatever else it came from, holds
