"""The lecturer's own screen: notes, the next slide and a clock."""

from PySide6.QtCore import QElapsedTimer, QRectF, Qt, QTime, QTimer
from PySide6.QtGui import QCloseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from perceptron_app.drawing.fonts import BOLD, REGULAR
from perceptron_app.drawing.paint import Paint
from perceptron_app.lessons.guide import Guide
from perceptron_app.lessons.offstage import WIDESCREEN, dismiss, empty_stage
from perceptron_app.lessons.slide_parts import SlidePart
from perceptron_app.lessons.typeset import Typeset
from perceptron_app.stage import Stage
from perceptron_core.lessons.lesson import Slide

WIDTH = 1100  # in the units it is drawn in, whatever the screen


class NotesWindow(SlidePart):
    def __init__(self, owner: QWidget, guide: Guide) -> None:
        super().__init__(guide)
        self.setParent(owner, Qt.WindowType.Window)
        self.setWindowTitle("Notes · Perceptron Lab")
        self.addActions(owner.actions())  # the clicker works whichever window has the focus
        self.preview = QPixmap()
        self._previewed: Slide | None = None
        self._offstage: Stage | None = None
        self._began = QElapsedTimer()
        self._began.start()
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self.redraw)
        self._clock.start()
        # The preview waits until the class has had its slide.
        self._later = QTimer(self, singleShot=True, interval=400)
        self._later.timeout.connect(self._preview_next)
        guide.changed.connect(self._later.start)
        self._later.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._clock.stop()
        self._later.stop()
        if self._offstage:
            dismiss(self._offstage)
            self._offstage = None

    def _preview_next(self) -> None:
        guide, slide = self.guide, self.guide.next_slide
        if slide is None:
            self.preview, self._previewed = QPixmap(), None
            return
        if self._offstage is None:
            self._offstage = empty_stage(self.look.colours.name)
        if slide is not self._previewed:
            self._previewed, self._offstage.guide.lesson = slide, guide.lesson
            self._offstage.guide.go_to(guide.index + 1)
            self._later.start()
        elif self._offstage.state.jobs.running:
            self._later.start()
        else:
            self.preview = self._offstage.grab()
            self.update()

    def draw(self, paint: Paint) -> None:
        guide, colours, size = self.guide, paint.colours, self.area.width() / WIDTH
        paint.painter.scale(size, size)
        minutes, seconds = divmod(self._began.elapsed() // 1000, 60)
        now = QTime.currentTime().toString("HH:mm")
        paint.text(WIDTH - 30, 44, now, 34, weight=BOLD, align="right")
        paint.text(WIDTH - 150, 46, f"{minutes}:{seconds:02} in", 22, colours.muted, align="right")
        keys = "B blank   R restore the slide   + − learning rate   S swap screens   Esc leave"
        paint.text(30, self.area.height() / size - 26, keys, 15, colours.muted)
        if guide.slide is None or guide.lesson is None:
            return
        place = f"{guide.index + 1} / {len(guide.lesson.slides)}"
        paint.text(
            30, 44, f"{place}   {guide.slide.script.title}", 28, weight=BOLD, room=WIDTH - 320
        )
        coming = [block.text for block in guide.blocks if block.beat > guide.beat]
        words = "\n\n".join(
            [guide.notes or "*No notes.*", *(f"**To come:** {text}" for text in coming)]
        )
        Typeset(words, 20, REGULAR, colours.text, 540).draw(paint, 30, 96)
        paint.text(
            610,
            108,
            "Next" if guide.next_slide else "This is the last slide",
            18,
            colours.muted,
            BOLD,
        )
        if not self.preview.isNull():
            area = QRectF(610, 128, 460, 460 * WIDESCREEN[1] / WIDESCREEN[0])
            paint.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            paint.painter.drawPixmap(area, self.preview, QRectF(self.preview.rect()))
            paint.box(area, None, colours.rule)
