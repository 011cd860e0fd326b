"""What is written on the step card adds up for someone with a calculator."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from perceptron_core import Dataset, Settings, train
from perceptron_core.narration.neuron import narrate
from perceptron_core.opening import open_experiment
from tests.core.test_exactness import problems

NUMBER = r"\(?([−+]?[\d.]+(?:e−?\d+)?)\)?"
NOISE = re.compile(r"−0(\.0*)?(?![\d.])|\.\d*(0{9}[1-9]|9{9})|e−(1[5-9]|[23]\d)|nan|inf|-\d", re.I)


def value(text):
    return Fraction(text.replace("−", "-"))


def assert_gives(total, sign, text):
    """= means exactly. ≈ means to the last digit written, and to three digits at least."""
    last_digit = Fraction(10) ** Decimal(text.replace("−", "-")).normalize().as_tuple().exponent
    slack = 0 if sign == "=" else min(last_digit / 2, abs(value(text)) / 1000)
    assert abs(total - value(text)) <= slack, (float(total), sign, text)


def assert_adds_up(run, k):
    step = run[k]
    working = narrate(run.model, step).working
    weigh, fire, compare, update = (" ".join(phase) for phase in working.phases)
    table = working.table
    written = " ".join([weigh, fire, compare, update, working.sentence, *sum(table[1:4], ())])
    assert not NOISE.search(written), written
    for before, change, after in zip(*table[1:4], strict=True):
        assert value(before) + value(change) == value(after)
    assert [float(value(w)) for w in table.after] == pytest.approx(
        step.weights[:12], abs=1e-3 * np.abs([step.weights, step.weights_before]).max()
    )
    if run.rule.whole_epochs:
        return
    total = sum(value(w) * value(x) for w, x in re.findall(f"{NUMBER}·{NUMBER}", weigh))
    total += sum(map(value, re.findall(f"{NUMBER} from", weigh)))
    sign, z = weigh.split()[-2:]
    if step.z or sign == "=":
        assert_gives(total, sign, z)
    assert float(value(z)) == pytest.approx(step.z, rel=1e-3, abs=0)
    if relation := re.match(f"{NUMBER} ([<>≤≥]) 0", fire):
        assert (
            np.sign(value(relation[1]))
            in {"<": [-1], ">": [1], "≤": [-1, 0], "≥": [0, 1]}[relation[2]]
        )
    if difference := re.search(f"[=≈] {NUMBER} − {NUMBER} ([=≈]) {NUMBER}", compare):
        assert_gives(value(difference[1]) - value(difference[2]), difference[3], difference[4])
    if moved := re.search(f"(rises|falls) from {NUMBER} to {NUMBER}[,.]", working.sentence):
        assert np.sign(value(moved[3]) - value(moved[2])) == (1 if moved[1] == "rises" else -1)
    product = re.search(f"= {NUMBER}(?: · {NUMBER})? · \\((.*)\\)$", update)
    if product and run.model.grid.sum_scale:
        times = value(product[1]) * value(product[2] or "1")
        inputs = product[3].split(", ")[:12]
        assert [times * value(x) for x in inputs] == [value(change) for change in table.change]


@given(problems())
def test_small_problems(problem):
    points, fires, settings = problem
    run = train(Dataset.from_arrays(points, fires), settings)
    for k in range(1, min(len(run), 12)):
        assert_adds_up(run, k)


@pytest.mark.parametrize("rule", ["perceptron", "sign", "delta", "batch"])
@pytest.mark.parametrize("scaling", ["none", "standard", "unit"])
@pytest.mark.parametrize("name", ["and", "plane", "titanic"])
@pytest.mark.parametrize("rate", [None, 0.00005])
def test_the_lectures_experiments(name, scaling, rule, rate):
    experiment = open_experiment(name, scaling=scaling).with_rule(rule)
    run = experiment.edited(learning_rate=rate or experiment.training.learning_rate).run()
    for k in {*range(1, min(len(run), 6)), *run.update_steps[:: run.updates // 15 + 1].tolist()}:
        assert_adds_up(run, k)


@pytest.mark.parametrize("rule", ["perceptron", "delta"])
def test_inputs_that_are_summed_up(rule):
    points = np.random.default_rng(0).integers(-99999, 99999, (6, 20)) / 1000
    points[0, 11:] = [0.1, 0.2, -0.3, 0, 0, 0, 0, 0, 0]
    settings = Settings(rule=rule, learning_rate=0.00005, start=[1] * 21, epochs=3)
    run = train(Dataset.from_arrays(points, [0, 1] * 3), settings)
    for k in range(1, len(run)):
        assert_adds_up(run, k)


def test_a_sum_too_long_to_write_is_not_called_equal():
    run = train(Dataset.from_arrays([1e9], [1]), Settings(start=[0.1, 1e9]))
    assert narrate(run.model, run[1]).working.phases[0][-1] == "≈ 1e18"


def test_the_first_steps_of_descent_are_written_in_full():
    settings = Settings(rule="delta", learning_rate=0.01, stop_early=False)
    run = train(Dataset.from_arrays([[2.5, 0], [-1.5, -1]], [1, 0]), settings)
    table = narrate(run.model, run[2]).working.table
    assert table.change == ("−0.0097250", "+0.0145875", "+0.0097250")
    assert not table.is_rounded
    assert narrate(run.model, run[9]).working.table.is_rounded


def test_a_residual_that_is_nearly_gone():
    settings = Settings(rule="delta", learning_rate=0.3, epochs=12, stop_early=False)
    run = train(Dataset.from_arrays([1, -1], [1, 0]), settings)
    for k in range(1, len(run)):
        assert_adds_up(run, k)


def test_a_tiny_rate_is_not_taken_for_a_flat_gradient():
    run = open_experiment("and").edited(rule="batch", learning_rate=1e-14).run()
    assert "gradient is" not in narrate(run.model, run[1]).working.sentence
    run = open_experiment("xor").edited(rule="batch").run()
    assert "gradient is" in narrate(run.model, run[1]).working.sentence


def test_the_first_step_of_and_in_full():
    run = open_experiment("and").edited(learning_rate=0.1).run()
    working = narrate(run.model, run[1]).working
    assert [" ".join(phase) for phase in working.phases] == [
        "z = 0·1 + 0·0 + 0·0 = 0",
        "0 ≥ 0, so o = 1",
        "t − o = 0 − 1 = −1: a mistake",
        "Δw = η (t − o) x = 0.1 · (−1) · (1, 0, 0)",
    ]
    assert working.sentence.endswith("its z falls from 0 to −0.1.")
