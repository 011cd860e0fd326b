"""The real program in a process of its own, on machines less kind than the developer's."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest

from perceptron_core import compiled
from perceptron_core.opening import first_screen

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets up Linux environments")

OPEN_WINDOW = """
import sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel
from perceptron_app import launch, splash

source = sys.argv[1] or None
application = splash.start_application()
window = launch.open_window(*launch.prepare(source, {}), source, {})
assert QTest.qWaitForWindowExposed(window)
state = window.state

def step():
    while state.jobs.running:
        QTest.qWait(10)
    window.activateWindow()  # the virtual screen has no window manager to do it
    assert QTest.qWaitForWindowActive(window)
    before = state.cursor
    QTest.keyClick(window, Qt.Key.Key_Right)
    window.repaint()
    return state.cursor != before
"""
CLOSE_WINDOW = "\nstate.jobs.close()\nwindow.close()"


@pytest.fixture
def python(tmp_path):
    """Runs Python in an empty folder with settings of its own. None unsets a variable."""

    def run(*arguments, **variables):
        merged = {**os.environ, "XDG_CONFIG_HOME": str(tmp_path), "PYTHONUTF8": "1", **variables}
        return subprocess.run(
            [sys.executable, *arguments],
            env={name: value for name, value in merged.items() if value is not None},
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    return run


@pytest.fixture
def errors_log(tmp_path):
    return tmp_path / "perceptron-lab" / "errors.log"


@pytest.fixture
def in_window(python):
    """Opens the window on a source, runs the script there, and returns the lines it printed."""

    def run(source, script, **variables):
        result = python("-c", OPEN_WINDOW + dedent(script) + CLOSE_WINDOW, source, **variables)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    return run


def unused_display():
    number = next(n for n in count(4000) if not Path(f"/tmp/.X{n}-lock").exists())
    return f"unix/:{number}"


@pytest.mark.parametrize(
    ("display", "message"),
    [(None, "There is no display"), (unused_display(), "could not connect to display")],
    ids=["none", "silent"],
)
def test_without_a_display_it_says_so_and_exits(python, display, message):
    result = python(
        "-m", "perceptron_app", DISPLAY=display, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM=None
    )
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert message in line


def test_without_opengl_the_plane_is_shown_edge_on(in_window, errors_log):
    script = """
        from perceptron_app.views.sums import SumsView
        view = window.stack.currentWidget()
        print(step(), view.findChild(SumsView).isVisible())
        print(view.findChild(QLabel).text())
    """
    works, note = in_window("plane", script, QT_XCB_GL_INTEGRATION="none")
    assert works == "True True"
    assert note.startswith("3D is off: this computer offers no OpenGL.")
    assert not errors_log.exists()


def test_the_first_launch_steps_before_anything_is_compiled(python, errors_log):
    cold = """
        from perceptron_app import launch
        from perceptron_core.rules import RULES
        launch.is_warm = lambda: False
        launch.warm_up_behind = lambda state: None
    """
    script = """
        print(step(), len(RULES["perceptron"].loop.signatures))
        print([repr(moment) for moment in state.run], state.curve.errors.tolist())
    """
    program = dedent(cold) + OPEN_WINDOW + dedent(script) + CLOSE_WINDOW
    result = python("-W", "error::RuntimeWarning", "-c", program, "")
    run = first_screen().run()
    compiled_run = f"{[repr(moment) for moment in run]} {run.error_curve().tolist()}"
    assert result.stdout.splitlines() == ["True 0", compiled_run], result.stderr
    assert not errors_log.exists()


def test_damaged_settings_are_passed_over(in_window, errors_log):
    errors_log.parent.mkdir()
    errors_log.with_name("window.ini").write_bytes(
        b"[General]\ngeometry=@ByteArray(\\x1\\xd9)\ntheme=mauve\ntext_size=9999\nspeed=-1, 2\n"
        b"recent=@Variant(\\0\\0\n[broken\n" + bytes(range(256))
    )
    assert in_window("xor", "print(step(), state.look.theme)") == ["True system"]
    assert not errors_log.exists()


def test_a_german_locale_and_an_accented_path_change_no_number(in_window, errors_log, tmp_path):
    table = tmp_path / "Übung für María" / "größe 1.csv"
    table.parent.mkdir()
    table.write_text("Höhe;Maß;Art\n1,5;2;a\n2,5;0,25;b\n3,5;1;b\n0,5;3;a\n", encoding="utf-8")
    script = """
        print(window.locale().toString(0.5))
        application.activeModalWidget().accept()
        step()
        box = window.form.controls["Learning rate η"]
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, "0.25\\r")
        step()
        print(state.experiment.training.learning_rate, box.text())
        print(state.run.dataset.points[1].tolist(), state.experiment.source.title)
    """
    # Qt needs only the locale's name. Python needs UTF-8 even where that locale is not installed.
    german = {"LC_NUMERIC": "de_DE.UTF-8", "LANG": "de_DE.UTF-8", "LANGUAGE": "de"}
    lines = in_window(str(table), script, LC_ALL=None, LC_CTYPE="C.UTF-8", **german)
    assert lines == ["0,5", "0.25 0.25", "[2.5, 0.25] größe 1.csv"]
    assert not errors_log.exists()


def test_an_unexpected_error_is_logged_and_the_lecture_goes_on(in_window, errors_log):
    script = """
        QTimer.singleShot(0, lambda: 1 / 0)
        application.processEvents()
        print(window.notices.isVisible(), window.notices.text.text())
        print(step())
    """
    notice, steps = in_window("xor", script)
    assert notice.startswith("True Something went wrong")
    assert str(errors_log) in notice
    assert steps == "True"
    assert "ZeroDivisionError" in errors_log.read_text(encoding="utf-8")


def test_an_error_while_painting_or_answering_qt_does_not_end_the_program(in_window, errors_log):
    script = """
        window.stack.currentWidget().draw = lambda paint: 1 / 0
        print(step())
        state.set_view("table")
        window.stack.currentWidget().model().line = lambda step: [][0]
        QTimer.singleShot(300, application.quit)
        application.exec()
    """
    assert in_window("xor", script) == ["True"]
    assert "ZeroDivisionError" in errors_log.read_text(encoding="utf-8")
    assert "IndexError" in errors_log.read_text(encoding="utf-8")


@pytest.mark.parametrize("writable", ["package", "home", "nothing"])
def test_compiled_code_is_kept_where_it_can_be_and_is_never_stale(python, tmp_path, writable):
    package, home = tmp_path / "loops", tmp_path / "home"
    package.mkdir()
    shutil.copy(compiled.__file__, package)
    # A file in a folder's place stops even root from writing there.
    if writable != "package":
        (package / "__pycache__").touch()
    if writable != "home":
        home.touch()
    header = "from .compiled import compiled\n"
    (package / "outer.py").write_text(
        f"{header}from .inner import inner\n@compiled\ndef outer(): return inner()"
    )

    def launch(value):
        (package / "inner.py").write_text(f"{header}@compiled\ndef inner(): return {value}")
        script = "from loops.outer import outer; print(outer(), bool(outer.stats.cache_hits))"
        result = python("-c", script, XDG_CACHE_HOME=str(home))
        return result.stdout.strip() or result.stderr

    assert launch(1) == "1 False"
    if writable != "nothing":
        assert launch(1) == "1 True"
        assert launch(22) == "22 False"
