import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core import geometry

SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


def weights(size):
    return st.lists(st.integers(-3, 3), min_size=size, max_size=size).map(
        lambda w: np.array(w, float)
    )


def area(polygon):
    x, y = polygon.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@given(weights(3))
def test_a_line_splits_the_square_into_its_two_sides(w):
    parts = geometry.split_polygon(SQUARE, w)
    above, below, cut = (w[0] + part @ w[1:] for part in parts)
    assert area(parts[0]) + area(parts[1]) == pytest.approx(1 if w.any() else 0)
    assert (above > -1e-12).all()
    assert (below < 1e-12).all()
    assert cut == pytest.approx(0 * cut)
    assert len(cut) == 2 or not (len(above) and len(below))


def test_a_vertical_line():
    above, _, cut = geometry.split_polygon(SQUARE, np.array([-1.0, 4, 0]))
    assert (area(above), sorted(cut.tolist())) == (0.75, [[0.25, 0], [0.25, 1]])


@given(weights(4), st.sampled_from([1, 1e-200, 1e200]))
def test_a_plane_is_clipped_to_the_cube_whatever_the_size_of_its_weights(w, size):
    polygon = geometry.plane_in_cube(w * size)
    assert (np.abs(polygon) <= 1 + 1e-8).all()
    assert np.abs(w[0] + polygon @ w[1:]).max(initial=0) < 1e-8
    assert len(polygon) >= 3 or abs(w[0]) >= np.abs(w[1:]).sum()


@pytest.mark.parametrize("size", [1, 1e-200, 1e200])
@pytest.mark.parametrize(
    ("other", "degrees"), [([3, 0], 0), ([1, 1], 45), ([0, 2], 90), ([-1, 0], 180), ([0, 0], None)]
)
def test_angles(other, degrees, size):
    found = geometry.angle_between(np.array([1.0, 0]), size * np.array(other, float))
    assert found == pytest.approx(degrees)


def test_round_numbers():
    assert [geometry.round_down(v) for v in (0.3 - 0.1, 0.00022, 7, 1)] == [0.2, 0.0002, 5, 1]
    assert geometry.round_ticks(-0.1, 0.3, 4) == pytest.approx([-0.1, 0, 0.1, 0.2, 0.3])
    assert geometry.round_ticks(1e50, 1e50 + 1, 4) == []
    assert len(geometry.cube_edges()) == 12
