"""The few rows that are to blame when no boundary exists, chosen to be easy to read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.proofs.exact import as_wholes
from perceptron_core.proofs.inequalities import Multipliers, in_lowest_terms

PAIRED_ROWS = 32  # of each class; the search for equal sums grows with the square of this


@dataclass(frozen=True)
class NotSeparable:
    """At most d + 2 rows whose demands contradict each other.

    Add up the positive rows' inputs, each `multipliers[row]` times, and likewise the negative
    rows'. Both sums are `summed`, so summed · w would have to be on both sides of 0.

    With a bias, each side's coefficients add up to 1, and `point` is the weighted mean of either
    side: it lies in both hulls. Without one, the two weighted sums still meet at `point`, on a
    ray from the origin, but only the heavier side adds up to 1. A side may then be empty, and
    `point` is the origin.
    """

    positive: list[tuple[int, Fraction]]  # (row, coefficient)
    negative: list[tuple[int, Fraction]]
    point: tuple[Fraction, ...]
    multipliers: Multipliers
    summed: tuple[Fraction, ...]  # one number for each weight, bias first


def describe(multipliers: Multipliers, signed: Floats, positive: Bools, bias: bool) -> NotSeparable:
    firing = {row: times for row, times in multipliers.items() if positive[row]}
    resting = {row: times for row, times in multipliers.items() if not positive[row]}
    count = max(sum(firing.values()), sum(resting.values()))
    inputs, denominator = as_wholes(signed[list(firing)])
    times = np.array(list(firing.values()), dtype=object)
    summed = tuple(Fraction(total, denominator) for total in times @ inputs)
    return NotSeparable(
        positive=[(row, Fraction(times, count)) for row, times in firing.items()],
        negative=[(row, Fraction(times, count)) for row, times in resting.items()],
        point=tuple(total / count for total in summed[bias:]),
        multipliers=multipliers,
        summed=summed,
    )


def twins(points: Floats, positive: Bools) -> Multipliers | None:
    """The roundest pair of identical points of opposite class, if there is one."""
    cells = np.ascontiguousarray(points + 0.0)  # adding 0.0 turns −0.0 into 0.0
    spots = cells.view(f"V{cells.itemsize * cells.shape[1]}").ravel()  # a row as one value
    firing, resting = np.flatnonzero(positive), np.flatnonzero(~positive)
    _, first, second = np.intersect1d(spots[firing], spots[resting], return_indices=True)
    if len(first) == 0:
        return None
    best = _roundest_first(points[firing[first]])[0]
    return in_lowest_terms({int(firing[first[best]]): 1, int(resting[second[best]]): 1})


def simplest(found: Multipliers, points: Floats, positive: Bools) -> Multipliers:
    """The witness found, unless there is one with fewer inequalities to add up."""
    small = (pairs for pairs in _equal_sums(points, positive) if len(pairs) <= points.shape[1] + 2)
    return min([found, *small], key=lambda witness: (sum(witness.values()), len(witness)))


def _equal_sums(points: Floats, positive: Bools) -> Iterator[Multipliers]:
    """Two positive and two negative points with the same midpoint. A point may count twice."""
    order = _roundest_first(points)
    firing, resting = (order[side[order]][:PAIRED_ROWS].tolist() for side in (positive, ~positive))
    wholes = dict(zip(firing + resting, as_wholes(points[firing + resting])[0], strict=True))
    pair_with_sum: dict[tuple[int, ...], tuple[int, int]] = {}
    for a, b in combinations_with_replacement(firing, 2):
        pair_with_sum.setdefault(tuple(wholes[a] + wholes[b]), (a, b))
    for a, b in combinations_with_replacement(resting, 2):
        if pair := pair_with_sum.get(tuple(wholes[a] + wholes[b])):
            yield in_lowest_terms(Counter([a, b, *pair]))


def _roundest_first(points: Floats) -> Ints:
    digits = sum(np.round(points, places) != points for places in range(-1, 4))
    return np.argsort(np.sum(digits, axis=1), kind="stable")
