"""The plane of (w₁, w₂), on which a choice of weights is a point and a row is a line."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property
from typing import TypeAlias

import numpy as np

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.models.single import SingleNeuron
from perceptron_core.notation import rounded

# In whole numbers: (c, a, b) is the line c + a·w₁ + b·w₂ = 0, and (t, x, y) the point (x/t, y/t).
Triple: TypeAlias = tuple[int, ...]
FAR = 10**150  # beyond any weight that can be typed or learned
CACHED = 32_000  # crossings at a time: few enough to stay in the processor's cache
DOUBT = 1e-13  # a float sum this small a share of its terms may have the wrong sign


def drawn_pair(model: SingleNeuron) -> slice:
    """Where w₁ and w₂ are among the weights."""
    first = int(model.settings.bias)
    return slice(first, first + 2)


def moved_to(model: SingleNeuron, weights: Floats, place: Floats | float) -> Floats:
    moved = weights.copy()
    moved[drawn_pair(model)] = place
    return moved


@dataclass(frozen=True)
class Region:
    """A convex set of weights. Ties can leave it as thin as a segment or a point."""

    corners: list[Triple]
    borders: dict[Triple, bool]  # whether the weights on that line belong to it

    def within(self, low: Floats, high: Floats) -> tuple[Floats, list[tuple[Floats, bool]]]:
        """Its corners inside a box, and each edge there with whether that belongs to it."""
        corners = self.corners
        for side in ((-low[0], 1, 0), (high[0], -1, 0), (-low[1], 0, 1), (high[1], 0, -1)):
            corners = _clipped(corners, _whole(side))
        points = np.reshape([(x / t, y / t) for t, x, y in corners], (-1, 2))
        edges = []
        for i in range(len(corners) if len(corners) > 2 else len(corners) // 2):
            ends = corners[i - 1], corners[i]
            on = [own for line, own in self.borders.items() if not any(_at(line, e) for e in ends)]
            edges += [(points[[i - 1, i]], all(on))] if on else []
        return points, edges


class Slice:
    """Every (w₁, w₂), with the bias and any further weights held."""

    def __init__(self, model: SingleNeuron, weights: Floats) -> None:
        self.model, self.held = model, moved_to(model, weights, 0.0)

    def lines_of(self, rows: Ints) -> Floats:
        """(c, a, b) for each of `rows`, which is right where c + a·w₁ + b·w₂ is above 0."""
        dataset, offsets = self.model.dataset, self.model.sums(self.held, rows)
        signs = np.where(dataset.positive[rows], 1.0, -1.0)
        lines: Floats = (np.array([offsets, *dataset.points[rows, :2].T]) * signs).T
        return lines

    def right_on_tie(self, rows: Ints) -> Bools:
        ties, positive = self.model.threshold, self.model.dataset.positive[rows]
        return np.where(positive, ties.tie_fires_positive, not ties.tie_fires_negative)

    def error_map(self, low: Floats, high: Floats, size: tuple[int, int], rows: Ints) -> Ints:
        """The errors among `rows` at the middle of each cell of a box, top line first.

        Along a line of cells a row changes sides only once, so mark where, and add up the marks.
        """
        across, down = size
        cell = (high - low) / size
        ys = high[1] - cell[1] * (np.arange(down) + 0.5)
        lines = self.lines_of(rows)
        slopes = lines[:, 1]
        sums = lines[slopes == 0, 0] + np.outer(ys, lines[slopes == 0, 2])
        always = np.where(self.right_on_tie(rows[slopes == 0]), sums < 0, sums <= 0).sum(axis=1)
        marks = np.zeros((down, across + 1), np.int32)
        marks[:, 0] = always + (slopes > 0).sum()
        for sign in (1, -1):
            c, a, b = lines.T.compress(sign * slopes > 0, axis=1)
            per_y, first = -b / a / cell[0], (-c / a - low[0]) / cell[0] + 0.5
            batch = max(CACHED // max(len(c), 1), 1)
            for top in range(0, down, batch):
                part = marks[top : top + batch]
                crossings = np.outer(ys[top : top + batch], per_y)
                crossings += first
                cells = crossings.clip(0, across, out=crossings).astype(np.intp)
                cells += (across + 1) * np.arange(len(part))[:, None]
                part -= sign * np.bincount(cells.ravel(), minlength=part.size).reshape(part.shape)
        return marks[:, :across].cumsum(axis=1, dtype=np.int32)

    @cached_property
    def region(self) -> Region | None:
        """Where every row is right, in the whole plane, or None if nowhere.

        Floats choose the row to cut with next. The cuts are exact, on the numbers as written.
        """
        corners: list[Triple] = [(1, -FAR, -FAR), (1, FAR, -FAR), (1, FAR, FAR), (1, -FAR, FAR)]
        borders: dict[Triple, bool] = {}
        everyone = np.arange(len(self.model.dataset))
        # Of many rows, a few leave so little that most of the rest need only one look.
        for rows in [everyone[:: len(everyone) // 500 + 1], everyone][len(everyone) < 1000 :]:
            if not (corners := self._cut(corners, rows, borders)):
                return None
        # A line that passes through an inner point, and yet cuts nothing off, holds all there is.
        inner = tuple(map(sum, zip(*corners, strict=True)))
        strict = np.flatnonzero(~self.right_on_tie(everyone))
        sums, sizes = self._sums(self.lines_of(strict).T, [inner])
        if any(_at(self._exact(row), inner) <= 0 for row in strict[sums[0] <= DOUBT * sizes[0]]):
            return None
        return Region(corners, borders)

    def _cut(self, corners: list[Triple], rows: Ints, borders: dict[Triple, bool]) -> list[Triple]:
        """What `rows` leave of a polygon. The lines that were used are added to `borders`."""
        lines = self.lines_of(rows).T
        while len(rows):
            sums, sizes = self._sums(lines, corners)
            # A row that only runs along an edge still has a say in whether that edge belongs.
            cutting = (sums < DOUBT * sizes).any(axis=0) | ((sums == 0).sum(axis=0) > 1)
            if not cutting.any():
                break
            depths = (sums / np.maximum(sizes, 1e-300)).sum(axis=0)[cutting]
            rows, lines = rows[cutting], lines.compress(cutting, axis=1)
            deepest = int(depths.argmin())
            line = self._exact(int(rows[deepest]))
            if not (corners := _clipped(corners, line)):
                return []
            twins = (lines == lines[:, deepest, None]).all(axis=0)
            if any(line[1:]):
                belongs = bool(self.right_on_tie(rows[twins]).all())
                borders[line] = borders.get(line, True) and belongs
            rows, lines = rows[~twins], lines.compress(~twins, axis=1)
        return corners

    def _sums(self, lines: Floats, corners: list[Triple]) -> tuple[Floats, Floats]:
        """Each column's sum at each corner, up to a positive factor, and the size of its terms."""
        points = np.array([[v / max(map(abs, corner)) for v in corner] for corner in corners])
        sizes = np.abs(lines)
        sizes[0] = np.abs(self.held) @ self.model.grid.largest_inputs
        return points @ lines, np.abs(points) @ sizes

    def _exact(self, row: int) -> Triple:
        inputs = self.model.inputs[row] * (1 if self.model.dataset.positive[row] else -1)
        with localcontext(prec=1000):  # so that nothing is rounded
            pairs = zip(self.held.tolist(), inputs.tolist(), strict=True)
            offset = sum(_written(w) * _written(x) for w, x in pairs if w)
        return _whole([offset, *map(_written, inputs[drawn_pair(self.model)].tolist())])


