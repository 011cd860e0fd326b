"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

# Called now and then with the share done. It may raise CancelledError to stop the work.
Progress: TypeAlias = Callable[[float], None]


def unwatched(done: float) -> None:
    """The progress callback for work that nobody is watching."""
