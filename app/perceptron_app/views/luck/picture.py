"""The spread of many runs, in dots and in words. Choosing a dot opens its run."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QTabBar

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, Point
from perceptron_app.panels.controls import ENTER, UP_OR_DOWN
from perceptron_app.state import State
from perceptron_app.views.luck.charts import Piles, Sweep
from perceptron_core.cursor import Cursor
from perceptron_core.experiment import Experiment
from perceptron_core.repeats import Repeats, Result, Spread

TOP, FOOT = 78, 50
REACH = 14  # how near the mouse must come to a dot


class LuckPicture(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.repeats: Repeats | None = None
        self.about = self.waiting = ""  # what changes between runs; why there are none yet
        self.pointed: int | None = None
        self.charts: list[Piles | Sweep] = []  # as last drawn
        self._opening: Experiment | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("A dot for each run")
        state.edited.connect(self._go_to_the_end)

    def present(self, repeats: Repeats | None, about: str, waiting: str) -> None:
        if repeats is not self.repeats:
            self.pointed, self.charts = None, []
        self.repeats, self.about, self.waiting = repeats, about, waiting
        self.redraw()

    def _point_at(self, index: int | None) -> None:
        if index != self.pointed:
            self.pointed = index
            self.redraw()

    def _open(self) -> None:
        if self.repeats and self.pointed is not None:
            plan = self.repeats.plan
            self._opening = self.state.wanted.edited(**{plan.key: plan.values[self.pointed]})
            self.state.load(self._opening)

    def _go_to_the_end(self) -> None:
        """A dot stands for the end of its run."""
        if self._opening is self.state.experiment:
            self._opening = None
            self.state.go_to(Cursor(self.state.run.steps))

    def showEvent(self, event: QShowEvent) -> None:
        if not isinstance(QApplication.focusWidget(), QTabBar):  # unless keys are choosing a tab
            self.setFocus()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.charts:
            gaps = [np.hypot(*(chart.places - self.place_of(event)).T) for chart in self.charts]
            nearest = np.min(gaps, axis=0)
            self._point_at(int(nearest.argmin()) if nearest.min() <= REACH else None)
        over = self.pointed is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._open()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = UP_OR_DOWN.get(event.key())
        if event.key() in ENTER:
            self._open()
        elif way and self.repeats:
            # From left to right, and round: so ↓ starts at the best seed, and ↑ at the worst.
            order = list(range(len(self.repeats.results)))
            if self.repeats.plan.key == "seed":
                order.sort(key=self.repeats.results.__getitem__)
            place = min(way, 0) if self.pointed is None else order.index(self.pointed) + way
            self._point_at(order[place % len(order)])
        else:
            super().keyPressEvent(event)

    def draw(self, paint: Paint) -> None:
        area, repeats, colours = self.area.adjusted(8, 0, -8, 0), self.repeats, paint.colours
        paint.paragraph(area.left(), 30, self.about, area.width(), 14, colours.muted)
        if repeats is None:
            x, y = area.center().x(), area.center().y()
            paint.text(x, y, self.waiting, 17, colours.muted, MEDIUM, "centre", area.width())
            return
        paint.text(area.left(), 17, repeats.outcome, 17, weight=BOLD, room=area.width())
        plan, own = repeats.plan, Result.of(self.state.run)
        value = getattr(self.state.run.settings, plan.key)
        self.layer(paint, "dots", (repeats, own, value), partial(self._draw_charts, own=own))
        text = own.describe(f"This run, {plan.name(value)}", repeats.held_out_rows > 0)
        paint.text(area.left(), area.bottom() - 34, text, 15, colours.now, BOLD, room=area.width())
        if self.pointed is None:
            self._draw_key(paint, repeats, area)
            return
        for chart in self.charts:
            paint.disc(chart.places[self.pointed], chart.radius + 3, None, colours.text, 2)
        text = f"Open {repeats.describe(self.pointed)}"
        paint.text(area.left(), area.bottom() - 12, text, 15, weight=BOLD, room=area.width())

    def _draw_key(self, paint: Paint, repeats: Repeats, area: QRectF) -> None:
        x, y, muted = area.left(), area.bottom() - 12, paint.colours.muted
        for kind in sorted(set(_kinds(repeats))):
            _draw_dot(paint, (x + 5, y), 4.5, kind)
            paint.text(x + 14, y, kind, 13, muted)
            x += text_width(kind, 13) + 28
        if self.gives_hints:
            hint = "Click a dot to open its run, or use ↑ ↓ Enter"
            paint.text(area.right(), y, hint, 13, muted, align="right", room=area.right() - x)

    def _draw_charts(self, paint: Paint, own: Result) -> None:
        assert self.repeats
        spreads, area = self.repeats.spreads, self.area
        height = max((area.height() - TOP - FOOT) / len(spreads), 90)
        first = QRectF(8, TOP, area.width() - 16, height)
        self.charts = [
            self._draw_chart(paint, first.translated(0, k * height), each, own)
            for k, each in enumerate(spreads)
        ]

    def _draw_chart(self, paint: Paint, area: QRectF, spread: Spread, own: Result) -> Piles | Sweep:
        assert self.repeats
        plan, colours, mine = self.repeats.plan, paint.colours, getattr(own, spread.key)
        value = getattr(self.state.run.settings, plan.key)
        indent, y = text_width(spread.title, 15, BOLD) + 10, area.top() + 10
        paint.text(area.left(), y, spread.title, 15, weight=BOLD)
        paint.text(area.left() + indent, y, str(spread), 15, room=area.width() - indent)
        frame = area.adjusted(14, 46, -14, -34)
        chart = (
            Piles(frame, spread.values, mine)
            if plan.key == "seed"
            else Sweep(frame, spread.values, mine, plan.values, value)
        )
        chart.draw_axes(paint)
        for place, kind in zip(chart.places.tolist(), _kinds(self.repeats), strict=True):
            _draw_dot(paint, place, chart.radius, kind)
        x, y = chart.places[plan.values.index(value)] if value in plan.values else chart.own_place
        paint.line((x, frame.top() - 6), (x, y), colours.now, 1.5)
        paint.disc((x, y), max(chart.radius, 4) + 1, colours.now, colours.card)
        x = min(max(x, area.left() + 32), area.right() - 32)
        paint.tag(x, frame.top() - 14, "this run", 13, colours.now, colours.now_wash)
        return chart


def _kinds(repeats: Repeats) -> list[str]:
    return [
        "diverged" if result.diverged else "errors left" if result.errors else "no errors"
        for result in repeats.results
    ]


def _draw_dot(paint: Paint, at: Point, radius: float, kind: str) -> None:
    colours, (x, y) = paint.colours, at
    if kind == "errors left":
        paint.disc(at, radius, colours.muted)
    elif kind == "no errors":
        r = 1.15 * radius
        paint.shape([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], colours.good)
    else:
        r = 0.8 * radius
        paint.line((x - r, y - r), (x + r, y + r), colours.text, 1.3)
        paint.line((x - r, y + r), (x + r, y - r), colours.text, 1.3)
