"""Write a lesson: set up the main window, add it as a slide, and write its words here."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from perceptron_app.lessons.draft import LessonDraft
from perceptron_app.panels.controls import NumberBox, Tick, button, column, label, row, tooltip
from perceptron_core.errors import InputError
from perceptron_core.lessons.figures import FIGURES, figure_fault
from perceptron_core.lessons.lesson import LONGEST_TEXT, LONGEST_TITLE, Script

CAPTION_TIP = (
    "Markdown, with formulas between dollar signs. A line of --- holds back what follows. "
    "These are filled in from the run: " + ", ".join(f"{{{{{name}}}}}" for name in FIGURES)
)
LINES = {"title": "Title", "question": "Question", "answer": "Answer", "challenge": "Challenge"}
NUMBERS = {"moves": "Moves", "goal": "Errors allowed"}
TICKS = {"play": "Then play to the end", "card": "Show the card", "timeline": "Show the timeline"}


def _fault_in(script: Script) -> str:
    return figure_fault(" ".join([script.notes, *(block.text for block in script.blocks())]))


class LessonEditor(QWidget):
    def __init__(self, parent: QWidget, draft: LessonDraft, save: Callable[[], object]) -> None:
        super().__init__(parent, Qt.WindowType.Dialog)
        self.setObjectName("stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setWindowTitle("Edit the lesson")
        self.draft, self.guide = draft, draft.guide
        self._filling = False
        self._shown: Hashable = None
        self.name, self.list = QLineEdit(maxLength=LONGEST_TITLE), QListWidget()
        self.name.setAccessibleName("The lesson's title")
        self.name.textEdited.connect(self._rename)
        self.list.setAccessibleName("Slides")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self.problem = label(style="strong", wrap=True)
        self.buttons = {
            text: button(text, action, style)
            for text, action, style in (
                ("Add the screen as a slide", draft.add_screen, "primary"),
                ("Up", partial(draft.move_slide, -1), ""),
                ("Down", partial(draft.move_slide, 1), ""),
                ("Delete", draft.delete_slide, ""),
                (
                    "Take the screen again",
                    lambda: draft.set_slide(scene=self.guide.state.scene),
                    "",
                ),
                ("Undo", draft.undo, ""),
                ("Redo", partial(draft.undo, 1), ""),
                ("Save", save, "primary"),
            )
        }
        add, up, down, delete, retake, undo, redo, keep = self.buttons.values()
        self.details = QWidget()
        self.details.setLayout(self._details_form())
        left = column(self.name, self.list, row(up, down, delete), add)
        right = column(self.details, self.problem, row(retake, None, undo, redo, keep))
        right.setStretch(0, 1)
        layout = row(left, right, spacing=16)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self.resize(self.guide.state.look.px(800), self.guide.state.look.px(500))
        for key, action in (("Ctrl+S", save), ("Ctrl+Z", draft.undo), ("Esc", self.close)):
            QShortcut(QKeySequence(key), self).activated.connect(action)
        self.guide.changed.connect(self.refresh)

    def _details_form(self) -> QFormLayout:
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        self.lines = {key: QLineEdit(maxLength=LONGEST_TEXT) for key in LINES}
        self.lines["title"].setMaxLength(LONGEST_TITLE)
        self.texts = {key: QPlainTextEdit(tabChangesFocus=True) for key in ("caption", "notes")}
        self.numbers = {key: NumberBox(partial(self._set, key), whole=True) for key in NUMBERS}
        self.ticks = {key: Tick(title, partial(self._set, key)) for key, title in TICKS.items()}
        for key, line in self.lines.items():
            line.textEdited.connect(partial(self._set, key))
        for key, text in self.texts.items():
            text.textChanged.connect(partial(self._take_text, key))
        self.texts["caption"].setToolTip(tooltip(CAPTION_TIP))
        self.texts["caption"].setPlaceholderText(
            "**Bold**, $w \\cdot x$, and {{errors}} from the run. Hover here for more."
        )
        self.lines["challenge"].setPlaceholderText("Something to do by hand; it ticks itself off")
        self.numbers["moves"].setToolTip(
            "How many presses of next move the run, or unfold the view"
        )
        form.addRow("Title", self.lines["title"])
        form.addRow("Caption", self.texts["caption"])
        form.addRow("Question", self.lines["question"])
        form.addRow("Answer", self.lines["answer"])
        form.addRow(
            "Challenge", row(self.lines["challenge"], label("errors ≤"), self.numbers["goal"])
        )
        form.addRow("Notes", self.texts["notes"])
        form.addRow(
            "Moves",
            row(
                self.numbers["moves"],
                label("presses of next"),
                self.ticks["play"],
                None,
                spacing=10,
            ),
        )
        form.addRow("Presenting", row(self.ticks["card"], self.ticks["timeline"], None, spacing=14))
        for key, box in self.numbers.items():
            box.setMaximumWidth(self.guide.state.look.px(56))
            box.setAccessibleName(NUMBERS[key])
        return form

    def refresh(self) -> None:
        lesson, slide = self.draft.lesson, self.guide.slide
        if self._filling or self._shown == (lesson, self.guide.index):
            return
        self._filling, self._shown = True, (lesson, self.guide.index)
        self.name.setText(lesson.cover.title)
        self._fill_list()
        script = slide.script if slide else Script()
        for key, line in self.lines.items():
            line.setText(getattr(script, key))
        for key, text in self.texts.items():
            text.setPlainText(getattr(script, key))
        for key, box in self.numbers.items():
            box.set_value(getattr(script, key))
        for key, tick in self.ticks.items():
            tick.setChecked(getattr(script, key))
        for title in ("Up", "Down", "Delete", "Take the screen again"):
            self.buttons[title].setEnabled(slide is not None)
        self.details.setVisible(slide is not None)
        first = "Set up the main window as the class should see it, then add it as a slide."
        self.problem.setText(_fault_in(script) if slide else first)
        self._filling = False

    def _fill_list(self) -> None:
        slides = self.draft.lesson.slides
        self.list.clear()
        self.list.addItems([f"{k + 1}. {slide.script.title}" for k, slide in enumerate(slides)])
        self.list.setCurrentRow(self.guide.index)

    def _choose(self, index: int) -> None:
        if not self._filling and index >= 0:
            self._shown = None
            self.guide.go_to(index)

    def _rename(self, title: str) -> None:
        lesson = self.draft.lesson
        renamed = replace(lesson, cover=lesson.cover.changed(title=title))
        self._typed(lambda: self.draft.change(renamed, self.guide.index, "name"))

    def _take_text(self, key: str) -> None:
        self._set(key, self.texts[key].toPlainText())

    def _set(self, key: str, value: object, gesture: Hashable = None) -> None:
        slide = self.guide.slide
        if self._filling or slide is None:
            return
        try:
            script = slide.script.changed(**{key: value})
        except InputError as problem:
            self.problem.setText(str(problem))
            return
        self.problem.setText(_fault_in(script))
        self._typed(lambda: self.draft.set_slide((key, self.guide.index), script=script))
        if key in self.numbers:
            self.numbers[key].set_value(getattr(script, key))

    def _typed(self, change: Callable[[], None]) -> None:
        """Make a change that came from a box, without writing it back into the box."""
        self._filling = True
        change()
        self._fill_list()
        self._filling, self._shown = False, (self.draft.lesson, self.guide.index)
