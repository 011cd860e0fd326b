"""The 2D view: the rows, the side that fires, and the update that moved it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import State
from perceptron_app.views.arrows import draw_arrows
from perceptron_app.views.axes import Axes
from perceptron_app.views.boundary import Line, boundary_of
from perceptron_app.views.hand import BoundaryTool
from perceptron_app.views.overlays import (
    companions,
    comparison_notes,
    cycle_weights,
)
from perceptron_app.views.points import PointsPlot
from perceptron_app.views.tools import Tool
from perceptron_core.narration.names import class_names
from perceptron_core.notation import count


class FlatView(PointsPlot):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.hand = BoundaryTool(self)
        self.tools: list[Tool] = [self.hand]
        self._tool: Tool | None = None  # the one in use

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.place_of(event)
        self._tool = next((tool for tool in self.tools if tool.cursor_at(place) is not None), None)
        if self._tool:
            self._mouse = None
            self._tool.press(place, event)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._tool is None:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self.place_of(event)
        if self._tool:
            self._tool.drag(place)
            return
        offers = (tool.cursor_at(place) for tool in self.tools)
        shape = next((c for c in offers if c is not None), Qt.CursorShape.ArrowCursor)
        if shape != self.cursor().shape():
            self.setCursor(shape)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        tool, self._tool = self._tool, None
        if tool:
            tool.release()
        super().mouseReleaseEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.CursorChange):
            self.update()  # the handles come and go
        return super().event(event)

    def draw(self, paint: Paint) -> None:
        state, axes, colours = self.state, self.axes, paint.colours
        if "rows-only" in state.shown:
            self.draw_points(paint, axes)
            self.draw_hover(paint)
            return
        boundary = self.boundary(axes, state.gliding_weights)
        boundary.shade(paint)
        self.draw_ringed_points(paint, axes, self.state.wrong)
        notes, others = comparison_notes(state) + self.zoom_note(), companions(state)
        with paint.within(axes.frame):
            if state.update and "ghost" in state.shown:
                ghost = self.boundary(axes, state.update.weights_before)
                ghost.stroke(paint, colours.muted, 1.6, dashed=True)
            boundary.stroke(paint, colours.text, 3)
            notes += self._draw_cycle(paint, axes)
            for place, other in enumerate(o for o in others if o.is_drawn):
                owner = state.pinned if other.title == "pinned" and state.pinned else state
                edge = boundary_of(owner.run.model, owner.experiment.data.lift, axes, other.weights)
                edge.stroke(paint, getattr(colours, other.ink), 3, other.dashed)
                edge.tag(paint, 0.88 - 0.14 * place, other.title, getattr(colours, other.ink))
            boundary.name_sides(paint, class_names(state.run.model))
            if "arrows" in state.shown and isinstance(boundary, Line):
                notes += draw_arrows(paint, state, axes, self.home_axes)
            self.draw_current(paint, axes.frame, axes.place((0, 0)))
            notes = [note for tool in self.tools for note in tool.draw(paint)] + notes
        self.draw_key(paint, axes.frame.adjusted(0, 30, 0, -30), others, movable=True)
        self.draw_remark(paint, axes.frame, boundary.remark() if len(self.drawn) else "")
        self.draw_notes(paint, notes, self.note_room())
        self.draw_hover(paint)

    def _draw_cycle(self, paint: Paint, axes: Axes) -> list[str]:
        turn, unseen = cycle_weights(self.state), 0
        for place, (step, weights) in enumerate(turn):
            boundary = self.boundary(axes, weights)
            boundary.stroke(paint, faded(paint.colours.now, 0.75), 2)
            unseen += not boundary.edges
            boundary.tag(paint, 0.56 - 0.1 * (place // 4 % 4), f"step {step:,}", paint.colours.now)
        note = f"{count(len(turn), 'update')} of the cycle"
        return [note + (f", {unseen} with no line in view" if unseen else "")] if turn else []
