"""The small picture of the rows beside weight space, and the numbers that go with it."""

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_app.views.points import PointsPlot
from perceptron_app.views.weights.shared import Pointer, equals, neuron_of, shows_loss
from perceptron_core.arrays import Floats
from perceptron_core.notation import count
from perceptron_core.weight_space import drawn_pair


class RowsPreview(PointsPlot):
    """The boundary of the weights pointed at, else of the current ones."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.pointer = state.shared(Pointer)
        self.pointer.changed.connect(self.redraw)

    @property
    def radius(self) -> float:
        return max(round(0.75 * super().radius, 1), 1.8)

    def draw(self, paint: Paint) -> None:
        state, axes, pointed = self.state, self.axes, self.pointer.weights
        boundary = self.boundary(axes, state.gliding_weights if pointed is None else pointed)
        boundary.shade(paint)
        wrong = state.wrong if pointed is None else state.run.model.wrong(pointed)
        self.draw_ringed_points(paint, axes, wrong)
        with paint.within(axes.frame):
            boundary.stroke(
                paint, paint.colours.text if pointed is None else paint.colours.now, 2.5
            )
            self.draw_current(paint, axes.frame)
        self.draw_notes(
            paint,
            self.zoom_note() or ["No boundary in view"] * (not boundary.edges),
            self.note_room(),
        )
        self.draw_hover(paint)


class Readout(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.pointer = state.shared(Pointer)
        self.pointer.changed.connect(self.redraw)

    def lines(self) -> tuple[str, str]:
        state, pointed = self.state, self.pointer.weights
        model = neuron_of(state.run)
        weights: Floats = state.weights if pointed is None else pointed
        errors = state.errors if pointed is None else model.count_wrong(pointed)
        score = f"{'Now' if pointed is None else 'There'}: {count(errors, 'error')}"
        if shows_loss(state.run):
            score += ", " + equals("loss", float(model.bowl.loss(weights)))
        first, second = weights[drawn_pair(model)]
        return score, f"{equals('w₁', first)},  {equals('w₂', second)}"

    def draw(self, paint: Paint) -> None:
        score, place = self.lines()
        ink, room = (
            None if self.pointer.weights is None else paint.colours.now,
            self.area.width() - 8,
        )
        paint.text(0, 14, score, 19, ink, BOLD, room=room)
        paint.text(0, 39, place, 15, ink, room=room)
