"""The step card of a single neuron. Click a weight in its diagram to type another."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from perceptron_app.card.diagram import ROW_HEIGHT, Neuron, draw_neuron, rows_shown
from perceptron_app.card.phase_card import PhaseCard
from perceptron_app.card.weight_editor import WeightEditor
from perceptron_app.drawing.fonts import MEDIUM, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_core.cursor import FIRE
from perceptron_core.narration.names import input_names
from perceptron_core.narration.neuron import narrate
from perceptron_core.narration.working import Working
from perceptron_core.neuron import FIRED
from perceptron_core.step import Step


class NeuronCard(PhaseCard):
    keeps_secrets = True

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.editor = WeightEditor(self, self._try_weight)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._weight_room = 28.0

    def narrate(self) -> Working:
        self.numbers = narrate(self.state.run.model, self.state.moment)
        if self.hides_z:
            (*terms, _), *later = self.numbers.working.phases
            working = replace(self.numbers.working, phases=((*terms, "= ?"), *later))
            self.numbers = replace(self.numbers, working=working, z="?")
        widest = max(text_width(text, 13, MEDIUM) for text in self.numbers.weights)
        self._weight_room = min(max(self._weight_room, widest), 70)
        return self.numbers.working

    def diagram_heights(self) -> tuple[float, float]:
        rows = rows_shown(len(input_names(self.state.run.model)))
        return max(rows * ROW_HEIGHT, 84), rows * 54 + 30

    def draw_diagram(self, paint: Paint, area: QRectF) -> None:
        moment, numbers = self.state.moment, self.numbers
        step = moment if isinstance(moment, Step) and self.state.cursor.phase >= FIRE else None
        neuron = Neuron(
            input_names(self.state.run.model),
            numbers.inputs,
            moment.weights_before,
            numbers.weights,
            numbers.z,
            numbers.output if step else "o",
            step.output == FIRED if step else None,
        )
        self.editor.boxes = draw_neuron(paint, area, neuron, self._weight_room)
        self.editor.values = moment.weights_before

    def _try_weight(self, place: int, value: float) -> None:
        weights = self.editor.values.copy()
        weights[place] = value
        self.state.try_weights(weights)
        self.state.keep_hand()
