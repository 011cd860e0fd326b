"""The Layer view: y = f(Wᵀx) for the row of this step, as far as its phase has got."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QMouseEvent, QWheelEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_app.views.layer.matrix import Matrix
from perceptron_app.views.layer.pictures import Pictures, picture_shape
from perceptron_app.views.registry import is_layer
from perceptron_core.narration.layer import read, shapes

FORMULA = "y = f(Wᵀx)"
NOTCH = 120  # of a mouse wheel, in Qt's units


class LayerView(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.matrix, self.pictures = Matrix(state), Pictures(self)
        self.note = ""  # what the last frame said in small print
        self._turned = 0
        self.setMouseTracking(True)
        state.glided.connect(self._redraw_pictures)

    def draw(self, paint: Paint) -> None:
        state, area, muted = self.state, self.area, paint.colours.muted
        if not is_layer(state):
            return
        model, room = state.run.model, area.width() - 16
        self.readings = read(model, state.moment, state.cursor.phase)
        paint.text(8, 16, FORMULA, 19, weight=BOLD)
        x = text_width(FORMULA, 19, BOLD) + 24
        paint.text(x, 17, shapes(model), 14, muted, room=room - x)
        body = area.adjusted(8, 36, -8, -46)
        part = self.pictures if picture_shape(state) else self.matrix
        self.note = part.draw(paint, body, self.readings)
        paint.text(8, area.bottom() - 32, self.readings.verdict, 15, weight=MEDIUM, room=room)
        paint.text(8, area.bottom() - 10, self.note, 13, muted, room=room)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches, self._turned = divmod(self._turned + event.angleDelta().y(), NOTCH)
        self.matrix.first_input -= notches
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pictures.mouse = self.place_of(event)
        self._redraw_pictures()

    def leaveEvent(self, event: QEvent) -> None:
        self.pictures.mouse = None
        self._redraw_pictures()

    def _redraw_pictures(self) -> None:
        if picture_shape(self.state):  # the matrix neither glides nor follows the mouse
            self.update()
