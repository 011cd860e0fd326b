"""Every step of a run equals the same step worked in fractions."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from perceptron_core import Dataset, Settings, train
from perceptron_core.data.transforms import lifted, scaled
from perceptron_core.proofs import Separable, decide
from tests.core.blackboard import Blackboard, exact, floats

RATES = st.sampled_from([1, 0.1, 0.3, 0.05, 0.7, 0.001, 0.00005, 2.5, 10])
UNITS = ["1", "0.1", "0.01", "1e-9", "1e-4", "1e3", "1e6", "1e12"]


@st.composite
def problems(draw, units=("1", "0.1"), offsets=(0,), rates=RATES, rules=("perceptron", "sign")):
    """Small whole numbers times a unit, so that ties are common."""
    rows, width = draw(st.integers(1, 6)), draw(st.integers(1, 5))
    columns = []
    for _ in range(width):
        unit, offset = Decimal(draw(st.sampled_from(units))), draw(st.sampled_from(offsets))
        columns.append([float(draw(st.integers(-3, 3)) * unit + offset) for _ in range(rows)])
    bias = draw(st.booleans())
    typed = [draw(st.integers(-3, 3)) / 10 for _ in range(width + bias)]
    changes = draw(st.dictionaries(st.integers(0, 20), rates, max_size=2))
    orders = ["cyclic", "cyclic", "shuffled"] + ["random-mistake"] * ("delta" not in rules)
    training = Settings(
        rule=draw(st.sampled_from(rules)),
        labels=draw(st.sampled_from(["0/1", "-1/+1"])),
        tie=draw(st.sampled_from(["positive", "negative", "mistake"])),
        order=draw(st.sampled_from(orders)),
        start=draw(st.sampled_from(["zeros", "zeros", "normal", "uniform", typed])),
        bias=bias,
        learning_rate=draw(rates),
        rate_changes=sorted(changes.items()),
        epochs=draw(st.integers(1, 8)),
        stop_early=draw(st.booleans()),
        seed=draw(st.integers(0, 99)),
    )
    return np.transpose(columns).tolist(), [draw(st.booleans()) for _ in range(rows)], training


def worked(run, points, fires):
    rows = (run.trace(1, run.steps).row - 1).tolist() if run.steps else []
    return Blackboard(points, fires, run.settings, run[0].weights.tolist()).train(rows)


def assert_same_decisions(run, board):
    assert (run.steps, run.update_steps.tolist()) == (len(board.lines), board.update_steps)
    for k, line in enumerate(board.lines, 1):
        step = run[k]
        assert (step.index, step.output, step.target) == (line.row, line.output, line.target)
        assert np.sign(step.z) == np.sign(line.z)
        assert np.flatnonzero(step.wrong).tolist() == board.wrong_rows(line.weights)
    errors = [len(board.wrong_rows(board.history[k])) for k in [0, *board.update_steps]]
    assert run.error_curve().tolist() == errors
    assert (run.initial_errors, run.errors, run.pocket_errors) == (
        errors[0],
        errors[-1],
        min(errors),
    )
    assert (run.outcome, run.cycle) == (board.outcome(), board.first_cycle())


def assert_exact(points, fires, training):
    run = train(Dataset.from_arrays(points, fires), training)
    board = worked(run, points, fires)
    assert_same_decisions(run, board)
    for k, line in enumerate(board.lines, 1):
        step = run[k]
        assert step.weights.tolist() == floats(line.weights)
        assert step.change.tolist() == floats(np.subtract(line.weights, board.history[k - 1]))
        assert step.z == pytest.approx(float(line.z), rel=1e-14, abs=0)
    assert run.pocket_weights.tolist() == floats(board.pocket())
    sizes = np.abs(np.array(board.history, float)).max(axis=0)
    assert (np.abs(run.averaged_weights - floats(board.averaged())) <= 1e-14 * sizes).all()
    zeros = [mean == 0 for mean in board.averaged()]
    assert not run.averaged_weights[zeros].any()


@settings(max_examples=200)
@given(problems())
def test_small_decimals(problem):
    assert_exact(*problem)


# These keep each weight within the 15 digits that a float can hold.
@settings(max_examples=150)
@given(problems(units=UNITS, rates=st.sampled_from([0.1, 0.3, 0.05, 0.001])))
def test_each_column_in_its_own_unit(problem):
    assert_exact(*problem)


@given(problems(offsets=(0, 10**9, -(10**9)), rates=st.sampled_from([1, 0.1, 0.3, 0.05])))
def test_columns_far_from_zero(problem):
    assert_exact(*problem)


@given(problems(offsets=(0, 1000, 10**9)))
def test_unit_scaling_keeps_ties(problem):
    points, fires, training = problem
    columns = [[exact(x) for x in column] for column in zip(*points, strict=True)]
    columns = [[(x - min(c)) / (max(c) - min(c) or 1) for x in c] for c in columns]
    run = train(scaled(Dataset.from_arrays(points, fires), "unit"), training)
    assert_same_decisions(run, worked(run, list(zip(*columns, strict=True)), fires))


@given(problems(offsets=(0, 1000, 10**9)))
def test_standardising_keeps_ties(problem):
    """From zeros, each weight is a fraction over its column's σ, so each z is a fraction."""
    points, fires, training = problem
    training = training.changed(start="zeros")
    columns = [[exact(x) for x in column] for column in zip(*points, strict=True)]
    centred = [[x - sum(c) / len(c) for x in c] for c in columns]
    variances = [1] * training.bias + [sum(x * x for x in c) / len(c) or 1 for c in centred]

    class Standardised(Blackboard):
        def weigh(self, weights, row):
            return super().weigh([w / v for w, v in zip(weights, variances, strict=True)], row)

    run = train(scaled(Dataset.from_arrays(points, fires), "standard"), training)
    rows = (run.trace(1, run.steps).row - 1).tolist() if run.steps else []
    board = Standardised(list(zip(*centred, strict=True)), fires, training, [0] * len(variances))
    assert_same_decisions(run, board.train(rows))


