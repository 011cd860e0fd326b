"""In front of a class, the views and their sides have no controls."""

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSlider


def controls(lab):
    kinds = QPushButton, QSlider, QComboBox, QLineEdit
    parts = (each for part in (lab.view, lab.card) for k in kinds for each in part.findChildren(k))
    return [each for each in parts if each.isVisible()]


@pytest.mark.parametrize("first_seen_presenting", [False, True])
def test_controls_go_with_f5_and_come_back_with_esc(lab, first_seen_presenting):
    lab.load("xor")
    for view in ("proof", "boolean", "gates", "weights", "results", "luck", "data"):
        if not first_seen_presenting:
            lab.state.set_view(view)
        lab.press("F5")
        lab.state.set_view(view)
        lab.settle()
        assert not controls(lab), view
        lab.window.presenter.leave()
        lab.settle()
        assert controls(lab), view


def test_weight_space_keeps_the_verdict_to_itself_when_asked(lab):
    lab.load("xor")
    lab.show_view("Weight space")
    lab.state.show("no-verdict", True)
    lab.settle()
    assert lab.view.remark == "No region without errors at this bias"


@pytest.mark.parametrize("source", ["xor", "and", "titanic", "moons", "truth-table", "plane"])
def test_a_whole_proof_fits_on_the_screen(lab, source):
    lab.load(source)
    lab.show_view("Separable?")
    lab.press("F5")
    lab.qtbot.waitUntil(lambda: lab.state.look.scale > 1)
    lab.press("Right", 10)
    lab.settle()
    assert 0 < lab.card.minimumHeight() <= lab.card.parentWidget().height()
