"""The half of the state that is edited: an experiment, its run, and the undo list."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from contextlib import suppress
from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, Signal

from perceptron_app.history import History
from perceptron_app.jobs import Jobs
from perceptron_core.errors import InputError
from perceptron_core.evaluation import repeated_target
from perceptron_core.experiment import Experiment
from perceptron_core.models.network import Network
from perceptron_core.models.single import SingleNeuron
from perceptron_core.progress import Progress, unwatched
from perceptron_core.run import Run

TRAINING = "Training"
PATIENCE = 0.04  # seconds; training that is this quick shows in the same frame as the edit
FEW_VALUES = 100_000


def ready_run(experiment: Experiment, progress: Progress = unwatched) -> Run:
    """Train, and ask once for all that may be slow the first time, so that no frame has to."""
    run = experiment.run(progress)
    _ = run[min(1, run.steps)], run.outcome, run.stable_rate
    _ = run.dataset.bounds_with_held_out, run.held_out, repeated_target(run.dataset)
    if run.rule.learns_from == "squared error" and isinstance(run.model, SingleNeuron):
        _ = run.model.bowl.bottom
    if isinstance(run.model, Network):
        run.model.evaluate(run.weights, run.model.inputs[:1])
    if len(run.dataset.feature_names) == 3:
        with suppress(Exception):  # the 3D view will try again, and say what is missing
            import_module("pyqtgraph.opengl")
    return run


class EditingState(QObject):
    edited = Signal()  # `wanted` has changed, or an edit was refused
    notice = Signal(str)
    starting_afresh = Signal(object)  # an experiment that is new work, and no edit of the old
    command_wanted = Signal(str)  # the name of a menu entry

    def __init__(self, experiment: Experiment, run: Run, parent: QObject | None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.history = History(experiment)
        self.experiment = experiment  # the one that `run` came from
        self.wanted = experiment  # the latest asked for; it differs only while training
        self.run = run
        self.prepared: dict[Experiment, Run] = {}  # trained ahead of need

    @abstractmethod
    def _adopt(self, experiment: Experiment, run: Run, keep_place: bool) -> None:
        """Put a finished run on screen."""

    @property
    def has_large_data(self) -> bool:
        """Whether going through all the rows is too slow for a frame to wait."""
        return self.run.dataset.points.size > FEW_VALUES

    def edit(self, gesture: Hashable = None, **values: Any) -> None:
        """Change keys of the experiment, retrain, and stay at the same step."""
        wanted = self.wanted
        if self.has_large_data and wanted.moves_typed_start(values):
            self.open(lambda: wanted.edited(**values), gesture, keep_place=True)
            return
        try:
            self.load(wanted.edited(**values), gesture, keep_place=True)
        except InputError as problem:
            self._refuse(str(problem))

    def switch_rule(self, rule: str) -> None:
        wanted = self.wanted
        self.open(lambda: wanted.with_rule(rule), keep_place=True)

    def load(
        self, experiment: Experiment, gesture: Hashable = None, keep_place: bool = False
    ) -> None:
        self.wanted = experiment
        self.open(lambda: experiment, gesture, keep_place)

    def start_afresh(self, experiment: Experiment) -> None:
        self.starting_afresh.emit(experiment)
        self.load(experiment)

    def open(
        self, fetch: Callable[[], Experiment], gesture: Hashable = None, keep_place: bool = False
    ) -> None:
        """Like `load`, for an experiment that may be slow to come by."""

        def adopt(experiment: Experiment, run: Run) -> None:
            self.history.push(experiment, gesture)
            self._adopt(experiment, run, keep_place)

        self._train(fetch, adopt)

    def undo(self, direction: int = -1) -> None:
        """Or redo, with a direction of +1."""
        if self.wanted != self.history.current:  # an edit still in training
            self.jobs.drop(TRAINING)
            self._abandon_edit()
        elif self.history.can_go(direction):
            self.history.go(direction)
            earlier = self.history.current
            self.load(earlier, keep_place=earlier.source is self.experiment.source)

    def cancel(self) -> None:
        """Stop whatever is being worked out, and keep what is on screen."""
        for name, job in list(self.jobs.running.items()):
            if not job.quiet:
                self.jobs.drop(name)
        self._abandon_edit()

    def _train(
        self, fetch: Callable[[], Experiment], adopt: Callable[[Experiment, Run], None]
    ) -> None:
        def work(progress: Progress) -> tuple[Experiment, Run]:
            experiment = fetch()
            return experiment, self.prepared.get(experiment) or ready_run(experiment, progress)

        patience = 0 if self.has_large_data else PATIENCE
        self.jobs.start(TRAINING, work, lambda result: adopt(*result), self._refuse, patience)
        if TRAINING in self.jobs.running:
            self.edited.emit()

    def _refuse(self, message: str) -> None:
        self._abandon_edit()
        self.notice.emit(message)

    def _abandon_edit(self) -> None:
        self.history.go_to(self.experiment)
        self.wanted = self.experiment
        self.edited.emit()
