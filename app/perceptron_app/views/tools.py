"""A way of using the mouse in the 2D view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.paint import Paint
from perceptron_app.views.points import PointsPlot


class Tool:
    """The first tool to offer a cursor at a place gets the press there, and the drag after it."""

    def __init__(self, view: PointsPlot) -> None:
        self.view, self.state = view, view.state

    def cursor_at(self, place: tuple[float, float]) -> Qt.CursorShape | None:
        raise NotImplementedError

    def press(self, place: tuple[float, float], event: QMouseEvent) -> None:
        raise NotImplementedError

    def drag(self, place: tuple[float, float]) -> None:
        raise NotImplementedError

    def release(self) -> None:
        raise NotImplementedError

    def draw(self, paint: Paint) -> list[str]:
        """Anything the tool adds to the picture. Returns notes for the small print."""
        return []
