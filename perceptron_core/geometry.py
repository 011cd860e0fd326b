"""Where a boundary meets the picture. Nothing here solves for y, so vertical lines are no case."""

import math
from itertools import combinations, product

import numpy as np

from perceptron_core.arrays import Floats


def with_bias(weights: Floats, bias: bool) -> Floats:
    """Weights with w₀ first even where the neuron has none."""
    return weights if bias else np.concatenate([[0.0], weights])


def split_polygon(corners: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Cut a convex polygon along z = 0: the part with z > 0, the part with z < 0, and the cut."""
    sums = (weights[0] + corners @ weights[1:]).tolist()
    above, below, cut = [], [], []
    for i, z in enumerate(sums):
        previous = sums[i - 1]
        if min(previous, z) < 0 < max(previous, z):
            crossing = corners[i - 1] + (corners[i] - corners[i - 1]) * (previous / (previous - z))
            above.append(crossing)
            below.append(crossing)
            cut.append(crossing)
        if z >= 0:
            above.append(corners[i])
        if z <= 0:
            below.append(corners[i])
        if z == 0:
            cut.append(corners[i])
    width = corners.shape[1]
    return (
        np.reshape(above if max(sums, default=0) > 0 else [], (-1, width)),
        np.reshape(below if min(sums, default=0) < 0 else [], (-1, width)),
        np.reshape(cut if len(cut) == 2 else [], (-1, width)),
    )


def plane_in_cube(weights: Floats) -> Floats:
    """The polygon, corners in order, in which z = 0 cuts the cube from −1 to 1. Maybe empty."""
    length = math.hypot(*weights[1:])  # squaring would overflow on a run that blew up
    if not length or abs(weights[0]) > 2 * length:
        return np.empty((0, 3))
    unit = weights[1:] / length
    across = np.cross(unit, np.eye(3)[np.abs(unit).argmin()])
    across /= np.linalg.norm(across)
    along = np.cross(unit, across)
    # Start from a square on the plane that is wider than the cube, and trim it at each face.
    square = 2 * np.array([across + along, across - along, -across - along, along - across])
    polygon = square - unit * weights[0] / length
    for axis, side in product(np.eye(3), (1.0, -1.0)):
        polygon = split_polygon(polygon, np.concatenate([[1 + 1e-9], side * axis]))[0]
    return np.asarray(polygon)


def cube_edges() -> Floats:
    corners = product((-1.0, 1.0), repeat=3)
    pairs = np.array(list(combinations(corners, 2)))
    edges: Floats = pairs[(pairs[:, 0] != pairs[:, 1]).sum(axis=1) == 1]
    return edges


def angle_between(first: Floats, second: Floats) -> float | None:
    """In degrees, from 0 to 180. None if either vector is zero."""
    if not first.any() or not second.any():
        return None
    a, b = first / math.hypot(*first), second / math.hypot(*second)
    return math.degrees(2 * math.atan2(np.linalg.norm(a - b), np.linalg.norm(a + b)))


def round_down(value: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most `value`."""
    digit, _, power = f"{value:.12e}".partition("e")
    return float(f"{max(d for d in (1, 2, 5) if d <= int(digit[0]))}e{power}")


def round_ticks(low: float, high: float, most: float) -> list[float]:
    """About `most` or fewer multiples of 1, 2 or 5 times a power of ten, from `low` to `high`."""
    rough = (high - low) / max(most, 1)
    if rough <= 0:  # zoomed in further than floats can tell apart
        return []
    power = 10.0 ** math.floor(math.log10(rough))
    gap = power * next(m for m in (1, 2, 5, 10) if m * power >= rough * (1 - 1e-9))
    return [k * gap for k in range(math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9) + 1)]
