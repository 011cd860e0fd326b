"""Long runs, look-ups, stopping and seeds."""

import doctest
from pathlib import Path

import numpy as np
import pytest

from perceptron_core import Dataset, InputError, Settings, train, training
from perceptron_core.averaging import Averages
from perceptron_core.curve import curve_of
from perceptron_core.errors import CancelledError
from perceptron_core.opening import open_experiment
from tests.core.blackboard import Blackboard, floats

CS188 = [[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [0, 1, 1, 1, 0]
ORDERS = ["cyclic", "shuffled", "random-mistake"]


@pytest.mark.parametrize("order", ORDERS)
def test_any_step_of_a_long_run_can_be_looked_up(order):
    draws = np.random.default_rng(1)
    points, fires = (draws.integers(-9, 9, (7, 1)) / 10).tolist(), [1, 0, 1, 1, 0, 0, 1]
    changes = [(128, 0.3), (training.FIRST_BATCH, 0.05), (training.FIRST_BATCH + 617, 0.00005)]
    settings = Settings(learning_rate=0.1, epochs=4850, order=order, rate_changes=changes)
    run = train(Dataset.from_arrays(points, fires), settings)
    trace = run.trace(1, run.steps)
    board = Blackboard(points, fires, settings, [0, 0])
    for row in (trace.row - 1).tolist():
        board.present(row)
    assert run.steps == 33_950 > training.FIRST_BATCH
    assert run.update_steps.tolist() == board.update_steps
    assert trace.weights.tolist() == [floats(weights) for weights in board.history[1:]]
    assert trace.z.tolist() == [float(line.z) for line in board.lines]
    averages, totals = Averages(run.recording), trace.weights.cumsum(axis=0)
    edges = [step + nudge for step, _ in changes for nudge in (-1, 0, 1)]
    for k in [*edges, *draws.integers(1, run.steps, 100).tolist(), run.steps]:
        assert run[k].weights_before.tolist() == floats(board.history[k - 1])
        assert run[k].weights.tolist() == floats(board.history[k])
        assert run[k].errors == run.error_curve()[run[k].updates]
        assert averages.at(k) == pytest.approx(totals[k - 1] / k)


@pytest.mark.parametrize("batch", [1, 3, 5, 7, 64])
@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"order": "shuffled"},
        {"rate_changes": [(3, 0.5), (11, 2)]},
        {"rule": "delta", "learning_rate": 0.01, "start": "normal"},
        {"rule": "batch", "learning_rate": 0.01},
    ],
    ids=str,
)
def test_a_run_does_not_depend_on_where_its_batches_end(keys, batch, monkeypatch):
    dataset = Dataset.from_arrays([[1, 1], [3, 2], [4, 4], [3, 4], [1, 2]], CS188[1])
    whole = train(dataset, Settings(epochs=500, **keys))
    monkeypatch.setattr(training, "FIRST_BATCH", batch)
    monkeypatch.setattr(training, "LARGEST_BATCH", batch)
    pieces = train(dataset, whole.settings)
    assert (whole.outcome, whole.epochs < 500) == ("converged", True)
    assert (pieces.steps, pieces.weights.tolist()) == (whole.steps, whole.weights.tolist())
    assert pieces.update_steps.tolist() == whole.update_steps.tolist()


def test_an_epoch_longer_than_a_batch_stops_at_its_own_end():
    size = training.LARGEST_BATCH + 5
    points = np.append(np.ones(size - 1), -1)
    run = train(Dataset.from_arrays(points, points > 0), Settings(bias=False))
    assert (run.update_steps.tolist(), run.steps) == ([size], 2 * size)


def test_a_shuffled_epoch_shows_each_row_once_in_a_new_order():
    run = open_experiment("moons").edited(order="shuffled", epochs=3).run()
    epochs = run.trace(1, run.steps).row.reshape(3, 80)
    assert (np.sort(epochs) == np.arange(1, 81)).all()
    assert len(np.unique(epochs, axis=0)) == 3


def test_random_mistake_picks_fairly_among_the_wrong_rows():
    zeros = Dataset.from_arrays([0, 0, 0, 0], [0, 1, 0, 0])
    run = train(zeros, Settings(bias=False, order="random-mistake", epochs=750))
    picks = np.bincount(run.trace(1, run.steps).row)[1:]
    assert picks == pytest.approx([1000, 0, 1000, 1000], rel=0.1)


