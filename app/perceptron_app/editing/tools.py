"""The mouse's ways with points: drag, add, spray, flip and delete."""

import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from perceptron_app.editing.editor import Edit
from perceptron_app.views.tools import Tool
from perceptron_core.data import editing
from perceptron_core.experiment import Experiment

if TYPE_CHECKING:
    from perceptron_app.editing.canvas import EditableFlatView

Place = tuple[float, float]
SLACK = 4  # how far the mouse may slip in a click
SPRAY_SPREAD, SPRAY_GAP, SPRAY_POINTS = 16, 14, 4


class PointTool(Tool):
    """One press and its drag are one step to undo."""

    view: "EditableFlatView"

    def __init__(self, view: "EditableFlatView") -> None:
        super().__init__(view)
        self._gesture = object()
        self._expected: Experiment | None = None
        self._from: Place = (0.0, 0.0)

    def press(self, place: Place, event: QMouseEvent) -> None:
        self._gesture, self._expected, self._from = object(), self.view.editor.experiment, place
        self.begin(place)

    def drag(self, place: Place) -> None:
        # Anything else that changes the experiment, such as an undo, ends the gesture.
        if self._expected is self.view.editor.experiment:
            self.go_on(place)

    def release(self) -> None:
        self._expected = None

    def begin(self, place: Place) -> None:
        self.go_on(place)

    def go_on(self, place: Place) -> None:
        raise NotImplementedError

    def apply(self, edit: Edit) -> None:
        accepted = self.view.edit(edit, self._gesture)
        self._expected = self.view.editor.experiment if accepted else None


class MoveTool(PointTool):
    """Drags a point. While adding, a press on empty space makes the point to drag."""

    def cursor_at(self, place: Place) -> Qt.CursorShape | None:
        view = self.view
        if view.mode == "Add" and view.axes.frame.contains(*place) and not view.rows_at(place):
            return Qt.CursorShape.CrossCursor
        if view.mode not in (None, "Add") or not view.rows_at(place):
            return None
        if view.mode is None and view.hand.cursor_at(place) == Qt.CursorShape.OpenHandCursor:
            return None  # the boundary's handles are drawn on top
        return Qt.CursorShape.PointingHandCursor

    def begin(self, place: Place) -> None:
        view, self._moving = self.view, False
        if rows := view.rows_at(place):
            self._row = rows[-1]
            self._grip = view.raw_axes.place(view.editor.rows.points[self._row]) - place
        else:
            self._row, self._grip = len(view.editor.rows), np.zeros(2)
            self.apply(lambda old: editing.added(old, [view.point_at(place)], view.bar.kind))

    def go_on(self, place: Place) -> None:
        self._moving |= math.dist(place, self._from) > SLACK
        if self._moving:
            point = self.view.point_at(place + self._grip)
            self.apply(lambda old: editing.moved(old, self._row, point))


class BrushTool(PointTool):
    """Acts wherever it is swept, while its mode is chosen."""

    mode = ""

    def cursor_at(self, place: Place) -> Qt.CursorShape | None:
        if self.view.mode != self.mode or not self.view.axes.frame.contains(*place):
            return None
        return Qt.CursorShape.CrossCursor


class SprayTool(BrushTool):
    mode = "Spray"

    def begin(self, place: Place) -> None:
        self._puff(place)

    def go_on(self, place: Place) -> None:
        if math.dist(place, self._from) >= SPRAY_GAP:
            self._puff(place)

    def _puff(self, place: Place) -> None:
        view, self._from = self.view, place
        spots = np.random.default_rng().normal(place, SPRAY_SPREAD, (SPRAY_POINTS, 2))
        fresh = {view.point_at(spot) for spot in spots if view.axes.frame.contains(*spot)}
        fresh -= set(map(tuple, view.editor.rows.points.tolist()))  # a grid's corners fill up
        if fresh:
            self.apply(lambda old: editing.added(old, fresh, view.bar.kind))


class FlipTool(BrushTool):
    mode = "Flip"

    def begin(self, place: Place) -> None:
        self._done: set[int] = set()
        self.go_on(place)

    def go_on(self, place: Place) -> None:
        if rows := set(self.view.rows_at(place)) - self._done:
            self._done |= rows
            self.apply(lambda old: editing.flipped(old, rows))


class DeleteTool(BrushTool):
    mode = "Delete"

    def begin(self, place: Place) -> None:
        self._from = place
        if rows := self.view.rows_at(place):
            self.apply(lambda old: editing.deleted(old, rows))

    def go_on(self, place: Place) -> None:
        if math.dist(place, self._from) > SLACK:
            self.begin(place)
