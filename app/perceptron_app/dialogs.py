"""The few things that need a window of their own."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QFileDialog, QGridLayout, QLayout, QTextBrowser, QWidget

from perceptron_app.panels.controls import button, column, label, row
from perceptron_resources import FOLDER

OTHER_KEYS = {  # that belong to no menu
    "While presenting": [
        ("Blank the screen", "B or ."),
        ("Change η", "+ or −"),
        ("Swap screens", "S"),
        ("Leave", "Esc"),
    ],
    "While predicting": [("Answer", "Y or N"), ("Stop", "Esc")],
    "With the picture or card in focus": [
        ("Turn the 3D picture, or pan", "W A S D"),
        ("Zoom in, out, or back", "Z, X or 0"),
        ("Type a weight", "Enter, ↑ ↓"),
    ],
}
KEY_COLUMNS = (
    ("Run", "File"),
    ("Teach", "While presenting", "View"),
    ("Edit", "While predicting", "With the picture or card in focus", "Help"),
)


def ask_which(
    parent: QWidget, suffixes: Iterable[str], folder: Path, on_choice: Callable[[Path], None]
) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    kinds = f"Tables and saved work ({patterns});;All files (*)"
    dialog = _file_dialog(parent, "Open", kinds, folder, on_choice)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_where(
    parent: QWidget, title: str, kind: str, suggestion: Path, on_choice: Callable[[Path], None]
) -> None:
    kinds = f"{kind} (*{suggestion.suffix})"
    dialog = _file_dialog(parent, title, kinds, suggestion.parent, on_choice)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    dialog.open()


def ask(
    parent: QWidget,
    question: str,
    detail: str,
    answers: Mapping[str, Callable[[], object]],
    way_out: str = "",
) -> QDialog:
    """Enter gives the last answer, and Cancel none. A named `way_out` is both Cancel and Enter."""
    dialog = QDialog(parent)

    def answer(text: str) -> None:
        dialog.accept()
        answers[text]()

    others = [button(text, partial(answer, text)) for text in answers]
    at_right = [button(way_out or "Cancel", dialog.reject)]
    if not way_out:
        at_right.append(others.pop())
    usual = at_right[-1]
    usual.setObjectName("primary")
    buttons = row(*others, None, *at_right)
    buttons.insertSpacing(len(others), 60)
    open_dialog(
        dialog,
        "Perceptron Lab",
        column(label(question, "title", wrap=True), label(detail, wrap=True), buttons, spacing=14),
    )
    usual.setFocus()
    return dialog


def show_keys(parent: QWidget, menus: QWidget) -> None:
    groups = {title.iconText(): _keys_under(title) for title in menus.actions()} | OTHER_KEYS
    columns = []
    for titles in KEY_COLUMNS:
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(3)
        for title in titles:
            heading = label(title.upper(), "heading")
            heading.setContentsMargins(0, 8, 0, 0)
            grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
            for name, keys in groups[title]:
                grid.addWidget(label(name), line := grid.rowCount(), 0)
                grid.addWidget(label(keys, "note"), line, 1)
        columns.append(column(grid, None))
    _show(parent, "Keys", row(*columns, spacing=32))


def _keys_under(entry: QAction) -> list[tuple[str, str]]:
    if isinstance(menu := entry.menu(), QWidget):
        return [line for action in menu.actions() for line in _keys_under(action)]
    keys = [key.toString(QKeySequence.SequenceFormat.NativeText) for key in entry.shortcuts()]
    return [(entry.iconText(), " or ".join(keys))] if keys else []


def show_about(parent: QWidget) -> None:
    credits = QTextBrowser(openLinks=False)
    credits.setMarkdown((FOLDER / "CREDITS.md").read_text(encoding="utf-8"))
    credits.setMinimumSize(600, 380)
    licence = label("A simulator for teaching the perceptron. MIT licence.")
    _show(parent, f"Perceptron Lab {version('perceptron-lab')}", column(licence, credits))


def _file_dialog(
    parent: QWidget, title: str, kinds: str, folder: Path, on_choice: Callable[[Path], None]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder.absolute()), kinds)
    # Where the system has no file dialog, Qt's own must be legible in the dark theme too.
    dialog.setStyleSheet(
        f"QAbstractItemView {{ background: {parent.palette().base().color().name()}; }}"
    )
    # Not fileSelected, which comes while the dialog still blocks its window.
    dialog.accepted.connect(lambda: on_choice(Path(dialog.selectedFiles()[0])))
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def _show(parent: QWidget, title: str, content: QLayout) -> None:
    dialog = QDialog(parent)
    close = row(None, button("Close", dialog.accept, "primary"))
    open_dialog(dialog, title, column(label(title, "title"), content, close, spacing=12))


def open_dialog(dialog: QDialog, title: str, layout: QLayout) -> None:
    dialog.setWindowTitle(title)
    layout.setContentsMargins(20, 16, 20, 16)
    dialog.setLayout(layout)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
