from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core.proofs import margin, widest_margin, widest_street
from tests.core.proofs import by_hand
from tests.core.proofs.by_hand import AND, SQUARE, XOR, awkward_data, dot, quickly

LI_HANG = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([True, True, False])


def test_li_hang():
    found = widest_margin(*LI_HANG)
    assert found.mistake_bound == 117
    assert found.support == [0, 2]
    assert found.radius == pytest.approx(26**0.5)
    assert found.weights == pytest.approx(np.array([-4, 1, 1]) / 18**0.5)


@quickly
@given(awkward_data(most_rows=5), st.booleans())
def test_the_margin_is_the_widest_and_is_achieved(data, bias):
    rows = [row for row, _ in by_hand.demands(*data, bias)]
    best_squared = by_hand.widest_margin_squared(rows)
    found = widest_margin(*data, bias=bias)
    assert (found is None) == (best_squared is None)
    if found is not None:
        assert found.mistake_bound == float(max(dot(row, row) for row in rows) / best_squared)
        weights = by_hand.read(found.weights) if found.fits_floats else found.exact_weights
        nearest = min(dot(row, weights) for row in rows)
        assert nearest > 0
        achieved_squared = nearest**2 / dot(weights, weights)
        assert 1 - 1e-14 < Fraction(found.margin) ** 2 / achieved_squared <= 1


def test_floats_agree_with_exact_arithmetic_on_a_large_support(monkeypatch):
    rng = np.random.default_rng(0)
    data = rng.normal(size=(40, 30)).round(1), rng.random(40) < 0.5
    rough = widest_margin(*data)
    assert len(rough.support) > margin.MOST_EXACT_ROWS
    monkeypatch.setattr(margin, "MOST_EXACT_ROWS", 100)
    exact = widest_margin(*data)
    assert exact.mistake_bound <= rough.mistake_bound == pytest.approx(exact.mistake_bound)


def test_the_street_for_li_hang():
    street = widest_street(*LI_HANG)
    assert street.half_width == pytest.approx(2**0.5)
    assert street.weights == pytest.approx(np.array([-4, 1, 1]) / 2**0.5)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1, 1e9)])
def test_the_street_moves_with_the_data(scale, offset):
    street = widest_street(SQUARE * scale + offset, AND)
    assert street.half_width / scale == pytest.approx(8**-0.5, rel=1e-12)
    assert street.weights[1:] == pytest.approx([0.5**0.5] * 2, rel=1e-12)


def test_no_street_without_a_gap_between_two_classes():
    assert widest_street(SQUARE, XOR) is None
    assert widest_street(SQUARE, np.ones(4, dtype=bool)) is None
