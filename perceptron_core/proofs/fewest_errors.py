"""The line that makes the fewest errors, for two features."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.errors import InputError
from perceptron_core.progress import Progress, unwatched
from perceptron_core.proofs.ceilings import gain_ceilings
from perceptron_core.proofs.exact import Wholes, as_wholes
from perceptron_core.proofs.inequalities import check_data
from perceptron_core.proofs.sweep import best_turn
from perceptron_core.proofs.verdict import Separable, decide

MAX_BEST_LINE_ROWS = 10_000  # the work grows with the square of the rows
CEILINGS_SHARE = 0.9  # of the time, typically


@dataclass(frozen=True)
class BestLine(Separable):
    """Weights that separate all the rows but `errors` of them, which no line can better."""

    errors: int


def best_line(
    points: Floats,
    positive: Bools,
    *,
    bias: bool = True,
    tie: str = "positive",
    progress: Progress = unwatched,
) -> BestLine:
    """Exact. Refuses data with other than two features, or with too many rows."""
    check_data(points, positive)
    if points.shape[1] != 2:
        raise InputError(f"The best line needs two features, and this data has {points.shape[1]}.")
    if len(points) > MAX_BEST_LINE_ROWS:
        raise InputError(
            f"The best line is worked out for at most {MAX_BEST_LINE_ROWS:,} rows,"
            f" and this data has {len(points):,}."
        )
    spots, spot_of_row = _spots(points)
    gains = np.bincount(spot_of_row, np.where(positive, 1, -1)).astype(np.int64)
    if bias:
        choices = _free_lines(spots, gains, progress)
    else:
        choices = _lines_through_origin(spots, gains, tie)
    fires = max(choices, key=lambda fires: int(gains @ fires))
    right = fires[spot_of_row] == positive
    if tie == "mistake" and not bias:
        right &= points.any(axis=1)
    # The line found grazes a point. Separating the rows it gets right gives a tidier one.
    verdict = decide(points[right], positive[right], bias=bias, tie=tie)
    if not isinstance(verdict, Separable):
        raise ArithmeticError("The best line failed its check.")
    return BestLine(verdict.exact_weights, errors=int((~right).sum()))


def _spots(points: Floats) -> tuple[Wholes, Ints]:
    """The distinct points, each axis scaled to small whole numbers, and which one each row is."""
    axes = [as_wholes(column)[0] for column in points.T]
    axes = [axis // (np.gcd.reduce(axis, initial=0) or 1) for axis in axes]
    numbers: dict[tuple[int, int], int] = {}
    spot_of_row = [numbers.setdefault(spot, len(numbers)) for spot in zip(*axes, strict=True)]
    return np.array(list(numbers), dtype=object).reshape(-1, 2), np.array(spot_of_row, dtype=int)


def _lines_through_origin(spots: Wholes, gains: Ints, tie: str) -> Iterator[Bools]:
    """The spots that fire, for each line that could be the best."""
    if tie == "mistake":  # passing through a spot never pays
        yield _turned_about(np.zeros(2, dtype=object), spots, gains, pivot_fires=False)
    else:
        fires = tie == "positive"
        yield np.full(len(spots), fires)  # all weights 0
        yield _turned_about(np.zeros(2, dtype=object), spots, gains, fires, fires_on_line=fires)


def _free_lines(spots: Wholes, gains: Ints, progress: Progress) -> Iterator[Bools]:
    """The spots that fire, for each line that could be the best.

    A line can slide towards either class, at no cost, until it grazes a spot of that class which
    it gets right. So it is enough to turn a line about each spot of the smaller class.
    """
    yield np.zeros(len(spots), dtype=bool)
    yield np.ones(len(spots), dtype=bool)
    pivots = min(np.flatnonzero(gains > 0), np.flatnonzero(gains < 0), key=len)
    if len(pivots) == 0:
        return
    ceilings = np.empty(len(pivots), dtype=np.int64)
    for k, ceiling in enumerate(gain_ceilings(spots, gains, pivots)):
        progress(k / len(pivots) * CEILINGS_SHARE)
        ceilings[k] = ceiling

    best_gain = max(0, gains.sum())
    for done, k in enumerate(np.argsort(-ceilings, kind="stable")):
        if ceilings[k] <= best_gain:  # usually straight after the first pivot
            return
        progress(CEILINGS_SHARE + done / len(pivots) * (1 - CEILINGS_SHARE))
        fires = _turned_about(spots[pivots[k]], spots, gains, pivot_fires=gains[pivots[k]] > 0)
        best_gain = max(best_gain, gains @ fires)
        yield fires


def _turned_about(
    pivot: Wholes, spots: Wholes, gains: Ints, pivot_fires: bool, fires_on_line: bool | None = None
) -> Bools:
    offsets = spots - pivot
    others = (offsets != 0).any(axis=1)
    fires = np.full(len(spots), pivot_fires)
    if others.any():
        fires[others] = best_turn(offsets[others], gains[others], fires_on_line)
    return fires
