"""The rows that the weights at the cursor get wrong, to point at and to light in the picture."""

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.drawing.paint import Paint
from perceptron_app.panels.controls import ENTER, UP_OR_DOWN, row
from perceptron_app.state import State
from perceptron_app.views.registry import VIEWS
from perceptron_app.views.results.page import Offer, ResultsPage
from perceptron_core.arrays import Ints
from perceptron_core.narration.names import class_names, describe_row
from perceptron_core.notation import count

TOP, LINE, FOOT = 30, 40, 24
PICTURES = {"3d": "Light them in 3D", "2d": "Light them in 2D", "sums": "Light them edge-on"}


class WrongRowsPage(ResultsPage):
    title = "Wrong rows"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.lines: list[list[str]] = []  # as last drawn
        self._chosen: int | None = None
        self.bar = QScrollBar()
        self.bar.valueChanged.connect(self.redraw)
        self.setLayout(row(None, self.bar))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The rows still wrong")
        state.lit_changed.connect(self.redraw)
        state.moved.connect(self._fit_bar)

    @property
    def rows(self) -> Ints:
        return np.flatnonzero(self.state.wrong)

    @property
    def picture(self) -> str | None:
        return next((name for name in PICTURES if VIEWS[name].applies(self.state)), None)

    @property
    def room(self) -> int:
        """How many lines fit."""
        return max(int((self.area.height() - TOP - FOOT) / LINE), 1)

    def offer(self) -> Offer | None:
        if self.picture is None or not self.state.errors:
            return None
        return Offer(PICTURES[self.picture], lambda: self._show(self.rows.tolist()))

    def _show(self, rows: list[int]) -> None:
        if self.picture and rows:
            self.state.set_view(self.picture)
            self.state.light(rows)

    def _fit_bar(self) -> None:
        if self.isVisible():
            self.bar.setPageStep(self.room)
            self.bar.setMaximum(max(self.state.errors - self.room, 0))
            self.bar.setVisible(self.bar.maximum() > 0)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_bar()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def _under(self, event: QMouseEvent | QWheelEvent) -> list[int]:
        line = int((self.place_of(event)[1] - TOP) // LINE)
        rows: list[int] = self.rows[self.bar.value() + line :][:1].tolist()
        return rows if 0 <= line < self.room else []

    def _still_chosen(self) -> list[int]:
        return [self._chosen] if self._chosen is not None and self._chosen in self.rows else []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.state.light(self._under(event) or self._still_chosen())

    def leaveEvent(self, event: QEvent) -> None:
        if self.isVisible():  # not when the picture has just taken this page's place
            self.state.light(self._still_chosen())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._chosen = next(iter(self._under(event)), None)
        self.state.light(self._still_chosen())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._show(self._under(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.event(event)
        self.state.light(self._under(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows, lit = self.rows, self.state.lit
        way = UP_OR_DOWN.get(event.key())
        if event.key() in ENTER:
            self._show(list(lit) or rows.tolist())
        elif way and len(rows):
            place = int(rows.searchsorted(lit[0])) + way if lit else self.bar.value()
            place = min(max(place, 0), len(rows) - 1)
            self._chosen = int(rows[place])
            self.bar.setValue(min(max(self.bar.value(), place - self.room + 1), place))
            self.state.light([self._chosen])
        else:
            super().keyPressEvent(event)

    def draw(self, paint: Paint) -> None:
        state, colours, right = self.state, paint.colours, self.area.width() - 16
        model, first = state.run.model, self.bar.value()
        rows = self.rows[first : first + self.room].tolist()
        self.lines = [describe_row(model, index) for index in rows]
        if not rows:
            x, y = self.area.center().x(), self.area.center().y() - 20
            paint.text(x, y, "No training row is wrong.", 19, colours.good, BOLD, "centre")
            return
        title = f"{count(state.errors, 'training row')} wrong"
        if len(rows) < state.errors:
            title += f": {first + 1:,} to {first + len(rows):,}"
        paint.text(8, 15, title, 14, colours.muted, BOLD)
        paint.text(right - 8, 15, "predicted", 14, colours.muted, BOLD, "right")
        predicted, names = model.predict(state.weights)[rows].tolist(), class_names(model)
        for line, (index, (name, values)) in enumerate(zip(rows, self.lines, strict=True)):
            y, guess = TOP + LINE * line, predicted[line]
            if index in state.lit:
                paint.box(QRectF(4, y, right - 4, LINE - 1), colours.now_wash, colours.now, 6)
            paint.marker((20, y + LINE / 2), int(model.dataset.classes[index]), 6)
            paint.text(36, y + 12, name, 14, weight=MEDIUM, room=right - 160)
            paint.text(36, y + 29, values, 13, colours.muted, room=right - 44)
            ink = colours.class_text[guess]
            paint.text(right - 8, y + 12, names[guess], 14, ink, BOLD, "right", 110)
        if self.picture and self.gives_hints:
            hint = "Double-click a row, or press ↓ and Enter, to find it in the picture."
            paint.text(8, self.area.bottom() - 11, hint, 13, colours.muted, room=right - 8)
