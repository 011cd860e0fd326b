"""The painted parts of a slide: its title, its words, and where it stands in the lesson."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, REGULAR
from perceptron_app.drawing.paint import Paint
from perceptron_app.lessons.guide import Guide
from perceptron_app.lessons.typeset import Typeset
from perceptron_core.lessons.lesson import Block

PADDING = 0.6  # round boxed words, in ems
_typeset = lru_cache(maxsize=128)(Typeset)


class SlidePart(Canvas):
    def __init__(self, guide: Guide, on_card: bool = False) -> None:
        super().__init__(guide.state, follows_cursor=False)
        self.guide = guide
        self.backdrop = "card" if on_card else "window"
        guide.changed.connect(self.redraw)
        guide.state.run_changed.connect(self.redraw)


class SlideTitle(SlidePart):
    @property
    def text(self) -> str:
        slide = self.guide.slide
        return slide.script.title if slide else self.state.experiment.source.title

    def draw(self, paint: Paint) -> None:
        paint.text(
            4, self.area.center().y(), self.text, 30, weight=BOLD, room=self.area.width() - 8
        )
        self.describe(f"{self.text}.")


class SlideWords(SlidePart):
    """As large as will fit. With `latest_only`, each new part takes the place of the last.

    An answer keeps its question.
    """

    def __init__(
        self, guide: Guide, size: int, latest_only: bool = False, on_card: bool = False
    ) -> None:
        super().__init__(guide, on_card)
        self._size, self._latest_only = size, latest_only

    def visible_blocks(self) -> list[Block]:
        blocks = [block for block in self.guide.blocks if block.beat <= self.guide.beat]
        latest = max((block.beat for block in blocks), default=0)
        if not self._latest_only:
            return blocks
        newest = [block for block in blocks if block.beat == latest]
        answers = any(block.kind == "answer" for block in newest)
        return [block for block in blocks if answers and block.kind == "question"] + newest

    def draw(self, paint: Paint) -> None:
        shown = self.visible_blocks()
        # Sized for all that is to come, so that nothing shifts as more appears.
        planned, size = shown if self._latest_only else self.guide.blocks, self._size
        while size > 12 and self._height(planned, size) > self.area.height():
            size -= max(1, size // 10)
        y = (
            max(self.area.height() - self._height(planned, size), 0) / 2
            if self._latest_only
            else 0.0
        )
        for block in shown:
            words, pad = self._set(block, size)
            if pad:
                done = block.kind == "challenge" and self.guide.challenge_met
                area = QRectF(0, y, self.area.width(), words.height + 2 * pad)
                paint.box(
                    area, paint.colours.good_wash if done else paint.colours.now_wash, radius=10
                )
            words.draw(paint, pad * 1.3 or 4, y + pad)
            y += words.height + 2 * pad + self._gap(size)
        newest = [block for block in shown if block.beat == shown[-1].beat]
        self.describe(" ".join(self._set(block, size)[0].plain for block in newest))

    def _gap(self, size: int) -> float:
        return size * (0.3 if self._latest_only else 0.8)

    def _height(self, blocks: list[Block], size: int) -> float:
        parts = [self._set(block, size) for block in blocks]
        return sum(words.height + 2 * pad for words, pad in parts) + self._gap(size) * (
            len(parts) - 1
        )

    def _set(self, block: Block, size: int) -> tuple[Typeset, float]:
        colours, text, boxed = (
            self.look.colours,
            block.text,
            block.kind in ("question", "challenge"),
        )
        colour = colours.now if boxed else colours.text
        if block.kind == "challenge":
            met = self.guide.challenge_met
            text, colour = (f"✓ Done: {text}", colours.good) if met else (f"Try it: {text}", colour)
        pad = PADDING * size * boxed * (0.6 if self._latest_only else 1)
        width = self.area.width() - (2.6 * pad or 8)
        return _typeset(text, size, MEDIUM if boxed else REGULAR, colour, width), pad


class SlideProgress(SlidePart):
    def draw(self, paint: Paint) -> None:
        guide, colours, y = self.guide, paint.colours, self.area.center().y()
        if guide.lesson is None:
            hint = "→ next   ← back   B blank   + − learning rate   Esc leave"
            paint.text(4, y, hint, 13, colours.muted, room=self.area.width())
            return
        total, width = len(guide.lesson.slides), self.area.width()
        paint.text(4, y, f"{guide.index + 1} / {total}", 14, colours.muted)
        gap = min(14, 0.36 * width / max(total, 1))
        for index in range(total):
            ink = (
                colours.now
                if index == guide.index
                else colours.muted
                if index < guide.index
                else colours.rule
            )
            paint.disc((72 + gap * index, y), min(4, 0.4 * gap), ink)
        if self.is_exported:
            return
        slide, following = guide.slide, guide.next_slide
        more = slide is not None and guide.beat < slide.script.last_beat
        text = (
            "more  ›" if more else f"Next: {following.script.title}  ›" if following else "The end"
        )
        paint.text(
            width - 4, y, text, 14, colours.muted, align="right", room=width - 90 - gap * total
        )