@pytest.mark.parametrize(("name", "least"), [("python.md", 10), ("proofs.md", 3)])
def test_the_examples_in_the_manual(name, least):
    page = Path(__file__).parents[2] / "docs" / name
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8", verbose=False)
    assert (result.failed, result.attempted > least) == (0, True)


def test_steps_are_indexed_like_a_list():
    run = open_experiment("and").run()
    assert (len(run), run[-1].step, run[np.int64(3)].step, len(list(run))) == (25, 24, 3, 25)
    assert [run[k].epoch for k in (0, 1, 4, 5)] == [0, 1, 1, 2]
    with pytest.raises(IndexError, match="steps 0 to 24"):
        run[25]


@pytest.mark.parametrize("rule", ["perceptron", "delta", "batch"])
def test_changing_what_a_run_hands_out_does_not_change_the_run(rule):
    run = open_experiment("and").edited(rule=rule, learning_rate=0.1).run()
    before = [step.weights.tolist() for step in run]
    for step in run:
        step.weights[:] = step.weights_before[:] = 99
    assert [step.weights.tolist() for step in run] == before


def test_refining_keeps_the_past():
    first = open_experiment("titanic").edited(order="shuffled", epochs=3)
    old, new = first.run(), first.refined(1000, 0.001, 2).run()
    assert np.array_equal(old.trace(1, 1000).weights, new.trace(1, 1000).weights)
    assert (new[1000].rate, new[1001].rate, new.epochs) == (0.1, 0.001, 4)


def test_the_curve_has_the_errors_and_the_pocket_at_each_update():
    run = open_experiment("moons", holdout=0.25).run()
    curve = curve_of(run)
    steps = [run[k] for k in curve.steps]
    assert curve.errors.tolist() == [step.errors for step in steps]
    held = run.dataset.held_out
    sums = [(s.weights[0] + held.points @ s.weights[1:]).round(9) for s in steps]
    assert curve.held_out.tolist() == [((z >= 0) != held.positive).sum() for z in sums]
    assert run[curve.best_step(run.steps)].weights.tolist() == run.pocket_weights.tolist()


def test_a_run_can_be_cancelled_and_cannot_be_endless():
    def cancel(done):
        raise CancelledError

    with pytest.raises(CancelledError):
        open_experiment("xor").run(cancel)
    with pytest.raises(InputError, match="epochs"):
        open_experiment("xor").edited(epochs=10**8).run()


def test_each_use_of_the_seed_has_its_own_stream():
    plain = open_experiment("moons").edited(order="shuffled", seed=3)
    base = plain.run()
    assert np.array_equal(plain.edited(noise=0.2).dataset().points, base.dataset.points)
    assert np.array_equal(plain.edited(start="zeros").run().trace(1, 80).row, base.trace(1, 80).row)
    other = plain.edited(order="cyclic", size=30, holdout=0.5).run()
    assert other[0].weights.tolist() == base[0].weights.tolist()
    assert plain.edited(seed=4).run()[0].weights.tolist() != base[0].weights.tolist()


def test_a_seed_means_what_it_meant_when_an_experiment_was_saved():
    """NumPy does not promise to keep its random streams."""
    gate = open_experiment("xor")
    found = {
        "normal": gate.edited(start="normal").run()[0].weights.tolist(),
        "uniform": gate.edited(start="uniform").run()[0].weights.tolist(),
        "shuffled": gate.edited(order="shuffled").run().trace(1, 8).row.tolist(),
        "mistakes": gate.edited(order="random-mistake").run().trace(1, 8).row.tolist(),
        "held out": gate.edited(holdout=0.5).dataset().held_out.row_numbers.tolist(),
        "noise": open_experiment("moons", size=8, noise=0.25).dataset().classes.tolist(),
        "plane": open_experiment("plane").dataset().points[0].tolist(),
        "clusters": open_experiment("clusters").dataset().points[:2].tolist(),
    }

    assert found == {
        "normal": [0.05, -0.49, -0.41],
        "uniform": [0.89, 0.56, 0.8],
        "shuffled": [3, 2, 1, 4, 2, 3, 1, 4],
        "mistakes": [4, 2, 1, 3, 4, 2, 1, 2],
        "held out": [2, 3],
        "noise": [0, 0, 0, 0, 1, 0, 1, 0],
        "plane": [0.637, 0.27, 0.041],
        "clusters": [[2.5, 0.0], [-1.5, -1.0]],
    }
