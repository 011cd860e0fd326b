"""Let a caller follow long work, and cancel it by raising."""

import itertools
from collections.abc import Callable
from typing import TypeAlias

KeepGoing: TypeAlias = Callable[[float], None]  # given the fraction done
Pulse: TypeAlias = Callable[[], None]


def pulse_for(keep_going: KeepGoing | None) -> Pulse:
    """For work of unknown length: each pulse reports a fraction a little nearer to 1."""
    pulses = itertools.count()

    def pulse() -> None:
        if keep_going is not None:
            keep_going(1 - 50 / (50 + next(pulses)))

    return pulse
