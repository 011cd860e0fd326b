"""What the flat pictures share: axes that stay put, and zoom and pan."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from perceptron_app.drawing.fonts import text_width
from perceptron_app.state import State
from perceptron_app.views.axes import Axes, Extent
from perceptron_app.views.rows import RowsView
from perceptron_core.notation import number

MOST_ZOOM = 1000
PANS = {"w": (0, 40), "a": (40, 0), "s": (0, -40), "d": (-40, 0)}


class Plot(RowsView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._subject: Hashable = None
        self._extent = Extent((0.0, 0.0), (1.0, 1.0), True)
        self._left = 0.0
        self._zoom, self._shift = 1.0, (0.0, 0.0)
        self._held: tuple[float, float] | None = None
        state.restoring.connect(self.reset_view)

    def subject(self) -> Hashable:
        """The axes are fitted anew only when this changes."""
        return self.state.run.dataset

    def fit(self) -> Extent:
        raise NotImplementedError

    def frame(self) -> QRectF:
        return self.area.adjusted(self._left, 2, -10, -40)

    @property
    def home_axes(self) -> Axes:
        if self._subject != self.subject():
            self._subject, self._extent = self.subject(), self.fit()
            self._zoom, self._shift, self._held = 1.0, (0.0, 0.0), None
            far = abs(self._extent.centre[1]) + self._extent.half[1]
            digits = 2 + max(0, int(np.log10(far / self._extent.half[1])))
            self._left = 32 + max(text_width(number(-far, digits), 13), 24)
        return Axes.fitting(self._extent, self.frame())

    @property
    def axes(self) -> Axes:
        home = self.home_axes
        return home if self.is_home else home.zoomed(self._zoom, self._shift)

    def reset_view(self) -> None:
        self._zoom, self._shift = 1.0, (0.0, 0.0)
        self.update()

    @property
    def is_home(self) -> bool:
        return (self._zoom, self._shift) == (1.0, (0.0, 0.0))

    def zoom_note(self) -> list[str]:
        return ["Double-click to zoom back"] * (self.gives_hints and not self.is_home)

    def wheelEvent(self, event: QWheelEvent) -> None:
        place = self.place_of(event)
        under = self.axes.value_at(place)
        self._zoom_by(1.0015 ** event.angleDelta().y())
        self._bring(under.tolist(), place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        axes, key = self.axes, event.text()
        if key in PANS:
            self._bring(
                list(axes.centre), (axes.middle[0] + PANS[key][0], axes.middle[1] + PANS[key][1])
            )
        elif key in ("z", "x"):
            self._zoom_by(1.3 if key == "z" else 1 / 1.3)
        elif key == "0":
            self.reset_view()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y = self.axes.value_at(self.place_of(event)).tolist()
        self._held = x, y

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and event.buttons() != Qt.MouseButton.NoButton:
            self._bring(list(self._held), self.place_of(event))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset_view()

    def _zoom_by(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 1 / MOST_ZOOM), MOST_ZOOM)
        self.update()

    def _bring(self, value: list[float], place: tuple[float, float]) -> None:
        x, y = (value - self.axes.value_at(place) + self._shift).tolist()
        self._shift = x, y
        self.update()
