"""The circuit of gates being edited, which its picture and its side card both show."""

from PySide6.QtCore import QObject, Signal

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.history import History
from perceptron_app.state import State
from perceptron_core.gates import INPUTS, Circuit

LETTERS = "ABCD"  # the names of INPUTS


class Bench(QObject):
    """Kept beside the state and not in it, since it is no part of the experiment."""

    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._history = History(Circuit.trained())

    @property
    def circuit(self) -> Circuit:
        return self._history.current

    def edit(self, place: int, value: float) -> None:
        self._history.push(self.circuit.with_weight(place, value))
        self.changed.emit()

    def reset(self) -> None:
        self._history.push(Circuit.trained())
        self.changed.emit()

    def undo(self, direction: int) -> bool:
        """Returns whether there was anything to undo, or to redo."""
        if possible := self._history.can_go(direction):
            self._history.go(direction)
            self.changed.emit()
        return possible


class BenchCanvas(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.bench = state.shared(Bench)
        self.bench.changed.connect(self.redraw)
        state.options_changed.connect(self.redraw)

    @property
    def current(self) -> int | None:
        """Which of the inputs is on its way through. Stage 0 has none."""
        return min(self.state.reveal, len(INPUTS)) - 1 if self.state.reveal else None
