"""The widest margin, and the bound on a perceptron's mistakes that follows from it."""

import math
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal
from fractions import Fraction

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO
from perceptron_core.arrays import Bools, Floats
from perceptron_core.progress import Progress, unwatched
from perceptron_core.proofs.estimates import NOISE, Estimate, estimate_shortest
from perceptron_core.proofs.exact import (
    Rationals,
    as_floats,
    as_fractions,
    as_wholes,
    lowest_sum,
    over_one_denominator,
)
from perceptron_core.proofs.inequalities import Inequalities, signed_inputs
from perceptron_core.proofs.progress import Pulse, pulse_for
from perceptron_core.proofs.shortest import shortest_weights

MOST_EXACT_ROWS = 20  # a larger support is slow to solve exactly, so floats may do if they can
_DOWNWARDS = Context(prec=30, rounding=ROUND_FLOOR)


@dataclass(frozen=True)
class Margin:
    """Measured among the inputs (1, x), or x without a bias, as the convergence theorem is."""

    weights: Floats  # of length 1
    margin: float  # γ, as `weights` achieve it; as `exact_weights` do, if not `fits_floats`
    radius: float  # R, the length of the longest input
    mistake_bound: float  # (R/γ)², worked out from `exact_weights`
    support: list[int]  # rows that hold the boundary in place
    exact_weights: tuple[Fraction, ...]  # scaled so that the nearest rows have |z| = 1
    fits_floats: bool  # False if the gap is so narrow that `weights`, being rounded, miss it


@dataclass(frozen=True)
class Street:
    """The widest empty band between the classes, measured among the points themselves."""

    weights: Floats  # bias first, scaled so that z is the distance from the middle
    half_width: float
    support: list[int]


def widest_margin(
    points: Floats, positive: Bools, *, bias: bool = True, progress: Progress = unwatched
) -> Margin | None:
    """None if no weights keep every row strictly on its own side."""
    signed = signed_inputs(points, positive, bias)
    widest = _widest(signed, pulse_for(progress))
    if widest is None:
        return None
    exact, support = widest
    length_squared, radius_squared = _length_squared(exact), bias + _radius_squared(points)
    length = Fraction(_root(length_squared))
    weights = as_floats([weight / length for weight in exact])
    rounded = as_fractions(weights)
    _, nearest = lowest_sum(signed, rounded)
    margin_squared = nearest**2 / _length_squared(rounded) if nearest > 0 else 1 / length_squared
    return Margin(
        weights=weights,
        margin=math.nextafter(float(_root(margin_squared)), 0),  # never more than is achieved
        radius=float(_root(radius_squared)),
        mistake_bound=float(_to_decimal(radius_squared * length_squared)),
        support=support,
        exact_weights=exact,
        fits_floats=nearest > 0,
    )


def widest_street(
    points: Floats, positive: Bools, *, progress: Progress = unwatched
) -> Street | None:
    """None unless there are two classes with a gap between them."""
    signed = signed_inputs(points, positive, bias=True)
    if positive.all() or not positive.any():
        return None
    # With a huge input in place of the 1, the bias weight is too small to count in the length.
    huge = 10.0 ** math.ceil(10 + math.log10(abs(points).max() or 1))
    signed[:, 0] *= huge
    widest = _widest(signed, pulse_for(progress))
    if widest is None:
        return None
    (bias_weight, *others), support = widest
    length = Fraction(_root(_length_squared(others)))
    weights = [weight / length for weight in (bias_weight * Fraction(huge), *others)]
    return Street(as_floats(weights), float(1 / length), support)


def _widest(signed: Floats, pulse: Pulse) -> tuple[tuple[Fraction, ...], list[int]] | None:
    """The shortest weights with z ≥ 1 on every row, and their support. γ is 1 / their length."""
    if len(signed) == 0:
        return None
    system = Inequalities(signed, np.ones(len(signed), dtype=bool))
    estimate = estimate_shortest(system, pulse)
    if len(estimate.support) > MOST_EXACT_ROWS and (weights := _if_optimal(signed, estimate)):
        return weights, estimate.support
    mix = shortest_weights(system, estimate.support, pulse)
    return None if mix.weights is None else (mix.weights, list(mix.multipliers))


def _if_optimal(signed: Floats, estimate: Estimate) -> tuple[Fraction, ...] | None:
    if estimate.weights is None:
        return None
    weights = as_fractions(estimate.weights)
    _, nearest = lowest_sum(signed, weights)
    # No margin can be wider than any weighted mean of the rows is long.
    ceiling = np.linalg.norm(np.average(signed, axis=0, weights=estimate.pressure))
    if float(nearest) <= (1 - NOISE) * ceiling * np.linalg.norm(estimate.weights):
        return None
    return tuple(weight / nearest for weight in weights)


def _radius_squared(rows: Floats) -> Fraction:
    rough = (rows**2).sum(axis=1)
    longest, denominator = as_wholes(rows[rough >= (1 - NEAR_ZERO) * rough.max()])
    return Fraction((longest**2).sum(axis=1).max(), denominator**2)


def _length_squared(vector: Rationals) -> Fraction:
    numerators, denominator = over_one_denominator(vector)
    return Fraction(numerators @ numerators, denominator**2)


def _to_decimal(value: Fraction) -> Decimal:
    """Unlike a float, a Decimal has room for the square of any weight."""
    return _DOWNWARDS.divide(value.numerator, value.denominator)


def _root(value: Fraction) -> Decimal:
    return _DOWNWARDS.sqrt(_to_decimal(value))
