"""A lesson in the ordinary window, to be taken at one's own pace."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from perceptron_app.lessons.guide import Guide
from perceptron_app.lessons.slide_parts import SlideWords
from perceptron_app.panels.controls import Choice, button, column, label, row


class LessonPanel(QWidget):
    def __init__(
        self, guide: Guide, edit: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self.guide = guide
        self.slides = Choice({}, lambda index: guide.go_to(int(index)))
        self.slides.setAccessibleName("Slide")
        self.title = label(style="title", wrap=True)
        self.words = SlideWords(guide, 16, on_card=True)
        self.back = button("Back", lambda: guide.advance(-1))
        self.next = button("Continue  →", lambda: guide.advance(1), "primary")
        tip = "Put back what this slide began with (R)."
        self.restore = button("Restore", guide.restore_slide, "link", tip)
        self.edit, self.leave = button("Edit", edit, "link"), button("Leave", leave, "link")
        links = row(self.restore, None, self.edit, self.leave, spacing=0)
        layout = column(
            self.slides, self.title, self.words, row(self.back, self.next), links, spacing=8
        )
        layout.setStretchFactor(self.words, 1)
        layout.setContentsMargins(8, 6, 8, 4)
        self.setLayout(layout)
        guide.changed.connect(self._refresh)

    def _refresh(self) -> None:
        guide, slide = self.guide, self.guide.slide
        slides = guide.lesson.slides if guide.lesson else ()
        titles = (
            f"{k + 1} of {len(slides)} · {each.script.title}" for k, each in enumerate(slides)
        )
        self.slides.set_options({str(index): title for index, title in enumerate(titles)})
        self.slides.set_value(str(guide.index))
        self.title.setText(slide.script.title if slide else "No slides yet")
        self.back.setEnabled(guide.index + guide.beat > 0)
        self.next.setEnabled(
            bool(slide and (guide.next_slide or guide.beat < slide.script.last_beat))
        )
