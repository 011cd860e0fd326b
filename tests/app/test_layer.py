import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from perceptron_app.views.layer.pictures import picture_shape


def write_table(path, classes, features):
    points = np.random.default_rng(0).integers(-9, 10, (3 * classes, features))
    lines = [[*(f"f{j}" for j in range(features)), "label"]]
    lines += [[*row, f"kind {k % classes:02}"] for k, row in enumerate(points)]
    path.write_text("\n".join(",".join(map(str, line)) for line in lines))
    return str(path)


def colour_at(lab, frame, row, column):
    place = (
        frame.left() + (column + 0.5) * frame.width() / 8,
        frame.top() + (row + 0.5) * frame.height() / 8,
    )
    lab.hover(lab.view, place)
    return (
        lab.view.grab()
        .toImage()
        .pixelColor(lab.point(lab.view, place) * lab.view.devicePixelRatioF())
    )


def test_the_matrix_follows_the_phases_of_a_step(lab):
    lab.load("iris", order="cyclic", features=("sepal_length", "petal_length"), scaling="none")
    view = lab.show_view("Layer")
    lab.state.set_stride("phase")
    lab.press("Right")
    assert view.matrix.inputs == ["1", "5.1", "1.4"]
    assert view.readings.sums == ["0", "0", "0"]
    assert not any(view.readings.outputs)
    lab.press("Right", 2)
    assert (view.readings.outputs, view.readings.targets) == (["1", "1", "1"], ["1", "0", "0"])
    assert not any(view.readings.changes)
    lab.press("Right")
    assert view.readings.changes == ["", "−0.1·x", "−0.1·x"]
    assert view.matrix.columns[1].after == ["−0.1", "−0.51", "−0.14"]
    assert "versicolor and virginica fired wrongly" in lab.card.working.sentence


def test_an_update_subtracts_the_digit_from_a_picture(lab):
    lab.load("digits", epochs=1, order="cyclic")
    view = lab.show_view("Layer")
    blank = colour_at(lab, view.pictures.frames[1], 1, 3)
    lab.press("Right")  # a 0, at which every neuron fires
    assert colour_at(lab, view.pictures.frames[0], 1, 3) == blank
    inked = colour_at(lab, view.pictures.frames[1], 1, 3)
    assert inked.red() > inked.blue() + 50
    assert view.note == "Neuron 1 weighs p13 by −15; this row has 15"


def test_some_of_the_pixels_are_a_matrix_not_a_picture(lab):
    lab.load("digits", epochs=1, features=("p33", "p34", "p44"))
    view = lab.show_view("Layer")
    assert picture_shape(lab.state) is None
    assert len(view.matrix.columns[0].before) == 4


@pytest.mark.parametrize("source", ["iris", "digits"])
def test_the_card_fits_without_scrolling(lab, source):
    lab.load(source, epochs=1)
    for keys in ["Right"] * 12 + ["End"]:
        lab.press(keys)
        assert lab.card.minimumHeight() <= lab.card.parentWidget().height()


def test_a_large_layer_is_elided_and_scrolls(lab, tmp_path):
    lab.load(
        write_table(tmp_path / "wide.csv", 20, 40),
        features=tuple(f"f{j}" for j in range(40)),
        target="label",
    )
    view = lab.show_view("Layer")
    lab.press("Right", 3)
    assert "of 20 neurons" in view.note
    assert "of 41 inputs" in view.note
    place, buttons = QPointF(50, 50), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    far_down = QPoint(0, -120 * 99)
    wheel = QWheelEvent(
        place, place, QPoint(), far_down, *buttons, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view, wheel)
    lab.settle()
    assert float(view.matrix.inputs[-1].replace("−", "-")) == lab.state.example.inputs[-1]


@pytest.mark.parametrize("source", ["penguins", "digits"])
def test_the_view_survives_odd_settings_and_a_change_of_data(lab, source):
    odd = {"bias": False, "tie": "mistake", "labels": "-1/+1", "holdout": 0.3, "start": "normal"}
    lab.load(source, epochs=1, scaling="standard", **odd)
    lab.show_view("Layer")
    lab.state.look.motion = True
    lab.press("Right", 2)
    assert set(lab.view.readings.targets) == {"−1", "+1"}
    lab.load("xor")
    assert lab.state.view != "layer"
