"""Turn weights that work into weights that work and are easy to read."""

import math
from collections.abc import Iterator
from fractions import Fraction

from perceptron_core.proofs.exact import Rationals, as_floats, as_fractions, over_one_denominator
from perceptron_core.proofs.inequalities import Inequalities
from perceptron_core.proofs.progress import Pulse

FLOAT_DIGITS = 15


def shorten(system: Inequalities, weights: Rationals, pulse: Pulse) -> tuple[Fraction, ...]:
    """Short decimals that still meet the inequalities; failing that, the weights unrounded."""
    sizes = as_fractions(abs(system.rows).max(axis=0))
    effects = [abs(weight) * size for weight, size in zip(weights, sizes, strict=True)]
    if not any(effects):
        return (Fraction(0),) * len(weights)
    # Only ratios matter, so make one important weight ±1: the last, which is seldom the bias.
    largest = max(effects)
    unit = abs(weights[max(j for j, effect in enumerate(effects) if 10 * effect >= largest)])
    scaled = [weight / unit for weight in weights]
    # Round each weight where it changes z by as much as the others do.
    places = [math.ceil(math.log10(size * unit / largest)) if size else 0 for size in sizes]
    for candidate in _candidates(scaled, places):
        pulse()
        decimals = as_fractions(as_floats(candidate))
        if system.hold_for(decimals):
            return decimals
    return tuple(scaled)


def _candidates(weights: Rationals, places: list[int]) -> Iterator[Rationals]:
    for more in range(FLOAT_DIGITS + 1):
        yield [round(w, place + more) for w, place in zip(weights, places, strict=True)]
    # A boundary that must pass exactly through a row may need thirds, which no decimal gives.
    wholes, denominator = over_one_denominator(weights)
    if denominator < 10**FLOAT_DIGITS:
        yield [Fraction(whole) for whole in wholes]
    # In a gap as narrow as the last digit, another multiple may round more luckily.
    for multiple in range(2, 10):
        yield [multiple * weight for weight in weights]
