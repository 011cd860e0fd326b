"""The raw rows for Qt's table, each looked up only when it is on screen."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from perceptron_app.editing import cells
from perceptron_app.editing.editor import RowEditor
from perceptron_app.editing.icons import class_icon
from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import Index, tooltip
from perceptron_app.views.table import ALIGNMENT, INK, RIGHT, TEXT
from perceptron_core.narration.names import class_names
from perceptron_core.notation import number

EDIT, ICON, TIP = (
    role.value
    for role in (
        Qt.ItemDataRole.EditRole,
        Qt.ItemDataRole.DecorationRole,
        Qt.ItemDataRole.ToolTipRole,
    )
)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable


class RowsModel(Guarded, QAbstractTableModel):
    def __init__(self, editor: RowEditor) -> None:
        super().__init__()
        self.editor, self.state = editor, editor.state
        self.rows = editor.rows
        self.titles = cells.titles(self.rows)
        self.classes = self.rows.class_names

    def refresh(self) -> bool:
        """Returns whether the table changed its shape, and so lost its selection."""
        rows, run = self.editor.rows, self.state.run
        reshaped = (len(rows), cells.titles(rows)) != (len(self.rows), self.titles)
        if reshaped:
            self.beginResetModel()
        self.rows, self.titles = rows, cells.titles(rows)
        trained = run.dataset.class_names == rows.class_names
        self.classes = class_names(run.model) if trained else rows.class_names
        if reshaped:
            self.endResetModel()
        return reshaped

    @property
    def target_column(self) -> int:
        return len(self.rows.feature_names)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.titles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if index.column() <= self.target_column else READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == TEXT and section < len(self.rows):
                return f"{self.rows.row_numbers[section]:,}"
            return RIGHT if role == ALIGNMENT else None
        if role in (TEXT, TIP) and section < len(self.titles):
            return self.titles[section] if role == TEXT else tooltip(self.titles[section])
        return self._alignment(section) if role == ALIGNMENT else None

    def data(self, index: Index, role: int = TEXT) -> Any:
        row, column = index.row(), index.column()
        if role in (TEXT, EDIT):
            return self.text(row, column)
        if role == ALIGNMENT:
            return self._alignment(column)
        if role == ICON and column == self.target_column:
            kind = int(self.rows.classes[row])
            return class_icon(kind, self.state.look.colours, self._is_held_out(row))
        example = self.state.example
        if role == INK and example and example.row == self.rows.row_numbers[row]:
            return QColor(self.state.look.colours.now)
        return None

    def text(self, row: int, column: int) -> str:
        if column < self.target_column:
            return number(self.rows.points[row, column])
        if column == self.target_column:
            return self.classes[int(self.rows.classes[row])]
        return self.rows.row_names[row] if self.rows.row_names else ""

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        row, column, text = index.row(), index.column(), str(value).strip()
        if text == self.text(row, column):
            return False
        return self.editor.apply(lambda old: cells.with_cells(old, [[text]], row, column))

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return RIGHT if column < self.target_column else LEFT

    def _is_held_out(self, row: int) -> bool:
        held, number = self.state.run.dataset.held_out, self.rows.row_numbers[row]
        return bool(
            held and number in held.row_numbers[held.row_numbers.searchsorted(number) :][:1]
        )
