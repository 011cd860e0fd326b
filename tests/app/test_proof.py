import numpy as np
import pytest

from perceptron_core.data.typed import TYPED_IN
from perceptron_core.experiment import Experiment

XOR_DEMANDS = ["A: w₀ < 0", "D: w₀ + w₁ + w₂ < 0", "B: w₀ + w₂ ≥ 0", "C: w₀ + w₁ ≥ 0"]
LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def prove(lab, source, **values):
    if isinstance(source, str):
        lab.load(source, **values)
    else:
        lab.state.load(Experiment.of(TYPED_IN, {"points": source[0], "targets": source[1]}, values))
        lab.settle()
    lab.show_view("Separable?")
    lab.settle()


def inequalities(lab):
    return [line for line in lab.card.written if line.endswith(" 0")]


def test_new_data_never_has_the_verdict_of_the_old(lab):
    lab.load("titanic")
    lab.qtbot.waitUntil(lambda: lab.state.verdict is not None)
    seen = []
    lab.state.run_changed.connect(lambda: seen.append(lab.state.verdict))
    lab.load("and")
    assert seen == [None]


def test_xor_unfolds_line_by_line(lab):
    prove(lab, "xor")
    for shown in range(4):
        assert inequalities(lab) == XOR_DEMANDS[:shown]
        lab.press("Right")
    lab.click(lab.card.next)
    lab.press("Right")
    assert inequalities(lab)[4:] == ["A + D: 2w₀ + w₁ + w₂ < 0", "B + C: 2w₀ + w₁ + w₂ ≥ 0"]
    lab.press("Right")
    assert "The midpoint would lie on both sides of the line" in lab.card.written[-1]
    lab.press("Right", 5)
    assert lab.card.written[-1] == "Even the best line makes 1 error."
    assert not lab.card.next.isEnabled()
    lab.press("Left", 7)
    assert inequalities(lab) == XOR_DEMANDS[:1]
    assert lab.view.written[2:] == [
        "The best line makes 1 error",
        "This run ends with 2 errors",
        f"On the way it makes {lab.state.run.updates} updates",
    ]


@pytest.mark.parametrize(("tie", "signs"), [("negative", "≤>"), ("mistake", "<>")])
def test_the_signs_follow_the_tie(lab, tie, signs):
    prove(lab, "xor")
    lab.click(lab.card.all)
    lab.state.edit(tie=tie)
    lab.settle()
    assert "".join(line[-3] for line in inequalities(lab)[-2:]) == signs


def test_pointing_at_an_inequality_lights_its_rows(lab):
    prove(lab, "xor")
    lab.click(lab.card.all)
    for place, rows in ((1, (3,)), (5, (1, 2))):
        lab.hover(lab.card, lab.card.strips[place][0].center().toTuple())
        assert lab.state.lit == rows


def test_titanic_needs_only_two_passengers(lab):
    prove(lab, "titanic")
    lab.click(lab.card.all)
    assert inequalities(lab) == ["A: w₀ + 13w₁ + 30w₂ < 0", "B: w₀ + 13w₁ + 30w₂ ≥ 0"]
    assert "The best line makes 218 errors" in lab.view.written


def test_the_bound_is_stated_only_where_it_holds(lab):
    prove(lab, LI_HANG, rule="delta", learning_rate=0.01, start="normal", tie="mistake")
    assert "the perceptron rule and a start from zeros" in lab.card.written[-1]
    assert not any("117" in line for line in lab.card.written)
    lab.click(lab.card.remedy)
    assert {"γ ≈ 0.4714", "R ≈ 5.099", "(R/γ)² = 117", "This run: 7 updates"} <= {*lab.card.written}
    assert not lab.card.remedy.isVisible()


def test_with_no_bias_the_origin_can_be_to_blame(lab):
    prove(lab, "or", bias=False)
    lab.click(lab.card.all)
    assert inequalities(lab) == ["A: 0 < 0"]
    assert lab.view.written[0] == "No line through the origin can separate the classes"


def test_seen_along_the_boundary_the_classes_are_on_their_own_sides(lab):
    prove(lab, "xor", lift="product")
    assert (
        (lab.view.shadow.flatten(lab.state.run.dataset.points)[:, 0] > 0)
        == lab.state.run.dataset.positive
    ).all()


def test_awkward_data_is_drawn_and_judged(lab):
    square, draws = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.random.default_rng(0)
    cases = [
        ([[1, 2]], [1], True),
        ([[1, 2], [2, 2]], [0, 0], True),
        ([[0, 0], [0, 0]], [0, 1], False),
        ([[1], [2], [3]], [0, 1, 0], False),
        ([[1], [2]], [0, 1], True),
        ((square * 1e-9).tolist(), [0, 1, 1, 0], False),
        ((square + 1e9).tolist(), [0, 0, 0, 1], True),
        (draws.normal(size=(90, 12)).tolist(), [0, 1] * 45, False),
        (draws.normal(size=(6, 12)).tolist(), [0, 1] * 3, True),
    ]
    for points, targets, separable in cases:
        prove(lab, (points, targets))
        lab.state.set_reveal(lab.view.reveals)
        lab.settle()
        assert lab.view.written[0].startswith("A " if separable else "No ")
    lab.load("iris")
    assert lab.state.view != "proof"
