"""A picture of the rows: which to draw, which is current, and which the mouse is on."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHideEvent, QMouseEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, Point, faded, tag_area
from perceptron_app.drawing.stamps import FEW, marker_radius, ring_radius
from perceptron_app.state import State
from perceptron_app.views.overlays import Companion
from perceptron_core.arrays import Floats, Ints
from perceptron_core.narration.names import describe_row

MOST_DRAWN = 10_000
MOST_LIT = 500


@lru_cache(maxsize=4)
def drawn_rows(rows: int, most: int = MOST_DRAWN) -> Ints:
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


class RowsView(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.notes: list[str] = []  # what the last frame said in small print
        self.remark = ""
        self._mouse: tuple[float, float] | None = None
        self.setMouseTracking(True)
        self.setAccessibleName("The rows and the boundary")
        state.glided.connect(self.redraw)
        state.lit_changed.connect(self.redraw)

    def places_of(self, rows: Ints) -> Floats:
        raise NotImplementedError

    @property
    def drawn(self) -> Ints:
        return drawn_rows(len(self.state.run.dataset))

    @property
    def radius(self) -> float:
        return marker_radius(len(self.drawn))

    def rows_near(self, place: tuple[float, float] | None) -> list[int]:
        """The nearest row, if it is within reach, and any others on the very same spot."""
        if place is None or not len(self.drawn):
            return []
        distances = np.hypot(*(self.places_of(self.drawn) - place).T)
        if distances.min() > self.radius + 6:
            return []
        rows: list[int] = self.drawn[distances == distances.min()].tolist()
        return rows

    def event(self, event: QEvent) -> bool:
        """A drag can outlast its view, whose place may go to data that it cannot draw."""
        return (event.type() == QEvent.Type.MouseMove and not self.isVisible()) or super().event(
            event
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.place_of(event))

    def hideEvent(self, event: QHideEvent) -> None:
        self._mouse = None  # the data may by now be something that this view cannot place

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, place: tuple[float, float] | None) -> None:
        """Rows lit from elsewhere stay lit until the mouse finds another."""
        before, rows = self.rows_near(self._mouse), self.rows_near(place)
        self._mouse = place
        if rows or before:
            self.state.light(rows)

    def hover_lines(self) -> list[str]:
        rows, run = self.rows_near(self._mouse), self.state.run
        lines = [line for row in rows[:3] for line in describe_row(run.model, row)]
        return lines + [f"and {len(rows) - 3} more on this spot"] * (len(rows) > 3)

    def draw_hover(self, paint: Paint) -> None:
        """Ring the rows that are lit in any view, and name those under the mouse in this one."""
        if self.state.lit:
            for place in self.places_of(np.array(self.state.lit[:MOST_LIT])).clip(-1e5, 1e5):
                paint.disc(place, ring_radius(self.radius) + 3, None, paint.colours.now, 2.5)
        lines = self.hover_lines()
        if not lines or self._mouse is None:
            return
        place = self.places_of(np.array(self.rows_near(self._mouse)[:1]))[0]
        area = self.area
        width = min(max(text_width(line, 14, BOLD) for line in lines) + 20, area.width() - 4)
        height = 20 * len(lines) + 12
        x = min(max(place[0] - width / 2, 2), area.width() - width - 2)
        y = place[1] - height - 22 if place[1] > height + 24 else place[1] + 22
        paint.box(QRectF(x, y, width, height), paint.colours.card, paint.colours.muted, 7)
        for k, line in enumerate(lines):
            colour, weight = (paint.colours.muted, 400) if k % 2 else (None, BOLD)
            paint.text(x + 10, y + 16 + 20 * k, line, 14, colour, weight, room=width - 18)

    def draw_current(self, paint: Paint, frame: QRectF, away_from: Point | None = None) -> None:
        """Light the example of this step, with its label on the side away from `away_from`."""
        step = self.state.example
        if step is None:
            return
        x, y = self.places_of(np.array([step.index]))[0].tolist()
        if not frame.adjusted(-1, -1, 1, 1).contains(x, y):
            return
        now, halo = paint.colours.now, max(ring_radius(self.radius) + 6, 14)
        if len(self.drawn) > FEW:  # in a crowd, it needs a clearing
            paint.disc((x, y), halo, faded(paint.colours.card, 0.7))
        paint.disc((x, y), halo, faded(now, 0.18), now, 2.5)
        paint.marker((x, y), int(self.state.run.dataset.classes[step.index]), max(self.radius, 6))
        text = f"row {step.row:,}"
        reach = halo + 2 + tag_area(0, 0, text, 14).width() / 2
        side = 1 if x >= (frame.center().x() if away_from is None else away_from[0]) else -1
        if not frame.left() < x + side * (2 * reach - halo) < frame.right():
            side = -side
        paint.tag(x + side * reach, y, text, 14, now)

    def draw_notes(self, paint: Paint, notes: list[str], room: float) -> None:
        """Small print along the bottom, clear of the data."""
        rows = len(self.state.run.dataset)
        if rows > MOST_DRAWN:
            notes = [f"{MOST_DRAWN:,} of {rows:,} rows drawn, all counted", *notes]
        self.notes = notes
        y = self.area.bottom() - 10
        paint.text(8, y, "  ·  ".join(notes), 13, paint.colours.muted, room=room)

    def draw_key(
        self, paint: Paint, frame: QRectF, others: Sequence[Companion], movable: bool = False
    ) -> None:
        """Name the other boundaries, with their errors: top right, or where fewest rows are."""
        if not others:
            return
        width = max(text_width(other.caption, 14, BOLD) for other in others) + 52
        height = 22 * len(others) + 8
        corners = [
            QRectF(x, y, width, height)
            for y in (frame.top() + 4, frame.bottom() - height - 4)
            for x in (frame.right() - width - 6, frame.left() + 6)
        ]
        area = self._emptiest(corners) if movable else corners[0]
        paint.box(area, faded(paint.colours.card, 0.9), radius=7)
        for line, other in enumerate(others):
            x, y, ink = (
                area.left() + 8,
                area.top() + 15 + 22 * line,
                getattr(paint.colours, other.ink),
            )
            if other.is_drawn:
                paint.line((x, y), (x + 28, y), ink, 2.5, other.dashed)
            paint.text(x + 35, y, other.caption, 14, ink, BOLD)

    def draw_remark(self, paint: Paint, frame: QRectF, remark: str) -> None:
        """Something that must be read for the picture to make sense."""
        self.remark = remark
        if remark:
            x, ys = frame.center().x(), (frame.top() + 44, frame.bottom() - 44)
            area = self._emptiest([tag_area(x, y, remark, 14) for y in ys])
            paint.tag(x, area.center().y(), remark, 14, weight=MEDIUM)

    def _emptiest(self, areas: list[QRectF]) -> QRectF:
        """Of areas of one size, the first that would hide the fewest rows."""
        places = self.places_of(self.drawn[:MOST_LIT])
        middles = np.array([(area.center().x(), area.center().y()) for area in areas])
        reach = (areas[0].width() / 2 + 14, areas[0].height() / 2 + 14)
        hidden = (np.abs(places - middles[:, None]) < reach).all(axis=2).sum(axis=1)
        return areas[int(hidden.argmin())]
