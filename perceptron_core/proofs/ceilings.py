"""The sweep of sweep.py in floats, compiled, to find the few pivots worth sweeping exactly.

Where floats cannot tell in which order the line passes some spots, it assumes the luckiest
order. So it gives a ceiling: a gain that no line through the pivot can beat.
"""

import math
from collections.abc import Iterator

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import compiled, inner_loop
from perceptron_core.proofs.exact import Wholes

TOO_CLOSE = 1e-6  # relative to the pivot's size: any nearer, and floats lose a spot's direction
BLUR = 1e-8  # well over what rounding can do to the direction of the others
PIVOTS_AT_ONCE = 64
# The sweep starts upright. Turning the data first keeps its rows and columns away from there.
_ASKEW = np.array([[math.cos(1), math.sin(1)], [-math.sin(1), math.cos(1)]])


def gain_ceilings(spots: Wholes, gains: Ints, pivots: Ints) -> Iterator[int]:
    """A ceiling for each pivot in turn. There must be at least two spots."""
    rough_spots = np.column_stack([_evened_out(axis) for axis in _own_axes(spots)]) @ _ASKEW
    moduli = _coprime_numbers(product_above=8 * abs(spots).max() ** 2)  # above any cross product
    remainders = (spots[:, :, None] % moduli).astype(np.int64)
    for start in range(0, len(pivots), PIVOTS_AT_ONCE):
        batch = pivots[start : start + PIVOTS_AT_ONCE]
        angles, ends = _directions(rough_spots, batch)
        orders = np.argsort(angles)  # NumPy sorts several times faster than numba
        for k, pivot in enumerate(batch):
            yield _ceiling(pivot, angles[k], ends[k], orders[k], gains, remainders, moduli)


@compiled
def _directions(spots: Floats, pivots: Ints) -> tuple[Floats, Ints]:
    """When the line passes each spot (from −1 to 1), and with which end (±1, or 0 if unsure)."""
    angles = np.empty((len(pivots), len(spots)))
    ends = np.empty((len(pivots), len(spots)), dtype=np.int8)
    for k, pivot in enumerate(pivots):
        pivot_x, pivot_y = spots[pivot, 0], spots[pivot, 1]
        too_close = TOO_CLOSE * (abs(pivot_x) + abs(pivot_y))
        for i in range(len(spots)):
            x, y = spots[i, 0] - pivot_x, spots[i, 1] - pivot_y
            distance = abs(x) + abs(y)
            sure = distance > too_close and abs(x) > BLUR * distance
            ends[k, i] = np.sign(x) if sure else 0
            angles[k, i] = np.sign(x) * y / distance if sure else 2.0
    return angles, ends


@compiled
def _ceiling(
    pivot: int, angles: Floats, ends: Ints, order: Ints, gains: Ints, remainders: Ints, moduli: Ints
) -> int:
    total = left = granted = 0
    for i in range(len(gains)):
        total += gains[i] * (ends[i] != 0)
        left += gains[i] * (ends[i] > 0)
        granted += max(gains[i], 0) * (ends[i] == 0)
    most = least = left
    k = 0
    while k < len(order):
        # Take together the spots that floats cannot put in order.
        first, up, down, in_line = k, 0, 0, True
        while k < len(order) and (k == first or angles[order[k]] - angles[order[k - 1]] < BLUR):
            change = -ends[order[k]] * gains[order[k]]
            up, down = up + max(change, 0), down + min(change, 0)
            if k > first and in_line:
                in_line = _collinear(remainders, moduli, pivot, order[first], order[k])
            k += 1
        if not in_line:
            most, least = max(most, left + up), min(least, left + down)
        left += up + down
        most, least = max(most, left), min(least, left)
    return granted + max(most, total - least)


@inner_loop
def _collinear(remainders: Ints, moduli: Ints, a: int, b: int, c: int) -> bool:
    """Exact, though the cross product overflows: only 0 is a multiple of all the moduli."""
    for m in range(len(moduli)):
        x, y = remainders[:, 0, m], remainders[:, 1, m]
        if ((x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a])) % moduli[m]:
            return False
    return True


def _coprime_numbers(product_above: int) -> Ints:
    numbers: list[int] = []
    candidate = 2**31  # small enough for a cross product of remainders to fit in 64 bits
    while math.prod(numbers) <= product_above:
        candidate -= 1
        if math.gcd(candidate, math.prod(numbers)) == 1:
            numbers.append(candidate)
    return np.array(numbers, dtype=np.int64)


def _own_axes(spots: Wholes) -> tuple[Wholes, Wholes]:
    """Coordinates along and across the cloud, in which even a thin one has many directions."""
    x, y = spots.T
    order = np.lexsort((y, x))
    first, last = order[len(order) // 4], order[-1 - len(order) // 4]  # clear of any outliers
    run, rise = spots[last] - spots[first]
    return (x if run else y), y * run - x * rise


def _evened_out(axis: Wholes) -> Floats:
    """Centred and scaled before it is rounded, so that an offset costs no digits."""
    centred = axis - np.sort(axis)[len(axis) // 2]
    distances = np.sort(abs(centred[centred != 0]))
    typical = distances[len(distances) // 2] if len(distances) else 1
    return np.array(centred / typical, dtype=float)
