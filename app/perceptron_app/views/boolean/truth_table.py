"""A truth table of two or three inputs, to edit with the mouse or the keys, and its verdict."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.panels.controls import ENTER, UP_OR_DOWN, button, column, holding, row
from perceptron_app.panels.presenting import hide_when_presenting
from perceptron_app.state import State
from perceptron_app.views.boolean import functions
from perceptron_app.views.boolean.functions import Outputs
from perceptron_app.views.proof.letters import draw_letter
from perceptron_app.views.proof.page import MARGIN, Page
from perceptron_app.views.registry import VIEWS
from perceptron_core.cursor import Cursor
from perceptron_core.narration.proof import boundary_word, weights_text
from perceptron_core.notation import subscript
from perceptron_core.proofs import Separable

TOP, VERDICT, BUTTONS = 92, 118, 110  # the room above the rows, and for what is under them
BLANK = (0, 0, 0, 0)


class TruthTable(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.written: list[str] = []  # what the last frame said
        self._current = 0  # the row that the keys edit
        self.sizes = {n: button(f"{n} inputs", partial(self._resize, n)) for n in (2, 3)}
        self.choices = {name: button(name, partial(self._choose, name)) for name in functions.QUICK}
        self.why = button("See the proof", lambda: state.set_view("proof"))
        self.train = button("Train it  ›", self._go_and_train, "primary")
        for each in self.sizes.values():
            each.setCheckable(True)
        rows = (self.sizes.values(), self.choices.values(), (self.why, self.train))
        buttons = holding(column(*(row(*each) for each in rows)))
        hide_when_presenting(state, buttons)
        layout = column(None, buttons)
        layout.setContentsMargins(10, 0, 10, 6)
        self.setLayout(layout)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Truth table")
        state.lit_changed.connect(self.redraw)
        state.verdict_changed.connect(self.redraw)

    @property
    def loaded(self) -> bool:
        return bool(self.state.wanted.data.outputs)

    @property
    def outputs(self) -> Outputs:
        return self.state.wanted.data.outputs or BLANK

    @property
    def inputs(self) -> int:
        return functions.inputs_of(self.outputs)

    def strip(self, place: int) -> QRectF:
        below = VERDICT + (0 if self.state.presenting else BUTTONS)
        height = min(max((self.area.height() - TOP - below) / len(self.outputs), 22), 58)
        return QRectF(MARGIN, TOP + place * height, self.area.width() - 2 * MARGIN, height)

    def _load(self, outputs: Outputs) -> None:
        self.state.load(functions.experiment_for(outputs, self.state.wanted))
        self.redraw()

    def _resize(self, inputs: int) -> None:
        self._load(functions.with_inputs(self.outputs, inputs))

    def _choose(self, name: str) -> None:
        self._load(functions.quick(name, self.inputs))

    def _go_and_train(self) -> None:
        self.state.go_to(Cursor())
        self.state.set_view(next(name for name, view in VIEWS.items() if view.applies(self.state)))
        self.window().setFocus()

    def _under(self, event: QMouseEvent) -> int | None:
        place = self.place_of(event)
        return next((k for k in range(len(self.outputs)) if self.strip(k).contains(*place)), None)

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self.isVisible():
            for inputs, each in self.sizes.items():
                each.setChecked(inputs == self.inputs)
            self.choices["Majority"].setVisible(self.inputs == 3)
            self.why.setEnabled(self.loaded)
            self.train.setVisible(self.loaded)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (under := self._under(event)) is not None:
            self._current = under
            self._load(functions.flipped(self.outputs, under))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under, shape = self._under(event), Qt.CursorShape
        self.setCursor(shape.ArrowCursor if under is None else shape.PointingHandCursor)
        if self.loaded:
            self.state.light(
                np.flatnonzero(self.state.run.dataset.row_numbers - 1 == under).tolist()
            )

    def leaveEvent(self, event: QEvent) -> None:
        self.state.light(())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, outputs = Qt.Key(event.key()), self.outputs
        current = self._current % len(outputs)
        if key in UP_OR_DOWN:
            self._current = current + UP_OR_DOWN[key]
        elif key in ENTER:
            self._load(functions.flipped(outputs, current))
        elif key in (Qt.Key.Key_0, Qt.Key.Key_1):
            self._current = current + 1
            self._load((*outputs[:current], int(key == Qt.Key.Key_1), *outputs[current + 1 :]))
        else:
            super().keyPressEvent(event)
        self.update()

    def draw(self, paint: Paint) -> None:
        page, colours, outputs = Page(paint, self.area), paint.colours, self.outputs
        name = functions.name_of(outputs) if self.loaded else ""
        page.say(f"Truth table: {name}" if name else "Truth table", 19, colours.text, BOLD)
        if self.gives_hints:
            hint = "Click a row to flip its output, or type 0 or 1."
            paint.text(MARGIN, 47, hint, 14, colours.muted)
        columns = [f"x{subscript(j + 1)}" for j in range(self.inputs)] + ["output"]
        xs = MARGIN + page.width * (np.arange(len(columns)) + 0.5) / len(columns)
        for x, title in zip(xs, columns, strict=True):
            paint.text(x, TOP - 15, title, 16, colours.muted, BOLD, "centre")
        lit = self.state.run.dataset.row_numbers[list(self.state.lit)] - 1
        for place, output in enumerate(outputs):
            strip = self.strip(place)
            y, tall = strip.center().y(), strip.height()
            if self.loaded and place in lit:
                paint.box(strip, colours.now_wash)
            paint.line((page.left, strip.top()), (page.right, strip.top()), colours.rule)
            if self.hasFocus() and place == self._current % len(outputs):
                paint.box(strip.adjusted(1, 1, -1, -1), None, colours.now, 6, 1.5)
            for x, bit in zip(xs, f"{place:0{self.inputs}b}", strict=False):
                paint.text(x, y, bit, 22 if tall > 44 else 18, align="centre")
            if self.loaded:
                draw_letter(paint, (xs[-1], y), str(output), output, min(0.38 * tall, 18))
            else:
                paint.text(xs[-1], y, "?", 22, colours.muted, align="centre")
        page.y = self.strip(len(outputs)).top() + 4
        self._write_verdict(page)
        self.written = page.written
        self.describe(" ".join(page.written))

    def _write_verdict(self, page: Page) -> None:
        state, settings, colours = self.state, self.state.run.settings, page.colours
        if not self.loaded:
            page.say("Choose a function. It takes the place of the data; Undo brings that back.")
            return
        verdict = functions.verdict_of(self.outputs, settings.bias, settings.tie)
        boundary = boundary_word(self.inputs) + ("" if settings.bias else " through the origin")
        if isinstance(verdict, Separable):
            page.stress(f"Separable: a {boundary} can do it.", colours.good_wash)
            page.say(f"For example, {weights_text(verdict.exact_weights, settings.bias)}", 14)
            return
        page.stress(f"Not separable: no {boundary} can do it.", colours.now_wash)
        if isinstance(state.verdict, Separable) and state.wanted is state.experiment:
            page.say("As changed in the panel, the data is separable.", 14)
