"""The trace: a line for each step, looked up only when it is on screen."""

import io
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from perceptron_app.clipboard import copy_cells
from perceptron_app.drawing.fonts import MEDIUM, font, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import MOST_FITTED, Index
from perceptron_app.panels.headers import give_quick_headers
from perceptron_app.state import State
from perceptron_core.cursor import Cursor
from perceptron_core.narration.trace import TRACE_COLUMNS, TraceLine, opening_line, trace_lines
from perceptron_core.narration.working import FEW_DIGITS
from perceptron_core.notation import count, subscript
from perceptron_core.progress import Progress
from perceptron_core.report import write_trace

BLOCK = 8  # lines looked up together
PAGE = 10_000_000  # lines in the model at once: Qt counts their pixels in 32 bits
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Plain integers, since `data` is asked for every role of every cell.
TEXT, ALIGNMENT, INK = (
    role.value
    for role in (
        Qt.ItemDataRole.DisplayRole,
        Qt.ItemDataRole.TextAlignmentRole,
        Qt.ItemDataRole.ForegroundRole,
    )
)


class TraceModel(Guarded, QAbstractTableModel):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state
        self.show_page(0)

    def show_page(self, first_step: int) -> None:
        self.beginResetModel()
        self.run, self.first_step = self.state.run, first_step
        self.titles = [*TRACE_COLUMNS, *map(_title, self.run.model.weight_keys())]
        self._lines: dict[int, TraceLine] = {}
        self._count = min(len(self.run) - first_step, PAGE + 2)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        return self.titles[section] if role == TEXT and section < len(self.titles) else None

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            return self.line(self.first_step + index.row()).cells[index.column()]
        if role == INK:
            return QColor(self.ink(self.line(self.first_step + index.row()), index.column()))
        return None

    def ink(self, line: TraceLine, column: int) -> str:
        colours = self.state.look.colours
        if not line.updated:
            return colours.muted
        return colours.now if column >= len(TRACE_COLUMNS) else colours.text

    def line(self, step: int) -> TraceLine:
        if step not in self._lines:
            self._look_up(step // BLOCK * BLOCK)
        return self._lines[step]

    def _look_up(self, first: int) -> None:
        if len(self._lines) > 80 * BLOCK:
            self._lines.clear()
        if first == 0:
            self._lines[0] = opening_line(self.run, 0)
        steps = range(max(first, 1), min(first + BLOCK, len(self.run)))
        self._lines.update(zip(steps, trace_lines(self.run, steps, FEW_DIGITS), strict=True))


def _span(first: int, last: int, total: int) -> range:
    """Qt gives −1 for a place beyond the last row or column."""
    return range(max(first, 0), total if last < 0 else last + 1)


def _title(key: str) -> str:
    """w1_setosa as w₁ setosa."""
    weight, _, neuron = key.partition("_")
    return f"{weight[0]}{subscript(int(weight[1:]))} {neuron}".strip()


class TableView(Guarded, QTableView):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.trace = TraceModel(state)
        self._following = False
        give_quick_headers(self)
        self.setModel(self.trace)
        self.setAccessibleName("The trace")
        self.setToolTip("The weights are those after each step; updates are in colour.")
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(RIGHT)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.selectionModel().currentRowChanged.connect(self._lead)
        state.moved.connect(self._follow)
        state.look.changed.connect(self._size_cells)

    def copy(self) -> None:
        """The selected lines, as a spreadsheet takes them."""
        spans = self.selectionModel().selection().toList()
        first = min((span.top() for span in spans), default=0) + self.trace.first_step
        last = max((span.bottom() for span in spans), default=0) + self.trace.first_step
        steps = range(max(first, 1), last + 1) or range(1, len(self.trace.run))
        run, cells = self.trace.run, len(steps) * len(self.trace.titles)

        def write(progress: Progress) -> str:
            text = io.StringIO()
            write_trace(run, text, steps, "\t", progress)
            return text.getvalue()

        copy_cells(self._state, cells, write, count(len(steps), "step"))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would ask the model seven questions about each cell, which doubles a step's cost."""
        look, model, view = self._state.look, self.trace, self.viewport()
        columns = _span(self.columnAt(0), self.columnAt(view.width()), model.columnCount())
        edges = [(j, self.columnViewportPosition(j), self.columnWidth(j)) for j in columns]
        size, margin = look.px(14), look.px(4)
        with QPainter(view) as painter:
            paint = Paint(painter, look.colours)
            for row in _span(self.rowAt(0), self.rowAt(view.height()), model.rowCount()):
                area = QRectF(0, self.rowViewportPosition(row), view.width(), self.rowHeight(row))
                if self.selectionModel().isSelected(model.index(row, 0)):
                    edge = look.colours.now if self.hasFocus() else None
                    paint.box(area.adjusted(1, 1, -1, -1), look.colours.now_wash, edge, margin)
                line, y = model.line(model.first_step + row), area.center().y()
                for j, left, width in edges:
                    x, ink = left + width - margin, model.ink(line, j)
                    room = width - 2 * margin
                    paint.text(x, y, line.cells[j], size, ink, align="right", room=room)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._size_cells()
        self._show_current()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._size_cells()
        self._show_current()

    def _show_current(self) -> None:
        """Later: Qt does not know how far it can scroll until it has laid out the lines."""
        QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def _lead(self, current: QModelIndex) -> None:
        if not self._following and current.isValid():
            self._state.go_to(Cursor(self.trace.first_step + current.row()))

    def _follow(self) -> None:
        if not self.isVisible():
            return
        step = self._state.cursor.step
        first = max(step // PAGE * PAGE - 1, 0)
        self._following = True
        if (self.trace.run, self.trace.first_step) != (self._state.run, first):
            self.trace.show_page(first)
            self._size_cells()
        if self.currentIndex().row() != step - first:
            self.setCurrentIndex(self.trace.index(step - first, 0))
        self._following = False

    def _size_cells(self) -> None:
        if not self.isVisible():
            return
        look, model = self._state.look, self.trace
        self.setFont(font(look.px(14)))
        self.verticalHeader().setDefaultSectionSize(look.px(26))
        steps = (model.run.steps * k // 4 // BLOCK * BLOCK + j for k in range(5) for j in range(4))
        lines = [model.line(min(step, model.run.steps)).cells for step in steps]
        widths = [
            max(text_width(text, 14, MEDIUM) for text in cells) + 12
            for cells in zip(model.titles[:MOST_FITTED], *lines, strict=False)
        ]
        widths += [max(widths[len(TRACE_COLUMNS) :])] * (len(model.titles) - len(widths))
        room, weights = self.viewport().width() / look.scale - 8, widths[len(TRACE_COLUMNS) :]
        even = widths[: len(TRACE_COLUMNS)] + [max(weights)] * len(weights)
        widths = even if sum(even) <= room else widths
        # A little too wide, it is squeezed: a long number shrinks, which is better than scrolling.
        spare = (room - sum(widths)) / len(widths) if sum(widths) < 1.1 * room else 0
        for column, width in enumerate(widths):
            self.setColumnWidth(column, int((width + spare) * look.scale))
