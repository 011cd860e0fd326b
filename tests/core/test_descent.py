"""Gradient descent against least squares and numerical gradients, and how it blows up."""

import io
import json

import numpy as np
import pytest

from perceptron_core import Dataset, Settings, train
from perceptron_core.curve import curve_of
from perceptron_core.narration.neuron import narrate
from perceptron_core.opening import open_experiment
from perceptron_core.report import explain_outcome, summary, write_trace

MOONS = open_experiment("moons").dataset()
INPUTS = np.column_stack([np.ones(len(MOONS)), MOONS.points])
TARGETS = np.where(MOONS.positive, 1.0, -1.0)
LIMIT = 2 / np.linalg.eigvalsh(INPUTS.T @ INPUTS).max()


def descend(rule, rate, **keys):
    return train(MOONS, Settings(rule=rule, learning_rate=rate, **{"stop_early": False} | keys))


def loss(weights, rows=slice(None)):
    return 0.5 * np.sum((TARGETS[rows] - INPUTS[rows] @ weights) ** 2)


def slope(weights, rows=slice(None)):
    nudges = 1e-5 * np.eye(3)
    return np.array([loss(weights + h, rows) - loss(weights - h, rows) for h in nudges]) / 2e-5


def test_batch_descent_ends_at_least_squares():
    run, best = descend("batch", LIMIT / 2, epochs=500), np.linalg.lstsq(INPUTS, TARGETS)[0]
    assert run.weights == pytest.approx(best, abs=1e-10)
    assert run.model.bowl.bottom == pytest.approx(best, abs=1e-10)
    assert (run.steps, run.epochs, run.stable_rate) == (500, 500, pytest.approx(LIMIT))
    assert (np.diff(curve_of(run).loss) < 1e-12).all()
    assert descend("delta", 0.0005, epochs=2000).weights == pytest.approx(best, abs=0.01)


def test_the_bottom_of_the_bowl_does_not_depend_on_the_units():
    units = np.array([1, 1e-9, 1e12])
    run = train(Dataset.from_arrays(MOONS.points * units[1:], TARGETS))
    assert run.model.bowl.bottom * units == pytest.approx(np.linalg.lstsq(INPUTS, TARGETS)[0])


def test_each_step_goes_down_the_numerical_gradient():
    batch, delta = (descend(rule, 0.003, start="normal") for rule in ("batch", "delta"))
    for k in (1, 2, 17):
        step = batch[k]
        assert step.gradient == pytest.approx(slope(step.weights_before), abs=1e-6)
        assert step.weights == pytest.approx(step.weights_before - 0.003 * step.gradient)
        assert step.loss == pytest.approx(loss(step.weights))
        step = delta[k]
        moved = step.weights - step.weights_before
        assert moved == pytest.approx(-0.003 * slope(step.weights_before, step.index), abs=1e-9)
        assert step.change == pytest.approx(moved)


def test_a_gradient_that_cancels_by_hand_is_zero():
    dataset = Dataset.from_arrays([0.1, 0.2, 0.3], [1, 1, 0])
    run = train(dataset, Settings(rule="batch", bias=False, learning_rate=0.1))
    assert (run.updates, run[1].gradient.tolist(), run.errors) == (0, [0], 1)


def test_batch_descent_diverges_just_above_the_stated_rate_and_not_below():
    assert descend("batch", LIMIT * 0.99, epochs=2000).outcome == "limit"
    assert descend("batch", LIMIT * 1.01, epochs=2000).outcome == "diverged"


def test_a_loss_that_has_turned_upward_is_divergence_though_still_below_the_start():
    changes = [(5, LIMIT * 1.5)]
    runs = (descend("batch", LIMIT / 4, epochs=e, rate_changes=changes) for e in range(6, 40))
    turned = [run for run in runs if run[-1].loss_before < run[-1].loss < run[1].loss_before]
    assert {run.outcome for run in turned} == {"diverged"}


@pytest.mark.parametrize("rule", ["delta", "batch"])
@pytest.mark.parametrize("name", ["and", "xor", "plane", "titanic", "clusters"])
def test_switching_rule_chooses_a_stable_rate(name, rule):
    run = open_experiment(name).with_rule(rule).run()
    assert run.settings.learning_rate < run.stable_rate
    assert run.outcome != "diverged"


@pytest.mark.parametrize("rule", ["delta", "batch"])
@pytest.mark.parametrize("start", [0, 1e60])
@pytest.mark.parametrize(("unit", "rate"), [(1, 5), (1, 1e60), (1e59, 1), (1e59, 1e60), (1e9, 0.1)])
def test_a_diverged_run_has_no_nan_or_infinity(rule, start, unit, rate):
    dataset = Dataset.from_arrays(unit * np.array([[1, 2], [3, 1], [9, 9], [0, 1]]), [0, 1, 1, 0])
    run = train(dataset, Settings(rule=rule, learning_rate=rate, epochs=999, start=[start] * 3))
    assert run.outcome == "diverged"
    assert "is stable here" in explain_outcome(run)
    text = io.StringIO(json.dumps(summary(run), allow_nan=False))
    write_trace(run, text)
    assert np.isfinite(curve_of(run).loss).all()
    for step in run:
        assert all(np.isfinite(value).all() for value in vars(step).values())
        text.write(repr(narrate(run.model, step)))
    assert not any(word in text.getvalue().lower() for word in ("nan", "inf"))


@pytest.mark.parametrize("rule", ["delta", "batch"])
@pytest.mark.parametrize("seed", range(6))
def test_descent_stops_at_the_first_epoch_that_is_clean_and_leaves_no_errors(rule, seed):
    experiment = open_experiment("clusters").edited(seed=seed).with_rule(rule).edited(epochs=40)
    full = experiment.run()
    size = full.model.epoch_steps

    def clean(end):
        if rule == "batch":
            return full[end - 1].errors == 0
        trace = full.trace(end - size + 1, end)
        return (trace.output == trace.target).all()

    ends = (end for end in range(size, len(full), size) if clean(end) and not full[end].errors)
    assert experiment.edited(stop_early=True).run().steps == next(ends, full.steps)
