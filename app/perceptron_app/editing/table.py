"""The data as a table to edit, reorder and paste into."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from perceptron_app.editing.grid import RowsGrid
from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import button, column, holding, label, row
from perceptron_app.panels.presenting import hide_when_presenting
from perceptron_app.state import State
from perceptron_core.data import editing
from perceptron_core.data.typed import TYPED_IN


class DataTable(Guarded, QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        grid = self.grid = RowsGrid(state)
        self.buttons = {
            title: button(title, do, "narrow", tip)
            for title, do, tip in (
                ("Add row", grid.add_row, "Add a row at the end (Insert)."),
                ("Delete", grid.delete_rows, "Delete the selected rows (Delete)."),
                ("Flip", grid.flip, "Change the class of the selected rows (Space)."),
                ("Up", partial(grid.shift, -1), "Present the selected rows earlier (Alt+Up)."),
                ("Down", partial(grid.shift, 1), "Present the selected rows later (Alt+Down)."),
                ("Copy", grid.copy, "Copy the selection, or else the whole table (Ctrl+C)."),
                ("Paste", grid.paste, "Paste over the selection, or else a new table (Ctrl+V)."),
            )
        }
        self.features = QMenu(self)
        self.features.addAction(
            "Add a feature", lambda: grid.editor.apply(editing.with_new_feature)
        )
        self._for_one_feature = [
            self.features.addAction("Rename the selected feature…", self._rename_feature),
            self.features.addAction("Delete the selected feature", self._delete_feature),
        ]
        menu = button("Features", lambda: None, "chooser")
        menu.setMenu(self.features)
        self.note = label(style="note", wrap=True)
        *for_rows, copy, paste = self.buttons.values()
        bar = holding(row(*for_rows, None, menu, copy, paste, spacing=4))
        hide_when_presenting(state, bar, self.note)
        page = column(bar, grid, self.note)
        page.setContentsMargins(6, 6, 6, 4)
        self.setLayout(page)
        self.setFocusProxy(grid)
        grid.selectionModel().selectionChanged.connect(self._refresh)
        state.edited.connect(self._refresh)

    def copy(self) -> None:
        self.grid.copy()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        rows, columns = self.grid.selected()
        editable = editing.size_fault(*self.grid.editor.rows.points.shape) is None
        self.buttons["Add row"].setEnabled(editable)
        for title in ("Delete", "Flip", "Up", "Down"):
            self.buttons[title].setEnabled(editable and bool(rows))
        for action in self._for_one_feature:
            action.setEnabled(len(columns) == 1 and columns.start < self.grid.rows.target_column)
        self.note.setText(self._advice())

    def _advice(self) -> str:
        rows, experiment = self.grid.editor.rows, self.grid.editor.experiment
        if not len(rows):
            return "No rows yet. Type a row, with Tab between its cells, or paste a table."
        if fault := editing.size_fault(*rows.points.shape):
            return fault
        selected = bool(self.grid.selected()[0])
        notes = {
            "Type in a cell to change it. Tab goes on, and Insert adds a row.": selected,
            "Type a number to begin a new row, or click a cell to change it.": not selected,
            "Editing makes a copy of the data.": experiment.source is not TYPED_IN,
            "These are the values before scaling.": experiment.data.scaling != "none",
            "Every row is in one class: flip one, or add more.": rows.baseline_errors == 0,
        }
        return " ".join(note for note, applies in notes.items() if applies)

    def _delete_feature(self) -> None:
        feature = self.grid.selected()[1].start
        self.grid.editor.apply(lambda old: editing.without_feature(old, feature))

    def _rename_feature(self) -> None:
        feature, editor = self.grid.selected()[1].start, self.grid.editor
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Rename the feature")
        dialog.setLabelText("Name")
        dialog.setTextValue(self.grid.rows.titles[feature])
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.textValueSelected.connect(
            lambda name: editor.apply(lambda old: editing.with_feature_named(old, feature, name))
        )
        dialog.open()
