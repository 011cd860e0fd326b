"""The few things that need a window of their own."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QFileDialog, QGridLayout, QLayout, QTextBrowser, QWidget

from perceptron_app.panels.controls import button, column, label, row
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.notation import count
from perceptron_core.opening import open_experiment
from perceptron_core.progress import Progress
from perceptron_core.report import write_trace
from perceptron_core.saving import replacing, same_file
from perceptron_resources import FOLDER

OPENABLE = "Experiments and tables (*.toml *.csv *.tsv *.txt *.data *.xlsx *.ods);;All files (*)"


def open_file(parent: QWidget, state: State) -> None:
    dialog = _file_dialog(parent, "Open an experiment or a table", OPENABLE)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: state.open(lambda: open_experiment(Path(name))))
    dialog.open()


def save_trace(parent: QWidget, state: State) -> None:
    run, source = state.run, state.experiment.source

    def save(name: str) -> None:
        def write(progress: Progress) -> str:
            if same_file(Path(name), source.path):
                raise InputError(f"{name} holds the data. Give the trace another name.")
            with replacing(Path(name)) as file:
                write_trace(run, file, progress=progress)
            return f"Saved {count(run.steps, 'step')} to {name}."

        state.jobs.start(f"Saving {Path(name).name}", write, state.notice.emit, state.notice.emit)

    dialog = _file_dialog(parent, "Save the trace", "CSV (*.csv)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("csv")
    dialog.selectFile("trace.csv")
    dialog.fileSelected.connect(save)
    dialog.open()


def show_keys(parent: QWidget, commands: Mapping[str, QAction]) -> None:
    grid = QGridLayout()
    grid.setHorizontalSpacing(22)
    keyed = [action for action in commands.values() if action.shortcuts()]
    rows = -(-len(keyed) // 2)
    for place, action in enumerate(keyed):
        keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())
        grid.addWidget(label(action.iconText()), place % rows, place // rows * 2)
        grid.addWidget(label(" or ".join(keys), "note"), place % rows, place // rows * 2 + 1)
    _show(parent, "Keys", grid)


def show_about(parent: QWidget) -> None:
    credits = QTextBrowser(openLinks=False)
    credits.setMarkdown((FOLDER / "CREDITS.md").read_text(encoding="utf-8"))
    credits.setMinimumSize(600, 380)
    licence = label("A simulator for teaching the perceptron. MIT licence.")
    _show(parent, f"Perceptron Lab {version('perceptron-lab')}", column(licence, credits))


def _file_dialog(parent: QWidget, title: str, kinds: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, filter=kinds)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def _show(parent: QWidget, title: str, content: QLayout) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    close = row(None, button("Close", dialog.accept, "primary"))
    layout = column(label(title, "title"), content, close, spacing=12)
    layout.setContentsMargins(20, 16, 20, 16)
    dialog.setLayout(layout)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
