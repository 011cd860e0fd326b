import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from perceptron_core.cursor import Cursor


def phases(lab):
    return [" ".join(pieces) for pieces in lab.card.working.phases]


def test_the_first_screen_says_what_to_press(lab):
    assert lab.state.view == "2d"
    assert lab.card.closing_remark() == "Press → for the first update."
    assert lab.window.stage.toolbar.heading.score == "8 of 12 correct"


@pytest.mark.parametrize(("forward", "back"), [("Right", "Left"), ("PgDown", "PgUp")])
def test_the_keys_go_from_update_to_update_and_back(lab, forward, back):
    visited = []
    for _ in range(lab.state.run.updates):
        lab.press(forward)
        visited.append(lab.state.cursor.step)
    assert visited == [2, 8, 11, 20, 23]
    lab.press(back, 5)
    assert lab.state.cursor == Cursor(0)


def test_the_card_shows_the_blackboard_sums(lab):
    lab.press("Right", 2)
    assert phases(lab) == [
        "z = (−0.5)·1 + 2·2.5 + 0.25·(−2.5) = 3.875",
        "3.875 ≥ 0, so o = 1",
        "t − o = 0 − 1 = −1: a mistake",
        "Δw = η (t − o) x = 0.5 · (−1) · (1, 2.5, −2.5)",
    ]
    assert lab.card.working.table.after == ("−1.00", "0.75", "1.50")
    assert "falls from 3.875 to −2.875" in lab.card.accessibleDescription()


def test_the_picture_changes_only_at_the_last_phase(lab):
    lab.choose(lab.window.transport.stride, "By phase")
    lab.press("Right", 7)
    assert lab.state.cursor == Cursor(2, 3)
    assert lab.state.weights.tolist() == [0, 2, -0.5]
    lab.press("Right")
    assert lab.state.weights.tolist() == [-0.5, 2, 0.25]


def test_moving_by_epoch_and_to_the_ends(lab):
    lab.press("Ctrl+4")
    lab.press("Right", 2)
    assert lab.state.cursor.step == 24
    lab.press("End")
    assert (lab.state.cursor.step, lab.state.errors) == (36, 0)
    lab.press("Home")
    assert lab.state.cursor.step == 0


def test_space_plays_to_the_end_and_a_key_pauses(lab, qtbot):
    lab.press("Space")
    assert lab.window.player.playing
    lab.press("Left")
    assert not lab.window.player.playing
    lab.press("]", 10)
    lab.press("Space")
    qtbot.waitUntil(lambda: lab.state.at_end, timeout=20_000)
    assert not lab.window.player.playing


def test_the_speed_runs_from_a_move_in_two_seconds_to_the_run_in_three(lab):
    lab.load("titanic")
    lab.press("[", 10)
    assert lab.window.player.moves_per_second == 0.5
    lab.press("]", 11)
    assert lab.state.run.updates / lab.window.player.moves_per_second == pytest.approx(3)


def test_dragging_the_timeline_scrubs(lab):
    chart = lab.window.transport.chart
    lab.drag(chart, (chart.x_of(3), 60), (chart.x_of(21), 60))
    assert lab.state.cursor == Cursor(21)
    lab.drag(chart, (chart.x_of(21), 60), (5000, 60))
    assert lab.state.at_end


def test_the_boundary_glides_but_the_numbers_do_not_wait(lab, qtbot):
    lab.state.look.motion = True
    with qtbot.waitSignal(lab.state.glided):
        lab.press("Right")
    assert lab.state.weights.tolist() == [-0.5, 2, 0.25]
    qtbot.waitUntil(lambda: np.array_equal(lab.state.gliding_weights, lab.state.weights))


def test_the_table_follows_leads_and_copies(lab):
    lab.load("and", learning_rate=0.1)
    table = lab.show_view("Table")
    lab.press("Right", 2)
    assert table.currentIndex().row() == 4
    assert table.trace.line(4)[0] == ["4", "1", "4", "−0.1", "0", "1", "0", "0.1", "0.1"]
    lab.click(table.viewport(), table.visualRect(table.trace.index(6, 2)).center().toTuple())
    assert lab.state.cursor.step == 6
    lab.press("Ctrl+C")
    assert QGuiApplication.clipboard().text().splitlines() == [
        "step\tepoch\trow\tz\toutput\ttarget\tw0\tw1\tw2",
        "6\t2\t2\t0\t1\t0\t-0.2\t0.1\t0",
    ]


def test_the_table_reaches_the_end_of_twelve_million_steps(lab):
    lab.load("and", epochs=3_000_000, stop_early=False)
    table = lab.show_view("Table")
    lab.press("End")
    assert table.currentIndex().data() == "12,000,000"
    assert table.viewport().rect().intersects(table.visualRect(table.currentIndex()))


def test_a_cycle_is_named_on_the_card(lab):
    lab.choose("Dataset", "XOR")
    lab.press("Right", 7)
    assert lab.state.cursor.step == 9
    assert (
        lab.card.closing_remark() == "The same weights as after step 5, so this repeats for ever."
    )


def test_the_first_example_comes_back_whole(lab):
    first = lab.state.scene
    lab.press("Ctrl+D")
    lab.press("Right")
    lab.show_view("Table")
    lab.window.commands["first"].trigger()
    lab.settle()
    assert lab.state.scene == first


def test_the_arrow_steps_beside_the_data_table(lab):
    lab.press("Ctrl+T")
    lab.press("Esc")
    lab.press("Right")
    assert lab.state.moment.updates == 1
