"""Find the decimal places that a run's numbers can have. `arithmetic` says what that is for."""

import math
from typing import NamedTuple

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.compiled import compiled, inner_loop

MOST_DIGITS = 13  # a column that needs more is not taken for decimals
NO_GRID = 0.0


class Grid(NamedTuple):
    """The values that weights and sums can take. A scale of 100 means whole hundredths."""

    weight_scales: Floats
    sum_scale: float
    largest_inputs: Floats


def grid_for(
    input_places: Floats | None, largest_inputs: Floats, start: Floats, rate: float
) -> Grid:
    """Where the weights lie, given that each is its start plus whole multiples of η x."""
    given = np.append(start, rate)
    given_places = decimal_places(given[None], np.abs(given))
    if input_places is None or given_places is None:
        return Grid(np.full(len(start), NO_GRID), NO_GRID, largest_inputs)
    weight_places = np.maximum(given_places[:-1], input_places + given_places[-1])
    scales = np.array([_scale(places) for places in weight_places.tolist()])
    return Grid(scales, _scale((weight_places + input_places).max()), largest_inputs)


def _scale(places: float) -> float:
    return float(f"1e{places:.0f}") if math.isfinite(places) else NO_GRID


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
