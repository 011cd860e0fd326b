"""Find the decimal places that a run's numbers can have. `arithmetic` says what that is for."""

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
    places = np.full(len(largest_inputs), np.inf) if input_places is None else input_places
    return Grid(
        *_scales(places, np.concatenate([start.ravel(), rates]), start.size), largest_inputs
    )


@compiled
def _scales(input_places: Floats, given: Floats, starts: int) -> tuple[Floats, Floats, float]:
    """`given` is the start weights, a neuron after another, and then the rates."""
    width = len(input_places)
    scales, lumps, sum_places = np.full(width, NO_GRID), np.full(width, NO_GRID), -np.inf
    given_places = decimal_places(given.reshape(1, -1), np.abs(given))
    if given_places is None or input_places[0] == np.inf:
        return scales, lumps, NO_GRID
    for j in range(width):
        places = input_places[j] + given_places[starts:].max()
        places = max(places, given_places[j:starts:width].max())
        sum_places = max(sum_places, places + input_places[j])
        places = places if places > -np.inf else 0.0  # a weight that stays 0
        scales[j], lumps[j] = _ten_to(max(places, 0.0)), _ten_to(max(-places, 0.0))
    if sum_places == -np.inf:
        return scales * NO_GRID, lumps * NO_GRID, NO_GRID
    return scales, lumps, _ten_to(sum_places) if sum_places >= 0 else 1 / _ten_to(-sum_places)


@inner_loop
def _ten_to(power: float) -> float:
    """By multiplying, which is exact as far as floats can be, on every machine."""
    result = 1.0
    for _ in range(int(power)):
        result *= 10
    return result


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
