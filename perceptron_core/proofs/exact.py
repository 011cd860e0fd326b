"""Arithmetic without rounding, on Python's whole numbers, which can be of any size."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.arithmetic import as_decimal
from perceptron_core.arrays import Floats, Ints
from perceptron_core.proofs.progress import Pulse

Wholes: TypeAlias = NDArray[np.object_]  # of Python ints
Rationals: TypeAlias = Sequence[Fraction]

READING_ERROR = 1e-14  # more than a float differs from its decimal, relatively
UNDERFLOW = 1e-170  # more than z can lose when a weight is too small for a float


def as_fractions(values: Floats) -> tuple[Fraction, ...]:
    """The numbers that the floats stand for, read as training reads them."""
    return tuple(Fraction(as_decimal(value)) for value in values.tolist())


def as_floats(values: Rationals) -> Floats:
    """The values rounded to the digits that are read from a float."""
    return np.array([float(as_decimal(float(value))) for value in values])


def over_one_denominator(values: Rationals) -> tuple[Wholes, int]:
    denominator = math.lcm(*(value.denominator for value in values))
    numerators = [value.numerator * (denominator // value.denominator) for value in values]
    return np.array(numerators, dtype=object), denominator


def as_wholes(table: Floats) -> tuple[Wholes, int]:
    """Whole numbers and a denominator that together stand for the table."""
    distinct, where = np.unique(table, return_inverse=True)
    numerators, denominator = over_one_denominator(as_fractions(distinct))
    return numerators[where].reshape(table.shape), denominator


def lowest_sum(
    rows: Floats, weights: Rationals, low_enough: float = -math.inf
) -> tuple[int, Fraction]:
    """The row with the lowest z = row · weights, or one below `low_enough`, and its exact z."""
    whole_weights, weight_denominator = over_one_denominator(weights)
    rough_weights = (whole_weights / (abs(whole_weights).max() or 1)).astype(float)
    rough_sums = rows @ rough_weights

    def lowest_of(contenders: Ints) -> tuple[int, Fraction]:
        whole_rows, row_denominator = as_wholes(rows[contenders])
        sums = whole_rows @ whole_weights
        k = sums.argmin()
        return int(contenders[k]), Fraction(sums[k], row_denominator * weight_denominator)

    row, z = lowest_of(rough_sums.argmin(keepdims=True))
    if z < low_enough:
        return row, z
    # Floats rule out nearly every row, which leaves few for the slow arithmetic.
    relative_error = READING_ERROR + len(weights) * math.ulp(1)
    doubt = relative_error * (abs(rows) @ abs(rough_weights)) + UNDERFLOW
    return lowest_of(np.flatnonzero(rough_sums - doubt <= (rough_sums + doubt).min()))


def solve(matrix: Wholes, right_side: Wholes, pulse: Pulse) -> tuple[Wholes, int] | None:
    """x with matrix · x = right_side, over a positive denominator. None if it is singular.

    This is Gaussian elimination in Bareiss's form, in which every division comes out whole.
    """
    size = len(matrix)
    table = np.column_stack([matrix, right_side])
    pivot = 1
    for k in range(size):
        pulse()
        usable = k + np.flatnonzero(table[k:, k])
        if len(usable) == 0:
            return None
        table[[k, usable[0]]] = table[[usable[0], k]]
        top, below = table[k, k:], table[k + 1 :, k:]
        below[:] = (below * top[0] - np.outer(below[:, 0], top)) // pivot
        pivot = top[0]
    denominator = abs(pivot)
    numerators = np.zeros(size, dtype=object)
    for k in reversed(range(size)):
        numerators[k] = (denominator * table[k, -1] - table[k, :-1] @ numerators) // table[k, k]
    return numerators, denominator
