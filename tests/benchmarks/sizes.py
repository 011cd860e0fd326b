"""Every view, action, export and command on five sizes of data. In the window, what is reported
is the longest time for which the GUI thread did not answer, until all background work has ended.
"""

import contextlib
import io
import tempfile
import time
import tracemalloc
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from perceptron_app.cli import main
from perceptron_app.views.registry import VIEWS
from perceptron_core.opening import open_experiment
from perceptron_core.scene import Scene
from tests.benchmarks.bench_window import Bench
from tests.benchmarks.files import write_table
from tests.benchmarks.timing import milliseconds, short

SIZES = (4, 700, 5000, 100_000, 1_000_000)
COLUMNS = tuple(f"{size:,} rows" for size in SIZES)
SIX_FRAMES = 100
WATCHED_FOR = 8  # seconds; work that goes on longer is then cancelled


def measure(report):
    with tempfile.TemporaryDirectory() as name, Bench() as bench:
        folder = Path(name)
        tables = [write_table(folder / f"{size}.csv", size, 2) for size in SIZES]
        _holds(bench, tables[1], folder)  # the first time, views are built and modules imported
        holds = [_holds(bench, table, folder) for table in tables]
        for action in holds[0]:
            cells = [_marked(each[action]) if action in each else "" for each in holds]
            report.row(("Longest hold of the GUI thread, ms", *COLUMNS), action, *cells)
        idle = _idle_share(bench)
        for name, words in _commands(folder).items():
            cells = [_command(words[0], table, *words[1:]) for table in tables]
            report.row(("Command, ms once imported", *COLUMNS), f"`{name}`", *cells)
    peak = _memory_of_ten_million_steps()
    report.row(("Also", "Measured", "Target"), "CPU used while idle", f"{idle:.2%}", "none")
    report.row(
        ("Also", "Measured", "Target"), "Memory of 10 million steps", f"{peak:.0f} MB", "< 100 MB"
    )


def _marked(taken):
    return short(taken) if taken <= SIX_FRAMES else f"**{short(taken)}**"


def _holds(bench, table, folder):
    state, window, holds = bench.state, bench.window, {}

    def watch(name, action):
        longest, began = milliseconds(action), time.perf_counter()
        longest = max(longest, milliseconds(bench.paint))
        while state.jobs.running and time.perf_counter() - began < WATCHED_FOR:
            longest = max(longest, milliseconds(lambda: (time.sleep(0.002), bench.paint())) - 2)
        state.cancel()
        holds[name] = max(longest, holds.get(name, 0))

    state.restore(Scene(open_experiment("xor")))
    bench.settle()
    watch("Open a table", lambda: state.open(lambda: open_experiment(table)))
    for name in list(window.stack.offered):
        watch(f"{VIEWS[name].title}: show, and step", lambda name=name: state.set_view(name))
        watch(f"{VIEWS[name].title}: show, and step", lambda: bench.press(Qt.Key.Key_Right))
    state.set_view("2d")
    watch("To the end", window.commands["end"].trigger)
    watch("Change η", lambda: state.edit(learning_rate=0.3))
    watch("Undo", state.undo)
    watch("Pin, pocket and average", lambda: _overlay(state, True))
    _overlay(state, False)
    watch("Standardise and hold out", lambda: state.edit(scaling="standard", holdout=0.2))
    watch("Add a feature (3D)", lambda: state.edit(lift="product"))
    watch("Remove it", lambda: state.edit(lift="none"))
    for rule in ("delta", "batch", "backprop"):
        watch(f"Switch to {rule}, and step", lambda rule=rule: state.switch_rule(rule))
        watch(f"Switch to {rule}, and step", lambda: bench.press(Qt.Key.Key_Right))
    watch("Switch theme", lambda: state.look.set_theme("dark"))
    state.look.set_theme("light")
    watch("Present", window.presenter.present)
    watch("Present", window.presenter.leave)
    window.documents.experiments.held.path = folder / "saved.toml"
    watch("Save", window.documents.experiments.save)
    return holds


def _overlay(state, on):
    state.toggle_pin()
    state.show("pocket", on)
    state.show("averaged", on)


def _idle_share(bench):
    from PySide6.QtCore import QEventLoop, QTimer

    bench.load("xor")
    for seconds in (15, 3):  # the first wait lets dropped work and the autosave finish
        loop, began = QEventLoop(), time.process_time()
        QTimer.singleShot(1000 * seconds, loop.quit)
        loop.exec()
    return (time.process_time() - began) / seconds


def _commands(folder):
    commands = {
        "train": ["train"],
        "check": ["check"],
        "luck --seeds 10": ["luck", "--seeds", "10"],
    }
    for ending in ("png", "svg", "pdf"):
        commands[f"export -o x.{ending}"] = ["export", "-o", folder / f"x.{ending}"]
    commands["export -o x.gif"] = ["export", "-o", folder / "x.gif", "--updates", "1", "2"]
    return commands


def _command(*words):
    codes = []
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        taken = milliseconds(lambda: codes.append(main([str(word) for word in words])))
    QApplication.processEvents()
    return short(taken) if codes == [0] else "refused"


def _memory_of_ten_million_steps():
    experiment = open_experiment("titanic").edited(epochs=14_006)
    tracemalloc.start()
    experiment.run().error_curve()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
