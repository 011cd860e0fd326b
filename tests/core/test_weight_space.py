from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from perceptron_core import Dataset, Settings
from perceptron_core.models import model_for
from perceptron_core.weight_space import Slice, Valley, moved_to

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
TIES = ["positive", "negative", "mistake"]
BOX = np.array([-50.0, -50.0]), np.array([50.0, 50.0])


def neuron(points, targets, **settings):
    return model_for(Dataset.from_arrays(points, targets), Settings(**settings))


def region_at(bias, points, targets, **settings):
    return Slice(neuron(points, targets, **settings), np.array([bias, 0.0, 0.0])).region


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize(("features", "bias"), [(2, True), (2, False), (4, True)])
def test_the_map_agrees_with_the_neuron_in_every_cell(tie, features, bias):
    rng = np.random.default_rng(1)
    points = rng.integers(-2, 3, (60, features))  # with level lines, and rows that have none
    model = neuron(points, rng.integers(0, 2, 60), tie=tie, bias=bias)
    weights = rng.integers(-2, 3, features + bias).astype(float)
    low, high = np.array([-np.pi, -np.e]), np.array([2.1, 3.3])
    found = Slice(model, weights).error_map(low, high, (13, 9), np.arange(60))
    for line, cell in product(range(9), range(13)):
        place = low + (high - low) * [(cell + 0.5) / 13, 1 - (line + 0.5) / 9]
        assert found[line, cell] == model.wrong(moved_to(model, weights, place)).sum()


def test_and_has_a_triangle_that_owns_only_its_positive_row_s_edge():
    corners, edges = region_at(-3, SQUARE, [0, 0, 0, 1]).within(*BOX)
    assert sorted(corners.tolist()) == [[0, 3], [3, 0], [3, 3]]
    assert [sorted(ends.tolist()) for ends, belongs in edges if belongs] == [[[0, 3], [3, 0]]]
    assert len(edges) == 3


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("bias", [-2, -0.1, 0, 0.1, 2])
def test_xor_never_has_a_region(tie, bias):
    assert region_at(bias, SQUARE, [0, 1, 1, 0], tie=tie) is None


@pytest.mark.parametrize("tie", TIES)
def test_or_at_bias_zero_depends_on_the_tie(tie):
    assert (region_at(0, SQUARE, [0, 1, 1, 1], tie=tie) is not None) == (tie == "negative")


def test_a_tie_can_leave_a_segment_where_floats_would_leave_nothing():
    points, targets = [[0.1, 0], [-0.3, 0], [0, 1]], [1, 1, 0]
    corners, _ = region_at(0, points, targets).within(*BOX)
    assert sorted(corners.tolist()) == [[0, -50], [0, 0]]
    assert region_at(0, points, targets, tie="negative") is None
    # The middle row is halfway between the others as written, though not in binary.
    assert region_at(-1, [[0.1, 0.7], [0.2, 0.4], [0.3, 0.1]], [1, 0, 1]) is None


@pytest.mark.parametrize("tie", TIES)
def test_a_region_is_found_just_when_some_weights_make_no_errors(tie):
    rng = np.random.default_rng(2)
    grid = np.array(list(product(np.arange(-48, 49) / 12, repeat=2)))
    for _ in range(60):
        points, bias = rng.integers(-1, 2, (4, 2)), float(rng.integers(-1, 2))
        targets = [0, 1, *rng.integers(0, 2, 2)]
        region = region_at(bias, points, targets, tie=tie)
        tried = np.column_stack([np.full(len(grid), 12 * bias), np.rint(12 * grid)])
        fewest = neuron(points, targets, tie=tie).errors(tried).min()
        assert (region is not None) == (fewest == 0)


def test_an_edge_shared_with_a_row_that_is_wrong_on_it_does_not_belong():
    _, edges = region_at(0, [[1, 0], [-2, 0]], [1, 0]).within(*BOX)
    assert [belongs for _, belongs in edges] == [False]


def test_among_many_rows_every_one_has_a_say():
    points = np.random.default_rng(4).uniform(-1, 1, (3000, 2))
    targets = points @ [2, 1] > 1
    corners, _ = region_at(-1, points, targets).within(*BOX)
    margins = (corners @ points.T - 1) * np.where(targets, 1, -1)
    assert margins.min(axis=1) == pytest.approx(0, abs=1e-12)
    targets[1] ^= True
    assert region_at(-1, points, targets) is None


def test_a_region_is_found_however_far_away():
    region = region_at(-1, np.multiply(SQUARE, 1e-9), [0, 0, 0, 1])
    assert max(Fraction(x, t) for t, x, _ in region.corners) == 10**9
    assert not len(region.within(*BOX)[0])


@pytest.mark.parametrize(("features", "bias"), [(2, False), (2, True), (4, True)])
def test_the_valley_is_the_lowest_loss_over_the_other_weights(features, bias):
    rng = np.random.default_rng(3)
    model = neuron(
        rng.normal(1, 2, (40, features)), rng.integers(0, 2, 40), rule="batch", bias=bias
    )
    valley, pair = Valley(model), [int(bias), bias + 1]
    assert valley.bottom == pytest.approx(np.linalg.lstsq(model.inputs, model.targets)[0][pair])
    others = np.delete(model.inputs, pair, axis=1)
    for place in valley.contour(5.0, np.array([3.0, 9.0]), 12):
        wanted = model.targets - model.inputs[:, pair] @ place
        left = wanted - others @ np.linalg.lstsq(others, wanted)[0]
        assert left @ left / 2 == pytest.approx(valley.lowest + 5)


def test_twin_features_make_a_trough():
    valley = Valley(neuron([[1, 1], [2, 2], [4, 4]], [0, 0, 1], rule="batch"))
    outline = valley.contour(2.0, np.ones(2))
    assert not valley.has_one_bottom
    assert valley.rise(outline) == pytest.approx(2)
    assert np.abs(outline).max() < 5
