"""The threshold: how a sum z becomes an output."""

import math
from typing import NamedTuple

from perceptron_core.compiled import inner_loop

FIRED = 1.0
SILENT_OUTPUTS = {"0/1": 0.0, "-1/+1": -1.0}
# Whether z = 0 fires for a positive row, and for a negative one.
TIES = {"positive": (True, True), "negative": (False, False), "mistake": (False, True)}


class Threshold(NamedTuple):
    """The things about a threshold on which books differ."""

    silent: float  # the output when it does not fire
    tie_fires_positive: bool
    tie_fires_negative: bool


@inner_loop
def fire(z: float, target: float, threshold: Threshold) -> float:
    """The output for the sum z. The target matters only where a tie counts as a mistake."""
    if z == 0:
        fires = threshold.tie_fires_positive if target == FIRED else threshold.tie_fires_negative
        return FIRED if fires else threshold.silent
    # Arithmetic, not an `if`: a processor cannot guess this branch, and that halves the speed.
    middle, half = (FIRED + threshold.silent) / 2, (FIRED - threshold.silent) / 2
    return middle + math.copysign(half, z)
