"""The window's lessons: choosing one, taking it, writing one, and keeping it safe."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from perceptron_app.action import Action
from perceptron_app.documents.controller import Documents
from perceptron_app.documents.kind import Held, Kind
from perceptron_app.lessons.draft import LessonDraft
from perceptron_app.lessons.editor import LessonEditor
from perceptron_app.lessons.panel import LessonPanel
from perceptron_app.lessons.picker import Picker
from perceptron_app.stage import Stage
from perceptron_core.lessons.lesson import (
    LESSON_SUFFIX,
    Cover,
    Lesson,
    lesson_from_document,
    lesson_to_document,
    read_lesson,
    shipped_lessons,
)
from perceptron_core.notation import count


class Lessons(QObject):
    def __init__(self, window: QWidget, stage: Stage, documents: Documents) -> None:
        super().__init__(window)
        self._window, self._documents = window, documents
        self.state, self.guide = stage.state, stage.guide
        self.draft = LessonDraft(stage)
        self.panel = LessonPanel(self.guide, self.edit, self.leave)
        self.editor: LessonEditor | None = None
        self._as_shipped: list[Lesson] = []
        kind = Kind(
            "lesson",
            LESSON_SUFFIX,
            current=lambda: self.draft.lesson,
            adopt=self.draft.begin,
            to_document=lesson_to_document,
            from_document=lesson_from_document,
            title=lambda lesson: lesson.cover.title,
            size=lambda lesson: count(len(lesson.slides), "slide"),
            is_own=lambda lesson: bool(lesson.slides) and lesson not in self._as_shipped,
            is_blank=lambda lesson: not lesson.slides,
            undoable=False,
        )
        self.keeper = documents.keep(kind)
        documents.register(LESSON_SUFFIX, self.open)
        self.guide.arriving.connect(documents.expect_kept)
        self.draft.on_change = self.keeper.refresh

    def actions(self) -> list[Action | None]:
        def in_lesson() -> bool:
            return self.guide.lesson is not None

        return [
            Action("lessons", "&Choose a lesson…", self.pick, ("Ctrl+L",)),
            Action(
                "restore", "&Restore the slide", self.guide.restore_slide, ("R",), None, in_lesson
            ),
            Action("leave", "&Leave the lesson", self.leave, enabled=in_lesson),
            None,
            Action("add slide", "&Add as slide", self.add_slide, ("Ctrl+M",)),
            Action("edit lesson", "&Edit the lesson…", self.edit),
            Action("save lesson", "&Save the lesson", self.keeper.save, enabled=in_lesson),
            Action("save lesson as", "Save the lesson as…", self.keeper.save_as, enabled=in_lesson),
        ]

    def pick(self) -> None:
        Picker(self._window, self.state.look, self.open, self._documents.choose, self.write).open()

    def open(self, path: Path) -> None:
        shipped = path in shipped_lessons().values()
        self.keeper.confirm(partial(self._open_shipped if shipped else self.keeper.open, path))

    def write(self) -> None:
        self.keeper.confirm(partial(self._adopt, Lesson(Cover()), self.edit))

    def leave(self) -> None:
        def put_away() -> None:
            self.guide.begin(None)
            if self.editor:
                self.editor.close()

        self.keeper.confirm(partial(self._adopt, Lesson(Cover()), put_away))

    def add_slide(self) -> None:
        self.edit()
        self.draft.add_screen()
        if self.editor:
            self.editor.texts["caption"].setFocus()

    def edit(self) -> None:
        if self.guide.lesson is None:
            self.guide.revise(self.draft.lesson, 0)
        self.editor = self.editor or LessonEditor(self._window, self.draft, self.keeper.save)
        self.editor.refresh()
        self.editor.show()

    def _open_shipped(self, path: Path) -> None:
        """It is held without its file, so that saving can never write over it."""

        def begin(lesson: Lesson) -> None:
            self._as_shipped.append(lesson)
            self._adopt(lesson, lambda: None)

        self.state.jobs.start(
            "Opening", lambda _: read_lesson(path), begin, self.state.notice.emit, 0.1
        )

    def _adopt(self, lesson: Lesson, then: Callable[[], object]) -> None:
        self.keeper.adopt(Held(lesson), then)
