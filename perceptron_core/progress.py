"""How long work reports on itself."""

import time
from collections.abc import Callable
from typing import TypeAlias

# Called now and then with the share done. It may raise CancelledError to stop the work.
Progress: TypeAlias = Callable[[float], None]


def unwatched(done: float) -> None:
    """The progress callback for work that nobody is watching."""


def let_others_run() -> None:
    """Between short spells of work that keeps the interpreter, so that a window can draw."""
    time.sleep(0.001)


def resting(progress: Progress) -> Progress:
    """For such work, if it reports its progress after each spell."""

    def report(done: float) -> None:
        progress(done)
        let_others_run()

    return report
