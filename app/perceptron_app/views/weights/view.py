"""The weight space view: which picture is shown, its axes, and what the mouse does there."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.drawing.later import Later
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_app.views.axes import Axes, Extent, draw_axes
from perceptron_app.views.plot import Plot
from perceptron_app.views.solid.camera import Camera
from perceptron_app.views.weights import errors, lines
from perceptron_app.views.weights.bowl import scene_of
from perceptron_app.views.weights.loss import draw_contours, draw_optimum, valley_of
from perceptron_app.views.weights.shared import (
    Pointer,
    equals,
    neuron_of,
    other_weights,
    shows_bowl,
    shows_loss,
    slice_at,
)
from perceptron_app.views.weights.trail import draw_trail, trail_of
from perceptron_core.arrays import Floats
from perceptron_core.narration.names import weight_names
from perceptron_core.notation import shortened
from perceptron_core.run import Run
from perceptron_core.weight_space import Region, drawn_pair, moved_to

HOME = Camera(azimuth=-60, elevation=26, zoom=0.98)
TITLE_Y = 15
LEFT = Qt.MouseButton.LeftButton


class WeightSpaceView(Plot):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.camera = HOME
        self.title = ""
        self.pointer = state.shared(Pointer)
        self._region: Later[Region | None] = Later(self, "Looking for weights with no errors")
        self._seen: Run | None = None
        self._fitted: Hashable = None
        self._tried: Floats | None = None
        self._pressed: tuple[Run, tuple[float, float]] | None = None
        self._turned_from = (0.0, 0.0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        state.moved.connect(self._note_hand)
        state.verdict_changed.connect(self.redraw)

    # Axes

    def subject(self) -> Hashable:
        """A run started by hand keeps the axes that it was started on, if it fits them."""
        run = self.state.run
        if run is not self._seen:
            low, _, high, _ = Axes.fitting(self._extent, self.frame()).corners()
            places = trail_of(run).places
            same = self._seen is not None and self._seen.dataset is run.dataset
            by_hand = self._tried is not None and np.array_equal(self._tried, run.model.start)
            if not (same and by_hand and ((low <= places) & (places <= high)).all()):
                self._fitted = object()
            self._seen, self._tried = run, None
        return self._fitted

    def fit(self) -> Extent:
        return trail_of(self.state.run).extent()

    def frame(self) -> QRectF:
        return super().frame().adjusted(0, 28, 0, 0)

    def _note_hand(self) -> None:
        self._tried = self._tried if self.state.hand is None else self.state.hand

    # The mouse

    def weights_at(self, place: tuple[float, float]) -> Floats:
        """With w₁ and w₂ as short as a few pixels allow."""
        axes, frame = self.axes, self.axes.frame
        inside = np.clip(place, (frame.left(), frame.top()), (frame.right(), frame.bottom()))
        pairs = zip(axes.value_at(inside), axes.scale, strict=True)
        chosen = np.array([shortened(value, 6 / scale) for value, scale in pairs])
        return moved_to(neuron_of(self.state.run), self.state.weights, chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._turned_from = self.place_of(event)
        self._pressed = self.state.run, place
        if shows_bowl(self.state):
            return
        if event.button() != LEFT:
            super().mousePressEvent(event)
        elif self.axes.frame.contains(*place):
            self.state.light(())
            self.state.try_weights(self.weights_at(place))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place, state = self.place_of(event), self.state
        if self._pressed is None or event.buttons() == Qt.MouseButton.NoButton:
            self._hover(place)
        elif self._pressed[0] is not state.run:
            return
        elif shows_bowl(state):
            self._set_camera(self.camera.dragged(self._turned_from, place))
            self._turned_from = place
        elif self._held:
            super().mouseMoveEvent(event)
        elif state.hand is not None:
            state.try_weights(self.weights_at(place))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        super().mouseReleaseEvent(event)
        if event.button() == LEFT:
            self.state.keep_hand()
        elif pressed and np.hypot(*np.subtract(self.place_of(event), pressed[1])) < 3:
            self.reset_view()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if shows_bowl(self.state):
            self.reset_view()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if shows_bowl(self.state):
            self._set_camera(self.camera.scrolled(event.angleDelta().y()))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if shows_bowl(self.state) and (camera := self.camera.after_key(event.text())):
            self._set_camera(camera)
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer.clear()
        super().leaveEvent(event)

    def reset_view(self) -> None:
        self.camera = HOME
        super().reset_view()

    def _set_camera(self, camera: Camera) -> None:
        self.camera = camera
        self.update()

    def _hover(self, place: tuple[float, float]) -> None:
        state = self.state
        on_plane = not shows_bowl(state) and self.axes.frame.contains(*place)
        self.setCursor(Qt.CursorShape.CrossCursor if on_plane else Qt.CursorShape.ArrowCursor)
        self.pointer.point_at(self.weights_at(place) if on_plane else None)
        if on_plane and not shows_loss(state.run):
            plane = slice_at(state.run, state.weights)
            state.light(lines.rows_at(state, plane, self.axes, place))
        else:
            state.light(())

    # Drawing

    def draw(self, paint: Paint) -> None:
        state, run = self.state, self.state.run
        self.remark, self.notes = "", []
        room, frame = self.area.width() - 16, self.axes.frame
        if shows_bowl(state):
            frame = self.area.adjusted(0, 28, 0, -20)
            with paint.within(frame):
                here = scene_of(run).draw(self, paint, self.camera, frame.adjusted(20, -16, 0, 0))
            self.notes += ["Drag to turn"] * self.gives_hints
        elif shows_loss(run):
            here = self._draw_contours(paint, self.axes)
        else:
            here, room = self._draw_errors(paint, self.axes)
        if not frame.contains(*here):
            why = "The run diverges: its weights" if run.outcome == "diverged" else "The weights"
            self.remark = self.remark or f"{why} are outside this view"
        if self.remark:
            paint.tag(frame.center().x(), frame.top() + 17, self.remark, 14, weight=MEDIUM)
        self.title = self._title()
        paint.text(8, TITLE_Y, self.title, 14, weight=BOLD, room=room)
        self.notes += ["Older path thinned"] * trail_of(run).is_thinned
        if self.gives_hints and not self.is_home and not shows_bowl(state):
            self.notes.append("Right-click to zoom back")
        small_print, room = "  ·  ".join(self.notes), 0.75 * self.area.width()
        paint.text(8, self.area.bottom() - 10, small_print, 13, paint.colours.muted, room=room)

    def _title(self) -> str:
        run, others = self.state.run, other_weights(self.state.run)
        if shows_loss(run):
            return (
                f"The lowest loss at each (w₁, w₂), over all values of {others}"
                if others
                else "The loss at each (w₁, w₂)"
            )
        if others == "the bias":
            return f"With the bias held: {equals('w₀', self.state.weights[0])}"
        return f"With {others} held as now" if others else "No bias: this is all of weight space"

    def _place(self, weights: Floats) -> Floats:
        return self.axes.place(weights[..., drawn_pair(neuron_of(self.state.run))])

    def _draw_axes(self, paint: Paint, axes: Axes) -> None:
        model = neuron_of(self.state.run)
        first, second = weight_names(model)[drawn_pair(model)]
        key = (axes, first, second)
        self.layer(paint, "axes", key, lambda layer: draw_axes(layer, axes, (first, second)))

    def _draw_contours(self, paint: Paint, axes: Axes) -> Floats:
        model = neuron_of(self.state.run)
        valley = valley_of(model)
        with paint.within(axes.frame):
            self.layer(paint, "loss", (valley, axes), lambda on: draw_contours(on, valley, axes))
        self._draw_axes(paint, axes)
        with paint.within(axes.frame):
            draw_optimum(paint, valley, axes.place(valley.bottom), self._place(model.start))
            return draw_trail(self, paint, self._place)

    def _draw_errors(self, paint: Paint, axes: Axes) -> tuple[Floats, float]:
        """Returns where the current weights are, and the room left for the title."""
        state, rows = self.state, len(self.state.run.dataset)
        plane = slice_at(state.run, state.weights)
        ends = errors.error_range(state.run, self.home_axes)
        region = self._region.get(plane, lambda: plane.region)
        errors.draw_map(paint, plane, axes, ends)
        self._draw_axes(paint, axes)
        with paint.within(axes.frame):
            lines.draw_lines(paint, state, plane, axes)
            corners = errors.draw_region(paint, region, axes)
            if len(corners):
                path = self._place(trail_of(state.run).weights)
                errors.name_region(paint, corners, axes.frame, path)
            here = draw_trail(self, paint, self._place)
        if self._region.is_ready and not len(corners):
            self.remark = errors.why_no_region(state, region)
        self.notes += lines.lineless_note(state)
        if rows > errors.MOST_MAPPED:
            self.notes.append(f"Shaded from {errors.MOST_MAPPED:,} of {rows:,} rows")
        return here, errors.draw_scale(paint, axes.frame.right(), TITLE_Y, ends, rows) - 20
