"""Find the decimal places that a run's numbers can have. `arithmetic` says what that is for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.compiled import compiled, inner_loop

MOST_DIGITS = 13  # a column that needs more is not taken for decimals
NO_GRID = 0.0


class Grid(NamedTuple):
    """The values that weights and sums can take. A scale of 100 means whole hundredths."""

    weight_scales: Floats
    weight_lumps: Floats  # 1000 for whole thousands, since a scale of 0.001 is no exact float
    sum_scale: float
    largest_inputs: Floats


def grid_for(
    input_places: Floats | None, largest_inputs: Floats, start: Floats, rates: Sequence[float]
) -> Grid:
    """Where the weights lie, given that each is its start plus whole multiples of η x."""
    if input_places is not None:
        start_places, rate_places = _places_of(start), _places_of(np.array(rates))
        if max(start_places.max(), rate_places.max()) == np.inf:
            return grid_for(None, largest_inputs, start, rates)
        places = np.maximum(start_places.max(axis=0), input_places + rate_places.max()).tolist()
        sum_places = max(w + x for w, x in zip(places, input_places.tolist(), strict=True))
        if math.isfinite(sum_places):
            powers = [int(p) if math.isfinite(p) else 0 for p in places]
            scales = np.array([float(10 ** max(power, 0)) for power in powers])
            lumps = np.array([float(10 ** max(-power, 0)) for power in powers])
            return Grid(scales, lumps, float(f"1e{sum_places:.0f}"), largest_inputs)
    none = np.full(len(largest_inputs), NO_GRID)
    return Grid(none, none, NO_GRID, largest_inputs)


def _places_of(numbers: Floats) -> Floats:
    """Each number's own places, in lines; inf throughout if one is no short decimal."""
    places = decimal_places(numbers.reshape(1, -1), np.abs(numbers).ravel())
    found = np.full(numbers.size, np.inf) if places is None else places
    return found.reshape(-1, numbers.shape[-1])


@compiled
def decimal_places(table: Floats, largest: Floats) -> Floats | None:
    """The places each column needs: 2 for 0.25, −3 for 5000, −inf for zeros.

    None if some column is not made of short decimals. `largest` is each column's largest |value|.
    """
    fewest = np.empty(len(largest))
    scales = np.empty(len(largest))
    for j in range(len(largest)):
        fewest[j] = -np.floor(np.log10(largest[j])) if largest[j] else -np.inf
        scales[j] = 10.0 ** fewest[j]
    places = fewest.copy()
    for i in range(len(table)):
        if _all_whole(table, i, scales):
            continue
        for j in range(len(places)):
            while not _is_whole(table[i, j] * scales[j]):
                places[j] += 1
                scales[j] = 10.0 ** places[j]
                if places[j] - fewest[j] >= MOST_DIGITS:
                    return None
    return places


@inner_loop
def _all_whole(table: Floats, row: int, scales: Floats) -> bool:
    whole = True
    for j in range(len(scales)):
        whole &= _is_whole(table[row, j] * scales[j])
    return whole


@inner_loop
def _is_whole(value: float) -> bool:
    # The slack lets 3 * 1e-9, which is 3.0000000000000004e-09, count as 3e-9.
    return bool(abs(value - np.rint(value)) <= 1e-15 * abs(value))
