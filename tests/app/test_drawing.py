import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from perceptron_core.data.editing import raw_rows
from perceptron_core.proofs import NotSeparable, Separable


def at(lab, *point):
    return lab.view.raw_axes.place(point).tolist()


def rows(lab):
    raw = raw_rows(lab.state.experiment)
    return [(*point, kind) for point, kind in zip(raw.points.tolist(), raw.classes, strict=True)]


def choose(lab, *titles):
    for title in titles:
        lab.click(lab.view.bar.buttons[title])


def test_drawing_from_an_empty_canvas(lab):
    lab.press("Ctrl+N")
    view, axes = lab.view, lab.view.axes
    assert view.remark == "Click to add a point"
    choose(lab, "Snap")
    lab.click(view, at(lab, 2.1, 0.9))
    assert "another class" in view.remark
    lab.click(view.bar.classes[0])
    lab.click(view, at(lab, -3.1, -2.1))
    assert rows(lab) == [(2, 1, 1), (-3, -2, 0)]
    assert lab.state.at_end
    assert lab.state.errors == 0
    assert view.axes == axes

    choose(lab, "Flip")
    lab.drag(view, at(lab, 2, 1), at(lab, 2.05, 1), at(lab, -3, -2))
    assert rows(lab) == [(2, 1, 0), (-3, -2, 1)]
    choose(lab, "Delete")
    lab.click(view, at(lab, 2, 1))
    assert rows(lab) == [(-3, -2, 1)]
    choose(lab, "Clear")
    assert rows(lab) == []
    lab.press("Ctrl+Z", 3)
    assert rows(lab) == [(2, 1, 1), (-3, -2, 0)]
    assert view.axes == axes


def test_a_drag_flips_the_verdict_live_and_is_one_undo(lab):
    lab.load("xor")
    original, axes = lab.state.experiment, lab.view.axes
    assert isinstance(lab.state.verdict, NotSeparable)
    x, y = at(lab, 1, 1)
    lab.drag(lab.view, (x, y), (x + 2, y))
    assert lab.state.experiment is original

    lab.drag(lab.view, (x, y), at(lab, 0.8, 0.8), at(lab, 0.2, 0.2), release=False)
    assert isinstance(lab.state.verdict, Separable)
    QTest.mouseRelease(lab.view, Qt.MouseButton.LeftButton)
    point = rows(lab)[3][:2]
    assert point == pytest.approx((0.2, 0.2), abs=0.011)
    assert point == tuple(round(value, 2) for value in point)
    assert lab.view.axes == axes
    lab.press("Ctrl+Z")
    assert lab.state.experiment == original


@pytest.mark.parametrize(
    "values", [{"scaling": "standard", "lift": "product"}, {"scaling": "unit", "holdout": 0.5}]
)
def test_under_scaling_only_the_dragged_point_moves(lab, values):
    lab.load("clusters", **values)
    view, before = lab.show_view("2D"), rows(lab)
    places = np.array([at(lab, x, y) for x, y, _ in before])
    lab.drag(view, places[0], (300, 200), (120, 80))
    assert rows(lab)[1:] == before[1:]
    places[0] = 120, 80
    trained = lab.state.run.dataset.row_numbers - 1
    assert view.places_of(view.drawn) == pytest.approx(places[trained], abs=5)
    assert at(lab, *before[1][:2]) == pytest.approx(places[1])


def test_a_sprayed_cloud_is_one_undo_and_keeps_three_classes(lab):
    lab.load("iris")
    lab.click(lab.window.stage.toolbar.edit)
    lab.click(lab.view.bar.classes[2])
    choose(lab, "Spray")
    lab.drag(lab.view, (400, 280), (420, 280), (440, 280))
    dataset = lab.state.run.dataset
    assert dataset.class_names == ("setosa", "versicolor", "virginica")
    assert dataset.class_sizes[:2] == [50, 50]
    assert dataset.class_sizes[2] > 53
    lab.press("Ctrl+Z")
    assert len(rows(lab)) == 150


def test_other_data_ends_a_drag(lab):
    lab.load("xor")
    lab.drag(lab.view, at(lab, 1, 1), at(lab, 0.5, 0.8), release=False)
    lab.load("moons")
    moons = lab.state.experiment
    QTest.mouseMove(lab.view, lab.point(lab.view, (200, 200)))
    QTest.mouseRelease(lab.view, Qt.MouseButton.LeftButton)
    lab.settle()
    assert lab.state.experiment is moons


def test_presenting_hides_the_tools_but_points_still_drag(lab):
    lab.load("xor")
    lab.press("Ctrl+D")
    assert lab.view.bar.isVisible()
    lab.state.show("presenting", True)
    assert not lab.view.bar.isVisible()
    assert not lab.window.stage.toolbar.edit.isVisible()
    lab.click(lab.view, at(lab, 0.5, 0.5))
    lab.drag(lab.view, at(lab, 0, 1), (-500, -500))
    assert len(rows(lab)) == 4
    assert rows(lab)[1][0] < 0
    assert lab.view.axes.frame.contains(*at(lab, *rows(lab)[1][:2]))


def test_too_many_points_are_refused_once(lab):
    lab.load("moons", size=10_001, epochs=1)
    notices = []
    lab.state.notice.connect(notices.append)
    lab.press("Ctrl+D")
    lab.drag(lab.view, (200, 200), (220, 220), (240, 240))
    assert len(notices) == 1
    assert "too many to edit" in notices[0]
