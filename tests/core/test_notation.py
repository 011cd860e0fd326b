from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core import notation


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (-0.0, "0"),
        (-2.50, "−2.5"),
        (0.00005, "0.00005"),
        (1200.0, "1200"),
        (-1e-9, "−1e−9"),
        (2.5e20, "2.5e20"),
    ],
)
def test_number(value, text):
    assert notation.number(value) == text


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_what_is_written_reads_back(value):
    assert float(notation.number(value).replace("−", "-")) == pytest.approx(value, rel=1e-14, abs=0)


def test_rounding_is_marked():
    texts = [notation.brief(value) for value in (0.25, 1 / 3, 12345678, 1234567.8)]
    assert texts == ["0.25", "≈0.333333", "12345678", "≈1234568"]


def test_close_numbers_are_told_apart():
    assert notation.told_apart(1 / 3, 1 / 3 + 1e-6) == ("0.333333", "0.333334")
    assert notation.told_apart(0.1 + 0.2, 0.3) == ("0.3", "0.3")


def test_columns_and_signs():
    assert notation.aligned(map(Decimal, ["-0", "1.5", "-0.25"])) == ["0.00", "1.50", "−0.25"]
    assert [notation.signed(text) for text in ("0.00", "1", "−1")] == ["0.00", "+1", "−1"]
    assert notation.round_digits_down(0.0002299) == Decimal("0.000229")
    assert [notation.count(n, "row") for n in (1, 1000)] == ["1 row", "1,000 rows"]
