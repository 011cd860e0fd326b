"""The one state that controls change and views listen to: a run, a cursor, and how it is shown."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation, Signal

from perceptron_app.editing_state import TRAINING, EditingState
from perceptron_app.judge import Judge
from perceptron_app.look import Look
from perceptron_core.arrays import Bools, Floats
from perceptron_core.cursor import STRIDES, UPDATE, Cursor
from perceptron_core.curve import Curve, curve_of
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.notation import rounded
from perceptron_core.prediction import question_after
from perceptron_core.proofs import NotSeparable, Separable
from perceptron_core.run import Run
from perceptron_core.scene import Scene
from perceptron_core.step import Moment, RowStep

Shared = TypeVar("Shared", bound=QObject)

COUNTING = "Counting errors"
GLIDE_MS = 250
USUALLY_SHOWN = frozenset({"arrows", "ghost"})
PASSING = {"presenting"}  # in `shown`, but no part of a scene


class Pinned(NamedTuple):
    experiment: Experiment
    run: Run
    curve: Curve


class State(EditingState):
    run_changed = Signal()
    moved = Signal()  # anything in the picture has changed; follows every run_changed
    glided = Signal()
    curve_ready = Signal()
    options_changed = Signal()  # the view, the stride, or what is shown
    verdict_changed = Signal()
    lit_changed = Signal()
    restoring = Signal()  # a whole scene is coming, so pans and zooms no longer apply

    def __init__(
        self, experiment: Experiment, parent: QObject | None = None, run: Run | None = None
    ) -> None:
        """`run` is the experiment's, if it has already been trained."""
        super().__init__(experiment, run or experiment.run(), parent)
        self.look = Look(self)
        self.curve: Curve | None = None
        self.view = ""
        self.stride = "update"
        self.shown = set(USUALLY_SHOWN)
        self.asked_view: str | None = None  # by the scene being restored; "" for the main one
        self.reveal = 0  # how far a view that unfolds in stages has got
        self.lit: tuple[int, ...] = ()  # rows pointed at in one view, and so lit in all
        self.hand: Floats | None = None  # weights being tried, in place of the run's
        self.best_by_hand: int | None = None  # the fewest errors of those tried on this data
        self.pinned: Pinned | None = None
        self.suspense = False  # whether the timeline must keep the rest of the run to itself
        self.challenged = False  # whether a slide asks for the boundary to be moved by hand
        self.guided = False  # whether → belongs to a lesson
        self.just_lifted = False  # until the 3D view has shown the points rising
        self._judge = Judge(self.jobs, self.verdict_changed.emit, self.notice.emit)
        self._place = Cursor()  # where the user went; a shorter run may not reach it
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self.glided)
        self._look_up()
        self._glide_from = self.weights
        self.count_errors()
        # After the first frame, since it imports SciPy.
        QTimer.singleShot(100, self, lambda: self._judge.consider(self.run))

    @property
    def verdict(self) -> Separable | NotSeparable | None:
        """None until it is known."""
        return self._judge.verdict_on(self.run)

    @property
    def presenting(self) -> bool:
        return "presenting" in self.shown

    def shared(self, kind: type[Shared]) -> Shared:
        """The one object of this kind, for parts of the window that know no other."""
        return self.findChild(kind) or kind(self)

    # Whole pictures

    @property
    def scene(self) -> Scene:
        """All that it takes to put this picture on screen again."""
        shown = frozenset(self.shown - PASSING)
        return Scene(self.experiment, self.cursor, self.view, shown, self.reveal, self.stride)

    def restore(
        self, scene: Scene, undoable: bool = True, then: Callable[[], object] | None = None
    ) -> None:
        def adopt(experiment: Experiment, run: Run) -> None:
            if undoable:
                self.history.push(scene.experiment)
            else:
                self.history.replace(scene.experiment)
            self.restoring.emit()
            self._set_shown(USUALLY_SHOWN if scene.shown is None else scene.shown)
            self.stride, self._place, self.asked_view = scene.stride, scene.cursor, scene.view
            self.best_by_hand, self.suspense = None, False
            self._adopt(scene.experiment, run, keep_place=True)
            self.asked_view, self.reveal = None, scene.reveal
            self.options_changed.emit()
            if then:
                then()

        self.wanted = scene.experiment
        if scene.experiment == self.experiment:
            self.jobs.drop(TRAINING)
            adopt(self.experiment, self.run)
        else:
            self._train(lambda: scene.experiment, adopt)

    def _adopt(self, experiment: Experiment, run: Run, keep_place: bool) -> None:
        self.just_lifted = experiment.data.lift not in ("none", self.experiment.data.lift)
        if experiment.source is not self.experiment.source and not keep_place:
            self.pinned = None  # a run on other data is nothing to compare with
        self.experiment = self.wanted = experiment
        if run.dataset is not self.run.dataset:
            self.lit, self.best_by_hand, self.reveal = (), None, 0
        self.curve = self.curve if run is self.run else None
        self.run, self.hand = run, None
        self._place = self._place if keep_place else Cursor()
        self._glide.stop()
        self._look_up()
        if self.curve is None:
            self.count_errors()
        self.run_changed.emit()
        self._judge.consider(run)
        self.edited.emit()
        self.moved.emit()

    def count_errors(self) -> None:
        run = self.run

        def keep(curve: Curve) -> None:
            self.curve = curve
            self.curve_ready.emit()

        patience = 0 if self.has_large_data else 0.02
        self.jobs.start(COUNTING, partial(curve_of, run), keep, self.notice.emit, patience)

    # Trying weights by hand

    def try_weights(self, weights: Floats) -> None:
        """Show these weights and their score, without training. `keep_hand` trains on from them."""
        self.hand = np.array([float(rounded(w, 12)) for w in weights.tolist()]) + 0.0
        self._glide.stop()
        self._look_up()
        self.best_by_hand = min(
            self.errors, len(self.wrong) if self.best_by_hand is None else self.best_by_hand
        )
        self.moved.emit()

    def keep_hand(self) -> None:
        if self.hand is not None:
            try:
                self.load(self.wanted.edited(start=self.hand, rate_changes=()))
            except InputError as problem:
                self.go_to(self.cursor)
                self._refuse(str(problem))

    # Moving

    @property
    def at_end(self) -> bool:
        return self.cursor == Cursor(self.run.steps)

    @property
    def stride_in_use(self) -> str:
        """Going by updates would tell which rows are mistakes."""
        return "phase" if self.predicting() else self.stride

    def move(self, stops: int, stride: str | None = None, glide: bool = True) -> None:
        self.go_to(STRIDES[stride or self.stride_in_use].move(self.run, self.cursor, stops), glide)

    def go_to(self, cursor: Cursor, glide: bool = False) -> None:
        self._glide_from = self.gliding_weights
        self._glide.stop()
        self._place, self.hand = cursor.within(self.run), None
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
        self.cursor = self._place.within(self.run) if self.hand is None else Cursor()
        moment: Moment = self.run[self.cursor.step]
        if self.hand is not None:
            wrong = self.run.model.wrong(self.hand)
            moment = replace(moment, weights_before=self.hand, weights=self.hand, wrong=wrong)
        self.moment = moment
        self.example = moment if isinstance(moment, RowStep) else None
        # Until the last phase of a step, the picture still shows the weights before it.
        done = self.cursor.phase == UPDATE
        self.update = moment if done and moment.updated else None
        self.weights: Floats = moment.weights if done else moment.weights_before
        self.wrong: Bools = moment.wrong if done else self.run.model.wrong(self.weights)
        self.errors = int(np.count_nonzero(self.wrong))
        self._ask()

    def _ask(self) -> None:
        asking = self.predicting()
        self.question = question_after(self.moment, self.cursor.phase) if asking else None

    # Options

    def set_view(self, view: str) -> None:
        self.view, self.reveal, self.lit = view, 0, ()
        self.options_changed.emit()

    def set_reveal(self, reveal: int) -> None:
        self.reveal = reveal
        self.moved.emit()

    def light(self, rows: Iterable[int]) -> None:
        if (rows := tuple(rows)) != self.lit:
            self.lit = rows
            self.lit_changed.emit()

    def toggle_pin(self) -> None:
        """Keep this run on screen, to compare the next ones with."""
        curve = self.curve if self.pinned is None else None
        self.set_pinned(None if curve is None else Pinned(self.experiment, self.run, curve))

    def set_pinned(self, pinned: Pinned | None) -> None:
        if pinned is self.pinned:
            return
        self.pinned = pinned
        self.options_changed.emit()
        self.moved.emit()

    def set_stride(self, stride: str) -> None:
        self.stride = stride
        self.options_changed.emit()

    def predicting(self) -> bool:
        return "predicting" in self.shown

    def toggle_predicting(self) -> None:
        self.show("predicting", not self.predicting())
        if self.predicting() and self.cursor.phase == UPDATE:
            self.move(1)

    def _set_shown(self, shown: frozenset[str]) -> None:
        self.shown = set(shown) | (self.shown & PASSING)

    def show_the_usual(self) -> None:
        self._set_shown(USUALLY_SHOWN)
        self.show("predicting", False)

    def show(self, name: str, on: bool) -> None:
        self.shown = self.shown | {name} if on else self.shown - {name}
        self._ask()
        self.options_changed.emit()
        self.moved.emit()
