"""W with a column for each neuron, x beside it, and what follows from them underneath."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, MEDIUM, REGULAR, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_core.cursor import UPDATE
from perceptron_core.narration.layer import Column, Readings, columns, telling_classes
from perceptron_core.narration.names import firing_rule, input_names, input_symbols

HEAD, GAP = 24, 7
LEAST_PITCH, MOST_PITCH = 19, 38
LEAST_WIDTH, MOST_WIDTH = 46, 150  # of a column
NAME_ROOM, INPUT_ROOM = 96, 88
MARKER_ROOM, ENOUGH_FOR_A_NAME = 30, 112
RESULT_LINES = 4  # z, y, t and Δw


class Matrix:
    def __init__(self, state: State) -> None:
        self.state = state
        self.first_input = 0  # the first shown, when there are too many for all
        self.inputs: list[str] = []
        self.columns: dict[int, Column] = {}  # those on screen, by class

    def draw(self, paint: Paint, area: QRectF, readings: Readings) -> str:
        """Returns the small print."""
        self._lay_out(area, readings)
        colours, state, pitch = paint.colours, self.state, self._pitch
        names = state.run.dataset.class_names
        top = area.top() + HEAD
        results = top + self._lines * pitch + GAP
        after = results + RESULT_LINES * pitch + GAP
        for kind, x in self._middles.items():
            if readings.changes[kind]:
                band = QRectF(x - self._width / 2 + 5, after - GAP - pitch, self._width - 10, 0)
                band.setBottom(after + len(self._names) * pitch)
                paint.box(band, colours.now_wash, radius=6)
            width = min(text_width(names[kind], 14, BOLD), self._width - MARKER_ROOM)
            paint.marker((x - width / 2 - 3, top - 13), kind, 5.5)
            ink = colours.class_text[kind]
            paint.text(x - width / 2 + 7, top - 13, names[kind], 14, ink, BOLD, room=width)
        self._draw_product(paint, top)
        self._draw_results(paint, results, readings)
        if state.example and state.cursor.phase == UPDATE:
            self._draw_after(paint, after, readings)
        return self._note()

    def _lay_out(self, area: QRectF, readings: Readings) -> None:
        model, moment = self.state.run.model, self.state.moment
        total, height = model.shape[1], area.height() - HEAD - 2 * GAP
        free = int(height / LEAST_PITCH) - RESULT_LINES
        shown = total if 2 * total <= free else min(total, max((free - 1) // 2, 1))
        self.first_input = max(min(self.first_input, total - shown), 0)
        self._shown = slice(self.first_input, self.first_input + shown)
        self._names = input_names(model)[self._shown]
        self._lines = shown + (shown < total)
        self._pitch = min(height / (self._lines + shown + RESULT_LINES), MOST_PITCH)

        self._left, self._edge = area.left(), area.left() + NAME_ROOM + INPUT_ROOM + 22
        room = area.right() - self._edge
        name = max(text_width(name, 13, BOLD) for name in model.dataset.class_names)
        least = min(name + MARKER_ROOM, ENOUGH_FOR_A_NAME)
        kinds = telling_classes(moment, max(int(room / max(least, LEAST_WIDTH)), 2))
        self.inputs, made = columns(model, moment, kinds, self._shown)
        texts = [text for each in made for text in (*each.before, *each.after, each.rest)]
        longest = max(*texts, *readings.sums, *readings.changes, key=len)
        needed = text_width(longest, 13, BOLD) + 12
        kinds = kinds[: max(int(room / needed), 2)]
        self.columns = dict(sorted(zip(kinds, made, strict=False)))
        self._width = min(room / len(kinds), MOST_WIDTH)
        self._size = int(max(13, min(0.68 * self._pitch, 12 * self._width / needed, 20)))
        self._middles = {
            kind: self._edge + (place + 0.5) * self._width
            for place, kind in enumerate(self.columns)
        }

    def _draw_product(self, paint: Paint, top: float) -> None:
        model, colours = self.state.run.model, paint.colours
        x = self._left + NAME_ROOM + 6
        paint.text(x + INPUT_ROOM / 2, top - 13, "x", 16, weight=BOLD, align="centre")
        paint.text(self._edge - 4, top - 13, "W", 16, weight=BOLD, align="centre")
        hidden = model.shape[1] - len(self._names)
        self._draw_names(paint, top, [*self._names, *[f"{hidden:,} more add"] * bool(hidden)])
        symbols = input_symbols(model)[self._shown]
        for line, text in enumerate(self.inputs or symbols):
            y = top + (line + 0.5) * self._pitch
            paint.text(
                x + INPUT_ROOM / 2, y, text, self._size, None, MEDIUM, "centre", INPUT_ROOM - 6
            )
        self._brackets(paint, x, INPUT_ROOM, top)
        self._brackets(paint, self._edge, len(self.columns) * self._width, top)
        for kind, column in self.columns.items():
            for line, text in enumerate(column.before):
                self._cell(paint, kind, top, line, text)
            if hidden:
                self._cell(paint, kind, top, len(column.before), column.rest, colours.muted)

    def _draw_results(self, paint: Paint, top: float, readings: Readings) -> None:
        colours, pitch = paint.colours, self._pitch
        titles = (f"sums z {readings.equals} Wᵀx", "outputs y = f(z)", "targets t", "change Δw")
        for line, title in enumerate(titles):
            y = top + (line + 0.5) * pitch
            paint.text(self._edge - 14, y, title, min(self._size, 16), align="right")
        done = self.state.example and self.state.cursor.phase == UPDATE
        for kind, x in self._middles.items():
            wins = kind == readings.winner
            if wins:
                frame = QRectF(x - self._width / 2 + 3, top, self._width - 6, pitch)
                paint.box(frame, colours.window, colours.text, pitch / 2, 1.5)
            self._cell(paint, kind, top, 0, readings.sums[kind], weight=BOLD if wins else REGULAR)
            style = (colours.now, BOLD) if readings.is_mistaken(kind) else (None, REGULAR)
            self._cell(paint, kind, top, 1, readings.outputs[kind], *style)
            self._cell(paint, kind, top, 2, readings.targets[kind], *style)
            if done:
                self._cell(paint, kind, top, 3, readings.changes[kind] or "0", *style)

    def _draw_after(self, paint: Paint, top: float, readings: Readings) -> None:
        colours = paint.colours
        self._draw_names(paint, top, self._names)
        middle = top + len(self._names) * self._pitch / 2
        paint.text(self._edge - 14, middle, "W after", 16, weight=BOLD, align="right")
        self._brackets(paint, self._edge, len(self.columns) * self._width, top)
        for kind, column in self.columns.items():
            style = (colours.now, BOLD) if readings.changes[kind] else (colours.muted, REGULAR)
            for line, text in enumerate(column.after):
                self._cell(paint, kind, top, line, text, *style)

    def _draw_names(self, paint: Paint, top: float, names: Sequence[str]) -> None:
        for line, name in enumerate(names):
            y = top + (line + 0.5) * self._pitch
            paint.text(self._left, y, name, 14, paint.colours.muted, room=NAME_ROOM)

    def _cell(
        self,
        paint: Paint,
        kind: int,
        top: float,
        line: int,
        text: str,
        colour: str | None = None,
        weight: int = REGULAR,
    ) -> None:
        x, y = self._middles[kind], top + (line + 0.5) * self._pitch
        paint.text(x, y, text, self._size, colour, weight, "centre", self._width - 8)

    def _brackets(self, paint: Paint, left: float, width: float, top: float) -> None:
        bottom = top + len(self._names) * self._pitch
        for x, lip in ((left, 5), (left + width, -5)):
            corners = [(x + lip, top), (x, top), (x, bottom), (x + lip, bottom)]
            paint.path(corners, paint.colours.muted, 1.5)

    def _note(self) -> str:
        model, notes = self.state.run.model, []
        neurons, inputs = model.shape
        if len(self.columns) < neurons:
            which = " (own class, largest z)" * bool(self.state.example)
            notes.append(f"{len(self.columns)} of {neurons} neurons{which}")
        if len(self._names) < inputs:
            notes.append(f"{len(self._names)} of {inputs:,} inputs: scroll for more")
        return (
            "  ·  ".join(notes) or f"Each column is a neuron, which {firing_rule(model.settings)}"
        )
