"""XOR from three perceptrons: both spaces, over the truth table that they make."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.drawing.paint import Paint, Point, faded
from perceptron_app.views.axes import Axes, Extent
from perceptron_app.views.boundary import Line
from perceptron_app.views.network.bench import LETTERS, BenchCanvas
from perceptron_app.views.network.spaces import draw_grid, draw_titles, draw_unit_lines, frames
from perceptron_core.gates import GATES, INPUTS, XOR

SQUARE = Extent((0.5, 0.5), (0.95, 0.95), equal=True)
TITLE, LINE, RADIUS = 40, 36, 13
COLUMNS = ("", "x₁", "x₂", "h₁: OR", "h₂: NAND", "o: AND", "XOR", "")


class GatesView(BenchCanvas):
    reveals = len(INPUTS)

    @property
    def score(self) -> str:
        return f"{self.bench.circuit.wrong.count(False)} of {len(INPUTS)} correct"

    def undo(self, direction: int) -> bool:
        return self.bench.undo(direction)

    def table_line(self, row: int) -> QRectF:
        """Row −1 is the heading."""
        top = self.area.bottom() - 6 - (len(INPUTS) - row) * LINE
        return QRectF(8, top, self.area.width() - 16, LINE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for row in range(len(INPUTS)):
            if self.table_line(row).contains(*self.place_of(event)):
                self.state.set_reveal(row + 1)

    def draw(self, paint: Paint) -> None:
        room = QRectF(0, TITLE, self.area.width(), self.table_line(-1).top() - TITLE - 4)
        inputs, hidden = (Axes.fitting(SQUARE, frame) for frame in frames(room))
        key, backdrop = self.bench.circuit, partial(self._draw_backdrop, left=inputs, right=hidden)
        self.layer(paint, "backdrop", key, backdrop)
        passes = self.bench.circuit.passes
        self._draw_points(paint, inputs, list(INPUTS))
        self._draw_points(paint, hidden, [gates[-1].inputs for gates in passes])
        self._draw_table(paint)
        self.describe(self.score)

    def _draw_backdrop(self, paint: Paint, left: Axes, right: Axes) -> None:
        circuit, colours = self.bench.circuit, paint.colours
        paint.text(8, 19, "XOR from three perceptrons", 19, weight=BOLD)
        ink, fill = (
            (None, colours.window) if any(circuit.wrong) else (colours.good, colours.good_wash)
        )
        paint.tag(self.area.right() - 10, 19, self.score, 16, ink, fill, "right")
        with paint.crisp():
            for piece, output in circuit.regions(left.corners()):
                paint.region([left.place(piece)], colours.class_wash[output])
        last = Line(right, circuit.weights[-1])
        last.shade(paint)
        draw_titles(paint, left.frame, "Input space", "Each hidden gate draws a line")
        draw_titles(paint, right.frame, "Hidden space", "Each input moves to (h₁, h₂)")
        draw_grid(paint, left, ("x₁", "x₂"))
        draw_grid(paint, right, ("h₁", "h₂"))
        *first_names, last_name = GATES
        pairs = zip(first_names, circuit.weights, strict=False)
        lines = {name: Line(left, weights) for name, weights in pairs}
        for axes, named in ((left, lines), (right, {last_name: last})):
            with paint.within(axes.frame):
                draw_unit_lines(paint, named, 2.5, axes.place(np.array(INPUTS)))

    def _draw_points(self, paint: Paint, axes: Axes, spots: list[tuple[int, int]]) -> None:
        """Inputs that land on one spot stand side by side on a plate, so that none is hidden."""
        colours, pitch = paint.colours, 2 * RADIUS + 10
        # Parallel to the output's line, so that none of them seems to be across it.
        _, first, second = self.bench.circuit.weights[-1].tolist()
        angle = math.atan2(first, second) % math.pi
        stride = pitch * np.array([math.cos(angle), math.sin(angle)])
        for spot in dict.fromkeys(spots):
            rows = [row for row, other in enumerate(spots) if other == spot]
            places = axes.place(spot) + np.outer(np.arange(len(rows)) - (len(rows) - 1) / 2, stride)
            if len(rows) > 1:
                for ink, width in ((colours.muted, pitch + 2), (colours.card, pitch)):
                    paint.line(places[0], places[-1], ink, width)
                    paint.disc(places[0], width / 2, ink)
                    paint.disc(places[-1], width / 2, ink)
            for at, row in zip(places, rows, strict=True):
                if row == self.current:
                    paint.disc(at, RADIUS + 10, faded(colours.now, 0.18), colours.now, 2.5)
                _draw_input(paint, at, row)
                if self.bench.circuit.wrong[row]:
                    paint.disc(at, RADIUS + 5, None, colours.text, 2)

    def _draw_table(self, paint: Paint) -> None:
        circuit, colours, head = self.bench.circuit, paint.colours, self.table_line(-1)
        shares = (0.05, 0.14, 0.22, 0.36, 0.51, 0.66, 0.79, 0.92)
        xs = [head.left() + share * head.width() for share in shares]
        for x, title in zip(xs, COLUMNS, strict=True):
            paint.text(x, head.center().y(), title, 14, colours.muted, BOLD, "centre")
        paint.line(
            (head.left(), head.bottom() - 2), (head.right(), head.bottom() - 2), colours.rule
        )
        for row, gates in enumerate(circuit.passes):
            line = self.table_line(row)
            y, is_now = line.center().y(), row == self.current
            if is_now:
                paint.box(line, colours.now_wash, radius=8)
            _draw_input(paint, (xs[0], y), row)
            values = (*INPUTS[row], *(gate.output for gate in gates), XOR[row])
            for x, value in zip(xs[1:], values, strict=False):
                paint.text(x, y, str(value), 18, None, BOLD if is_now else MEDIUM, "centre")
            verdict = ("wrong", colours.text) if circuit.wrong[row] else ("correct", colours.good)
            paint.text(xs[-1], y, verdict[0], 14, verdict[1], BOLD, "centre")


def _draw_input(paint: Paint, at: Point, row: int) -> None:
    paint.marker(at, XOR[row], RADIUS)
    paint.text(at[0], at[1], LETTERS[row], 14, paint.colours.on_class[XOR[row]], BOLD, "centre")
