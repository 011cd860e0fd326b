import numpy as np
import pytest

from perceptron_core.proofs import hull


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1, 1e9), (1e-12, 1)])
def test_corners_come_anticlockwise(scale, offset):
    points = np.array([[0.0, 0], [2, 0], [2, 2], [0, 2], [1, 1], [1, 0]]) * scale + offset
    corners = hull(points)
    assert np.roll(corners, -corners.argmin()).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("points", "corners"),
    [
        ([], []),
        ([[1, 2]], [0]),
        ([[1, 2], [1, 2], [1, 2]], [0]),
        ([[1, 2], [3, 4]], [0, 1]),
        ([[0.2, 0.6], [0.1, 0.3], [0.3, 0.9], [0.3, 0.9]], [1, 2]),
        ([[5, 1], [5, 0], [5, 3]], [1, 2]),
    ],
)
def test_hulls_without_area(points, corners):
    assert hull(np.array(points, dtype=float).reshape(-1, 2)).tolist() == corners