@pytest.mark.parametrize("lift", ["product", "radius"])
def test_a_lifted_feature_is_exact_too(lift):
    points, fires = [[0.1, 0.3], [0.7, 0.1], [0.3, 0.3], [0.1, 0.7]], [False, True, True, False]
    run = train(lifted(Dataset.from_arrays(points, fires), lift), Settings(learning_rate=0.1))
    pairs = [(exact(a), exact(b)) for a, b in points]
    by_hand = [(a, b, a * b if lift == "product" else a * a + b * b) for a, b in pairs]
    assert run.weights.tolist() == floats(worked(run, by_hand, fires).history[-1])


@given(problems(), st.sampled_from([0.1, 1 / 3, 2**0.5, 1e-30, 1e30]))
def test_from_zeros_the_rate_only_rescales(problem, rate):
    points, fires, training = problem
    training = training.changed(start="zeros", rate_changes=())
    dataset = Dataset.from_arrays(points, fires)
    one, other = (train(dataset, training.changed(learning_rate=r)) for r in (1, rate))
    assert (other.update_steps.tolist(), other.cycle) == (one.update_steps.tolist(), one.cycle)
    assert other.weights == pytest.approx(rate * one.weights, rel=1e-11, abs=0)


@given(problems(rules=["delta"], rates=st.sampled_from([0.1, 0.2, 0.5, 1])))
@example(([[0.1, 0.2, 0.7]], [True], Settings(rule="delta", start=[0, 1, 1, 1])))
@example(([[0.3, 0.6, 0.1]], [True], Settings(rule="delta", start=[0, 1, 1, 1])))
def test_the_first_steps_of_the_delta_rule_have_their_zeros(problem):
    points, fires, training = problem
    points, fires = points[:3], fires[:3]
    run = train(Dataset.from_arrays(points, fires), training.changed(epochs=1))
    board = worked(run, points, fires)
    assert run.update_steps.tolist() == board.update_steps
    for k, line in enumerate(board.lines, 1):
        assert run[k].output == line.output
        assert run[k].weights == pytest.approx(floats(line.weights), rel=1e-9, abs=0)


@given(problems(units=UNITS))
def test_data_on_which_a_run_converges_is_proved_separable(problem):
    points, fires, training = problem
    if train(Dataset.from_arrays(points, fires), training).outcome == "converged":
        assert isinstance(decide(np.array(points), np.array(fires)), Separable)


def test_the_blackboard_itself_on_and():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    board = Blackboard(corners, [0, 0, 0, 1], Settings(learning_rate=0.1), [0, 0, 0]).train()
    assert board.history[-1] == [Fraction(-3, 10), Fraction(2, 10), Fraction(1, 10)]
    assert len(board.update_steps) == 11
