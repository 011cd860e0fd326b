"""The errors, or the loss, over the run, never smoothed. Drag it to scrub."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import COUNTING, State
from perceptron_app.timeline.lines import Scale, draw_staircase, draw_ticks
from perceptron_core.arrays import Floats, Ints
from perceptron_core.cursor import Cursor
from perceptron_core.curve import Curve
from perceptron_core.geometry import round_ticks
from perceptron_core.notation import number
from perceptron_core.report import describe_outcome
from perceptron_core.run import Run


class ErrorChart(Canvas):
    grabbed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Errors over the run")
        self.setToolTip(
            "How many rows the weights get wrong, after every step. Ticks mark the updates.\n"
            "The baseline is what always guessing the largest class gets wrong. Drag to move."
        )
        self._baseline = 0.0  # its height
        state.curve_ready.connect(self.redraw)
        state.jobs.changed.connect(lambda: None if state.curve else self.redraw())

    @property
    def frame(self) -> QRectF:
        left = 14 + max(38, text_width(f"{len(self.state.run.dataset):,}", 12))
        return self.area.adjusted(left, 30, -62, -27)

    @property
    def last_step(self) -> int:
        pinned = self.state.pinned
        return max(self.state.run.steps, pinned.run.steps if pinned else 0, 1)

    @property
    def shows_loss(self) -> bool:
        return "loss" in self.state.shown and self.state.run.rule.learns_from != "mistakes"

    @property
    def is_uncounted(self) -> bool:
        """After the counting was cancelled."""
        return self.state.curve is None and COUNTING not in self.state.jobs.running

    def x_of(self, step: float) -> float:
        return self.frame.left() + step / self.last_step * self.frame.width()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.grabbed.emit()
        if self.is_uncounted:
            self.state.count_errors()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (self.place_of(event)[0] - self.frame.left()) / self.frame.width()
        self.state.go_to(Cursor(round(share * self.last_step)))

    def draw(self, paint: Paint) -> None:
        state, frame, colours = self.state, self.frame, paint.colours
        x = self.x_of(state.cursor.step)
        curve = state.curve
        key = (state.run, curve, state.pinned, self.shows_loss, state.suspense)
        self.layer(paint, "run", key, lambda layer: self._draw_run(layer, curve))
        with paint.crisp():
            veil = QRectF(x, frame.top() - 2, frame.right() + 2 - x, frame.height() + 4)
            paint.box(veil, faded(colours.card, 0.5))
            if state.suspense and not state.at_end:
                paint.box(QRectF(x, 20, frame.right() + 2 - x, frame.bottom() - 10), colours.card)
                self._draw_baseline(paint)
        self._draw_rate_changes(paint)
        paint.line((x, frame.top() - 4), (x, frame.bottom()), colours.now, 2)
        paint.disc((x, frame.top() - 4), 5.5, colours.now)
        self._draw_status(paint)
        if self.is_uncounted and self.gives_hints:
            paint.tag(
                frame.center().x(),
                frame.center().y(),
                "Click to count the errors",
                13,
                colours.muted,
            )

    def _draw_status(self, paint: Paint) -> None:
        run, cursor, width = self.state.run, self.state.cursor, self.area.width() - 16
        made = run.updates_by(cursor.finished_steps)
        place = f"Step {cursor.step:,} of {run.steps:,}  ·  Update {made:,} of {run.updates:,}"
        outcome = describe_outcome(run) if len(run.dataset) else ""
        if outcome and not self.state.at_end:
            outcome = f"Ends: {outcome[0].lower()}{outcome[1:]}"
        if self.state.suspense and not self.state.at_end:
            place, outcome = f"Step {cursor.step:,}", ""
        elif text_width(place + outcome, 11, BOLD) > width - 16:
            place = f"Step {cursor.step:,}  ·  Update {made:,}"
        needs = text_width(place, 13, MEDIUM), text_width(outcome, 13, BOLD)
        share = (width - 16) / sum(needs)
        colour = paint.colours.good if outcome and run.outcome == "converged" else None
        paint.text(8, 10, place, 13, paint.colours.muted, MEDIUM, room=share * needs[0])
        paint.text(width + 8, 10, outcome, 13, colour, BOLD, "right", share * needs[1])

    def _series(self, curve: Curve) -> list[tuple[Run, Ints, Ints | Floats, str]]:
        """Each line's run, steps, values and name. The run's own comes last, to lie on top."""
        run, pinned, loss = self.state.run, self.state.pinned, self.shows_loss
        series: list[tuple[Run, Ints, Ints | Floats, str]] = []
        if pinned and (not loss or pinned.run.rule.learns_from == run.rule.learns_from):
            values = pinned.curve.loss if loss else pinned.curve.errors
            series += [] if values is None else [(pinned.run, pinned.curve.steps, values, "pinned")]
        if curve.held_out is not None and run.held_out and not loss:
            # On the training rows' scale, so that equal heights are equal shares.
            stretch = len(run.dataset) / len(run.held_out.dataset)
            series.append((run, curve.steps, curve.held_out.astype(float) * stretch, "held out"))
        own = curve.loss if loss and curve.loss is not None else curve.errors
        return [*series, (run, curve.steps, own, "")]

    def _draw_run(self, paint: Paint, curve: Curve | None) -> None:
        run, frame, colours = self.state.run, self.frame, paint.colours
        series, loss = self._series(curve) if curve else [], self.shows_loss
        high = max((float(values.max()) for _, _, values, _ in series), default=len(run.dataset))
        low = min((float(values.min()) for _, _, values, _ in series), default=0)
        log = loss and 0 < 100 * low < high
        high = high or 1 if loss else max(high, run.dataset.baseline_errors, 1)
        scale = Scale(frame, self.last_step, low if log else 0, high, log)
        self._draw_y_axis(paint, scale)
        self._draw_epochs(paint, scale)
        draw_ticks(paint, scale, run.update_steps, colours.now)
        inks = {
            "": colours.text,
            "pinned": colours.pinned,
            "held out": faded(colours.held_out, 0.6),
        }
        labels = []
        for owner, steps, values, name in series:
            draw_staircase(paint, scale, steps, values, owner.steps, inks[name], bool(name))
            labels += [(float(scale.ys(values[-1])), name, inks[name])] if name else []
        if curve and not self.state.suspense:
            self._draw_cycle(paint)
        if not loss:
            self._baseline = y = float(scale.ys(run.dataset.baseline_errors))
            self._draw_baseline(paint)
            labels.append((y, "baseline", colours.muted))
            if len(labels) == 1:
                labels.append((y + 1, f"{run.dataset.baseline_errors:,}", colours.muted))
        self._draw_labels(paint, labels)
        if curve and not curve.complete:
            note = f"counted at {len(curve.steps):,} of the updates"
            paint.tag(frame.center().x(), frame.top() + 6, note, 12, colours.muted)

    def _draw_baseline(self, paint: Paint) -> None:
        if not self.shows_loss:
            ends = (self.frame.left(), self._baseline), (self.frame.right() + 4, self._baseline)
            paint.line(*ends, paint.colours.muted, 1.3, dashed=True)

    def _draw_y_axis(self, paint: Paint, scale: Scale) -> None:
        frame, run = scale.frame, self.state.run
        top, name = f"{round(scale.high):,}", "errors"
        if self.shows_loss:
            top, name = _short(scale.high), "log loss" if scale.log else "loss"
        elif run.held_out:
            top = f"{scale.high / len(run.dataset):.0%}"
        marks = (top, frame.top()), (name, frame.center().y()), (_short(scale.low), frame.bottom())
        for text, y in marks:
            room = frame.left() - 8
            paint.text(room, y, text, 12, paint.colours.muted, align="right", room=room)

    def _draw_labels(self, paint: Paint, labels: list[tuple[float, str, str]]) -> None:
        """In the right margin, each as near its line as the others allow."""
        free, lowest = self.frame.top(), self.frame.bottom() + 4
        for place, (y, text, ink) in enumerate(sorted(labels)):
            y = min(max(y, free), lowest - 14 * (len(labels) - 1 - place))
            paint.text(self.frame.right() + 7, y, text, 12, ink, MEDIUM, room=54)
            free = y + 14

    def _draw_cycle(self, paint: Paint) -> None:
        cycle, frame, colours = self.state.run.cycle, self.frame, paint.colours
        if cycle:
            left, right = self.x_of(cycle.first), self.x_of(cycle.again)
            turn = QRectF(left, frame.top(), max(right - left, 2), frame.height())
            paint.box(turn, faded(colours.now, 0.28))
            y = frame.bottom() - 9
            if right < frame.center().x():
                paint.text(right + 5, y, "← this repeats for ever", 12, colours.now, BOLD)
            elif left > frame.center().x():
                paint.text(left - 5, y, "this repeats for ever →", 12, colours.now, BOLD, "right")
            else:
                paint.tag(turn.center().x(), y - 2, "this repeats for ever", 12, colours.now)

    def _draw_rate_changes(self, paint: Paint) -> None:
        run, frame, colours = self.state.run, self.frame, paint.colours
        for step, rate in run.settings.rate_changes:
            if step < run.steps and not (self.state.suspense and step > self.state.cursor.step):
                x = self.x_of(step)
                paint.line((x, frame.top()), (x, frame.bottom()), colours.text, 1.5)
                on_right = x < frame.right() - 90
                text, y = f"η = {number(rate)}", frame.center().y() - 6
                paint.tag(
                    x + (2 if on_right else -2), y, text, 12, align="left" if on_right else "right"
                )

    def _draw_epochs(self, paint: Paint, scale: Scale) -> None:
        run, frame, colours = self.state.run, self.frame, paint.colours
        size, bottom = run.model.epoch_steps, frame.bottom()
        room, epochs = text_width(f"epoch {run.epochs:,}", 12) + 14, max(run.epochs, 1)
        width = frame.width() * run.steps / self.last_step
        numbered = round_ticks(0, epochs, min(width / room, epochs))
        ruled = np.array(range(run.epochs) if run.epochs < width / 8 else numbered)
        xs = scale.xs(np.minimum(ruled * size, run.steps)).tolist()
        with paint.crisp():
            paint.line((frame.left(), bottom), (frame.right(), bottom), colours.rule)
            paint.lines(np.array([(x, frame.top(), x, bottom) for x in xs]), colours.rule)
        for done in map(round, numbered):
            x, text = self.x_of(done * size), f"epoch {done + 1:,}"
            if done < run.epochs and x + text_width(text, 12) < self.area.right():
                paint.text(x, bottom + 19, text, 12, colours.muted)


def _short(value: float) -> str:
    return number(value, 3) if value < 1e5 else f"{value:.0e}".replace("e+0", "e").replace("+", "")
