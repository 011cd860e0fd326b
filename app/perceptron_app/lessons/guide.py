"""A place in a lesson: a slide and a beat. The screen follows from it, so back undoes next."""

from PySide6.QtCore import QObject, Signal

from perceptron_app.editing_state import TRAINING, ready_run
from perceptron_app.lessons.typeset import formula_svg, formulas_in
from perceptron_app.state import Pinned, State
from perceptron_app.timeline.player import Player
from perceptron_app.views.registry import preload
from perceptron_app.views.stack import ViewStack
from perceptron_core.cursor import STRIDES, Cursor
from perceptron_core.curve import curve_of
from perceptron_core.experiment import Experiment
from perceptron_core.lessons.figures import PLACEHOLDER, Now, filled_in
from perceptron_core.lessons.lesson import Block, Lesson, Slide
from perceptron_core.progress import Progress
from perceptron_core.run import Run

PLAY_SECONDS = 6
FILLING = "Filling in"


class Guide(QObject):
    changed = Signal()
    arriving = Signal(object)  # a slide's scene, just before it is put on screen

    def __init__(self, state: State, player: Player, stack: ViewStack) -> None:
        super().__init__(state)
        self.state, self._player, self._stack = state, player, stack
        self.lesson: Lesson | None = None
        self.index = self.beat = 0
        self.blocks: list[Block] = []  # of this slide, with their figures filled in
        self.notes = ""
        self._met: set[Slide] = set()
        self._on_screen: Experiment | None = None  # the last that a slide put there
        self._arriving = False
        state.moved.connect(self._follow_run)
        state.verdict_changed.connect(self._catch_up)

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.index] if self.lesson and self.lesson.slides else None

    @property
    def next_slide(self) -> Slide | None:
        return next(iter(self.lesson.slides[self.index + 1 :]), None) if self.lesson else None

    @property
    def is_ready(self) -> bool:
        """Whether the slide's run and words are both on screen."""
        return not self._arriving and FILLING not in self.state.jobs.running

    @property
    def challenge_met(self) -> bool:
        return self.slide in self._met

    def begin(self, lesson: Lesson | None) -> None:
        self.lesson, self.index, self.blocks = lesson, 0, []
        self._met.clear()
        self.state.guided = self.slide is not None
        if self.slide:
            self.go_to(0)
        else:
            self.state.pinned = None
            self.state.suspense = self.state.challenged = False
            self.state.show_the_usual()
            self.changed.emit()

    def revise(self, lesson: Lesson, index: int) -> None:
        """The lesson was edited: show its words anew, and leave the picture alone."""
        self.lesson, self.index = lesson, max(min(index, len(lesson.slides) - 1), 0)
        self.beat = min(self.beat, self.slide.script.last_beat) if self.slide else 0
        self.state.guided = self.slide is not None
        self._fill_in()

    def advance(self, direction: int) -> None:
        if self.lesson is None or self.slide is None:
            return
        if 0 <= self.beat + direction <= self.slide.script.last_beat:
            self.beat += direction
            self._show_beat(animate=True, forward=direction > 0)
        elif 0 <= (index := self.index + direction) < len(self.lesson.slides):
            self.go_to(index, 0 if direction > 0 else self.lesson.slides[index].script.last_beat)

    def go_to(self, index: int, beat: int = 0) -> None:
        self.index, self.beat = index, beat
        slide, state = self.slide, self.state
        if slide is None:
            return
        self._player.pause()
        self.arriving.emit(slide.scene)
        self._arriving, self.blocks, self.notes = True, [], ""
        # Slides replace each other in the undo list, but never anything that the user made.
        state.restore(slide.scene, undoable=state.experiment != self._on_screen, then=self._arrive)
        self.changed.emit()

    def restore_slide(self) -> None:
        self.go_to(self.index, self.beat)

    def _arrive(self) -> None:
        self._on_screen, self._arriving = self.state.experiment, False
        self._pin_comparison()
        self._show_beat(animate=False, forward=False)
        self._prepare_next()

    def _show_beat(self, animate: bool, forward: bool) -> None:
        slide, state = self.slide, self.state
        if slide is None or (self._arriving and TRAINING in state.jobs.running):
            return
        self._arriving = False
        self._player.pause()
        script, scene, run = slide.script, slide.scene, state.run
        moves = min(self.beat, script.moves)
        if (script.moves or script.play) and (script.question or script.answer):
            state.suspense = self.beat < script.last_beat
        else:  # the ordinary window has a timeline even where the slide has none
            state.suspense = not script.timeline
        if self._stack.reveals:
            state.set_reveal(scene.reveal + moves)
        elif (script.moves or script.play) and state.view != "proof":
            start = scene.cursor.within(run)
            cursor = STRIDES[state.stride_in_use].move(run, start, moves) if moves else start
            plays_now = forward and state.look.motion and self.beat == script.moves + 1
            ended = script.play and self.beat > script.moves and not plays_now
            state.go_to(Cursor(run.steps) if ended else cursor, glide=animate)
            if script.play and plays_now and not state.at_end:
                self._player.play_within(PLAY_SECONDS)
        else:
            state.moved.emit()
        self._fill_in()

    def _catch_up(self) -> None:
        """The proof has no stages until the verdict is in, and presses may have come before."""
        if (
            self.slide
            and not self._arriving
            and self.state.view == self.slide.scene.view == "proof"
        ):
            self.state.set_reveal(self.slide.scene.reveal + min(self.beat, self.slide.script.moves))

    def _follow_run(self) -> None:
        slide, best = self.slide, self.state.best_by_hand
        if slide is None or self._arriving:
            return
        same_data = self.state.experiment.data == slide.scene.experiment.data
        same_data &= self.state.experiment.source is slide.scene.experiment.source
        if slide.script.challenge and same_data and best is not None and best <= slide.script.goal:
            self._met.add(slide)
            self.changed.emit()
        if any(PLACEHOLDER.search(block.text) for block in slide.script.blocks()):
            self._fill_in()

    def _fill_in(self) -> None:
        slide, run, weights = self.slide, self.state.run, self.state.weights
        self.state.challenged = bool(slide and slide.script.challenge)
        if slide is None:
            self.blocks, self.notes = [], ""
            self.changed.emit()
            return

        def work(progress: Progress) -> tuple[list[Block], str]:
            now, script = Now(run, weights, progress), slide.script
            blocks = [block._replace(text=filled_in(block.text, now)) for block in script.blocks()]
            _typeset_formulas(*(block.text for block in blocks))
            return blocks, filled_in(script.notes, now)

        def keep(words: tuple[list[Block], str]) -> None:
            if slide is self.slide:
                self.blocks, self.notes = words
                self.changed.emit()

        self.state.jobs.start(FILLING, work, keep, self.state.notice.emit, 0.03, quiet=True)

    def _pin_comparison(self) -> None:
        state, slide = self.state, self.slide
        state.set_pinned(None)
        state.jobs.drop("Comparing")
        if slide and slide.script.compare:

            def work(progress: Progress) -> Pinned:
                other = slide.scene.experiment.edited(**slide.script.compare)
                run = state.prepared.get(other) or other.run(progress)
                return Pinned(other, run, curve_of(run, progress))

            state.jobs.start("Comparing", work, state.set_pinned, state.notice.emit, 0.03)

    def _prepare_next(self) -> None:
        """Train the next slide's run and set its formulas while the lecturer talks."""
        state, slide = self.state, self.next_slide
        if slide is None:
            return
        experiment = slide.scene.experiment
        known = state.run if experiment == state.experiment else None

        def work(progress: Progress) -> dict[Experiment, Run]:
            run = known or ready_run(experiment, progress)
            runs = {experiment: run}
            if slide.script.compare:
                other = experiment.edited(**slide.script.compare)
                runs[other] = other.run(progress)
            for each in runs.values():
                curve_of(each, progress)
            for block in slide.script.blocks():
                _typeset_formulas(filled_in(block.text, Now(run, run.model.start, progress)))
            preload(slide.scene.view)
            return runs

        def keep(runs: dict[Experiment, Run]) -> None:
            state.prepared = runs
            if len(runs[experiment].dataset.feature_names) == 3:
                self._stack.prepare("3d")

        state.jobs.start("Preparing", work, keep, _nothing, quiet=True)


def _typeset_formulas(*texts: str) -> None:
    for latex in (latex for text in texts for latex in formulas_in(text)):
        formula_svg(latex)


def _nothing(result: object) -> None:
    """A refusal will be met again, and shown, when the slide comes up."""
