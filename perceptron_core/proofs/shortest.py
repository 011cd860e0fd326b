"""The shortest weights that meet the inequalities, or a proof that none do, in exact arithmetic.

Weights can be scaled up, so asking for z > 0 is as good as asking for z ≥ 1. Write each demand
as the vector (row, 1), or (row, 0) if it is not strict, and find the mix of these, with no
negative amounts, that comes nearest to (0, …, 0, 1):

- If it gets there, those rows add up to 0 ≥ 1, and no weights exist.
- If it ends at (v, t) instead, the shortest weights are v / (1 − t).

This is Lawson and Hanson's least-distance method. The rows in the mix are called the support.
They stay linearly independent, so there is at most one more of them than there are weights.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_core.proofs.exact import Wholes, as_wholes, solve
from perceptron_core.proofs.inequalities import Inequalities, Multipliers, in_lowest_terms
from perceptron_core.proofs.progress import Pulse


@dataclass(frozen=True)
class Mix:
    multipliers: Multipliers  # in proportion to the amounts
    unit: Fraction  # the amount that a multiplier of 1 stands for
    weights: tuple[Fraction, ...] | None  # None when the rows contradict each other

    @property
    def amounts(self) -> dict[int, Fraction]:
        return {row: times * self.unit for row, times in self.multipliers.items()}


def shortest_weights(system: Inequalities, start: list[int], pulse: Pulse) -> Mix:
    """The nearest mix. With the right `start` for the support, that takes a single solve."""
    mix = _nearest_mix(system, start, pulse)
    while unwanted := _unwanted(mix):
        mix = _nearest_mix(system, [row for row in mix.multipliers if row not in unwanted], pulse)
    while mix.weights is not None:
        broken = system.most_broken(mix.weights, clearance=1)
        if broken is None:
            break
        mix = _take_in(system, mix, broken, pulse)
    return mix


def _take_in(system: Inequalities, mix: Mix, new_row: int, pulse: Pulse) -> Mix:
    """Move towards the best mix with the new row, dropping each row whose amount runs out."""
    amounts = mix.amounts | {new_row: Fraction(0)}
    while True:
        mix = _nearest_mix(system, list(amounts), pulse)
        unwanted = _unwanted(mix)
        if not unwanted:
            return mix
        goal = mix.amounts
        step = min(amounts[row] / (amounts[row] - goal[row]) for row in unwanted)
        moved = {row: amount + step * (goal[row] - amount) for row, amount in amounts.items()}
        amounts = {row: amount for row, amount in moved.items() if amount > 0}


def _unwanted(mix: Mix) -> list[int]:
    return [row for row, times in mix.multipliers.items() if times <= 0]


def _nearest_mix(system: Inequalities, support: list[int], pulse: Pulse) -> Mix:
    """Least squares on these rows alone, negative amounts allowed."""
    width = system.rows.shape[1]
    demands, scale = as_wholes(np.column_stack([system.rows[support], system.strict[support]]))
    goal: Wholes = np.array([0] * width + [1], dtype=object)
    if len(support) == len(goal):  # the goal can be hit, and this way has half the digits
        solution = solve(demands.T, goal, pulse)
    else:
        solution = solve(demands @ demands.T, demands @ goal, pulse)
    if solution is None or not solution[0].any():  # a bad start: begin from nothing
        return Mix({}, Fraction(1), (Fraction(0),) * width)
    numerators, denominator = solution
    *direction, reach = numerators @ demands
    gap = denominator - reach
    return Mix(
        in_lowest_terms(dict(zip(support, numerators, strict=True))),
        Fraction(scale * math.gcd(*numerators), denominator),
        tuple(Fraction(part, gap) for part in direction) if gap else None,
    )
