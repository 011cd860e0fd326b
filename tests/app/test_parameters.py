import pytest
from PySide6.QtTest import QTest

from perceptron_core.data.sources import SOURCES
from perceptron_core.rules import RULES
from perceptron_core.settings import BOOKS


def shown_text(lab):
    from PySide6.QtWidgets import QLabel

    return "\n".join(
        each.text() for each in lab.window.form.findChildren(QLabel) if each.isVisible()
    )


def test_an_edit_retrains_keeps_the_place_and_gives_the_keys_back(lab):
    lab.press("Right", 2)
    lab.type("Learning rate η", "0,25")
    assert (lab.state.run.settings.learning_rate, lab.state.cursor.step) == (0.25, 8)
    lab.press("Right")
    assert lab.state.cursor.step > 8


def test_the_place_survives_a_run_too_short_to_reach_it(lab):
    lab.press("Right", 5)
    lab.type("Epochs", "1")
    assert lab.state.cursor.step == 12
    lab.press("Ctrl+Z")
    assert lab.state.cursor.step == 23


def test_typing_needs_no_enter(lab, qtbot):
    lab.click(lab.control("Epochs"))
    QTest.keyClicks(lab.control("Epochs"), "1")
    qtbot.waitUntil(lambda: lab.state.run.settings.epochs == 1)
    lab.press("Right")
    assert lab.state.cursor.step == 2


def test_a_whole_drag_of_the_rate_is_one_undo(lab):
    slider = lab.control("η")
    grip = slider.width() * slider.value() / slider.maximum()
    lab.drag(slider, (grip - 3, 9), (grip - 40, 9), (grip - 80, 9))
    dragged = lab.state.run.settings.learning_rate
    assert dragged < 0.05
    lab.press("Ctrl+Z")
    assert lab.control("Learning rate η").text() == "0.5"
    lab.press("Ctrl+Shift+Z")
    assert lab.state.run.settings.learning_rate == dragged


@pytest.mark.parametrize(
    ("title", "text", "named"),
    [
        ("Learning rate η", "fast", "for Learning rate η: it should be"),
        ("Learning rate η", "-1", "for Learning rate η: it should be"),
        ("Learning rate η", "1,000", "for Learning rate η: it should be"),
        ("Learning rate η", "nan", "for Learning rate η: it should be"),
        ("Epochs", "2.5", "for Epochs: it should be a whole number"),
        ("Epochs", "99999999", "100,000,000 steps"),
        ("Points", "1", "for Points"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(lab, title, text, named):
    before, shown = lab.state.experiment, lab.control(title).text()
    lab.type(title, text)
    assert named in lab.window.notices.text.text()
    assert (lab.state.experiment, lab.control(title).text()) == (before, shown)


@pytest.mark.parametrize("name", BOOKS)
def test_as_in_sets_the_conventions_of_a_book(lab, name):
    lab.choose("As in", name)
    assert BOOKS[name].describes(lab.state.run.settings)
    assert lab.control("As in").currentText() == name


def test_the_tie_alone_changes_and(lab):
    lab.choose("Dataset", "AND")
    lab.click(lab.control("Set one by one"))
    updates = []
    for tie in ("Fires", "Does not fire", "Is a mistake"):
        lab.choose("At z = 0", tie)
        updates.append(lab.state.run.updates)
    assert updates == [11, 10, 18]


def test_typed_weights_follow_their_inputs(lab):
    lab.type(lab.control("Typed weights").boxes[2], "-3")
    lab.click(lab.control("Set one by one"))
    lab.tick("Bias")
    assert lab.state.run.weights_at(0).tolist() == [2, -3]


def test_a_reroll_is_another_run_and_can_be_undone(lab):
    points = lab.state.run.dataset.points.tolist()
    lab.click(lab.control("Re-roll"))
    assert lab.state.run.dataset.points.tolist() != points
    lab.press("Ctrl+Z")
    assert lab.state.run.dataset.points.tolist() == points


def test_titanic_states_its_dropped_rows_codings_and_scaling(lab, qtbot):
    lab.choose("Dataset", "Titanic")
    assert "177 rows dropped: no age" in shown_text(lab)
    chooser = lab.control("Features")
    chooser.menu().popup(chooser.pos())
    lab.click(chooser.ticks["sex"], (8, 9))
    lab.click(chooser.ticks["age"], (8, 9))
    chooser.menu().close()
    assert (lab.state.run.dataset.feature_names, len(lab.state.run.dataset)) == (
        ("fare", "sex"),
        891,
    )
    assert "sex: female = 0, male = 1" in shown_text(lab)
    lab.choose("Scaling", "From 0 to 1")
    assert "fare / 512.3" in shown_text(lab)


@pytest.mark.parametrize("name", SOURCES)
def test_every_dataset_shows_in_every_view(lab, name):
    lab.choose("Dataset", SOURCES[name].title)
    lab.press("Right")
    seen = set()
    while lab.state.view not in seen:
        seen.add(lab.state.view)
        lab.window.commands["next view"].trigger()
        if lab.state.view != "luck":  # it would start hundreds of runs
            lab.settle()
    assert seen == set(lab.window.stack.offered)
    assert lab.window.notices.message == ""


@pytest.mark.parametrize("rule", RULES)
def test_switching_rule_gives_a_run_that_does_not_blow_up(lab, rule):
    lab.choose("Dataset", "Titanic")
    lab.choose("Rule", RULES[rule].title)
    lab.press("End")
    assert lab.state.run.settings.rule == rule
    assert lab.state.run.outcome == "limit"


def test_a_run_that_blows_up_is_explained(lab):
    lab.choose("Dataset", "Plane in 3D")
    lab.choose("Rule", "Batch descent")
    assert "Stable below 0.00022" in shown_text(lab)
    lab.type("Learning rate η", "1")
    lab.press("End")
    assert "blew up" in lab.card.closing_remark()


def test_the_planes_second_stage_is_one_click(lab):
    lab.choose("Dataset", "Plane in 3D")
    first = lab.state.run
    lab.click(lab.control("Refine"))
    run = lab.state.run
    assert (run.settings.rate_changes, run.settings.epochs) == (((30000, 0.00005),), 12)
    assert run.weights_at(30000).tolist() == first.weights.tolist()


def test_refining_from_the_cursor_keeps_the_past(lab):
    lab.press("Right", 2)
    past = lab.state.weights.tolist()
    lab.click(lab.control("Refine from here"))
    lab.type("New rate η", "0.1")
    lab.click(lab.control("Go on"))
    assert lab.state.weights.tolist() == past
    lab.press("Right")
    assert lab.state.moment.rate == 0.1


def test_the_window_remembers_how_it_was_left(open_window):
    first = open_window()
    first.window.commands["dark"].trigger()
    first.press("Ctrl+B")
    assert first.window.close()
    second = open_window()
    assert (second.state.look.colours.name, second.window.form.isVisible()) == ("dark", False)


def test_damaged_settings_are_passed_over(open_window):
    from pathlib import Path

    from perceptron_app import preferences

    path = Path(preferences.store().fileName())
    path.parent.mkdir(parents=True)
    path.write_bytes(b"[General]\ngeometry=7\ntheme=\xff\x00\nspeed=fast\ntext_size=9e99\n[[[")
    lab = open_window()
    assert (lab.state.look.theme, lab.window.player.speed) == ("system", 0.2)
