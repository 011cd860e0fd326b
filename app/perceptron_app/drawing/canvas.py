"""A widget that paints itself from the state, in units that grow with the window."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QImage, QPainter, QPaintEvent, QSinglePointEvent
from PySide6.QtWidgets import QWidget

from perceptron_app.drawing.paint import Paint
from perceptron_app.guarded import Guarded
from perceptron_app.state import State
from perceptron_app.voice import Voice

ENOUGH = (560, 350)  # units for a picture


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


class Canvas(Guarded, QWidget):
    """Subclasses do all their work in `draw`, so a hidden canvas does none."""

    def __init__(self, state: State, follows_cursor: bool = True) -> None:
        super().__init__()
        self.state = state
        self.look = state.look
        self.backdrop = "card"  # the name of a colour
        self.is_picture = False  # the main one on the stage
        self.described = ""
        self._tabbed_to = False
        self.is_vector = False  # while drawing for SVG or PDF, where no picture may stand in
        self.is_exported = False  # while drawing for any file
        self._layers: dict[str, tuple[Hashable, QImage]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        if follows_cursor:
            state.moved.connect(self.redraw)
        state.look.changed.connect(self.redraw)

    def draw(self, paint: Paint) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self.update()

    @property
    def scale(self) -> float:
        """Pixels for each unit. In front of a class, a picture with room to spare grows further."""
        scale = self.look.scale
        if self.is_picture and self.state.presenting:
            spare = min(self.width() / ENOUGH[0], self.height() / ENOUGH[1]) / scale
            scale *= min(max(math.floor(spare * 10) / 10, 1), 1.4)
        return scale

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width() / self.scale, self.height() / self.scale)

    @property
    def density(self) -> float:
        """Screen pixels for each unit."""
        return self.scale * self.devicePixelRatioF()

    @property
    def gives_hints(self) -> bool:
        """What the mouse and keys do is of no use to a class, or on paper."""
        return not (self.state.presenting or self.is_exported)

    def describe(self, text: str) -> None:
        """What was drawn, in words for a screen reader. It hears of each change."""
        if text != self.described and not self.is_exported:
            self.described = text
            self.setAccessibleDescription(text)
            self.state.shared(Voice).say(self, text)

    def place_of(self, event: QSinglePointEvent) -> tuple[float, float]:
        return event.position().x() / self.scale, event.position().y() / self.scale

    def layer(self, paint: Paint, name: str, key: Hashable, draw: Callable[[Paint], None]) -> None:
        """Paint something slow to draw, from a copy that is kept while `key` stays the same."""
        if self.is_vector:
            paint.painter.save()
            draw(paint)
            paint.painter.restore()
            return
        key = (key, self.width(), self.height(), self.density, self.look.colours.name)
        if name not in self._layers or self._layers[name][0] != key:
            image = self._blank_layer(name)
            with QPainter(image) as painter:
                painter.scale(self.density, self.density)
                draw(Paint(painter, self.look.colours))
            self._layers[name] = key, image
        self.show_image(paint, self._layers[name][1])

    def _blank_layer(self, name: str) -> QImage:
        """In the same memory as before: over a lecture, fresh megabytes would fragment the heap."""
        _, image = self._layers.pop(name, (None, QImage()))
        if image.size().toTuple() != self.pixel_size:
            return blank_image(*self.pixel_size)
        image.fill(0)
        return image

    @property
    def pixel_size(self) -> tuple[int, int]:
        size = self.size() * self.devicePixelRatioF()
        return size.width(), size.height()

    def show_image(self, paint: Paint, image: QImage, left: int = 0, top: int = 0) -> None:
        """Pixel for pixel."""
        paint.painter.save()
        paint.painter.scale(1 / self.density, 1 / self.density)
        paint.painter.drawImage(left, top, image)
        paint.painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(getattr(self.look.colours, self.backdrop)))
            painter.scale(self.scale, self.scale)
            painter.save()
            try:
                self.draw(Paint(painter, self.look.colours))
            finally:
                painter.restore()
            if self.hasFocus() and self._tabbed_to:
                ring = self.area.adjusted(1, 1, -1, -1)
                Paint(painter, self.look.colours).box(ring, None, self.look.colours.now, 6, 1.5)

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabs = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._tabbed_to = event.reason() in tabs
        super().focusInEvent(event)
