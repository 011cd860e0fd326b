"""The grid in a table's preview: its cells as they were read, and what becomes of each."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from perceptron_app.documents.reading import Reading
from perceptron_app.guarded import Guarded
from perceptron_app.look import Look
from perceptron_app.panels.controls import Index
from perceptron_core.notation import cut_short, number

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
ROOT = QModelIndex()
MOST_SHOWN = 1000  # rows
LONGEST = 28  # characters


def short_name(text: str) -> str:
    return cut_short(text, LONGEST)


class Cells(Guarded, QAbstractTableModel):
    def __init__(self, parent: QObject, look: Look) -> None:
        super().__init__(parent)
        self._look, self._reading = look, Reading()
        self._names: list[str] = []
        self._cells = np.empty((0, 0), object)
        self._dropped: set[int] = set()

    def set_reading(self, reading: Reading) -> None:
        old, self._reading = self._reading, reading
        if reading.table is not old.table:
            self.beginResetModel()
            self._names, self._cells = [], np.empty((0, 0), object)
            if reading.table is not None:
                self._names = list(reading.table.columns)
                self._cells = reading.table.head(MOST_SHOWN).to_numpy(object)
            self.endResetModel()
        rows, columns = self._cells.shape
        kept = reading.dataset.row_numbers[:rows] - 1 if reading.dataset else range(rows)
        self._dropped = set(range(rows)).difference(kept)
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._cells)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._names)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cell, name = self._cells[index.row(), index.column()], self._names[index.column()]
        colours = self._look.colours
        if role == Role.DisplayRole:
            if isinstance(cell, str):
                return short_name(" ".join(cell.split()))
            return "missing" if cell != cell else number(cell)
        if role == Role.ForegroundRole:
            idle = index.row() in self._dropped or self._use_of(name) == "not used"
            return QColor(colours.muted if idle else colours.text)
        if role == Role.BackgroundRole and index.row() in self._dropped:
            return QColor(colours.window)
        return Align.AlignCenter if role == Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f"{section + 1} dropped" if section in self._dropped else str(section + 1)
        return f"{short_name(self._names[section])}\n{self._use_of(self._names[section])}"

    def _use_of(self, name: str) -> str:
        if name == self._reading.target:
            return "TARGET"
        return "feature" if name in self._reading.features else "not used"
