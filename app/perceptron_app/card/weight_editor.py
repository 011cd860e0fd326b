"""Turns a weight painted in a diagram into a box to type in, when it is clicked."""

from collections.abc import Callable, Hashable

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import ENTER, UP_OR_DOWN, NumberBox
from perceptron_core.arrays import Floats
from perceptron_core.limits import LARGEST_NUMBER


class WeightEditor(Guarded, QObject):
    """The canvas keeps `boxes` and `values` up to date as it paints."""

    def __init__(self, canvas: Canvas, on_edit: Callable[[int, float], object]) -> None:
        super().__init__(canvas)
        self.boxes: list[QRectF] = []
        self.values: Floats = np.empty(0)
        self._canvas, self._on_edit, self._place = canvas, on_edit, 0
        self._opened_on: Hashable = None
        self.box = NumberBox(self._typed)
        self.box.setParent(canvas)
        self.box.setObjectName("tight")
        self.box.setAccessibleName("Weight")
        self.box.hide()
        self.box.installEventFilter(self)
        canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        canvas.setMouseTracking(True)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and isinstance(watched, NumberBox):
            watched.hide()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self.boxes:
            return self._take_key(event.key(), typing=watched is self.box)
        elif isinstance(event, QMouseEvent) and isinstance(watched, Canvas):
            at = watched.place_of(event)
            place = next((k for k, box in enumerate(self.boxes) if box.contains(*at)), None)
            shape = Qt.CursorShape.ArrowCursor if place is None else Qt.CursorShape.IBeamCursor
            watched.setCursor(shape)
            if place is not None and event.type() == QEvent.Type.MouseButtonPress:
                self.open(place)
                return True
        return False

    def _take_key(self, key: int, typing: bool) -> bool:
        """Enter on the card opens the first weight; ↑ and ↓ go from one to another."""
        direction = UP_OR_DOWN.get(key)
        if typing and direction:
            self.open((self._place + direction) % len(self.boxes))
        elif not typing and key in ENTER:
            self.open(0)
        else:
            return False
        return True

    def open(self, place: int) -> None:
        self.box.clearFocus()
        look, middle = self._canvas.look, self.boxes[place].center()
        self._place, self._opened_on = place, self._subject()
        self.box.set_value(float(f"{self.values[place]:.12g}"))
        self.box.setGeometry(*map(look.px, (middle.x() - 40, middle.y() - 14, 80, 28)))
        self.box.show()
        self.box.setFocus()
        self.box.selectAll()

    def _subject(self) -> Hashable:
        """Whose weights these are. It can change under an open box."""
        run = self._canvas.state.run
        return run.dataset, run.model.start.shape

    def _typed(self, value: float | str, gesture: Hashable) -> None:
        if self._opened_on != self._subject():
            self.box.hide()
        elif isinstance(value, str) or not abs(value) <= LARGEST_NUMBER:
            self._canvas.state.notice.emit(f"Bad value {value!r} for a weight: type a number.")
        else:
            self._on_edit(self._place, value)
