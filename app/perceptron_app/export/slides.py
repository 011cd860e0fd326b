"""A lesson as PDF slides, for a hall whose computer cannot run the program."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from perceptron_app.drawing.paint import Paint
from perceptron_app.export.formats import Sheet, pdf_of
from perceptron_app.export.redraw import redraw
from perceptron_app.export.work import Export, Pieces, settled
from perceptron_app.lessons.offstage import WIDESCREEN, dismiss, empty_stage
from perceptron_app.stage import Stage
from perceptron_core.errors import InputError
from perceptron_core.lessons.lesson import Lesson, Script

SCALE = 1.5  # it sets the sharpness of whatever is drawn as pixels
MOST_SHAPES = 2000  # more rows go in as pixels: as shapes they would stall the hall's viewer


def page_beats(script: Script) -> list[int]:
    """The slide complete; before that its question, and any words that later ones replace."""
    beats = {script.last_beat, *[0] * bool(script.question)}
    if script.card:
        beats |= {block.beat for block in script.blocks()}
    return sorted(beats)


def slide_sheet(stage: Stage) -> Sheet:
    look, size = stage.state.look, QSizeF(*WIDESCREEN)

    def draw(paint: Paint) -> None:
        paint.box(QRectF(QPointF(), size), paint.colours.window)
        paint.painter.scale(1 / look.scale, 1 / look.scale)
        paint.painter.translate(-stage.pos())
        redraw(paint, stage, look, vector=len(stage.state.run.dataset) <= MOST_SHAPES)

    return Sheet(size, look.colours, draw)


def slides(lesson: Lesson, theme: str) -> Export:
    if not lesson.slides:
        raise InputError("This lesson has no slides yet.")
    pages = [(k, beat) for k, each in enumerate(lesson.slides) for beat in page_beats(each.script)]

    def pieces() -> Pieces[bytes]:
        yield None  # the dialog closes first: building a stage takes several frames
        stage = empty_stage(theme, SCALE)
        try:
            stage.guide.lesson = lesson
            yield from pdf_of(_sheets(stage, pages), lesson.cover.title)
        finally:
            dismiss(stage)

    return Export(pieces(), len(pages))


def _sheets(stage: Stage, pages: list[tuple[int, int]]) -> Pieces[Sheet]:
    refusals: list[str] = []
    stage.state.notice.connect(refusals.append)
    for index, beat in pages:
        yield None
        stage.guide.go_to(index, beat)
        yield from settled(stage)
        if refusals:
            raise InputError(f"Slide {index + 1}: {refusals[0]}")
        yield slide_sheet(stage)
