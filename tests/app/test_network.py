import numpy as np
import pytest
from PySide6.QtTest import QTest

from perceptron_core.data.typed import TYPED_IN
from perceptron_core.experiment import Experiment
from perceptron_core.hidden_space import HiddenSpace
from perceptron_core.opening import open_experiment


def backprop(source="xor", **values):
    return open_experiment(source).with_rule("backprop").edited(**values)


def typed(points, targets):
    return Experiment.of(TYPED_IN, {"points": points, "targets": targets}).with_rule("backprop")


def show(lab, experiment):
    lab.state.load(experiment)
    lab.settle()


def type_weight(lab, card, box, text):
    lab.click(card, card.editor.boxes[box].center().toTuple())
    QTest.keyClicks(card.editor.box, text)
    lab.press("Return")


@pytest.mark.parametrize("values", [{"hidden": 2}, {}, {"hidden": 8, "bias": False}])
def test_the_line_in_the_hidden_space_gives_every_row_its_true_z(values):
    run = backprop("moons", epochs=10, **values).run()
    space = HiddenSpace(run)
    for weights in run.sample_weights(5)[1]:
        line, places = space.line(weights), space.place(weights, run.model.inputs)
        sums = run.model.evaluate(weights, run.model.inputs)[1]
        assert line[0] + places @ line[1:] == pytest.approx(sums)


def test_at_the_end_one_line_separates_xor_in_the_hidden_space(lab):
    show(lab, backprop())
    lab.press("End")
    view = lab.view
    across = view.hidden_places(lab.state.run.model.inputs)[:, 0]
    assert max(across[[0, 3]]) < min(across[[1, 2]])
    assert view.notes[0].startswith("4 dimensions, projected")
    assert lab.window.stack.sides.currentWidget().verticalScrollBar().maximum() == 0


def test_a_row_is_lit_from_either_space(lab):
    show(lab, backprop())
    lab.press("End")
    lab.hover(lab.view, lab.view.hidden_places(lab.state.run.model.inputs)[2])
    assert lab.state.lit == (2,)
    lab.hover(lab.view, lab.view.places_of(np.array([1]))[0])
    assert lab.state.lit == (1,)


def test_the_card_follows_the_unit_that_is_clicked_and_edits_its_weights(lab):
    show(lab, backprop())
    lab.press("Right", 2)
    lab.click(lab.card, lab.card.drawn.units[2].center().toTuple())
    assert lab.card.working.phases[0][0].startswith("h₃")
    shown = float(lab.card.working.phases[0][-1][2:].replace("−", "-"))
    assert shown == pytest.approx(lab.state.moment.hidden[2], abs=0.005)
    type_weight(lab, lab.card, 1, "1.5")
    model = lab.state.run.model
    assert model.layers(model.start)[0][2, 1] == 1.5


@pytest.mark.parametrize("source", ["digits", "or"])
def test_a_half_typed_weight_is_dropped_when_the_data_changes(lab, source):
    lab.load("xor")
    lab.click(lab.card, lab.card.editor.boxes[1].center().toTuple())
    box = lab.card.editor.box
    QTest.keyClicks(box, "7")
    lab.load(source)
    box.clearFocus()
    lab.settle()
    assert not lab.state.weights.any()


def test_the_card_says_why_a_run_fails(lab):
    show(lab, backprop(start="zeros"))
    assert "symmetry" in lab.card.accessibleDescription()
    show(lab, backprop(hidden=2))
    assert "Stuck" not in lab.card.accessibleDescription()
    lab.press("End")
    assert "Stuck" in lab.card.accessibleDescription()


def test_awkward_data_and_settings_are_drawn(lab):
    for experiment in [
        backprop(bias=False, start="zeros", tie="mistake"),
        backprop(hidden=8, learning_rate=1e6, epochs=5),
        backprop("moons", lift="radius", holdout=0.3, epochs=3),
        backprop("plane", epochs=1),
        typed([[1, 1]], [1]),
        typed([[1, 1], [1, 1]], [1, 0]),
        typed([[1e-9, 2e-9], [3e-9, 1e-9]], [1, 0]),
        typed([[1e9, 1e9 + 1], [1e9 + 2, 1e9]], [1, 0]),
        typed(np.eye(9).tolist(), [0, 1, 1] * 3),
    ]:
        show(lab, experiment)
        lab.press("Right")
        assert lab.card.accessibleDescription().startswith("Row")
        lab.press("End")
    lab.load("iris")  # both are now hidden, under a model that is no network
    lab.press("Right")


def test_undo_takes_back_a_gates_weight_and_not_the_dataset(lab):
    lab.load("xor")
    bench = lab.show_view("Two layers").bench
    type_weight(lab, lab.card.card, 1, "7")
    assert any(bench.circuit.edited)
    lab.press("Ctrl+Z")
    assert (any(bench.circuit.edited), lab.state.experiment.source.title) == (False, "XOR")


def test_the_arrow_keys_and_the_button_send_each_input_through_the_gates(lab):
    lab.load("titanic")
    view, side = lab.show_view("Two layers"), lab.card
    assert view.score == "4 of 4 correct"
    lab.press("Right", 2)
    assert side.card.working(0) == ("z = (−1)·1 + 2·0 + 2·1", "z = 1 ≥ 0, so h₁ = 1")
    lab.press("Right", 5)
    assert side.card.sentence() == "XOR of (1, 1) is 0; the output is 0: correct."
    lab.click(side.next)
    assert view.current == 0
    lab.click(view, view.table_line(2).center().toTuple())
    assert side.card.current == 2


def test_editing_a_gate_changes_the_score_until_it_is_put_back(lab):
    view, side = lab.show_view("Two layers"), lab.card
    assert not side.reset.isEnabled()
    type_weight(lab, side.card, 0, "-3")  # OR becomes AND, and nothing gets through
    assert view.score == "2 of 4 correct"
    for box in range(9):
        type_weight(lab, side.card, box, "0")
    assert [gates[-1].output for gates in view.bench.circuit.passes] == [1] * 4
    lab.click(side.reset)
    assert view.score == "4 of 4 correct"


def test_let_it_learn_this_opens_xor_under_backprop(lab):
    lab.show_view("Two layers")
    lab.click(lab.card.learn)
    assert (lab.state.view, lab.state.run.settings.rule) == ("network", "backprop")
    assert lab.state.run.dataset.classes.tolist() == [0, 1, 1, 0]
    assert lab.state.run.errors == 0
