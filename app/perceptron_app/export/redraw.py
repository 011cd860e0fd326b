"""Draw what is on a stage onto anything else: its pictures and words, and none of its controls."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QTableView, QWidget

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.look import Look

DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def redraw(paint: Paint, widget: QWidget, look: Look, vector: bool) -> None:
    """The painter's origin is the corner of the widget's parent, and it counts in pixels."""
    painter = paint.painter
    painter.save()
    try:
        painter.translate(widget.pos())
        if widget.objectName() == "card":
            edge = QRectF(widget.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            paint.box(edge, paint.colours.card, paint.colours.rule, look.px(10))
        painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
        if isinstance(widget, Canvas):
            _draw_canvas(paint, widget, vector)
        elif isinstance(widget, QTableView):
            painter.scale(look.scale, look.scale)
            _draw_table(paint, widget, look.scale)
        elif isinstance(widget, QLabel):
            painter.scale(look.scale, look.scale)
            room = widget.width() / look.scale - 8
            paint.paragraph(8, 0, widget.text(), room, 13, paint.colours.muted)
        else:
            for child in contents(widget):
                redraw(paint, child, look, vector)
    finally:
        painter.restore()


def contents(widget: QWidget) -> list[QWidget]:
    children = [
        child for child in widget.findChildren(QWidget, options=DIRECT) if child.isVisible()
    ]
    children = [child for child in children if not child.isWindow()]
    names_controls = not all(isinstance(child, Canvas | QLabel) for child in children)
    return [child for child in children if not (names_controls and isinstance(child, QLabel))]


def _draw_canvas(paint: Paint, canvas: Canvas, vector: bool) -> None:
    paint.painter.scale(canvas.scale, canvas.scale)
    canvas.is_exported, canvas.is_vector = True, vector
    try:
        canvas.draw(paint)
    finally:
        canvas.is_exported = canvas.is_vector = False


def _draw_table(paint: Paint, table: QTableView, scale: float) -> None:
    """The lines that are wholly in view."""
    model, colours, view = table.model(), paint.colours, table.viewport().geometry()
    left, top, width = view.left() / scale, view.top() / scale, table.width() / scale
    rights = {
        column: left + (at + table.columnWidth(column)) / scale - 6
        for column in range(model.columnCount())
        if -1
        < (at := table.columnViewportPosition(column))
        <= view.width() - table.columnWidth(column)
    }
    rooms = {column: table.columnWidth(column) / scale - 8 for column in rights}
    for column, right in rights.items():
        title = str(model.headerData(column, Qt.Orientation.Horizontal) or "")
        paint.text(right, top / 2, title, 13, colours.muted, BOLD, "right", rooms[column])
    paint.line((0, top), (width, top), colours.rule)
    for row in range(max(table.rowAt(0), 0), model.rowCount()):
        at, height = table.rowViewportPosition(row), table.rowHeight(row)
        if at + height > view.height():
            break
        area = QRectF(0, top + at / scale, width, height / scale)
        if table.selectionModel().isRowSelected(row):
            paint.box(area, colours.now_wash)
        y = area.center().y()
        if table.verticalHeader().isVisible():
            title = str(model.headerData(row, Qt.Orientation.Vertical) or "")
            paint.text(left - 6, y, title, 13, colours.muted, BOLD, "right")
        for column, right in rights.items():
            cell = model.index(row, column)
            ink = cell.data(Qt.ItemDataRole.ForegroundRole)
            colour = ink.name() if isinstance(ink, QColor) else None
            text = str(cell.data() or "")
            paint.text(right, y, text, 14, colour, align="right", room=rooms[column])
