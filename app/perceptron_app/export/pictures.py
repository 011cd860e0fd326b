"""The view that is on a stage, as a still picture or as an animation of its updates."""

from functools import reduce

import numpy as np
from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.export.formats import Sheet, gif_of, image_of, pdf_of, png_of, svg_of
from perceptron_app.export.redraw import contents, redraw
from perceptron_app.export.work import Export, Pieces, settled
from perceptron_app.stage import Stage
from perceptron_app.state import State
from perceptron_app.views.registry import VIEWS
from perceptron_core.cursor import STRIDES, Cursor
from perceptron_core.errors import InputError
from perceptron_core.run import Run

STILLS = (".png", ".svg", ".pdf")
SHARPNESS = 2  # the least pixels for each unit, in a PNG
CAPTION = 30  # the height of the line under an animation, in units
MOST_FRAMES, WIDEST_FRAME = 200, 1600
FRAME_MS, QUICKEST_MS, LAST_FRAME_MS, WHOLE_MS = 900, 100, 2500, 20_000


def picture_sheet(stage: Stage, cards: bool, vector: bool = True, caption: str = "") -> Sheet:
    """`cards` adds the timeline and the step card. A proof always has its own card."""
    look, view = stage.state.look, VIEWS[stage.state.view]
    parts: list[QWidget] = [stage.picture]
    if cards or (view.side and not view.scored):
        others = (stage.transport.parentWidget(), stage.side)
        parts += [part for part in others if part and part.isVisible()]
    alone = len(parts) == 1
    if alone:  # then it needs no card round it
        parts = [part for part in contents(stage.picture) if part is not stage.notices]
    margin = look.px(10)
    area = reduce(QRect.united, (part.geometry() for part in parts)) + QMargins(*[margin] * 4)
    width, height = area.width() / look.scale, area.height() / look.scale
    size = QSizeF(round(width), round(height) + CAPTION * bool(caption))

    def draw(paint: Paint) -> None:
        backdrop = paint.colours.card if alone else paint.colours.window
        paint.box(QRectF(QPointF(), size), backdrop)
        y = height + CAPTION / 2 - 6
        paint.text(18, y, caption, 16, paint.colours.now, BOLD, room=width - 36)
        paint.painter.scale(1 / look.scale, 1 / look.scale)
        paint.painter.translate(-area.topLeft())
        for part in parts:
            redraw(paint, part, look, vector)

    return Sheet(size, look.colours, draw)


def still(stage: Stage, suffix: str, cards: bool) -> Export:
    def pieces() -> Pieces[QImage | bytes]:
        yield from settled(stage)
        sheet, title = picture_sheet(stage, cards), stage.state.experiment.source.title
        if suffix == ".png":
            yield image_of(sheet, max(SHARPNESS, _density(stage)))
        elif suffix == ".svg":
            yield svg_of(sheet, title)
        else:
            yield from pdf_of([sheet], title)

    return Export(pieces(), 1, png_of if suffix == ".png" else b"".join)


def steps_of(run: Run, first: int, last: int) -> range:
    """The steps that lead from the weights after update `first` to those after update `last`."""
    if not 0 <= first <= last <= run.updates:
        raise InputError(
            f"The updates of this run go from 0 (the start) to {run.updates:,}, "
            f"so there is no range from {first:,} to {last:,}."
        )
    place = STRIDES["update"].place
    return range(place(run, first).step + 1, place(run, last).step + 1)


def animation(stage: Stage, first: int, last: int, cards: bool) -> Export:
    """Plays the updates on the stage itself, so zoom and camera are kept; then goes back."""
    state = stage.state
    run, view = state.run, state.view
    steps_of(run, first, last)
    if not VIEWS[view].timed:
        raise InputError(f"The view “{VIEWS[view].title}” does not change as training goes on.")
    updates = np.linspace(first, last, min(last - first + 1, MOST_FRAMES)).round().astype(int)
    usual = min(max(WHOLE_MS // len(updates), QUICKEST_MS), FRAME_MS)

    def turn_to(update: int, size: QSize) -> None:
        if state.run is not run or state.view != view or size != stage.size():
            raise InputError("The picture was changed while recording, so no GIF was made.")
        place = STRIDES["update"].place(run, update)
        is_gliding = state.gliding_weights is not state.weights
        if state.cursor != place or state.hand is not None or is_gliding:
            state.go_to(place)

    def frames() -> Pieces[tuple[QImage, int]]:
        home, hand, size = state.cursor, state.hand, None
        try:
            yield from settled(stage)
            for update in updates.tolist():
                size = size or stage.size()
                turn_to(update, size)
                yield None  # the screen's frame and the file's each get a turn of their own
                turn_to(update, size)  # the user may have moved in between
                yield _frame(stage, cards), LAST_FRAME_MS if update == last else usual
        finally:
            if state.run is run:
                _return_to(state, home, hand)

    return Export(frames(), len(updates), gif_of)


def _return_to(state: State, cursor: Cursor, hand: np.ndarray | None) -> None:
    state.go_to(cursor)
    if hand is not None:
        state.try_weights(hand)


def _frame(stage: Stage, cards: bool) -> QImage:
    """At the screen's own density, so that what the canvases have cached can be used."""
    moment, run = stage.state.moment, stage.state.run
    caption = f"Update {moment.updates:,} of {run.updates:,}  ·  step {moment.step:,}"
    caption = f"{caption}  ·  epoch {moment.epoch:,}" if moment.step else "The start"
    image = image_of(picture_sheet(stage, cards, False, caption), _density(stage))
    if image.width() > WIDEST_FRAME:
        return image.scaledToWidth(WIDEST_FRAME, Qt.TransformationMode.SmoothTransformation)
    return image


def _density(stage: Stage) -> float:
    return stage.state.look.scale * stage.devicePixelRatioF()
