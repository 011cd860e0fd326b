import json
from decimal import Decimal

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron

from perceptron_app.cli import main
from perceptron_core import Dataset, Settings, train
from perceptron_core.cursor import COMPARE, FIRE, UPDATE, WEIGH
from perceptron_core.narration.layer import columns, narrate, read, telling_classes
from perceptron_core.opening import open_experiment

THREE = Dataset.from_arrays([[1, 2], [2, -1], [-1, 0]], ["b", "a", "c"])


def value(text):
    return Decimal(text.replace("−", "-") or 0)


@pytest.mark.parametrize("order", ["cyclic", "shuffled"])
@pytest.mark.parametrize("source", ["iris", "penguins"])
def test_each_neuron_is_a_perceptron_for_its_class_against_the_rest(source, order):
    experiment = open_experiment(source).edited(order=order, epochs=5, stop_early=False)
    layer = experiment.run()
    for kind, name in enumerate(layer.dataset.class_names):
        alone = experiment.edited(positive=name).run()
        for step in (1, 2, 77, 400, layer.steps):
            assert layer[step].weights[kind].tolist() == alone[step].weights.tolist()
            assert (layer[step].row, layer[step].z[kind]) == (alone[step].row, alone[step].z)


def test_the_digits_train_as_in_scikit_learn():
    X, y = load_digits(return_X_y=True)
    peer = Perceptron(max_iter=3, tol=None, shuffle=False).fit(X, y)
    run = open_experiment("digits").edited(rule="sign", tie="mistake", epochs=3).run()
    assert np.array_equal(run.dataset.points, X)
    assert np.array_equal(run.weights, np.column_stack([peer.intercept_, peer.coef_]))
    assert np.array_equal(run.model.predict(run.weights), peer.predict(X))


def test_penguins_with_no_measurements_are_dropped():
    dataset = open_experiment("penguins").dataset()
    assert dataset.class_names == ("Adelie", "Chinstrap", "Gentoo")
    assert (dataset.class_sizes, dataset.dropped_rows) == ([151, 68, 123], 2)


def test_a_tie_on_paper_goes_to_the_first_class():
    assert 0.1 + 0.2 > 0.3  # so plain floats would choose the third
    dataset = Dataset.from_arrays([[1], [1], [1]], ["a", "b", "c"])
    run = train(dataset, Settings(start=[0, 0, 0.3, 0, 0.1, 0.2], learning_rate=0.1, epochs=1))
    assert run[1].winner == 1
    assert run.model.predict(run[0].weights).tolist() == [1, 1, 1]
    assert "b (first of 2 tied)" in read(run.model, run[1], FIRE).verdict


def test_the_command_line_lists_weights_by_class_in_sorted_order(tmp_path, capsys):
    table = tmp_path / "three.csv"
    table.write_text("u,v,kind\n1,2,b\n2,-1,a\n-1,0,c\n")
    assert main(["train", str(table), "--features", "u,v", "--target", "kind", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["classes"] == ["a", "b", "c"]
    sums = np.array(report["weights"]) @ [[1, 1, 1], [2, 1, -1], [-1, 2, 0]]
    assert np.array_equal(sums >= 0, np.eye(3, dtype=bool))


def test_a_step_is_told_as_on_the_blackboard():
    run = train(THREE, Settings(start=[0, 1, 1, -1, 0, 0, -2, 0, 0], learning_rate=0.5))
    working = narrate(run.model, run[1])
    assert [" ".join(pieces) for pieces in working.phases] == [
        "z for a = 0·1 + 1·1 + 1·2 = 3",
        "a fires. Largest z: a.",
        "The class is b; y ≠ t for a and b.",
        "Δw = η (t − y) x: +0.5·x for b; −0.5·x for a",
    ]
    assert working.sentence.startswith("Row 1 is misnamed: b stayed silent")


def test_nothing_is_read_before_its_phase():
    run = train(THREE, Settings())
    for phase in (WEIGH, FIRE, COMPARE, UPDATE):
        readings = read(run.model, run[1], phase)
        parts = (readings.sums, readings.outputs, readings.targets, readings.changes)
        assert [any(part) for part in parts] == [k < phase for k in range(4)]
        assert (readings.winner is None) == (phase == WEIGH)


@pytest.mark.parametrize(
    ("source", "scaling", "shown", "slack"),
    [
        ("iris", "none", slice(3), 0),
        ("digits", "none", slice(20, 25), 0),
        ("penguins", "standard", slice(3), 1e-3),
    ],
)
def test_what_is_written_adds_up(source, scaling, shown, slack):
    run = open_experiment(source).edited(epochs=1, scaling=scaling).run()
    for step in (run[k] for k in range(1, 150, 3)):
        inputs, made = columns(run.model, step, range(3), shown)
        for column, z in zip(made, read(run.model, step, WEIGH).sums, strict=False):
            total = sum(value(w) * value(x) for w, x in zip(column.before, inputs, strict=True))
            assert abs(total + value(column.rest) - value(z)) <= Decimal(slack) * abs(value(z))


def test_the_winner_and_the_rows_own_class_are_never_left_out():
    run = open_experiment("digits").edited(epochs=1).run()
    for step in (run[k] for k in range(1, 30)):
        assert {step.winner, run.dataset.classes[step.index]} <= set(telling_classes(step, 2))
