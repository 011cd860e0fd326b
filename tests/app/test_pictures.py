import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_app.views.overlays import companions, comparison_notes, cycle_weights
from perceptron_app.views.solid.comparison import compare
from perceptron_core.geometry import plane_in_cube


def colour_at(view, value):
    x, y = view.axes.place(value) * view.scale
    return view.grab().toImage().pixelColor(int(x), int(y)).name()


def scroll(view, place, notches):
    at, none = QPointF(*place), Qt.KeyboardModifier.NoModifier
    event = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view, event)


def tick_overlay(lab, title):
    menu = lab.window.stage.toolbar.chooser.menu()
    menu.popup(QPoint(0, 0))
    (action,) = [each for each in menu.actions() if each.text() == title]
    lab.click(menu, menu.actionGeometry(action).center().toTuple())


@pytest.mark.parametrize(("start", "fires_left"), [((-0.5, 1, 0), False), ((0.5, -1, 0), True)])
def test_the_side_that_fires_is_shaded_also_for_a_vertical_line(lab, start, fires_left):
    lab.load("xor", start=start)
    lab.state.show("arrows", False)
    wash = lab.state.look.colours.class_wash
    assert colour_at(lab.view, (0.23, 0.72)) == wash[fires_left]
    assert colour_at(lab.view, (0.77, 0.72)) == wash[not fires_left]
    assert colour_at(lab.view, (0.5, 0.72)) == lab.state.look.colours.text.lower()


@pytest.mark.parametrize(
    ("start", "tie", "remark", "shade"),
    [
        ((0, 0, 0), "positive", "w = 0", 1),
        ((0, 0, 0), "negative", "w = 0", 0),
        ((-1, 0, 0), "positive", "only a bias", 0),
        ((50, 1, 1), "positive", "outside this view", 1),
    ],
)
def test_a_missing_line_is_explained(lab, start, tie, remark, shade):
    lab.load("xor", start=start, tie=tie)
    assert remark in lab.view.remark
    assert colour_at(lab.view, (0.77, 0.22)) == lab.state.look.colours.class_wash[shade]


def test_axes_are_equal_and_stay_put_or_else_w_is_not_drawn(lab):
    before = lab.view.axes
    lab.press("End")
    lab.type("Learning rate η", "7")
    assert before.equal
    assert lab.view.axes == before
    lab.choose("Dataset", "Titanic")
    assert not lab.view.axes.equal
    assert "w is not drawn" in lab.view.notes[0]


def test_hovering_names_a_passenger(lab):
    lab.choose("Dataset", "Titanic")
    lab.hover(lab.view, lab.view.axes.place((30, 80)))
    assert lab.view.hover_lines() == [
        "Barkworth, Mr. Algernon Henry Wilson (row 631)",
        "fare 30, age 80 · target survived",
    ]


def test_zoom_keeps_the_place_under_the_mouse(lab):
    place, home = (200, 300), lab.view.axes
    scroll(lab.view, place, 3)
    assert lab.view.axes.scale[0] > 1.5 * home.scale[0]
    assert lab.view.axes.value_at(place) == pytest.approx(home.value_at(place))


def test_no_line_by_hand_beats_three_of_xor(lab):
    lab.choose("Dataset", "XOR")
    lab.click(lab.window.stage.toolbar.hand)
    draws, frame = np.random.default_rng(0), lab.view.axes.frame
    for _ in range(12):
        handles = lab.view.hand.handles()
        if handles is None:
            break
        goals = draws.uniform((frame.left(), frame.top()), (frame.right(), frame.bottom()), (3, 2))
        lab.drag(lab.view, handles[draws.integers(2)], *goals)
    assert lab.state.best_by_hand == 1


def test_a_dragged_line_follows_the_mouse_and_training_goes_on_from_it(lab):
    lab.load("and", start=(-0.5, 1, 1))
    axes = lab.view.axes
    lab.drag(lab.view, axes.place((0.25, 0.25)), axes.place((0.75, 0.75)), release=False)
    assert lab.window.stage.toolbar.heading.score == "4 of 4 correct"
    lab.drag(lab.view, axes.place((0.75, 0.75)), axes.place((0.75, 0.75)))
    assert lab.state.run.weights_at(0) == pytest.approx([-1.5, 1, 1], abs=0.03)
    assert lab.state.run.updates == 0


def test_a_weight_can_be_typed_into_the_diagram(lab):
    lab.load("and", start=(0, 1, 1))
    lab.click(lab.card, lab.card.editor.boxes[0].center().toTuple())
    lab.type(lab.card.editor.box, "-2")
    assert (lab.state.weights.tolist(), lab.state.best_by_hand) == ([-2, 1, 1], 0)


def test_the_cycles_boundaries_can_be_shown_together(lab):
    lab.choose("Dataset", "XOR")
    tick_overlay(lab, "The cycle's boundaries")
    assert [(step, w.tolist()) for step, w in cycle_weights(lab.state)] == [
        (6, [0, -1, 1]),
        (7, [1, 0, 1]),
        (8, [0, -1, 0]),
        (9, [-1, -1, 0]),
    ]


