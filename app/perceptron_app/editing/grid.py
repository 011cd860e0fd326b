"""The cells of the data table, and what the keys do to them."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from perceptron_app.clipboard import copy_cells
from perceptron_app.drawing.fonts import BOLD, font, text_width
from perceptron_app.editing import cells
from perceptron_app.editing.actions import paste_table
from perceptron_app.editing.editor import RowEditor
from perceptron_app.editing.table_model import RowsModel
from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import MOST_FITTED
from perceptron_app.panels.headers import give_quick_headers
from perceptron_app.state import State
from perceptron_core.data import editing
from perceptron_core.errors import InputError
from perceptron_core.notation import count

OWN_KEYS = {
    Qt.Key[f"Key_{name}"]
    for name in ("Left", "Right", "Up", "Down", "Home", "End", "Space", "PageUp", "PageDown")
}
Hint: TypeAlias = QAbstractItemDelegate.EndEditHint
STARTS_A_NUMBER = "0123456789+-−.,"
NARROWEST, USUAL, WIDEST = 64, 80.0, 200


class RowsGrid(Guarded, QTableView):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.editor = RowEditor(state)
        self.rows = RowsModel(self.editor)
        self.rows.setParent(self)
        give_quick_headers(self)
        self.setModel(self.rows)
        self.setObjectName("rows")
        self.setAccessibleName("The rows")
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that knows the selection asks after every selected cell, on every paint.
            header.setSelectionModel(QItemSelectionModel(self.rows, self))
        self._keys: dict[str, Callable[[], object]] = {
            "Ins": self.add_row,
            "Ctrl+Return": self.add_row,
            "Del": self.delete_rows,
            "Space": self.flip,
            "Alt+Up": lambda: self.shift(-1),
            "Alt+Down": lambda: self.shift(1),
            "Return": lambda: self.currentIndex().isValid() and self.edit(self.currentIndex()),
            "Esc": self._let_go,
        }
        state.edited.connect(self._follow)
        state.moved.connect(self.viewport().update)
        state.look.changed.connect(self._dress)
        self._dress()

    def selected(self) -> tuple[range, range]:
        """The rows and the columns."""
        spans = self.selectionModel().selection().toList()
        if not spans:
            return range(0), range(0)
        top, bottom = min(s.top() for s in spans), max(s.bottom() for s in spans)
        left, right = min(s.left() for s in spans), max(s.right() for s in spans)
        return range(top, bottom + 1), range(left, right + 1)

    def select(self, rows: range, columns: range) -> None:
        first = self.rows.index(rows.start, columns.start)
        last = self.rows.index(rows.stop - 1, columns.stop - 1)
        if first.isValid() and last.isValid():
            self.setCurrentIndex(first)
            replace = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.selectionModel().select(QItemSelection(first, last), replace)

    def add_row(self) -> None:
        """At the end, in the class of the row before."""
        rows = self.editor.rows
        kind = int(rows.classes[-1]) if len(rows) else 1
        if self.editor.apply(
            lambda old: editing.added(old, [[0.0] * len(rows.feature_names)], kind)
        ):
            self.select(range(len(rows), len(rows) + 1), range(1))
            self.setFocus()

    def delete_rows(self) -> None:
        rows, columns = self.selected()
        if rows and self.editor.apply(lambda old: editing.deleted(old, rows)):
            row = min(rows.start, len(self.editor.rows) - 1)
            self.select(range(row, row + 1), columns)

    def flip(self) -> None:
        if rows := self.selected()[0]:
            self.editor.apply(lambda old: editing.flipped(old, rows))

    def shift(self, by: int) -> None:
        rows, columns = self.selected()
        has_room = rows and rows.start + by >= 0 and rows.stop + by <= len(self.editor.rows)
        if has_room and self.editor.apply(lambda old: editing.shifted(old, rows, by)):
            self.select(range(rows.start + by, rows.stop + by), columns)

    def copy(self) -> None:
        """The selected cells or, with a header, the whole table."""
        model, whole = self.rows, self._is_all_or_nothing()
        everything = range(model.rowCount()), range(model.columnCount())
        rows, columns = everything if whole else self.selected()
        write = partial(cells.as_text, model.rows, model.classes, rows, columns, whole)
        copy_cells(self.editor.state, len(rows) * len(columns), write, count(len(rows), "row"))

    def paste(self) -> None:
        rows, columns = self.selected()
        try:
            block = cells.split_cells(QGuiApplication.clipboard().text())
        except InputError as problem:
            self.editor.state.notice.emit(str(problem))
            return
        if self._is_all_or_nothing() or cells.is_whole_table(block, self.rows.rows, columns.start):
            paste_table(self.editor.state)
            return
        if len(block) == len(block[0]) == 1:  # one value fills the selection
            block = [block[0] * len(columns)] * len(rows)
        self.editor.apply(lambda old: cells.with_cells(old, block, rows.start, columns.start))

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = QKeySequence(event.keyCombination()).toString()
        name = name.replace("Num+", "").replace("Enter", "Return")
        if name in self._keys and self.state() != self.State.EditingState:
            self._keys[name]()
            return
        if not self.selected()[0] and event.text() and event.text() in STARTS_A_NUMBER:
            self.add_row()
        super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        """Qt would go from the last cell round to the first, and typing would overwrite it."""
        at = self.currentIndex()
        is_last = at.row() == self.rows.rowCount() - 1 and at.column() >= self.rows.target_column
        ends = is_last and hint == Hint.EditNextItem
        super().closeEditor(editor, Hint.NoHint if ends else hint)
        if ends:
            self.clearSelection()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_cells()

    def _is_all_or_nothing(self) -> bool:
        rows, columns = self.selected()
        return (len(rows), len(columns)) in ((0, 0), (len(self.rows.rows), len(self.rows.titles)))

    def _let_go(self) -> None:
        self.clearSelection()
        self.window().setFocus()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        selected, scrolled = self.selected(), self.verticalScrollBar().value()
        if self.rows.refresh():
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
            self.select(*selected)
        self._size_cells()
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def _dress(self) -> None:
        look = self.editor.state.look
        self.setFont(font(look.px(14)))
        self.horizontalHeader().setFixedHeight(look.px(28))
        self.setIconSize(QSize(look.px(16), look.px(16)))
        self.verticalHeader().setDefaultSectionSize(look.px(28))
        self._size_cells()

    def _size_cells(self) -> None:
        if not self.isVisible():
            return
        look, model = self.editor.state.look, self.rows
        last = model.rows.row_numbers.max(initial=0)  # dropped rows keep their numbers
        self.verticalHeader().setFixedWidth(look.px(text_width(f"{last:,}", 14) + 22))
        sample = range(0, model.rowCount(), 1 + model.rowCount() // 8)
        widths = np.full(len(model.titles), USUAL)
        for j, title in enumerate(model.titles[:MOST_FITTED]):
            texts = (title, *(model.text(row, j) for row in sample))
            widths[j] = max(text_width(text, 14, BOLD) for text in texts)
        widths[model.target_column] += 50
        widths = (widths + 28).clip(NARROWEST, WIDEST)
        widths += max(self.viewport().width() / look.scale - widths.sum() - 12, 0) / len(widths)
        for column, width in enumerate(widths.tolist()):
            self.setColumnWidth(column, int(width * look.scale))
