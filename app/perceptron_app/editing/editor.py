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


class RowEditor:
    def __init__(self, state: State) -> None:
        self.state = state
        self._sent: Experiment | None = None
        self._sent_rows = state.run.dataset

    @property
    def experiment(self) -> Experiment:
        """Edits build on each other, even while the last is still in training."""
        state = self.state
        return state.wanted if state.wanted is self._sent else state.experiment

    @property
    def rows(self) -> Dataset:
        dataset = self.state.run.dataset
        is_trained = self.experiment is self.state.experiment
        return (dataset.raw or dataset) if is_trained else self._sent_rows

    def apply(self, edit: Edit, gesture: Hashable = None) -> bool:
        """Retrain and stay at the same step, or at the end. Returns False after a refusal."""
        state = self.state
        try:
            edited = edit(self.experiment)
            rows = raw_rows(edited)
        except InputError as problem:
            state.notice.emit(str(problem))
            return False

        def stay_at_end() -> None:
            if state.experiment is edited and not state.at_end:
                state.go_to(Cursor(state.run.steps))

        if edited != self.experiment:
            if state.at_end:
                state.moved.connect(stay_at_end, Qt.ConnectionType.SingleShotConnection)
            self._sent, self._sent_rows = edited, rows
            state.load(edited, gesture, keep_place=True)
        return state.wanted == edited
