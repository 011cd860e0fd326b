"""Beside the gates: their diagram with weights to edit, and each gate's sum."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QFrame

from perceptron_app.card.network_diagram import Wiring, draw_network
from perceptron_app.card.weight_editor import WeightEditor
from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.panels.controls import button, column, holding, row
from perceptron_app.panels.presenting import hide_when_presenting
from perceptron_app.state import State
from perceptron_app.views.network.bench import LETTERS, BenchCanvas
from perceptron_core.experiment import Experiment
from perceptron_core.gates import GATES, INPUTS, XOR, gate_runs
from perceptron_core.narration.working import sum_pieces
from perceptron_core.notation import bracketed, count, number
from perceptron_core.opening import open_experiment

MARGIN, TITLE, GATE, SENTENCE = 10, 42, 70, 66
DIAGRAM = (170, 290)  # the least height, and the most


class GatesCard(BenchCanvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setAccessibleName("The gates")
        self.editor = WeightEditor(self, self.bench.edit)

    def working(self, gate: int) -> tuple[str, str]:
        """The gate's sum, and what comes of it."""
        weights = [bracketed(number(w)) for w in self.bench.circuit.weights[gate].tolist()]
        result = ("h₁", "h₂", "o")[gate]
        if self.current is None:
            inputs = ("h₁", "h₂") if result == "o" else ("x₁", "x₂")
            outcome = f"{result} = 1 when z ≥ 0"
        else:
            firing = self.bench.circuit.passes[self.current][gate]
            inputs = (str(firing.inputs[0]), str(firing.inputs[1]))
            sign = "≥" if firing.output else "<"
            outcome = f"z = {number(firing.z)} {sign} 0, so {result} = {firing.output}"
        terms = [f"{w}·{x}" for w, x in zip(weights, ("1", *inputs), strict=True)]
        return " ".join(sum_pieces(terms)), outcome

    def sentence(self) -> str:
        if self.current is None:
            hint = "Press → to send each input through. Click any weight to type another."
            return hint if self.gives_hints else ""
        output = self.bench.circuit.passes[self.current][-1].output
        verdict = "wrong" if self.bench.circuit.wrong[self.current] else "correct"
        wanted = f"XOR of {INPUTS[self.current]} is {XOR[self.current]}"
        return f"{wanted}; the output is {output}: {verdict}."

    def draw(self, paint: Paint) -> None:
        colours, current, room = paint.colours, self.current, self.area.width() - 2 * MARGIN
        title = "OR and NAND feed AND"
        if current is not None:
            title = f"Input {LETTERS[current]}: x = {INPUTS[current]}"
        paint.text(MARGIN, 19, title, 19, weight=BOLD)
        text_height = TITLE + len(GATES) * GATE + SENTENCE
        self.setMinimumHeight(self.look.px(text_height + DIAGRAM[0]))
        height = min(max(self.area.height() - text_height, DIAGRAM[0]), DIAGRAM[1])
        self._draw_diagram(paint, QRectF(6, TITLE - 4, self.area.width() - 12, height))
        y = TITLE + height + 12
        for gate, name in enumerate(GATES):
            origin = f"learned in {count(gate_runs()[gate].updates, 'update')}"
            edited = self.bench.circuit.edited[gate]
            paint.text(MARGIN, y, name, 14, weight=BOLD)
            paint.text(MARGIN + 50, y, "edited by hand" if edited else origin, 13, colours.muted)
            for line, text in enumerate(self.working(gate), start=1):
                paint.text(MARGIN, y + 21 * line, text, 16, room=room)
            y += GATE
        paint.paragraph(MARGIN, y - 6, self.sentence(), room, 15, colours.now, BOLD)
        self.describe(self.sentence())

    def _draw_diagram(self, paint: Paint, area: QRectF) -> None:
        circuit, (*hidden_names, last_name) = self.bench.circuit, GATES
        inputs, values, fired = ["x₁", "x₂"], ["h₁", "h₂"], None
        if self.current is not None:
            last = circuit.passes[self.current][-1]
            inputs, fired = [str(x) for x in INPUTS[self.current]], bool(last.output)
            values = [f"{name} = {h}" for name, h in zip(values, last.inputs, strict=True)]
        wiring = Wiring(
            ("bias", "x₁", "x₂"),
            ["1", *inputs],
            circuit.weights[:-1],
            circuit.weights[-1],
            write=lambda weight: number(weight, 4),
            units=list(zip(hidden_names, values, strict=True)),
            opened=range(len(hidden_names)),
            output_name=last_name,
            output="o" if fired is None else str(int(fired)),
            fired=fired,
        )
        boxes = draw_network(paint, area, wiring).weights
        self.editor.boxes = [boxes[place] for place in sorted(boxes)]
        self.editor.values = circuit.weights.ravel()


class GatesSide(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state, self.card = state, GatesCard(state)
        self.next = button("Next input", self._next_input, "primary", "The → key does the same.")
        self.reset = button("Back to trained weights", self.card.bench.reset)
        tip = "Load XOR, and let backpropagation find a hidden layer by itself."
        self.learn = button("Let it learn this  ›", self._learn, tip=tip)
        buttons = holding(column(row(self.next, self.reset), self.learn))
        hide_when_presenting(state, buttons)
        buttons.setContentsMargins(6, 0, 6, 6)
        layout = column(self.card, buttons)
        layout.setStretch(0, 1)
        self.setObjectName("plain")
        self.setLayout(layout)
        self.card.bench.changed.connect(self._offer_reset)
        self._offer_reset()
        self._learning: Experiment | None = None
        state.edited.connect(self._follow_learning)

    def _offer_reset(self) -> None:
        self.reset.setEnabled(any(self.card.bench.circuit.edited))

    def _next_input(self) -> None:
        self.state.set_reveal(self.state.reveal % len(INPUTS) + 1)

    def _learn(self) -> None:
        backprop = open_experiment("xor").with_rule("backprop")
        # Stopping at the first epoch with no mistake would leave the rows hard against the line.
        self._learning = backprop.edited(stop_early=False, epochs=500)
        self.state.load(self._learning)

    def _follow_learning(self) -> None:
        """The network's view can be shown only once its run is there, which may take a moment."""
        if self.state.experiment is self._learning:
            self._learning = None
            self.state.set_view("network")
        elif self.state.wanted is not self._learning:
            self._learning = None
