"""The lesson being written, with its undo list."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from perceptron_app.history import History
from perceptron_app.stage import Stage
from perceptron_app.views.registry import VIEWS
from perceptron_core.comparison import keys_toward
from perceptron_core.lessons.lesson import MOST_SLIDES, Cover, Lesson, Script, Slide


class LessonDraft:
    def __init__(self, stage: Stage) -> None:
        self._stage, self.guide = stage, stage.guide
        self.history = History(Lesson(Cover()))
        self.on_change: Callable[[], object] = lambda: None

    @property
    def lesson(self) -> Lesson:
        return self.history.current

    def begin(self, lesson: Lesson) -> None:
        self.history = History(lesson)
        self.guide.begin(lesson)

    def change(self, lesson: Lesson, index: int, gesture: Hashable = None) -> None:
        self.history.push(lesson, gesture)
        self.guide.revise(lesson, index)
        self.on_change()

    def undo(self, direction: int = -1) -> None:
        if self.history.can_go(direction):
            self.history.go(direction)
            self.change(self.lesson, self.guide.index)
            self.guide.restore_slide()

    def add_screen(self) -> None:
        state, slides = self._stage.state, list(self.lesson.slides)
        if len(slides) >= MOST_SLIDES:
            state.notice.emit(f"A lesson may have at most {MOST_SLIDES} slides.")
            return
        view, pinned, ours = VIEWS[state.view], state.pinned, state.experiment
        compare = keys_toward(ours, pinned.experiment) if pinned else {}
        if compare is None:
            state.notice.emit("The pinned run is left off the slide, since its data differs.")
        script = Script(
            title=ours.source.title,
            moves=max(self._stage.stack.reveals - state.reveal, 0),
            card=view.side is not None or state.example is not None or state.view == "predict",
            compare=compare or {},
        )
        index = self.guide.index + 1 if slides else 0
        slides.insert(index, Slide(script, state.scene))
        self.guide.beat = 0
        self.change(replace(self.lesson, slides=tuple(slides)), index)

    def set_slide(self, gesture: Hashable = None, **parts: Any) -> None:
        slides, index = list(self.lesson.slides), self.guide.index
        slides[index] = replace(slides[index], **parts)
        self.change(replace(self.lesson, slides=tuple(slides)), index, gesture)

    def move_slide(self, direction: int) -> None:
        slides, index = list(self.lesson.slides), self.guide.index
        if 0 <= index + direction < len(slides):
            slides.insert(index + direction, slides.pop(index))
            self.change(replace(self.lesson, slides=tuple(slides)), index + direction)

    def delete_slide(self) -> None:
        slides, index = self.lesson.slides, self.guide.index
        self.change(replace(self.lesson, slides=slides[:index] + slides[index + 1 :]), index)
        self.guide.restore_slide()