def test_the_pocket_and_the_average_stand_as_at_the_cursor(lab):
    lab.load("titanic", start=(0.5, 0.5, 0.5))
    tick_overlay(lab, "Best so far (pocket)")
    tick_overlay(lab, "Averaged weights")
    assert [each.errors for each in companions(lab.state)] == [424, 424]
    lab.press("End")
    pocket, averaged = companions(lab.state)
    assert (lab.state.errors, pocket.errors) == (228, 219)
    assert averaged.weights == pytest.approx(lab.state.run.averaged_weights)


def test_from_zero_two_rates_give_the_same_line(lab):
    lab.choose("Dataset", "AND")
    tick_overlay(lab, "Pin this run, to compare")
    lab.type("Learning rate η", "0.1")
    lab.press("Right", 8)
    (pinned,) = companions(lab.state)
    assert pinned.weights == pytest.approx(10 * lab.state.weights)
    assert comparison_notes(lab.state) == ["Pinned → now: η 1 → 0.1"]


def test_a_lift_goes_to_3d_and_its_curve_shows_in_2d(lab, qtbot):
    lab.choose("Dataset", "XOR")
    lab.state.look.motion = True
    lab.choose("Add a feature", "x₁·x₂")
    assert (lab.state.view, lab.state.run.updates) == ("3d", 17)
    assert lab.view.risen < 1
    qtbot.waitUntil(lambda: lab.view.risen == 1, timeout=20_000)
    lab.state.look.motion = False
    flat = lab.show_view("2D")
    lab.press("End")
    wash = lab.state.look.colours.class_wash
    corners = [(-0.2, -0.2), (-0.3, 1.2), (1.2, -0.2), (0.8, 0.8)]
    assert [colour_at(flat, corner) for corner in corners] == [wash[k] for k in (0, 1, 1, 0)]


@pytest.mark.parametrize("size", [(1700, 1000), (1100, 700)])
def test_3d_points_are_in_their_places_after_a_resize(lab, size):
    lab.load("plane", size=12)
    lab.state.show("arrows", False)
    lab.window.resize(*size)
    lab.settle()
    view, inks = lab.view, [ink.lower() for ink in lab.state.look.colours.classes[:2]]
    image, places = view.grab().toImage(), view.places_of(np.arange(12)) * view.scale
    hits = [image.pixelColor(int(x), int(y)).name() in inks for x, y in places]
    assert sum(hits) >= 4  # the rest may lie behind the plane


def test_a_pan_ends_when_the_data_changes_under_it(lab):
    lab.load("titanic")
    lab.drag(lab.view, (400, 60), (390, 70), release=False)
    lab.load("xor")
    QTest.mouseMove(lab.view, QPoint(300, 100))
    QTest.mouseRelease(lab.view, Qt.MouseButton.LeftButton)
    assert lab.view.is_home


def test_the_data_may_change_under_a_mouse_that_rests_on_the_3d_view(lab):
    lab.load("plane", size=9)
    lab.hover(lab.view, None)
    lab.load("xor")
    assert lab.state.view == "2d"


def test_3d_draws_both_classes_and_looks_along_the_edge(lab):
    lab.choose("Dataset", "Plane in 3D")
    lab.press("End")
    view, run = lab.view, lab.state.run
    image = view.grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF
    for colour in lab.state.look.colours.classes[:2]:
        assert (pixels == int(colour[1:], 16)).sum() > 3000
    angle, ratios = compare(run.weights, run.dataset.true_weights)
    assert (angle, ratios) == ("0.2° apart", ["0.096", "0.0944", "0.0959", "0.0942"])

    home = view.camera
    lab.drag(view, (200, 200), (260, 230))
    scroll(view, (200, 200), 2)
    assert view.camera.azimuth != home.azimuth
    assert view.camera.zoom > 1
    lab.click(view.edge_button)
    outline = view.place(plane_in_cube(view.box.weights_inside(run.weights)))
    assert np.linalg.svd(outline - outline.mean(axis=0))[1][1] == pytest.approx(0, abs=1e-6)
    lab.click(view.reset_button)
    assert view.camera == home


@pytest.mark.parametrize("features", [["age"], ["age", "fare", "sex", "class"]])
def test_one_or_many_features_are_seen_edge_on(lab, features):
    lab.load("titanic", features=features)
    lab.press("Right", 9)
    view, model = lab.view, lab.state.run.model
    right_of_threshold = view.places_of(view.drawn)[:, 0] >= view.axes.place((0, 0))[0]
    assert lab.state.view == "sums"
    assert right_of_threshold.tolist() == (model.predict(lab.state.weights) == 1).tolist()


def test_a_sample_is_owned_up_to_and_every_row_counted(lab):
    lab.type("Points", "30000")
    assert "10,000 of 30,000 rows drawn" in lab.view.notes[0]
    assert len(lab.state.wrong) == 30000


@pytest.mark.parametrize("title", ["2D", "Weight space"])
def test_a_pan_ends_when_the_data_loses_a_feature(lab, title):
    lab.load("titanic")
    view = lab.show_view(title)
    QTest.mousePress(view, Qt.MouseButton.RightButton, pos=QPoint(400, 80))
    lab.load("titanic", features=["fare"])
    QTest.mouseMove(view, QPoint(380, 90))
    QTest.mouseRelease(view, Qt.MouseButton.RightButton, pos=QPoint(380, 90))
    assert (lab.state.view, view.is_home) == ("sums", True)
