from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core.errors import InputError
from perceptron_core.proofs import NotSeparable, Separable, decide
from perceptron_core.proofs.inequalities import Inequalities
from perceptron_core.proofs.shortest import shortest_weights
from tests.core.proofs import by_hand
from tests.core.proofs.by_hand import AND, SQUARE, XOR, awkward_data, quickly, ties

HALF = Fraction(1, 2)


def checked_verdict(points, positive, bias=True, tie="positive"):
    verdict = decide(points, positive, bias=bias, tie=tie)
    wanted = by_hand.demands(points, positive, bias, tie)
    if isinstance(verdict, Separable):
        weights = by_hand.read(verdict.weights) if verdict.fits_floats else verdict.exact_weights
        assert by_hand.count_errors(wanted, weights) == 0
        return verdict
    assert len(verdict.multipliers) <= points.shape[1] + 2
    assert any(wanted[row][1] for row in verdict.multipliers)
    for side, sign in ((verdict.positive, 1), (verdict.negative, -1)):
        assert all(share > 0 and positive[row] == (sign > 0) for row, share in side)
        assert not bias or sum(share for _, share in side) == 1
        for j, total in enumerate(verdict.summed):
            assert total == sign * sum(verdict.multipliers[i] * wanted[i][0][j] for i, _ in side)
        for j, mean in enumerate(verdict.point, start=bias):
            assert mean == sign * sum(share * wanted[i][0][j] for i, share in side)
    return verdict


@quickly
@given(awkward_data(), st.booleans(), ties)
def test_agrees_with_elimination_by_hand(data, bias, tie):
    verdict = checked_verdict(*data, bias, tie)
    assert isinstance(verdict, Separable) == by_hand.can_be_met(by_hand.demands(*data, bias, tie))


@quickly
@given(awkward_data(), ties, st.integers(0, 7))
def test_the_exact_solver_recovers_from_any_start(data, tie, start_size):
    wanted = by_hand.demands(*data, tie=tie)
    rows, strict = zip(*wanted, strict=True)
    system = Inequalities(np.array(rows, dtype=float), np.array(strict))
    mix = shortest_weights(system, list(range(len(rows)))[:start_size], lambda: None)
    if mix.weights is None:
        assert system.are_refuted_by(mix.multipliers)
    else:
        assert by_hand.count_errors(wanted, mix.weights) == 0


@pytest.mark.parametrize(("inputs", "separable"), [(2, 14), (3, 104)])
def test_published_counts_of_boolean_functions(inputs, separable):
    verdicts = [checked_verdict(*table) for table in by_hand.truth_tables(inputs)]
    witnesses = [verdict for verdict in verdicts if isinstance(verdict, NotSeparable)]
    assert len(verdicts) - len(witnesses) == separable
    assert all(list(witness.multipliers.values()) == [1, 1, 1, 1] for witness in witnesses)


def test_xor_is_the_crossing_diagonals():
    assert decide(SQUARE, XOR) == NotSeparable(
        positive=[(1, HALF), (2, HALF)],
        negative=[(0, HALF), (3, HALF)],
        point=(HALF, HALF),
        multipliers={0: 1, 1: 1, 2: 1, 3: 1},
        summed=(2, 1, 1),
    )


def test_titanic_is_two_passengers_with_the_same_round_fare_and_age():
    verdict = checked_verdict(*by_hand.titanic())
    assert len(verdict.multipliers) == 2
    assert all(value.denominator == 1 for value in verdict.point)


@pytest.mark.parametrize("scale", [1, 1e-9])
def test_weights_are_short(scale):
    weights = decide(SQUARE * scale, AND).weights
    assert all(float(f"{weight:.2g}") == weight for weight in weights)


@pytest.mark.parametrize(
    ("tie", "separable"), [("positive", True), ("negative", False), ("mistake", False)]
)
def test_without_a_bias_the_tie_decides(tie, separable):
    points = np.array([[0.1, 0.3], [-0.2, -0.6], [1, 0]])
    verdict = checked_verdict(points, np.array([True, True, False]), bias=False, tie=tie)
    assert isinstance(verdict, Separable) == separable
    assert not separable or verdict.fits_floats


@pytest.mark.parametrize(("lift", "separable"), [(1e-12, True), (0, False), (-1e-12, False)])
def test_a_hairline_decides(lift, separable):
    points = np.array([[0, 0], [1, 1], [1, 0], [0.3, 0.3 + lift]])
    verdict = checked_verdict(points, AND)
    assert isinstance(verdict, Separable) == separable
    assert not separable or verdict.fits_floats


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1, 1e9)])
@pytest.mark.parametrize("flipped", [0, 30])
def test_more_rows_than_the_working_set(scale, offset, flipped):
    points = np.random.default_rng(0).random((600, 8)).round(3)
    positive = points.sum(axis=1) > 4.0005
    positive[:flipped] ^= True
    verdict = checked_verdict(points * scale + offset, positive)
    assert isinstance(verdict, Separable) == (flipped == 0)


def test_more_features_than_rows():
    rng = np.random.default_rng(0)
    assert checked_verdict(rng.random((20, 64)), rng.random(20) < 0.5).fits_floats


def test_progress_can_cancel():
    def cancel(fraction_done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        decide(SQUARE, XOR, progress=cancel)


@pytest.mark.parametrize(
    ("points", "positive"), [(SQUARE * np.nan, XOR), (SQUARE, XOR[:3]), (SQUARE, XOR * 1)]
)
def test_bad_data_is_refused(points, positive):
    with pytest.raises(InputError):
        decide(points, positive)
