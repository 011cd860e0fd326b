"""Turn a line about a pivot, and keep score as it passes each spot.

A spot is a place with one or more rows. Its gain is its positive rows less its negative ones:
how many errors are saved by having it fire. The best line fires on the greatest total gain.
"""

import numpy as np

from perceptron_core.arrays import Bools, Ints
from perceptron_core.proofs.exact import Wholes


def best_turn(offsets: Wholes, gains: Ints, fires_on_line: bool | None = None) -> Bools:
    """The spots that fire for the best line through (0, 0), exactly. None may be at (0, 0).

    With `fires_on_line`, the line may also pass through spots, which then do as it says.
    """
    x, y = offsets.T
    ahead = (x > 0) | ((x == 0) & (y > 0))  # which end of the line passes over the spot
    moment = _slope_ranks(x, y)
    # Position 2k lies between moments, just before moment k. Position 2k + 1 is on moment k.
    joining, leaving = (np.bincount(moment, gains * end) for end in (~ahead, ahead))
    on_line = np.zeros(2 * len(joining))
    on_line[1::2] = joining + leaving
    changes = np.column_stack([-leaving, joining]).ravel()
    left = leaving.sum() + np.cumsum(changes) - changes
    right = gains.sum() - left - on_line
    scores = np.array([left, right]) + bool(fires_on_line) * on_line
    if fires_on_line is None:
        scores[:, 1::2] = -np.inf
    side, position = divmod(int(scores.argmax()), scores.shape[1])
    is_left = (2 * moment + 1 > position) == ahead
    return np.where(2 * moment + 1 == position, bool(fires_on_line), is_left != bool(side))


def _slope_ranks(x: Wholes, y: Wholes) -> Ints:
    """0 for the lowest y/x, 1 for the next and so on, with upright last."""
    upright = x == 0
    # Unequal slopes differ by at least 1 / reach², so after this scaling their whole parts differ.
    reach = max(abs(x).max(), abs(y).max())
    slopes = np.where(upright, np.inf, y * reach**2 // np.where(upright, 1, x))
    return np.unique(slopes, return_inverse=True)[1]
