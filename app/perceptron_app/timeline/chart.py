"""The errors over the run, never smoothed. Drag it to scrub."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import State
from perceptron_core.arrays import Floats, Ints
from perceptron_core.cursor import Cursor
from perceptron_core.curve import Curve
from perceptron_core.geometry import round_ticks
from perceptron_core.report import describe_outcome


class ErrorChart(Canvas):
    grabbed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Errors over the run")
        self.setToolTip(
            "How many rows the weights get wrong, after every step. Ticks mark the updates.\n"
            "The baseline is what always guessing the larger class gets wrong. Drag to move."
        )
        state.curve_ready.connect(self.redraw)

    @property
    def frame(self) -> QRectF:
        left = 14 + max(38, text_width(f"{len(self.state.run.dataset):,}", 12))
        return self.area.adjusted(left, 30, -58, -27)

    def x_of(self, step: float) -> float:
        return self.frame.left() + step / max(self.state.run.steps, 1) * self.frame.width()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.grabbed.emit()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (self.place_of(event)[0] - self.frame.left()) / self.frame.width()
        self.state.go_to(Cursor(round(share * self.state.run.steps)))

    def draw(self, paint: Paint) -> None:
        state, frame, colours = self.state, self.frame, paint.colours
        x, key = self.x_of(state.cursor.step), (state.run, state.curve is None)
        with paint.within(QRectF(0, 0, x, self.area.height())):
            self.layer(paint, "past", key, lambda layer: self._draw_run(layer, colours.text))
        with paint.within(QRectF(x, 0, self.area.width(), self.area.height())):
            to_come = faded(colours.muted, 0.55)
            self.layer(paint, "to come", key, lambda layer: self._draw_run(layer, to_come))
        paint.line((x, frame.top() - 4), (x, frame.bottom()), colours.now, 2)
        paint.disc((x, frame.top() - 4), 5.5, colours.now)
        self._draw_status(paint)

    def _draw_status(self, paint: Paint) -> None:
        run, cursor, width = self.state.run, self.state.cursor, self.area.width() - 16
        made = run.updates_by(cursor.finished_steps)
        place = f"Step {cursor.step:,} of {run.steps:,}  ·  Update {made:,} of {run.updates:,}"
        outcome = describe_outcome(run)
        needs = text_width(place, 13, MEDIUM), text_width(outcome, 13, BOLD)
        share = (width - 16) / sum(needs)
        colour = paint.colours.good if run.outcome == "converged" else paint.colours.text
        paint.text(8, 10, place, 13, paint.colours.muted, MEDIUM, room=share * needs[0])
        paint.text(width + 8, 10, outcome, 13, colour, BOLD, "right", share * needs[1])

    def _draw_run(self, paint: Paint, ink: str) -> None:
        run, curve, frame, colours = self.state.run, self.state.curve, self.frame, paint.colours
        baseline = run.dataset.baseline_errors
        top = max(int(curve.errors.max()) if curve else len(run.dataset), baseline, 1)
        paint.text(frame.left() - 8, frame.top(), f"{top:,}", 12, colours.muted, align="right")
        paint.text(frame.left() - 8, frame.center().y(), "errors", 12, colours.muted, align="right")
        paint.text(frame.left() - 8, frame.bottom(), "0", 12, colours.muted, align="right")
        self._draw_epochs(paint)
        self._draw_update_ticks(paint)
        if curve:
            self._draw_curve(paint, curve, top, ink)
        y = frame.bottom() - frame.height() * baseline / top
        paint.line((frame.left(), y), (frame.right() + 4, y), colours.text, dashed=True)
        y = max(y, frame.top() + 4)
        paint.text(frame.right() + 7, y - 7, "baseline", 12, colours.muted)
        paint.text(frame.right() + 7, y + 7, f"{baseline:,}", 12, colours.muted, room=50)
        if curve and not curve.complete:
            note = f"counted at {len(curve.steps):,} of the updates"
            paint.tag(frame.center().x(), frame.top() + 6, note, 11, colours.muted)

    def _draw_epochs(self, paint: Paint) -> None:
        run, frame, colours = self.state.run, self.frame, paint.colours
        size, bottom = run.model.epoch_steps, frame.bottom()
        room = text_width(f"epoch {run.epochs:,}", 12) + 14
        numbered = round_ticks(0, max(run.epochs, 1), min(frame.width() / room, max(run.epochs, 1)))
        lined = range(run.epochs) if run.epochs < frame.width() / 8 else numbered
        with paint.crisp():
            paint.line((frame.left(), bottom), (frame.right(), bottom), colours.rule)
            for done in lined:
                x = self.x_of(min(done * size, run.steps))
                paint.line((x, frame.top()), (x, bottom), colours.rule)
        for done in map(round, numbered):
            x, text = self.x_of(done * size), f"epoch {done + 1:,}"
            if done < run.epochs and x + text_width(text, 12) < self.area.right():
                paint.text(x, bottom + 19, text, 12, colours.muted)

    def _draw_update_ticks(self, paint: Paint) -> None:
        steps, y = self.state.run.update_steps, self.frame.bottom() + 3
        if len(steps) <= self.frame.width() / 4:
            xs, width = self._xs(steps), 2.5
        else:
            xs, width = self._columns(steps)[0], 1.5
        ticks = np.column_stack([xs, np.full(len(xs), y), xs, np.full(len(xs), y + 6)])
        with paint.crisp():
            paint.lines(ticks, paint.colours.now, width)

    def _draw_curve(self, paint: Paint, curve: Curve, top: int, ink: str) -> None:
        frame = self.frame

        def heights(errors: Ints) -> Floats:
            return frame.bottom() - errors * (frame.height() / top)

        if len(curve.steps) <= frame.width() / 3:
            xs = np.append(self._xs(curve.steps), frame.right()).repeat(2)[1:-1]
            paint.path(np.column_stack([xs, heights(curve.errors).repeat(2)]), ink, 2)
            return
        # More updates than pixels: each column spans its lowest to its highest count.
        xs, firsts = self._columns(curve.steps)
        entering = curve.errors[np.maximum(firsts - 1, 0)]
        low = heights(np.minimum(np.minimum.reduceat(curve.errors, firsts), entering))
        high = heights(np.maximum(np.maximum.reduceat(curve.errors, firsts), entering))
        leaving = heights(np.append(entering[1:], curve.errors[-1]))
        ends = np.append(xs[1:], frame.right())
        stairs = np.column_stack([xs, xs + 1, xs + 1, np.maximum(ends, xs + 1)]).ravel()
        upper = np.column_stack([high, high, leaving, leaving]).ravel() - 0.75
        lower = np.column_stack([low, low, leaving, leaving]).ravel() + 0.75
        outline = np.column_stack([np.append(stairs, stairs[::-1]), np.append(upper, lower[::-1])])
        with paint.crisp():
            paint.shape(outline, ink)

    def _xs(self, steps: Ints) -> Floats:
        return self.frame.left() + steps * (self.frame.width() / max(self.state.run.steps, 1))

    def _columns(self, steps: Ints) -> tuple[Floats, Ints]:
        """The columns, one unit wide, that hold some of `steps`, and the first of them in each."""
        count = int(self.frame.width())
        edges = np.ceil(np.linspace(0, self.state.run.steps, count + 1)).astype(steps.dtype)
        firsts = np.append(steps.searchsorted(edges), len(steps))
        used = np.flatnonzero(np.diff(firsts))
        return self.frame.left() + used * (self.frame.width() / count), firsts[used]
