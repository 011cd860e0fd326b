"""A tour of everything in the window. For each action: the longest time for which the GUI thread
did not answer, until all background work had ended.
"""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from perceptron_app.views.registry import VIEWS
from perceptron_core.opening import open_experiment
from perceptron_core.scene import Scene
from tests.app.files import dialog_button
from tests.benchmarks.timing import milliseconds

WATCHED_FOR = 4  # seconds; work that goes on longer is then cancelled
LEFT = Qt.MouseButton.LeftButton
EXPORTS = {
    "png": "Export PNG",
    "svg": "Export SVG",
    "pdf": "Export PDF",
    "gif": "Export a GIF",
    "trace": "Export the trace as CSV",
    "latex": "Export the trace as LaTeX",
    "worksheet": "Export worksheets",
}


class Tour:
    def __init__(self, bench, table, folder):
        self.bench, self.state, self.window = bench, bench.state, bench.window
        self.table, self.folder, self.holds = table, folder, {}

    def take(self):
        self.state.restore(Scene(open_experiment("xor")))
        self.bench.settle()
        for part in (self._views, self._editing, self._exports, self._settings, self._teaching):
            part()
        self.window.documents.experiments.held.path = self.folder / "saved.toml"
        self.watch("Save", self.command("save"))
        return self.holds

    def watch(self, name, *actions):
        paint = self.bench.paint
        for action in actions:
            longest, began = milliseconds(action), time.perf_counter()
            longest = max(longest, milliseconds(paint))
            while self.state.jobs.running and time.perf_counter() - began < WATCHED_FOR:
                longest = max(longest, milliseconds(lambda: (time.sleep(0.002), paint())) - 2)
            longest = max(longest, milliseconds(self.state.cancel))
            self.holds[name] = max(longest, self.holds.get(name, 0))

    def command(self, name):
        return self.window.commands[name].trigger

    def edit(self, **values):
        return partial(self.state.edit, **values)

    def show(self, view):
        return partial(self.state.set_view, view)

    def _views(self):
        open_table = partial(self.window.documents.open, self.table)
        self.watch("Open a table", open_table, lambda: dialog_button("Open").click())
        for name in list(self.window.stack.offered):
            self.watch(
                f"{VIEWS[name].title}: show, and step", self.show(name), self.command("next")
            )
        self.state.set_view(self.window.stack.offered[0])
        self.watch("To the end", self.command("end"))

    def _editing(self):
        """Past the limit on rows, what is timed is the refusal."""
        if "2d" in self.window.stack.offered:
            view = self.bench.view
            at = QPoint(*view.places_of(np.array([0]))[0].round().astype(int).tolist())
            self.watch("Drag a point", *_drag(view, at, at + QPoint(20, 20)))
            edit_points, corner = self.command("edit points"), QPoint(view.width() - 30, 90)
            self.watch("Add a point", edit_points, *_drag(view, corner, corner), edit_points)
            self.watch("Try by hand", self.window.stage.toolbar.hand.click)
        self.watch("Edit a cell", self.show("data"))
        rows = self.bench.view.grid.rows
        self.watch("Edit a cell", lambda: rows.setData(rows.index(0, 0), "1.5"))
        self.watch("Copy the rows", self.command("copy"))
        self.state.set_view(self.window.stack.offered[0])

    def _exports(self):
        self.watch("Copy the picture", self.command("copy picture"))
        for name, title in EXPORTS.items():
            self._export(name, title)

    def _export(self, name, title):
        path = self.folder / f"{name} of {self.table.stem} at {time.time_ns()}"
        self.watch(title, self.command(name))
        if not isinstance(QApplication.activeModalWidget(), QFileDialog):
            self.watch(title, lambda: dialog_button("Save…").click())
        self.watch(title, partial(_name_file, path))

    def _settings(self):
        state, step = self.state, self.command("next")
        self.watch("Change η", self.edit(learning_rate=0.3))
        self.watch("Undo", self.command("undo"))
        for on in (True, False):
            overlays = (partial(state.show, name, on) for name in ("pocket", "averaged"))
            self.watch("Pin, pocket and average", self.command("pin"), *overlays)
        self.watch("Standardise and hold out", self.edit(scaling="standard", holdout=0.2))
        if "2d" in self.window.stack.offered:
            self.watch("Add a feature (3D), and remove it", self.edit(lift="product"), step)
            self.watch("Add a feature (3D), and remove it", self.edit(lift="none"))
        for page in ("features", "wrong rows"):
            turns = (partial(state.show, page, on) for on in (True, False))
            self.watch("Results: the other pages", self.show("results"), *turns)
        for rule, view in (("delta", "weights"), ("batch", "weights"), ("backprop", "network")):
            switch = partial(state.switch_rule, rule)
            self.watch(f"Switch to {rule}, and step", switch, self.show(view), step)
        self.watch("Switch theme", self.command("dark"), self.command("light"))

    def _teaching(self):
        lessons, presenter = self.window.lessons, self.window.presenter
        predict = self.command("predict")
        self.watch("Predict, then reveal", predict, self.command("next"), predict)
        for turn in (presenter.present, presenter.leave):
            self.watch("Present, and leave", turn, *[partial(time.sleep, 0.005)] * 30)
        self.watch("Add as a slide", self.command("add slide"))
        lessons.editor.close()
        self._export("slides", "Export the slides")
        lessons.keeper.held.path = self.folder / "saved.lesson"
        self.watch("Save the lesson", self.command("save lesson"))
        lessons.keeper.held.saved = lessons.draft.lesson  # even if that was cut short
        lessons.leave()


def _drag(widget, start, end):
    return (
        partial(QTest.mousePress, widget, LEFT, pos=start),
        partial(QTest.mouseMove, widget, end),
        partial(QTest.mouseRelease, widget, LEFT, pos=end),
    )


def _name_file(path):
    box = QApplication.activeModalWidget().findChild(QLineEdit, "fileNameEdit")
    box.setText(str(path))
    QTest.keyClick(box, Qt.Key.Key_Return)
