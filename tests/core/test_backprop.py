import math
import re

import numpy as np
import pytest

from perceptron_core import Dataset, Settings, train
from perceptron_core.gates import GATES, INPUTS, XOR, Circuit, gate_runs
from perceptron_core.narration.network import diagnose, narrate, short
from perceptron_core.opening import open_experiment


def backprop(source="xor", **values):
    return open_experiment(source).with_rule("backprop").edited(**values).run()


def cross_entropy(weights, x, target, units, bias):
    """Written apart from the rule, to check it by."""
    hidden = np.tanh(weights[: units * len(x)].reshape(units, -1) @ x)
    y = 1 / (1 + np.exp(-weights[units * len(x) :] @ np.r_[[1.0] * bias, hidden]))
    return -np.log(y if target else 1 - y)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("units", "features"), [(2, 2), (4, 2), (8, 5)])
def test_each_update_is_minus_eta_times_the_numerical_gradient(units, features, bias):
    points = np.random.default_rng(1).normal(size=(6, features))
    settings = Settings(
        rule="backprop", hidden=units, bias=bias, start="normal", learning_rate=0.3, epochs=2
    )
    run = train(Dataset.from_arrays(points, [0, 1] * 3), settings.changed(stop_early=False))
    assert run.steps == 12
    for step in map(run.__getitem__, range(1, 13)):
        w, row = step.weights_before, (step.inputs, step.target, units, bias)
        nudges = 1e-6 * np.eye(len(w))
        slopes = [(cross_entropy(w + d, *row) - cross_entropy(w - d, *row)) / 2e-6 for d in nudges]
        assert step.weights - w == pytest.approx(-0.3 * np.array(slopes), abs=1e-8)


def test_four_units_solve_xor_for_nine_seeds_in_ten():
    settings = {"hidden": 4, "start": "normal", "learning_rate": 0.1, "epochs": 5000}
    solved = [backprop(seed=seed, **settings).errors == 0 for seed in range(50)]
    assert sum(solved) >= 45


def test_zeros_never_move_and_that_is_said():
    run = backprop(start="zeros")
    assert not run.model.layers(run.weights)[0].any()
    assert diagnose(run).startswith("From zeros")


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ([0.1, 0.2, 0.3] * 2 + [0.0, 0.5, 0.5], "All the units start equal"),
        ([0.1, 0.2, 0.3, 0.4, -0.2, 0.1, 0.1, 0.2, 0.3, 0, 0.5, 0.2, 0.5], "Units 1 and 3 start"),
    ],
)
def test_equal_units_are_named(start, said):
    assert diagnose(backprop(hidden=len(start) // 4, start=start, epochs=20)).startswith(said)


def test_units_that_differ_only_in_their_output_weight_are_not_called_equal():
    run = backprop(hidden=2, start=[0.1, 0.2, 0.3] * 2 + [0.0, 0.5, -0.4], epochs=20)
    assert run.errors
    assert "symmetry" not in diagnose(run)


def test_stuck_is_told_from_slow_and_from_saturated():
    stuck = backprop(hidden=2, seed=0)
    assert diagnose(stuck).startswith("Stuck: in the last 500 epochs")
    assert f"{stuck.model.loss(stuck.weights[None])[0]:.4g}" in diagnose(stuck)
    assert diagnose(backprop(epochs=60)).startswith("Out of epochs, but still learning")
    assert "tanh is flat" in diagnose(backprop("titanic"))
    assert diagnose(backprop()) == diagnose(open_experiment("xor").run()) == ""


def calculated(text):
    text = text.replace("−", "-").replace("·", "*").replace("²", "**2")
    return eval(re.sub(r" from \d+ more", "", text), {"tanh": math.tanh})


@pytest.mark.parametrize("source", ["xor", "titanic", "plane"])
def test_the_written_arithmetic_gives_the_written_results(source):
    run = backprop(source, epochs=10)
    for step in map(run.__getitem__, range(1, 41)):
        weigh, fire, blame, _ = map(" ".join, narrate(run.model, step, 1).phases)
        sums = [weigh, re.split("[<>,]", fire)[0], *blame.split(";")]
        truths = [step.hidden[1], step.z, step.delta, step.hidden_deltas[1]]
        for text, truth in zip(sums, truths, strict=True):
            _, working, result = text.split("≈")
            assert short(calculated(working)) == result.strip() == short(truth)


def test_each_gate_is_learned_and_together_they_make_xor():
    for run, table in zip(gate_runs(), GATES.values(), strict=True):
        assert run.updates > 0
        assert np.sign(run.weights[0] + np.array(INPUTS) @ run.weights[1:]).tolist() == [
            2 * output - 1 for output in table
        ]
    assert tuple(gates[-1].output for gates in Circuit.trained().passes) == XOR


def test_a_gate_agrees_with_the_blackboard_on_a_tie():
    circuit = Circuit(np.array([[0.3, -0.1, -0.2], [0, 0, 0], [-2, 1, 1]]))
    assert [(gate.z, gate.output) for gate in circuit.passes[3]] == [(0, 1)] * 3


def test_the_regions_of_the_gates_are_a_band_between_two_corners():
    square = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
    regions = Circuit.trained().regions(square)
    assert len(regions) == 3
    for corner, target in zip(INPUTS, XOR, strict=True):
        assert [out for piece, out in regions if list(corner) in piece.tolist()] == [target]


@pytest.mark.parametrize("start", ["normal", "zeros"])
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("tie", ["positive", "negative", "mistake"])
def test_all_rows_at_once_are_judged_as_each_is_in_training(start, bias, tie):
    run = backprop("titanic", start=start, bias=bias, tie=tie, epochs=1, scaling="standard")
    rows = np.arange(len(run.dataset))
    for weights in run.sample_weights(5)[1]:
        _, outputs = run.model.present(np.tile(weights, (len(rows), 1)), rows)
        assert run.model.predict(weights).tolist() == outputs.tolist()
