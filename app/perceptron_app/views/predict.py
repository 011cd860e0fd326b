"""Predict, then reveal. While this is on it is the only view, so no other can give the answer."""

from collections.abc import Hashable

from PySide6.QtWidgets import QStackedWidget, QWidget

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.panels.controls import NumberBox, button, column, holding, label, row
from perceptron_app.state import State
from perceptron_app.views.flat import FlatView
from perceptron_app.views.registry import is_flat
from perceptron_core.cursor import WEIGH
from perceptron_core.narration.names import class_names, describe_row
from perceptron_core.notation import subscript
from perceptron_core.prediction import MOST_TYPED, can_be_typed, mark_weights
from perceptron_core.step import Step


class SecretivePicture(FlatView):
    """The side a row is on tells whether it fires, and its ring whether it is a mistake."""

    def draw(self, paint: Paint) -> None:
        state, axes = self.state, self.axes
        self.tools = [] if state.question else [self.hand]
        if not state.question:
            super().draw(paint)
            return
        boundary = self.boundary(axes, state.weights) if state.cursor.phase > WEIGH else None
        if boundary:
            boundary.shade(paint)
        self.draw_points(paint, axes)
        with paint.within(axes.frame):
            if boundary:
                boundary.stroke(paint, paint.colours.text, 3)
                boundary.name_sides(paint, class_names(state.run.model))
            self.draw_current(paint, axes.frame)
        self.draw_notes(paint, [] if boundary else ["The boundary is hidden"], self.note_room())
        self.draw_hover(paint)


class RowInWords(Canvas):
    """For data that has no flat picture."""

    def draw(self, paint: Paint) -> None:
        example, area = self.state.example, self.area
        if example:
            title, values = describe_row(self.state.run.model, example.index)
            y = paint.paragraph(24, area.height() / 3, title, area.width() - 48, 22, weight=BOLD)
            paint.paragraph(24, y + 6, values, area.width() - 48, 18)


class Prompt(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.marking: tuple[bool, str] | None = None

    @property
    def text(self) -> str:
        state = self.state
        if state.question:
            return state.question.text
        return "That was the last step." if state.at_end else "On to the next row."

    def draw(self, paint: Paint) -> None:
        colours, room, asked = paint.colours, self.area.width() - 16, self.state.question
        paint.text(8, 20, self.text, 24, colours.now if asked else colours.muted, BOLD, room=room)
        self.describe(f"{self.marking[1] if self.marking else ''} {self.text}".strip())
        if self.marking:
            right, words = self.marking
            ink = colours.good if right else colours.text
            mark = "✗" if not right else "Your last answer: ✓" if asked else "✓"
            paint.text(8, 48, f"{mark} {words}", 16, ink, BOLD, room=room)


class PredictView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.prompt, self.picture = Prompt(state), SecretivePicture(state)
        self._pictures = QStackedWidget()
        self._pictures.addWidget(RowInWords(state))
        self._pictures.addWidget(self.picture)
        self.yes = button("Yes", lambda: self._say(True), tip="Or press Y.")
        self.no = button("No", lambda: self._say(False), tip="Or press N.")
        self.yes.setShortcut("Y")
        self.no.setShortcut("N")
        self.check = button("Check", self._check, "primary")
        self.boxes = [NumberBox(None) for _ in range(MOST_TYPED)]
        self._names = [label(style="note") for _ in self.boxes]
        self._cells = [
            holding(row(*pair, spacing=3)) for pair in zip(self._names, self.boxes, strict=True)
        ]
        self._choices = holding(row(self.yes, self.no))
        self._typing = holding(row(*self._cells, self.check))
        for box in self.boxes:
            box.returnPressed.connect(self._check)
        self.next = button("Next  →", lambda: state.move(1))
        leave = button("Stop", lambda: state.show("predicting", False), "link")
        self._controls = holding(row(self._choices, self._typing, None, leave, self.next), margin=4)
        layout = column(self.prompt, self._pictures, self._controls, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._asked: Hashable = None
        for signal in (state.run_changed, state.moved, state.options_changed, state.look.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, question = self.state, self.state.question
        if "predicting" not in state.shown:
            return
        self.prompt.setFixedHeight(state.look.px(62))
        self._pictures.setCurrentIndex(is_flat(state))
        self._controls.setVisible(not state.presenting)
        self._choices.setVisible(bool(question and question.yes is not None))
        self._typing.setVisible(
            bool(question and question.yes is None and can_be_typed(state.moment))
        )
        if self._asked == (state.run, state.cursor):
            return
        self._asked, self.prompt.marking = (state.run, state.cursor), None
        numbers = state.run.model.input_numbers
        for place, (cell, box) in enumerate(zip(self._cells, self.boxes, strict=True)):
            cell.setVisible(place < len(numbers))
            box.clear()
            name = f"w{subscript(numbers.start + place)}"
            box.setAccessibleName(f"New {name}")
            self._names[place].setText(name)

    def _say(self, yes: bool) -> None:
        if question := self.state.question:
            right = yes == question.yes
            self._mark(right, f"{'Right.' if right else 'Not so.'} {question.because}")
            if self._typing.isVisible():
                self.boxes[0].setFocus()

    def _check(self) -> None:
        step = self.state.moment
        if not isinstance(step, Step):
            return
        typed = [box.typed() for box in self.boxes[: len(step.weights)]]
        numbers = [value for value in typed if not isinstance(value, str)]
        if len(numbers) < len(typed):
            self.boxes[[isinstance(value, str) for value in typed].index(True)].setFocus()
            self._mark(False, "Type a number for each weight.")
        else:
            self._mark(*mark_weights(self.state.run.model, step, numbers))

    def _mark(self, right: bool, words: str) -> None:
        """A right answer moves on; a wrong one can be tried again."""
        if right:
            self.state.move(1)
            if self.state.question is None:
                self.next.setFocus()
        self.prompt.marking = right, words
        self.prompt.update()
