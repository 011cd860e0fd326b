import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from perceptron_core.errors import InputError
from perceptron_core.proofs import MAX_BEST_LINE_ROWS, best_line
from perceptron_core.proofs.ceilings import gain_ceilings
from perceptron_core.proofs.exact import as_wholes
from perceptron_core.proofs.sweep import best_turn
from tests.core.proofs import by_hand
from tests.core.proofs.by_hand import SQUARE, XOR, awkward_data, quickly, ties


def checked_errors(points, positive, bias=True, tie="positive"):
    line = best_line(points, positive, bias=bias, tie=tie)
    weights = by_hand.read(line.weights) if line.fits_floats else line.exact_weights
    wanted = by_hand.demands(points, positive, bias, tie)
    assert by_hand.count_errors(wanted, weights) == line.errors
    return line.errors


def test_published_counts():
    assert checked_errors(SQUARE, XOR) == 1
    assert checked_errors(*by_hand.titanic()) == 218


@quickly
@given(awkward_data(most_rows=8, widths=[2]), st.booleans(), ties)
def test_agrees_with_trying_every_subset(data, bias, tie):
    expected = by_hand.fewest_errors(by_hand.demands(*data, bias, tie))
    assert checked_errors(*data, bias, tie) == expected


@quickly
@given(awkward_data(most_rows=20, widths=[2]))
def test_no_line_beats_its_ceiling(data):
    spots = np.array(list({tuple(spot) for spot in as_wholes(data[0])[0]}), dtype=object)
    assume(len(spots) > 1)
    gains = np.where(data[1][: len(spots)], 2, -1)
    for pivot, ceiling in enumerate(gain_ceilings(spots, gains, np.arange(len(spots)))):
        offsets, others = np.delete(spots - spots[pivot], pivot, axis=0), np.delete(gains, pivot)
        assert max(gains[pivot], 0) + others @ best_turn(offsets, others) <= ceiling


def test_spots_in_line_with_the_pivot_do_not_lift_its_ceiling():
    spots = np.array([[k * 10**30, 3 * k] for k in range(6)], dtype=object)
    assert list(gain_ceilings(spots, np.array([1, -1] * 3), np.array([0]))) == [1]


def test_points_on_one_line():
    along = np.arange(8) * 0.1
    positive = np.array([0, 0, 1, 0, 1, 1, 0, 1], dtype=bool)
    assert checked_errors(np.column_stack([along, 3 * along]), positive) == 2


def test_progress_rises_and_can_cancel():
    reports = []
    best_line(*by_hand.titanic(), progress=reports.append)
    assert reports == sorted(reports)
    assert 0 <= reports[0] < reports[-1] <= 1

    def cancel(fraction_done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        best_line(SQUARE, XOR, progress=cancel)


@pytest.mark.parametrize(
    ("shape", "message"), [((4, 3), "two features"), ((MAX_BEST_LINE_ROWS + 1, 2), "at most")]
)
def test_refusals(shape, message):
    with pytest.raises(InputError, match=message):
        best_line(np.zeros(shape), np.zeros(shape[0], dtype=bool))
