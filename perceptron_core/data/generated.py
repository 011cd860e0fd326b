"""Made-up data. Coordinates have few decimals, so that the sums on screen are short and exact."""

from dataclasses import replace
from itertools import product

import numpy as np

from perceptron_core.arrays import Bools, Floats
from perceptron_core.data.dataset import UNNAMED_CLASSES, Dataset, numbered_features
from perceptron_core.data.spec import DataSpec
from perceptron_core.errors import InputError
from perceptron_core.randomness import stream

LEAST_ROOM = 0.01  # of the cube, outside the margin


def truth_table(spec: DataSpec, seed: int) -> Dataset:
    """A Boolean function, given by its outputs for 00, 01, 10, 11 (or 000 to 111)."""
    if len(spec.outputs) not in (4, 8):
        raise InputError("outputs should list 4 values (two inputs) or 8 (three inputs).")
    corners = np.array(list(product((0.0, 1.0), repeat=len(spec.outputs).bit_length() - 1)))
    return _labelled(corners, np.array(spec.outputs, bool), spec, seed)


def plane(spec: DataSpec, seed: int) -> Dataset:
    """Points in the unit cube, positive on one side of a hidden plane."""
    if len(spec.coefficients) != 4 or not any(spec.coefficients[1:]):
        raise InputError("coefficients should be 4 numbers, bias first, the last three not all 0.")
    true, draws = np.array(spec.coefficients), stream(seed, "data")
    points, drawn = np.empty((0, 3)), 0
    while len(points) < spec.size:
        batch = draws.uniform(size=(max(spec.size, 1000), 3)).round(3)
        distance = np.abs(true[0] + batch @ true[1:]) / np.linalg.norm(true[1:])
        # A point on the plane itself would get its class from rounding.
        points = np.concatenate([points, batch[distance > spec.margin + 1e-12]])
        drawn += len(batch)
        if len(points) < LEAST_ROOM * drawn:
            raise InputError(f"margin = {spec.margin:g} leaves almost no room for points.")
    points = points[: spec.size]
    dataset = _labelled(points, true[0] + points @ true[1:] > 0, spec, seed)
    return replace(dataset, true_weights=true)


def clusters(spec: DataSpec, seed: int) -> Dataset:
    """Two blobs, with a clear gap between them."""
    few = spec.size <= 20
    drawn = 20 * spec.size if few else spec.size
    positive, draws = _alternating(drawn), stream(seed, "data")
    across = (0.5 + np.abs(draws.normal(1.1, 0.8, drawn))) * np.where(positive, 1, -1)
    along = draws.normal(0, 1.5, drawn)
    points = np.column_stack([0.6 * across + 0.8 * along, 0.8 * across - 0.6 * along]).round(2)
    if few:  # on halves, for mental arithmetic, and no two on the same spot
        points = (2 * points).round() / 2
        firsts = np.sort(np.unique(points, axis=0, return_index=True)[1])
        sides = firsts[positive[firsts]][: spec.size], firsts[~positive[firsts]][: spec.size]
        points = points[[sides[row % 2][row // 2] for row in range(spec.size)]]
    return _labelled(points, positive[: spec.size], spec, seed)


def xor_clusters(spec: DataSpec, seed: int) -> Dataset:
    corners = np.resize([[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]], (spec.size, 2))
    scatter = stream(seed, "data").normal(0, 0.3, corners.shape).clip(-0.85, 0.85)
    return _labelled((corners + scatter).round(2), corners.prod(axis=1) < 0, spec, seed)


def circles(spec: DataSpec, seed: int) -> Dataset:
    positive, draws = _alternating(spec.size), stream(seed, "data")
    angle, share = draws.uniform(0, 2 * np.pi, spec.size), draws.uniform(size=spec.size)
    radius = np.where(positive, 0.8 * np.sqrt(share), 1.3 + 0.5 * share)
    points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return _labelled(points.round(2), positive, spec, seed)


def moons(spec: DataSpec, seed: int) -> Dataset:
    positive, draws = _alternating(spec.size), stream(seed, "data")
    angle = draws.uniform(0, np.pi, spec.size)
    upper = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    points = upper * np.where(positive, 1, -1)[:, None] + draws.normal(0, 0.08, upper.shape)
    return _labelled(points.round(2), positive, spec, seed)


def _alternating(size: int) -> Bools:
    return np.resize([True, False], size)


def _labelled(points: Floats, positive: Bools, spec: DataSpec, seed: int) -> Dataset:
    """Label noise flips exactly that share of the rows."""
    if flips := round(spec.noise * len(points)):
        positive = positive ^ (stream(seed, "noise").permutation(len(points)) < flips)
    names = numbered_features(points.shape[1])
    return Dataset(
        points, positive.astype(np.int8), names, UNNAMED_CLASSES, np.arange(1, len(points) + 1)
    )
