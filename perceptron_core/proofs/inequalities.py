"""What the rows demand of the weights, and the form of a proof that they demand too much."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from perceptron_core.arrays import Bools, Floats
from perceptron_core.errors import InputError
from perceptron_core.proofs.exact import Rationals, as_wholes, lowest_sum

Multipliers: TypeAlias = dict[int, int]  # how many times to add each row's inequality


@dataclass(frozen=True)
class Inequalities:
    """row · w > 0 for each strict row, and row · w ≥ 0 for the others."""

    rows: Floats
    strict: Bools

    def hold_for(self, weights: Rationals) -> bool:
        return self.most_broken(weights, clearance=0) is None

    def most_broken(self, weights: Rationals, clearance: int) -> int | None:
        """A row that the weights fail, if strict rows must also reach z ≥ clearance."""
        for strict in (True, False):
            group = np.flatnonzero(self.strict == strict)
            if len(group):
                needed = clearance if strict else 0
                row, z = lowest_sum(self.rows.take(group, axis=0), weights, low_enough=needed)
                if z < needed or (strict and z == 0):
                    return int(group[row])
        return None

    def are_refuted_by(self, multipliers: Multipliers) -> bool:
        """Whether the rows, added up so many times each, say that 0 > 0."""
        chosen, times = list(multipliers), np.array(list(multipliers.values()), dtype=object)
        total = times @ as_wholes(self.rows[chosen])[0]
        return bool((times > 0).all() and self.strict[chosen].any() and not total.any())


def in_lowest_terms(multipliers: Multipliers) -> Multipliers:
    common = math.gcd(*multipliers.values())
    return {row: times // common for row, times in sorted(multipliers.items())}


def signed_inputs(points: Floats, positive: Bools, bias: bool) -> Floats:
    """The inputs with the negative rows negated, so that every row wants z above 0."""
    check_data(points, positive)
    inputs = np.column_stack([np.ones(len(points)), points]) if bias else points
    return inputs * np.where(positive, 1.0, -1.0)[:, None]


def wrong_at_zero(positive: Bools, tie: str) -> Bools:
    """The rows for which z = 0 is an error."""
    return {"positive": ~positive, "negative": positive, "mistake": np.ones_like(positive)}[tie]


def check_data(points: Floats, positive: Bools) -> None:
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("The points must be a table with at least one feature.")
    if positive.shape != (len(points),) or positive.dtype != bool:
        raise InputError("Each point needs one class, given as true or false.")
    if not np.isfinite(points).all():
        raise InputError("The points must not have missing or infinite values.")
