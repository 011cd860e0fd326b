"""Floats that agree with the blackboard.

In floats 0.1 + 0.2 − 0.3 is 5e-17, so a z that is 0 by hand can fall on either side of the
threshold, and the run goes another way. Two habits prevent that:

- When the data, η and the start are decimals, each weight can only take values on a known grid
  (tenths, say). It is put back on that grid after every update, so rounding never builds up.
- A z so near 0 that rounding could have set its sign is settled exactly.

Numbers that are not short decimals (standardised features, η = 1/3) have no grid. For them, a sum
that cancels to NEAR_ZERO of the size of its terms counts as 0.
"""

from decimal import Context, Decimal, localcontext

import numba
import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.compiled import calls_python, in_any_order, inner_loop
from perceptron_core.grid import NO_GRID, Grid

NEAR_ZERO = 1e-12  # far more than rounding can leave of a sum, relative to the size of its terms
EXACT = Context(prec=1000)


def as_decimal(value: float) -> Decimal:
    """The number that a float stands for: its first 15 digits, as in a spreadsheet."""
    return Decimal(f"{value:.15g}")


def exact_dot(weights: Floats, inputs: Floats) -> Decimal:
    """w · x as it would be worked out by hand."""
    with localcontext(EXACT):
        terms = (as_decimal(w) * as_decimal(x) for w, x in zip(weights, inputs, strict=True))
        return sum(terms, Decimal(0))


@inner_loop
def weighted_sum(w: Floats, x: Floats, doubt: float, grid: Grid) -> float:
    """z = w · x, with the sign (or the zero) that exact arithmetic gives.

    `doubt` comes from `doubt_about`; any larger value is slower, and as right.
    """
    z = dot(w, x)
    return z if abs(z) > doubt else _settle(z, w, x, grid.sum_scale)


@inner_loop
def sum_to_fire_on(w: Floats, x: Floats, doubt: float, grid: Grid) -> float:
    """`weighted_sum`, quicker, for when nothing but its sign will be used."""
    z = _rough_dot(w, x)
    return z if abs(z) > doubt else weighted_sum(w, x, np.inf, grid)


@in_any_order
def _rough_dot(w: Floats, x: Floats) -> float:
    z = 0.0
    for j in range(len(w)):
        z += w[j] * x[j]
    return z


@inner_loop
def dot(w: Floats, x: Floats) -> float:
    """w · x in plain floats."""
    z = -0.0  # unlike 0.0, it changes no sum at all, so the compiler leaves its addition out
    for four in range(len(w) // 4):  # in fours, so that the additions need not wait on each other
        j = 4 * four
        z += (w[j] * x[j] + w[j + 1] * x[j + 1]) + (w[j + 2] * x[j + 2] + w[j + 3] * x[j + 3])
    for j in range(len(w) // 4 * 4, len(w)):
        z += w[j] * x[j]
    return z


@inner_loop
def doubt_about(weights: Floats, largest_inputs: Floats) -> float:
    """Further than this from 0, a z has the right sign whatever was rounded."""
    size = 0.0
    for j in range(len(weights)):
        size += abs(weights[j] * largest_inputs[j])
    return NEAR_ZERO * size


@inner_loop
def _settle(z: float, weights: Floats, inputs: Floats, scale: float) -> float:
    doubt = doubt_about(weights, inputs)
    if scale == NO_GRID or doubt == 0:
        return z if abs(z) > doubt else 0.0
    if doubt * scale < 0.5:  # only one point of the grid is this close
        return onto_grid(z, max(scale, 1.0), max(np.rint(1 / scale), 1.0))
    return float(_work_out_by_hand(weights, inputs))


@calls_python
def _work_out_by_hand(weights: Floats, inputs: Floats) -> float:
    with numba.objmode(z="float64"):
        z = float(exact_dot(weights, inputs))
    return z  # noqa: RET504


@inner_loop
def add(w: Floats, times: float, x: Floats, grid: Grid) -> None:
    """w ← w + times · x, without the rounding error."""
    if grid.sum_scale == NO_GRID:
        cancelled = False
        for j in range(len(w)):
            w[j] += times * x[j]
            cancelled |= abs(w[j]) < NEAR_ZERO * abs(times * x[j])
        for j in range(len(w) if cancelled else 0):  # apart, so that the next step need not wait
            w[j] = 0.0 if abs(w[j]) < NEAR_ZERO * abs(times * x[j]) else w[j]
    else:
        for j in range(len(w)):
            w[j] = onto_grid(w[j] + times * x[j], grid.weight_scales[j], grid.weight_lumps[j])


@inner_loop
def onto_grid(value: float, scale: float, lump: float) -> float:
    """The nearest multiple of lump / scale."""
    whole = np.rint(value * (scale / lump))
    return float((whole * lump + 0.0) / scale)  # adding 0.0 turns −0.0 into 0.0
