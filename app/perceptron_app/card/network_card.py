"""The step card of a network. Click a unit to follow it, or a weight to type another."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent

from perceptron_app.card.diagram import MOST_ROWS, ROW_HEIGHT, rows_shown
from perceptron_app.card.network_diagram import UNIT_HEIGHT, Drawn, Wiring, draw_network
from perceptron_app.card.phase_card import PhaseCard
from perceptron_app.card.weight_editor import WeightEditor
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_core.cursor import COMPARE, FIRE
from perceptron_core.models.network import Network
from perceptron_core.narration.names import input_names, input_symbols, label
from perceptron_core.narration.network import diagnose, narrate, short, unbroken_symmetry
from perceptron_core.narration.working import Working
from perceptron_core.neuron import FIRED
from perceptron_core.notation import subscript
from perceptron_core.step import NetworkStep


class NetworkCard(PhaseCard):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.unit = 0  # the one whose arithmetic is written out
        self.drawn = Drawn()
        self.editor = WeightEditor(self, self._try_weight)

    @property
    def model(self) -> Network:
        assert isinstance(self.state.run.model, Network)
        return self.state.run.model

    def start_afresh(self) -> None:
        super().start_afresh()
        self._symmetry: str | None = None

    def narrate(self) -> Working:
        self.unit = min(self.unit, self.model.settings.hidden - 1)
        working = narrate(self.model, self.state.moment, self.unit)
        if self.state.presenting or self.is_vector:
            return working
        weigh, *later = working.titles
        return replace(working, titles=(weigh.replace(")", "; click another)"), *later))

    def closing_remark(self) -> str:
        run = self.state.run
        if self._symmetry is None:
            self._symmetry = unbroken_symmetry(run) if run.errors else ""
        remark = diagnose(run) if self.state.at_end else self._symmetry
        return remark or super().closing_remark()

    def diagram_heights(self) -> tuple[float, float]:
        inputs = rows_shown(self.model.inputs.shape[1]) * ROW_HEIGHT
        least = max(self.model.settings.hidden * UNIT_HEIGHT, inputs, 4 * UNIT_HEIGHT)
        return least, least + 20

    def draw_diagram(self, paint: Paint, area: QRectF) -> None:
        model, moment, phase = self.model, self.state.moment, self.state.cursor.phase
        subscripts = [subscript(unit + 1) for unit in range(model.settings.hidden)]
        inputs = input_symbols(model)[:MOST_ROWS]
        values, blames = [f"h{j}" for j in subscripts], [""] * len(subscripts)
        output, fired = "o", None
        if isinstance(moment, NetworkStep):
            inputs = [short(x, 3 + (abs(x) >= 10)) for x in moment.inputs[:MOST_ROWS].tolist()]
            values = _named("h", subscripts, moment.hidden.tolist())
            if phase >= FIRE:
                output, fired = label(moment.output, model), moment.output == FIRED
            if phase >= COMPARE:
                blames = _named("δ", subscripts, moment.hidden_deltas.tolist())
        wiring = Wiring(
            input_names(model),
            inputs,
            *model.layers(moment.weights_before),
            write=_weight_text,
            units=list(zip(values, blames, strict=True)),
            opened=[self.unit],
            output_name="output",
            output=output,
            fired=fired,
        )
        self.drawn = draw_network(paint, area, wiring)
        self.editor.boxes = list(self.drawn.weights.values())
        self.editor.values = moment.weights_before[list(self.drawn.weights)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for unit, box in enumerate(self.drawn.units):
            if box.contains(*self.place_of(event)):
                self.unit = unit
                self.update()

    def _try_weight(self, box: int, value: float) -> None:
        weights, place = self.state.moment.weights_before.copy(), list(self.drawn.weights)[box]
        if isinstance(self.state.run.model, Network) and place < len(weights):
            weights[place] = value
            self.state.try_weights(weights)
            self.state.keep_hand()


def _named(symbol: str, subscripts: list[str], values: list[float]) -> list[str]:
    return [f"{symbol}{j}: {short(value)}" for j, value in zip(subscripts, values, strict=True)]


def _weight_text(weight: float) -> str:
    return short(round(weight, 2), 3) if abs(weight) >= 0.01 else short(weight, 1)
