"""A rule that is added as one loop and one row gets true weights and true words."""

import numpy as np
import pytest

from perceptron_core.arithmetic import add, weighted_sum
from perceptron_core.narration import layer, neuron
from perceptron_core.narration.proof import missing_conditions
from perceptron_core.neuron import fire
from perceptron_core.opening import open_experiment
from perceptron_core.report import describe_outcome
from perceptron_core.rules import RULES, Rule
from perceptron_core.rules.task import write_down
from perceptron_core.worksheet import why_no_worksheet


def rule_with(factor_for, **traits):
    def loop(task, rows, w, rate, log):
        updates = 0
        for step, row in enumerate(rows):
            x, target = task.inputs[row], task.targets[row]
            z = weighted_sum(w, x, np.inf, task.grid)
            output = fire(z, target, task.threshold)
            if factor := factor_for(x, z, output, target):
                add(w, rate * factor, x, task.grid)
                updates = write_down(log, updates, step, factor, output != target, w)
        return len(rows), updates

    return Rule("Added", "Δw = η f x", "", loop, **traits)


@pytest.fixture(autouse=True)
def _added(monkeypatch):
    monkeypatch.setitem(RULES, "normalised", rule_with(lambda x, z, o, t: (t - o) / (x @ x)))
    margin = rule_with(lambda x, z, o, t: t * (t * z < 1), labels="-1/+1")
    monkeypatch.setitem(RULES, "margin", margin)


def trained(source, rule, **values):
    return open_experiment(source).edited(rule=rule, **values).run()


def test_a_fractional_factor_is_not_rounded_away():
    run = trained("and", "normalised")
    assert (run.outcome, run.updates) == ("converged", 2)
    assert run.weights == pytest.approx([-2 / 3, 1 / 3, 1 / 3])
    assert "≈ 1 · 0.3333 · (1, 1, 1)" in neuron.narrate(run.model, run[4]).working.phases[3]


def test_an_update_on_a_right_row_is_not_called_a_mistake():
    run = trained("and", "margin")
    step = run[20]
    working = neuron.narrate(run.model, step).working
    assert (step.updated, step.output, working.phases[2][-1]) == (True, step.target, "correct")
    assert working.sentence.startswith("Row 4 should fire and did, but w moves toward it")


def test_a_layer_blames_only_the_neurons_that_were_wrong():
    run = trained("iris", "margin", epochs=1)
    right = [step for step in list(run)[1:] if (step.outputs == step.targets).all()]
    moved = [layer.narrate(run.model, step) for step in right if step.updated]
    assert moved
    for working in moved:
        assert "y = t for every neuron" in " ".join(working.phases[2])
        assert "wrongly" not in working.sentence


def test_what_holds_only_for_the_perceptron_is_not_claimed():
    run = trained("and", "margin")
    assert run.pocket_weights.tolist() == [-3, 2, 1]
    assert describe_outcome(run) == "No errors left"
    assert [condition.key for condition in missing_conditions(run)] == ["rule"]
    assert why_no_worksheet(run)
