"""Progress for work of unknown length."""

import itertools
from collections.abc import Callable
from typing import TypeAlias

from perceptron_core.progress import Progress

Pulse: TypeAlias = Callable[[], None]


def pulse_for(progress: Progress) -> Pulse:
    """Each pulse reports a share a little nearer to 1."""
    pulses = itertools.count()
    return lambda: progress(1 - 50 / (50 + next(pulses)))
