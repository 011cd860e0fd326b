"""All sixteen functions of two inputs side by side, or one of three inputs on its cube."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.drawing.paint import Paint
from perceptron_app.drawing.stamps import ring_radius
from perceptron_app.panels.controls import UP_OR_DOWN
from perceptron_app.state import State
from perceptron_app.views.boolean import functions
from perceptron_app.views.boolean.functions import Outputs
from perceptron_app.views.boolean.pictures import (
    CORNER_RADIUS,
    corner_places,
    draw_cube,
    draw_square,
)
from perceptron_app.views.solid.camera import Camera
from perceptron_core.proofs import Separable

COUNTING = "Judging Boolean functions"
HEAD = 62
SIXTEEN = functions.all_functions(2)


class Gallery(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.title = ""
        self.camera = Camera(azimuth=-64, elevation=20, zoom=0.92)
        self._counts: dict[tuple[int, bool, str], int] = {}
        self._counting: tuple[int, bool, str] | None = None
        self._pointed: int | None = None
        self._held: tuple[float, float] | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        state.lit_changed.connect(self.redraw)

    @property
    def outputs(self) -> Outputs:
        return self.state.experiment.data.outputs

    @property
    def shows_cube(self) -> bool:
        return len(self.outputs) == 8

    @property
    def body(self) -> QRectF:
        return self.area.adjusted(2, HEAD, -2, -2)

    def tile(self, place: int) -> QRectF:
        body = self.body
        width, height = body.width() / 4, body.height() / 4
        corner = body.left() + place % 4 * width, body.top() + place // 4 * height
        return QRectF(*corner, width, height).adjusted(4, 4, -4, -4)

    def _under(self, event: QMouseEvent) -> int | None:
        """The corner or the tile."""
        place = self.place_of(event)
        if not self.shows_cube:
            return next((k for k in range(len(SIXTEEN)) if self.tile(k).contains(*place)), None)
        distances = np.hypot(*(corner_places(self.camera, self.body) - place).T)
        return int(distances.argmin()) if distances.min() < CORNER_RADIUS + 4 else None

    def _load(self, outputs: Outputs) -> None:
        self.state.load(functions.experiment_for(outputs, self.state.wanted))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (under := self._under(event)) is None:
            self._held = self.place_of(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._load(
                functions.flipped(self.outputs, under) if self.shows_cube else SIXTEEN[under]
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = self.place_of(event)
        if self._held and self.shows_cube:
            self.camera = self.camera.dragged(self._held, (x, y))
            self._held = x, y
        self._pointed = self._under(event)
        shape = Qt.CursorShape
        self.setCursor(shape.ArrowCursor if self._pointed is None else shape.PointingHandCursor)
        if self.shows_cube and len(self.state.run.dataset) == 8:
            self.state.light(() if self._pointed is None else (self._pointed,))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.state.light(())
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := UP_OR_DOWN.get(event.key())) and not self.shows_cube:
            place = SIXTEEN.index(self.outputs) + way if self.outputs else 0
            self._load(SIXTEEN[place % len(SIXTEEN)])
        else:
            super().keyPressEvent(event)

    def draw(self, paint: Paint) -> None:
        settings, room = self.state.run.settings, self.area.width() - 20
        inputs, words = (3, "three") if self.shows_cube else (2, "two")
        separable = self._separable((inputs, settings.bias, settings.tie))
        total, bias = 2**2**inputs, "" if settings.bias else ", no bias"
        tally = "counting…" if separable is None else f"{separable} of {total} separable"
        self.title = f"Functions of {words} inputs{bias}: {tally}"
        paint.text(10, 19, self.title, 21, weight=BOLD, room=room)
        if self.shows_cube:
            about = "Each corner is an input x₁x₂x₃."
            hint = "Click one to flip its output; drag to turn."
            self._draw_cube(paint)
        else:
            about = "x₁ runs across and x₂ up; a circle is output 1."
            hint = "Click a function to load it."
            key = (separable, settings.bias, settings.tie)
            self.layer(paint, "tiles", key, partial(self._draw_tiles, separable is not None))
            if self._pointed is not None:
                paint.box(self.tile(self._pointed), None, paint.colours.muted, 9, 1.5)
            if self.outputs:
                paint.box(self.tile(SIXTEEN.index(self.outputs)), None, paint.colours.now, 9, 3)
        small_print = f"{about} {hint}" if self.gives_hints else about
        paint.text(10, 47, small_print, 14, paint.colours.muted, room=room)

    def _separable(self, case: tuple[int, bool, str]) -> int | None:
        """How many functions are, once they have all been judged."""

        def keep(separable: int) -> None:
            self._counts[case] = separable
            self.update()

        if case not in self._counts and (case != self._counting or self.is_vector):
            self._counting, work = case, partial(functions.count_separable, *case)
            patience = 600 * self.is_vector  # a file being written has to wait
            self.state.jobs.start(COUNTING, work, keep, self.state.notice.emit, patience, True)
        return self._counts.get(case)

    def _draw_tiles(self, judged: bool, paint: Paint) -> None:
        settings, colours = self.state.run.settings, paint.colours
        for place, outputs in enumerate(SIXTEEN):
            verdict = functions.verdict_of(outputs, settings.bias, settings.tie) if judged else None
            tile, fails = self.tile(place), judged and not isinstance(verdict, Separable)
            paint.box(tile, colours.now_wash if fails else colours.window, radius=9)
            side = max(min(tile.width() - 16, tile.height() - 52), 10)
            x, y, room = tile.center().x(), tile.bottom(), tile.width() - 8
            square = QRectF(x - side / 2, (tile.top() + y - 38 - side) / 2, side, side)
            draw_square(paint, square, outputs, verdict, settings)
            paint.text(x, y - 31, functions.name_of(outputs), 15, None, BOLD, "centre", room)
            if judged:
                text, ink = ("not separable", colours.now) if fails else ("separable", colours.good)
                paint.text(x, y - 13, text, 13, ink, BOLD if fails else MEDIUM, "centre", room)

    def _draw_cube(self, paint: Paint) -> None:
        state, settings = self.state, self.state.run.settings
        verdict = functions.verdict_of(self.outputs, settings.bias, settings.tie)
        draw_cube(paint, self.body, self.camera, self.outputs, verdict, settings)
        rows = state.run.dataset.row_numbers[list(state.lit)] - 1
        for place in corner_places(self.camera, self.body)[rows]:
            paint.disc(place, ring_radius(CORNER_RADIUS), None, paint.colours.now, 2.5)
