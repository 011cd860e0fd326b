"""How long work reports on itself."""

import time
from collections.abc import Callable
from typing import TypeAlias

# Called now and then with the share done. It may raise CancelledError to stop the work.
Progress: TypeAlias = Callable[[float], None]


def unwatched(done: float) -> None:
    """The progress callback for work that nobody is watching."""


def resting(progress: Progress) -> Progress:
    """For work that keeps the interpreter: a pause at each report, so that a window can draw."""

    def report(done: float) -> None:
        progress(done)
        time.sleep(0.001)

    return report