class Valley:
    """The lowest loss at each (w₁, w₂), whatever the other weights: the bowl's outline.

    Unlike a slice, it stays put during a run, its bottom is the least-squares optimum, and no
    weights lie below it. With only two weights it is the bowl itself.
    """

    def __init__(self, model: SingleNeuron) -> None:
        pair = drawn_pair(model)
        self.bottom: Floats = model.bowl.bottom[pair]
        self.lowest = float(model.bowl.loss(model.bowl.bottom))
        own, others = model.bowl.few_inputs[:, pair], np.delete(model.bowl.few_inputs, pair, axis=1)
        others = others / np.maximum(np.linalg.norm(others, axis=0), 1e-300)
        left = own - others @ np.linalg.lstsq(others, own)[0]  # what the others cannot make up for
        left[:, np.linalg.norm(left, axis=0) <= DOUBT * np.linalg.norm(own, axis=0)] = 0
        self._root = np.asarray(np.linalg.qr(np.vstack([left, np.zeros(2)]), mode="r"))
        lengths = np.maximum(np.linalg.norm(self._root, axis=0), 1e-300)
        self.has_one_bottom = bool(np.linalg.matrix_rank(self._root / lengths, 1e-9) == 2)

    def rise(self, places: Floats) -> Floats:
        """How far the loss is above its lowest."""
        rises: Floats = 0.5 * (((places - self.bottom) @ self._root.T) ** 2).sum(axis=-1)
        return rises

    def contour(self, rise: float, reach: Floats, points: int = 120) -> Floats:
        """An ellipse, or the two sides of a trough, cut short outside `bottom` ± `reach`."""
        _, slopes, directions = np.linalg.svd(self._root * reach)
        radii = math.sqrt(2 * rise) / np.maximum(slopes, 1e-100)
        angles = np.linspace(0, 2 * np.pi, points, endpoint=False) + np.pi / points
        along = min(radii[1], 2) * np.cos(angles)
        across = min(radii[0], 1e3) * np.sqrt(1 - (along / radii[1]) ** 2) * np.sign(np.sin(angles))
        outline: Floats = self.bottom + np.column_stack([across, along]) @ directions * reach
        return outline


def _written(value: float) -> Decimal:
    return rounded(value, 15)


def _whole(values: Iterable[float | Decimal]) -> Triple:
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*(below for _, below in ratios))
    return tuple(above * (common // below) for above, below in ratios)


def _at(line: Triple, point: Triple) -> int:
    return line[0] * point[0] + line[1] * point[1] + line[2] * point[2]


def _clipped(corners: list[Triple], line: Triple) -> list[Triple]:
    """What is on the line or above it. Unlike `split_polygon`, it keeps a segment or a point."""
    sums = [_at(line, corner) for corner in corners]
    kept: list[Triple] = []
    for i, z in enumerate(sums):
        if min(sums[i - 1], z) < 0 < max(sums[i - 1], z):
            ends = zip(corners[i - 1], corners[i], strict=True)
            crossing = [p * abs(z) + q * abs(sums[i - 1]) for p, q in ends]
            common = math.gcd(*crossing)
            kept.append(tuple(value // common for value in crossing))
        if z >= 0:
            kept.append(corners[i])
    return list(dict.fromkeys(kept))
