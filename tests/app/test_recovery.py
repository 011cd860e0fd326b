"""Getting work back after a crash or a kill."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from perceptron_app.documents.recent import recent_files
from perceptron_app.preferences import store
from perceptron_core.cursor import Cursor
from perceptron_core.lessons.lesson import shipped_lessons
from perceptron_core.opening import open_experiment, open_scene
from tests.app.files import answer


def drafts():
    """By whole names: a wildcard would list each folder, and fail if one has just been deleted."""
    home = Path(store().fileName()).parent / "recovery"
    return [path for end in ("toml", "lesson") for path in home.glob(f"*/recovered.{end}")]


def test_a_drawing_that_a_new_canvas_replaced_is_asked_about_and_recovered(lab, open_window, qtbot):
    for points in (3, 1):
        lab.press("Ctrl+N")
        for k in range(points):
            lab.click(lab.view, (200 + 40 * k, 200))
    assert len(lab.window.documents.experiments.unsaved()) == 2

    def sizes(paths):
        return sorted(len(open_experiment(path).dataset()) for path in paths)

    qtbot.waitUntil(lambda: sizes(drafts()) == [1, 3], timeout=30_000)
    for path in drafts():  # copies have no lock, like the drafts of a window that was killed
        shutil.copytree(path.parent, f"{path.parent}-left")
    later = open_window()
    later.window.documents.start(None, {})
    later.settle()
    assert len(later.state.run.dataset) == 1
    assert sizes(recent_files()) == [3]
    assert "Open recent" in later.window.notices.message
    later.window.documents.open(*recent_files())
    later.settle()
    keeper = later.window.documents.experiments
    assert (keeper.held.path, keeper.modified) == (None, True)


KILLED_WHILE_WORKING = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from perceptron_app.window import Window
from perceptron_core.cursor import Cursor
from perceptron_core.opening import open_experiment

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
application = QApplication(["test", "-platform", "offscreen"])
window = Window(open_experiment(sys.argv[2]))
window.documents.start(sys.argv[2], {"positive": None})
window.state.go_to(Cursor(9, 2))
application.exec()
"""


def test_work_is_recovered_after_a_kill_but_not_from_a_living_window(open_window, drawn, qtbot):
    home = Path(store().fileName()).parents[1]
    with subprocess.Popen([sys.executable, "-c", KILLED_WHILE_WORKING, home, drawn]) as other:
        try:
            qtbot.waitUntil(lambda: any(home.glob("*/recovery/*/origin.json")), timeout=120_000)
            lab = open_window()
            lab.window.documents.start(None, {})
            lab.settle()
            assert lab.state.experiment.source.title == "Two clusters"
        finally:
            other.kill()
    (orphan,) = [path for path in drafts() if open_scene(path).cursor == Cursor(9, 2)]
    lab.window.documents.start(None, {})
    lab.settle()
    assert (lab.state.cursor, lab.state.experiment) == (Cursor(9, 2), open_experiment(drawn))
    assert lab.window.documents.experiments.held.path == drawn
    assert "Recovered" in lab.window.notices.message
    qtbot.waitUntil(lambda: not orphan.exists(), timeout=30_000)
    assert open_scene(*drafts()) == lab.state.scene
    lab.window.close()
    answer(lab, "Don’t save")
    qtbot.waitUntil(lambda: not drafts(), timeout=30_000)


@pytest.mark.parametrize("origin", ["damaged", '{"tried": true}'])
def test_a_draft_that_cannot_be_recovered_is_set_aside(lab, origin):
    folder = Path(store().fileName()).parent / "recovery" / "old"
    folder.mkdir(parents=True)
    (folder / "recovered.toml").write_text("format = 1\n[da")
    (folder / "origin.json").write_text(origin)
    lab.window.documents.start(None, {})
    lab.settle()
    assert "was not recovered" in lab.window.notices.message
    (kept,) = folder.parent.glob("Unsaved *.toml")
    assert str(kept) in lab.window.notices.message
    assert kept.read_text() == "format = 1\n[da"
    assert not folder.exists()


@pytest.mark.parametrize("unsaved", [True, False])
def test_a_lesson_hides_no_unsaved_experiment(lab, open_window, drawn, qtbot, unsaved):
    lab.window.documents.open(next(iter(shipped_lessons().values())))
    lab.settle()
    first_slide = lab.state.experiment
    lab.window.documents.open(drawn)
    lab.settle()
    if unsaved:
        lab.state.edit(epochs=3)
        lab.settle()
    wanted = lab.state.experiment
    qtbot.waitUntil(lambda: len(drafts()) == 2, timeout=30_000)
    qtbot.waitUntil(lambda: open_experiment(drafts()[0]) == wanted, timeout=30_000)
    qtbot.waitUntil(lambda: drafts()[0].with_name("origin.json").exists())
    for path in drafts():
        shutil.copytree(path.parent, f"{path.parent}-left")
    later = open_window()
    later.window.documents.start(None, {})
    keeper, guide = later.window.documents.experiments, later.window.stage.guide
    qtbot.waitUntil(lambda: later.state.experiment == (wanted if unsaved else first_slide))
    later.settle()
    assert guide.is_ready
    assert guide.slide.script == lab.window.stage.guide.slide.script
    assert (keeper.held.path, keeper.modified) == ((drawn, True) if unsaved else (None, False))
