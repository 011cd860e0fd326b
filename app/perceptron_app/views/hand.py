"""Try a boundary by hand: slide it by its middle, or turn it by either end."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_app.views.boundary import Line
from perceptron_app.views.points import PointsPlot
from perceptron_app.views.tools import Tool
from perceptron_core.arrays import Floats
from perceptron_core.geometry import with_bias
from perceptron_core.models.single import SingleNeuron
from perceptron_core.notation import rounded, shortened

REACH = 11  # how near the mouse must be
HANDLES = (0.2, 0.8)  # their places along the line


def can_try_by_hand(state: State) -> bool:
    dataset = state.run.dataset
    flat = len(dataset.feature_names) == 2 and len(dataset) > 0
    return flat and isinstance(state.run.model, SingleNeuron)


def start_by_hand(state: State) -> None:
    """From the line on screen or, if none runs among the points, from a slanting one that does."""
    dataset, bias = state.run.dataset, state.run.settings.bias
    points, weights = dataset.points, with_bias(state.weights, bias)
    sums = weights[0] + points @ weights[1:]
    if not sums.min() < 0 < sums.max():
        spread = np.ptp(dataset.bounds, axis=0)
        spread = np.where(spread > 0, spread, 1.0)
        normal = np.array([float(rounded(w, 1)) for w in (1 if bias else -0.5, 0.5) / spread])
        weights = np.append(float(rounded(-normal @ points.mean(axis=0), 2)), normal)
    state.try_weights(weights if bias else weights[1:])
    state.keep_hand()


class BoundaryTool(Tool):
    def __init__(self, view: PointsPlot) -> None:
        super().__init__(view)
        self._held: int | None = None  # which handle, or None for the line itself
        self._grip: Floats | None = None  # the handles when the drag began
        self._from = np.zeros(2)
        self._weights = np.zeros(3)
        self._run = self.state.run

    def handles(self) -> Floats | None:
        if not can_try_by_hand(self.state) or "rows-only" in self.state.shown:
            return None
        edges = Line(self.view.axes, with_bias(self.state.gliding_weights, self._has_bias)).edges
        return edges[0][0] + np.outer(HANDLES, edges[0][1] - edges[0][0]) if edges else None

    def cursor_at(self, place: tuple[float, float]) -> Qt.CursorShape | None:
        handles = self.handles()
        if handles is None or not self.view.axes.frame.contains(*place):
            return None
        along, offset = handles[1] - handles[0], place - handles[0]
        if abs(along[0] * offset[1] - along[1] * offset[0]) > REACH * np.linalg.norm(along):
            return None
        turning = self._handle_at(place, handles) is not None
        return Qt.CursorShape.OpenHandCursor if turning else Qt.CursorShape.SizeAllCursor

    def press(self, place: tuple[float, float], event: QMouseEvent) -> None:
        self._grip, self._from = self.handles(), np.array(place)
        self._weights = with_bias(self.state.weights, self._has_bias)
        self._run = self.state.run
        if self._grip is not None:
            self._held = self._handle_at(place, self._grip)
            line = Line(self.view.axes, self._weights)
            # Order the handles so that the side that fires is on the left, going from the first.
            if line.depths(self.view.axes.value_at(_left_of(*self._grip)[None]))[1, 0] < 0:
                self._grip = self._grip[::-1]
                self._held = None if self._held is None else 1 - self._held

    def drag(self, place: tuple[float, float]) -> None:
        if self._grip is None or self._run is not self.state.run:
            return
        ends, shift = self._grip.copy(), place - self._from
        if not self._has_bias:  # the line must stay on the origin, so any drag turns it
            origin = self.view.axes.place((0, 0))
            forward = (self._from - origin) @ (ends[1] - ends[0]) > 0
            ends = np.array([origin, place] if forward else [place, origin])
        elif self._held is None:
            ends += shift
        else:
            ends[self._held] += shift
        self._try(*ends)

    def release(self) -> None:
        self._grip = None
        self.state.keep_hand()

    def draw(self, paint: Paint) -> list[str]:
        handles = self.handles()
        # In a lecture the mouse is often left lying on the picture.
        idle = self.state.presenting and self.view.cursor().shape() == Qt.CursorShape.ArrowCursor
        invited = self.state.challenged or self.state.best_by_hand is not None
        in_play = invited or (self.view.underMouse() and not idle)
        if handles is None or not in_play or self.view.is_exported:
            return []
        along = (handles[1] - handles[0]) / (np.linalg.norm(handles[1] - handles[0]) or 1)
        for handle in handles:  # grips, and not discs, which would pass for rows
            paint.line(handle - 13 * along, handle + 13 * along, paint.colours.text, 11)
            paint.line(handle - 10.5 * along, handle + 10.5 * along, paint.colours.card, 6)
        is_new = self.state.cursor.step == 0 and self.view.gives_hints
        return ["Drag the line to slide it, or a handle to turn it"] * is_new

    @property
    def _has_bias(self) -> bool:
        return self.state.run.settings.bias

    def _handle_at(self, place: tuple[float, float], handles: Floats) -> int | None:
        distances = np.linalg.norm(handles - place, axis=1)
        return int(distances.argmin()) if distances.min() <= REACH + 4 else None

    def _try(self, first: Floats, second: Floats) -> None:
        """The line through two places, with weights as short as its pixels allow."""
        axes = self.view.axes
        if np.linalg.norm(second - first) < 5:
            return
        start, end = axes.value_at(np.array([first, second]))
        normal = np.array([start[1] - end[1], end[0] - start[0]])
        normal *= np.linalg.norm(self._weights[1:]) / np.linalg.norm(normal)
        pixel = float(np.linalg.norm(normal / axes.scale))  # the change in z across one
        spans = np.divide((axes.width, axes.height), axes.scale) / 2
        normal = np.array(
            [shortened(w, 1.5 * pixel / span) for w, span in zip(normal, spans, strict=True)]
        )
        bias = [shortened(-normal @ (start + end) / 2, 1.5 * pixel)] * self._has_bias
        self.state.try_weights(np.array([*bias, *normal]))


def _left_of(first: Floats, second: Floats) -> Floats:
    across, down = second - first
    return np.array([first[0] + down, first[1] - across])
