import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from perceptron_app.views.weights.bowl import scene_of
from perceptron_app.views.weights.errors import shade
from perceptron_core.data.typed import TYPED_IN
from perceptron_core.experiment import Experiment
from perceptron_core.opening import open_experiment


def show(lab, experiment):
    lab.state.load(open_experiment(experiment) if isinstance(experiment, str) else experiment)
    lab.settle()
    return lab.show_view("Weight space")


def typed(points, targets, **training):
    return Experiment.of(TYPED_IN, {"points": points, "targets": targets}, training)


def test_and_gains_its_region_and_the_axes_stay_put(lab):
    view = show(lab, "and")
    axes = view.axes
    assert view.remark == "No region without errors at this bias, but another has one"
    lab.press("End")
    assert (view.remark, view.title) == ("", "With the bias held: w₀ = −3")
    assert view.axes == axes


def test_xor_has_none_at_any_bias(lab):
    view = show(lab, "xor")
    for _ in range(4):
        lab.press("Right")
        assert view.remark == "No region without errors at this bias, or at any other"


def test_the_shade_is_that_of_the_errors_there(lab):
    view = show(lab, "and")
    lab.press("End")
    picture = view.grab().toImage()
    for place, errors in (((-0.6, 0.6), 1), ((3.4, -0.6), 2)):
        shown = picture.pixelColor(lab.point(view, view.axes.place(place)))
        wanted = QColor(shade(lab.state.look.colours, errors / 4))
        assert shown.getRgb() == pytest.approx(wanted.getRgb(), abs=1)


def test_a_drag_tries_weights_and_its_end_trains_from_there(lab):
    view = show(lab, "and")
    lab.press("End")
    axes, run = view.axes, lab.state.run
    lab.drag(view, axes.place((0.5, 0.5)), axes.place((2.5, 2)), release=False)
    assert lab.state.run is run
    assert (lab.state.weights.tolist(), lab.state.errors) == ([-3, 2.5, 2], 0)
    lab.click(view, axes.place((1, 0.5)))
    assert lab.state.run.settings.start == (-3, 1, 0.5)
    assert view.axes == axes


def test_new_data_in_the_middle_of_a_drag_ends_it(lab):
    view = show(lab, "and")
    lab.drag(view, (200, 200), (220, 220), release=False)
    lab.load("xor")
    lab.qtbot.mouseMove(view, lab.point(view, (250, 250)))
    lab.qtbot.mouseRelease(view, Qt.MouseButton.LeftButton)
    assert (lab.state.hand, lab.state.wanted.training.start) == (None, "zeros")


def test_hover_links_the_two_pictures(lab):
    view = show(lab, "and")
    lab.press("End")
    lab.hover(view, view.axes.place((3, 1)))
    assert lab.state.lit == (2,)  # the row (1, 0), whose line is w₁ = 3
    lab.hover(view, view.axes.place((0.5, 1)))
    assert lab.card.readout.lines() == ("There: 1 error", "w₁ = 0.5,  w₂ = 1")
    assert lab.card.preview.pointer.weights.tolist() == [-3, 0.5, 1]
    lab.hover(lab.card.preview, lab.card.preview.axes.place((0, 1)))
    assert lab.state.lit == (1,)
    assert lab.card.readout.lines()[0] == "Now: 0 errors"


def test_the_bias_slides_by_mouse_and_by_key(lab):
    view = show(lab, "and")
    slider, run = lab.card.slider, lab.state.run
    middle = np.array([slider.width(), slider.height()]) / 2
    lab.drag(slider, middle, middle - (25, 0), release=False)
    bias = lab.state.weights[0]
    assert bias < 0
    assert (lab.state.run, view.remark) == (run, "")
    lab.qtbot.mouseRelease(slider, Qt.MouseButton.LeftButton)
    lab.settle()
    assert lab.state.run.settings.start == (bias, 0, 0)
    slider.setFocus()
    lab.press("Up")
    assert lab.state.run.settings.start == pytest.approx((bias + 0.1, 0, 0))


def test_descent_ends_at_the_bottom_of_a_bowl_that_turns(lab):
    view = show(lab, open_experiment("and").with_rule("batch"))
    assert view.title == "The lowest loss at each (w₁, w₂), over all values of the bias"
    assert "Least squares: loss = 0.5, w₀ = −1.5." in lab.card.guide.paragraphs()
    lab.click(lab.card.bowl)
    lab.press("End")
    assert scene_of(lab.state.run).inside(lab.state.weights) == pytest.approx([0, 0, -1], abs=0.01)
    camera, run = view.camera, lab.state.run
    lab.drag(view, (200, 200), (250, 200))
    assert (view.camera.azimuth, lab.state.run) == (camera.azimuth - 20, run)
    lab.click(lab.card.contours)
    assert "bowl" not in lab.state.shown


def test_a_diverging_run_leaves_the_picture_and_says_so(lab):
    view = show(lab, open_experiment("and").with_rule("batch").edited(learning_rate=2))
    assert np.abs(view.axes.corners()).max() < 100
    lab.press("End")
    assert view.remark == "The run diverges: its weights are outside this view"


@pytest.mark.parametrize(
    "points",
    [
        [[0, 0], [0, 0], [0, 0]],
        [[1, 1], [2, 2], [4, 4]],
        [[1, 5], [2, 5], [4, 5]],
        [[1e-9, 0], [0, 2e-9], [3e-9, 3e-9]],
        [[1e9, 1e9], [1e9 + 1, 1e9], [1e9 + 2, 1e9 + 3]],
        [[1e25, 1e-50], [0, 3e-50], [-1e25, 0]],
        [[1, 2, 3, 4], [0, 1, 0, 1], [2, 2, 1, 0]],
    ],
)
def test_awkward_rows_draw_under_every_rule(lab, points):
    for bias in (True, False):
        experiment = typed(points, [0, 0, 1], bias=bias, epochs=5)
        for each in (experiment, experiment.with_rule("batch"), experiment.edited(rule="delta")):
            view = show(lab, each)
            lab.press("End")
            lab.state.show("bowl", True)
            lab.hover(view, (300, 200))
            lab.state.show("bowl", False)
            assert np.isfinite(view.axes.corners()).all()


def test_it_steps_aside_for_data_that_it_cannot_show(lab):
    show(lab, "titanic")
    lab.load("titanic", features=["fare"])
    lab.press("Right")
    assert lab.state.view != "weights"
