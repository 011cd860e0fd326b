"""The outline of a class, for drawing. No proof depends on it, so floats will do."""

import numpy as np

from perceptron_core.arrays import Floats, Ints


def hull(points: Floats) -> Ints:
    """The rows at the corners of the 2D convex hull, anticlockwise.

    Points on one line give its two ends, a single spot gives one row, and no points give none.
    """
    from scipy.spatial import ConvexHull, QhullError

    if len(points) == 0:
        return np.empty(0, dtype=int)
    points = np.asfortranarray(points)
    spans = np.ptp(points, axis=0)
    if not spans.any():
        return np.zeros(1, dtype=int)
    # Qhull's tolerances suit points that fill a unit square.
    in_unit_square = (points - points.min(axis=0)) / np.where(spans > 0, spans, 1)
    try:
        return np.array(ConvexHull(in_unit_square).vertices, dtype=int)
    except QhullError:  # they enclose no area
        along = points[:, spans.argmax()]
        return np.array([along.argmin(), along.argmax()])
