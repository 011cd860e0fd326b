from PySide6.QtTest import QTest

from perceptron_app.views.luck.view import REPEATING
from tests.app.driver import LEFT


def test_it_starts_by_itself_and_a_dot_opens_its_run(lab):
    lab.load("titanic")
    view = lab.show_view("Was that luck?")
    repeats = view.repeats
    assert repeats.spreads[0].median == 225
    worst = int(repeats.column("errors").argmax())
    lab.click(view.picture, view.picture.charts[0].places[worst])
    assert lab.state.run.settings.seed == worst
    assert lab.state.at_end
    assert lab.state.errors == 362
    assert view.repeats is repeats


def test_the_keys_open_the_best_run(lab):
    lab.load("titanic")
    view = lab.show_view("Was that luck?")
    lab.press("Down")
    lab.press("Return")
    assert lab.state.errors == view.repeats.column("errors").min() == 220


def test_rates_keep_their_results_when_one_is_opened(lab):
    lab.load("and")
    view = lab.show_view("Was that luck?")
    assert view.picture.about.startswith("The seed changes nothing here")
    lab.click(view.modes[True])
    lab.type(view.low, "0.5")
    repeats = view.repeats
    assert (repeats.plan.values[0], repeats.plan.values[-1]) == (0.5, 100)
    lab.click(view.picture, view.picture.charts[1].places[0])
    assert lab.state.run.settings.learning_rate == 0.5
    assert view.repeats is repeats
    lab.type(view.high, "0.1")
    assert lab.window.notices.message == "The lowest η should be below the highest."
    assert view.high.text() == "100"


def test_an_edit_replaces_the_results_and_a_hidden_view_does_no_work(lab):
    lab.load("and")
    view = lab.show_view("Was that luck?")
    lab.choose(view.seeds, "50 seeds")
    lab.type("Epochs", "1")
    assert view.repeats.column("updates").tolist() == [2] * 50
    lab.show_view("2D")
    lab.type("Epochs", "2")
    assert view.repeats is None


def test_slow_repeats_wait_to_be_asked_and_can_be_cancelled_or_overtaken(lab):
    lab.load("titanic", epochs=800)
    view = lab.show_view("Was that luck?")
    assert view.picture.waiting == "Press Run to try 200 seeds."
    QTest.mouseClick(view.start, LEFT)
    lab.qtbot.waitUntil(lab.window.notices.isVisible)
    lab.click(lab.window.notices.button)
    assert view.repeats is None
    QTest.mouseClick(view.start, LEFT)
    job = lab.state.jobs.running[REPEATING]
    lab.load("xor")
    assert job.dropped
    assert view.repeats.column("errors").tolist() == [2] * 200
