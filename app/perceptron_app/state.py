"""The one state that controls change and views listen to: an experiment, its run, and a cursor."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation, Signal

from perceptron_app.history import History
from perceptron_app.jobs import Jobs
from perceptron_app.look import Look
from perceptron_core.arrays import Bools, Floats
from perceptron_core.cursor import STRIDES, UPDATE, Cursor
from perceptron_core.curve import Curve, error_curve
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.progress import Progress
from perceptron_core.run import Run
from perceptron_core.step import Start, Step

TRAINING, COUNTING = "Training", "Counting errors"
GLIDE_MS = 250


class State(QObject):
    edited = Signal()  # `wanted` has changed, or an edit was refused
    run_changed = Signal()
    moved = Signal()  # anything in the picture has changed; follows every run_changed
    glided = Signal()
    curve_ready = Signal()
    options_changed = Signal()  # the view, the stride, or what is shown
    notice = Signal(str)

    def __init__(self, experiment: Experiment, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.look = Look(self)
        self.jobs = Jobs(self)
        self.history = History(experiment)
        self.experiment = experiment  # the one that `run` came from
        self.wanted = experiment  # the latest asked for; it differs only while training
        self.run = experiment.run()
        self.curve: Curve | None = None
        self.view = ""
        self.stride = "update"
        self.shown = {"arrows", "ghost"}
        self._place = Cursor()  # where the user went; a shorter run may not reach it
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self.glided)
        self._look_up()
        self._glide_from = self.weights
        self._count_errors()

    # Editing

    def edit(self, gesture: Hashable = None, **values: Any) -> None:
        """Change keys of the experiment, retrain, and stay at the same step."""
        try:
            self.load(self.wanted.edited(**values), gesture, keep_place=True)
        except InputError as problem:
            self._refuse(str(problem))

    def load(
        self, experiment: Experiment, gesture: Hashable = None, keep_place: bool = False
    ) -> None:
        self.wanted = experiment
        self.open(lambda: experiment, gesture, keep_place)

    def open(
        self, fetch: Callable[[], Experiment], gesture: Hashable = None, keep_place: bool = False
    ) -> None:
        """Like `load`, for an experiment that may be slow to come by."""

        def work(progress: Progress) -> tuple[Experiment, Run]:
            experiment = fetch()
            return experiment, experiment.run(progress)

        def adopt(result: tuple[Experiment, Run]) -> None:
            self.history.push(result[0], gesture)
            self._adopt(*result, keep_place)

        self.jobs.start(TRAINING, work, adopt, self._refuse, patience=0.04)
        if TRAINING in self.jobs.running:
            self.edited.emit()

    def undo(self, direction: int = -1) -> None:
        """Or redo, with a direction of +1."""
        if self.wanted != self.history.current:  # an edit still in training
            self.cancel()
        elif self.history.can_go(direction):
            self.history.go(direction)
            earlier = self.history.current
            self.load(earlier, keep_place=earlier.source is self.experiment.source)

    def cancel(self) -> None:
        """Stop whatever is being worked out, and keep what is on screen."""
        for name in list(self.jobs.running):
            self.jobs.drop(name)
        self._abandon_edit()

    def _refuse(self, message: str) -> None:
        self._abandon_edit()
        self.notice.emit(message)

    def _abandon_edit(self) -> None:
        self.history.go_to(self.experiment)
        self.wanted = self.experiment
        self.edited.emit()

    def _adopt(self, experiment: Experiment, run: Run, keep_place: bool) -> None:
        self.experiment = self.wanted = experiment
        self.run, self.curve = run, None
        self._place = self._place if keep_place else Cursor()
        self._glide.stop()
        self._look_up()
        self._count_errors()
        self.run_changed.emit()
        self.edited.emit()
        self.moved.emit()

    def _count_errors(self) -> None:
        run = self.run

        def keep(curve: Curve) -> None:
            self.curve = curve
            self.curve_ready.emit()

        self.jobs.start(
            COUNTING, lambda progress: error_curve(run, progress), keep, self.notice.emit, 0.02
        )

    # Moving

    @property
    def at_end(self) -> bool:
        return self.cursor == Cursor(self.run.steps)

    def move(self, stops: int, stride: str | None = None, glide: bool = True) -> None:
        self.go_to(STRIDES[stride or self.stride].move(self.run, self.cursor, stops), glide)

    def go_to(self, cursor: Cursor, glide: bool = False) -> None:
        self._glide_from = self.gliding_weights
        self._glide.stop()
        self._place = cursor.within(self.run)
        self._look_up()
        if glide and self.look.motion and (self._glide_from != self.weights).any():
            self._glide.start()
        self.moved.emit()

    @property
    def gliding_weights(self) -> Floats:
        """The weights on their way to `weights`: for the boundary's picture, never for numbers."""
        if self._glide.state() != QVariantAnimation.State.Running:
            return self.weights
        left: float = 1 - self._glide.currentValue()
        return self.weights + left * (self._glide_from - self.weights)

    def _look_up(self) -> None:
        self.cursor = self._place.within(self.run)
        self.moment: Start | Step = self.run[self.cursor.step]
        self.step = self.moment if isinstance(self.moment, Step) else None
        # Until the last phase of a step, the picture still shows the weights before it.
        done = self.step if self.cursor.phase == UPDATE else None
        self.update = done if done and done.updated else None
        self.weights: Floats = (
            self.step.weights_before if self.step and not done else self.moment.weights
        )
        self.wrong: Bools = done.wrong if done else self.run.scorer.wrong(self.weights)
        self.errors = int(self.wrong.sum())

    # Options

    def set_view(self, view: str) -> None:
        self.view = view
        self.options_changed.emit()

    def set_stride(self, stride: str) -> None:
        self.stride = stride
        self.options_changed.emit()

    def show(self, name: str, on: bool) -> None:
        self.shown = self.shown | {name} if on else self.shown - {name}
        self.options_changed.emit()
        self.moved.emit()
