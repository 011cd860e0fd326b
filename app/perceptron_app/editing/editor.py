"""The way from an edit of the rows to the state."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import Qt

from perceptron_app.state import State
from perceptron_core.cursor import Cursor
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.editing import raw_rows
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment

Edit = Callable[[Experiment], Experiment]


class Editor:
    def __init__(self, state: State) -> None:
        self.state = state
        self._sent: Experiment | None = None
        self._rows = state.experiment, raw_rows(state.experiment)

    @property
    def experiment(self) -> Experiment:
        """Edits build on each other, even while the last is still in training."""
        state = self.state
        return state.wanted if state.wanted is self._sent else state.experiment

    @property
    def rows(self) -> Dataset:
        if self._rows[0] is not self.experiment:
            self._rows = self.experiment, raw_rows(self.experiment)
        return self._rows[1]

    def apply(self, edit: Edit, gesture: Hashable = None) -> bool:
        """Retrain and stay at the same step, or at the end. Returns False after a refusal."""
        state = self.state
        try:
            edited = edit(self.experiment)
            self._rows = edited, raw_rows(edited)
        except InputError as problem:
            state.notice.emit(str(problem))
            return False

        def stay_at_end() -> None:
            if state.experiment is edited and not state.at_end:
                state.go_to(Cursor(state.run.steps))

        if edited != self.experiment:
            if state.at_end:
                state.moved.connect(stay_at_end, Qt.ConnectionType.SingleShotConnection)
            self._sent = edited
            state.load(edited, gesture, keep_place=True)
        return state.wanted == edited
