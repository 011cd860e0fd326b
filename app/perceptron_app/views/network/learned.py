"""A learned network: its regions in the input space, and its rows in the hidden space."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QWheelEvent

from perceptron_app.drawing.paint import Paint
from perceptron_app.drawing.stamps import draw_rows
from perceptron_app.state import State
from perceptron_app.views.axes import Axes, Extent
from perceptron_app.views.boundary import Boundary, Contour, Line
from perceptron_app.views.network.spaces import draw_grid, draw_titles, draw_unit_lines, frames
from perceptron_app.views.points import PointsPlot
from perceptron_app.views.rows import drawn_rows
from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.transforms import LIFTS
from perceptron_core.geometry import with_bias
from perceptron_core.hidden_space import HiddenSpace
from perceptron_core.narration.names import class_names
from perceptron_core.notation import count, subscript

NOTE_ROOM = 18


class Fitted(NamedTuple):
    space: HiddenSpace
    extent: Extent


class LearnedNetworkView(PointsPlot):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._fitted: Fitted | None = None
        self._in_hidden_space = False

    @property
    def fitted(self) -> Fitted:
        if self._fitted is None or self._fitted.space.run is not self.state.run:
            space = HiddenSpace(self.state.run)
            visited = space.visited()
            low, high = visited.min(axis=0), visited.max(axis=0)
            half = np.maximum(0.66 * (high - low), 0.1)
            centre = tuple(((low + high) / 2).tolist())
            self._fitted = Fitted(space, Extent(centre, tuple(half), not space.is_projected))
        return self._fitted

    def frame(self) -> QRectF:
        return self._frames()[0]

    @property
    def hidden_axes(self) -> Axes:
        return Axes.fitting(self.fitted.extent, self._frames()[1])

    def hidden_places(self, inputs: Floats) -> Floats:
        return self.hidden_axes.place(self.fitted.space.place(self.state.gliding_weights, inputs))

    def places_of(self, rows: Ints) -> Floats:
        if self._in_hidden_space:
            return self.hidden_places(self.state.run.model.inputs[rows])
        return super().places_of(rows)

    def rows_near(self, place: tuple[float, float] | None) -> list[int]:
        with self._looking_at(hidden=place is not None and self._is_hidden_side(place)):
            return super().rows_near(place)

    def hover_lines(self) -> list[str]:
        here = self._mouse and self._is_hidden_side(self._mouse) == self._in_hidden_space
        return super().hover_lines() if here else []

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._is_hidden_side(self.place_of(event)):
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._is_hidden_side(self.place_of(event)):
            super().mousePressEvent(event)

    def draw(self, paint: Paint) -> None:
        weights, units = self.state.gliding_weights, self.state.run.settings.hidden
        self._draw_input_space(paint, weights)
        with self._looking_at(hidden=True):
            notes = self._draw_hidden_space(paint, weights) + self.zoom_note()
        if self.fitted.space.is_projected:
            notes += [f"{units} dimensions, projected: each row keeps its side of the line"]
        self.draw_notes(paint, notes, self.area.width() - 16)
        for hidden in (False, True):
            with self._looking_at(hidden):
                self.draw_hover(paint)

    def _draw_input_space(self, paint: Paint, weights: Floats) -> None:
        axes = self.axes
        boundary = self.boundary(axes, weights)
        boundary.shade(paint)
        units = enumerate(self.fitted.space.model.layers(weights)[0], start=1)
        lines = {f"h{subscript(unit)}": self._unit_line(axes, own) for unit, own in units}
        self.draw_ringed_points(paint, axes, self.state.wrong)
        with paint.within(axes.frame):
            boundary.stroke(paint, paint.colours.text, 3)
            draw_unit_lines(paint, lines, 1, self.places_of(self.drawn[:8]))
            self.draw_current(paint, axes.frame)

    def _unit_line(self, axes: Axes, weights: Floats) -> Boundary:
        own = with_bias(weights, self.state.run.settings.bias)
        if (lift := LIFTS[self.state.experiment.data.lift]) is None:
            return Line(axes, own)
        return Contour(
            axes, lambda at: own[0] + at @ own[1:3] + own[3] * lift.height(*at.T), "positive"
        )

    def _draw_hidden_space(self, paint: Paint, weights: Floats) -> list[str]:
        run, axes = self.state.run, self.hidden_axes
        line = Line(axes, self.fitted.space.line(weights), run.settings.tie)
        line.shade(paint)
        key = (axes, self.axes, self.fitted.space.is_projected)
        self.layer(paint, "hidden grid", key, partial(self._draw_labels, axes=axes))
        with paint.within(axes.frame):
            if run.held_out:
                rows = drawn_rows(len(run.held_out.dataset))
                places, kinds = run.held_out.inputs[rows], run.held_out.dataset.classes[rows]
                draw_rows(self, paint, self.hidden_places(places), self.radius, kinds, hollow=True)
            rows = self.drawn
            kinds, wrong = run.dataset.classes[rows], self.state.wrong[rows]
            places = self.places_of(rows)
            line.name_sides(paint, class_names(run.model))  # first: rows end up in the corners
            draw_rows(self, paint, places, self.radius, kinds, wrong)
            line.stroke(paint, paint.colours.text, 3)
            self.draw_current(paint, axes.frame)
        if not line.edges:
            remark = (
                "The line is out of view" if line.weights[1:].any() else "No line: every v is 0"
            )
            paint.tag(axes.middle[0], axes.top + 44, remark)
        beyond = np.abs(places - axes.middle) > (axes.width / 2, axes.height / 2)
        unseen = int(beyond.any(axis=1).sum())
        return [f"{count(unseen, 'row')} out of view"] * bool(unseen)

    def _draw_labels(self, paint: Paint, axes: Axes) -> None:
        projected = self.fitted.space.is_projected
        draw_titles(paint, self.frame(), "Input space", "Thin lines: where each unit's h is 0")
        draw_titles(paint, axes.frame, "Hidden space", "Here the output is one straight line")
        draw_grid(paint, axes, ("h along v", "h across v") if projected else ("h₁", "h₂"))

    def _frames(self) -> tuple[QRectF, QRectF]:
        return frames(self.area.adjusted(0, 0, 0, -NOTE_ROOM), self._left)

    def _is_hidden_side(self, place: tuple[float, float]) -> bool:
        return place[0] > self.axes.frame.right() + 5

    @contextmanager
    def _looking_at(self, hidden: bool) -> Iterator[None]:
        """Every row has two places. This chooses which of them `places_of` gives."""
        before, self._in_hidden_space = self._in_hidden_space, hidden
        try:
            yield
        finally:
            self._in_hidden_space = before
