"""The confusion matrix of the training rows, beside that of the held-out rows."""

from contextlib import nullcontext
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QMouseEvent

from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import State
from perceptron_app.views.results.page import Offer, ResultsPage, draw_warning
from perceptron_core.arrays import Ints
from perceptron_core.evaluation import baseline, confusion, percent, repeated_target
from perceptron_core.models.model import Model
from perceptron_core.narration.names import class_names
from perceptron_core.notation import count

QUARTER = 0.25
GAP = 22
FEW_CLASSES = 6  # with more, a lone matrix needs the whole width


class MatrixPage(ResultsPage):
    title = "Confusion"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.grids: list[tuple[QRectF, Ints]] = []  # as last drawn
        self.reading = ""  # one cell in words
        self._mouse: tuple[float, float] | None = None
        self.setMouseTracking(True)

    def offer(self) -> Offer | None:
        run = self.state.run
        if run.held_out or not round(QUARTER * len(run.dataset)):
            return None
        return Offer("Hold out a quarter", partial(self.state.edit, holdout=QUARTER))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse = self.place_of(event)
        self.redraw()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        self.redraw()

    def draw(self, paint: Paint) -> None:
        run, area = self.state.run, self.area.adjusted(8, 6, -8, -2)
        if warning := repeated_target(run.dataset):
            area = draw_warning(paint, area, warning)
        foot, self.grids = area.bottom() - 10, []
        area.adjust(0, 0, 0, -26)
        left = area.adjusted(0, 0, -(area.width() + GAP) / 2, 0)
        right = left.translated(left.width() + GAP, 0)
        alone = run.held_out is None and len(run.dataset.class_names) > FEW_CLASSES
        self._draw_score(paint, area if alone else left, "Training rows", run.model)
        if run.held_out:
            self._draw_score(paint, right, "Held-out rows", run.held_out)
        elif not alone:
            self._draw_invitation(paint, right)
        self.reading = self._read()
        paint.text(area.left(), foot, self.reading, 14, paint.colours.muted, room=area.width())

    def _draw_invitation(self, paint: Paint, area: QRectF) -> None:
        muted, x, room = paint.colours.muted, area.left() + 16, area.width() - 32
        paint.box(area, paint.colours.window, radius=8)
        paint.text(x, area.center().y() - 52, "Does it generalise?", 17, weight=BOLD, room=room)
        text = (
            "A score on the rows it learned from says nothing of new ones. "
            "Hold some rows out of training, and test on those."
        )
        paint.paragraph(x, area.center().y() - 34, text, room, 15, muted)

    def _draw_score(self, paint: Paint, area: QRectF, title: str, model: Model) -> None:
        counts, names = confusion(model, self.state.weights), class_names(model)
        rows, muted, x, room = len(model.dataset), paint.colours.muted, area.left(), area.width()
        errors = rows - int(counts.trace())
        guess, missed = baseline(self.state.run.dataset, model.dataset)
        score = f"{errors:,} of {rows:,} wrong ({percent(errors, rows)})"
        guessed = names[guess] if text_width(names[guess], 14) < room / 3 else "one class"
        guessing = f"Always guessing {guessed}: {missed:,} wrong ({percent(missed, rows)})"
        paint.text(x, area.top() + 9, title, 14, muted, BOLD)
        paint.text(x, area.top() + 31, score, 19, weight=BOLD, room=room)
        paint.text(x, area.top() + 53, guessing, 14, muted, room=room)
        margin = min(max(text_width(name, 13, MEDIUM) for name in names) + 26, 0.36 * room)
        grid = area.adjusted(margin, 106, 0, 0)
        tallest = max(1.1 * grid.width(), 16 * len(names))
        grid.setHeight(max(min(grid.height(), tallest), 1))
        self.grids.append((grid, counts))
        key = (names, x, grid.getRect())
        self.layer(paint, title, key, partial(_draw_names, left=x, grid=grid, names=names))
        _draw_cells(paint, grid, counts)

    def _read(self) -> str:
        """The cell under the mouse, or else the commonest error."""
        for grid, counts in self.grids:
            if self._mouse and grid.contains(*self._mouse):
                across = (self._mouse[0] - grid.left()) / grid.width()
                down = (self._mouse[1] - grid.top()) / grid.height()
                cell = (min(int(part * len(counts)), len(counts) - 1) for part in (down, across))
                return self._describe(counts, *cell)
        counts = self.grids[-1][1]
        errors = counts - np.diag(counts.diagonal())
        if not errors.any():
            return ""
        which = "held-out error" if len(self.grids) > 1 else "error"
        cell_text = self._describe(counts, *divmod(int(errors.argmax()), len(counts)))
        return f"Commonest {which}: {cell_text}"

    def _describe(self, counts: Ints, target: int, predicted: int) -> str:
        names, rows = class_names(self.state.run.model), count(counts[target, predicted], "row")
        return f"target {names[target]}, predicted {names[predicted]} ({rows})"


def _draw_names(paint: Paint, left: float, grid: QRectF, names: tuple[str, ...]) -> None:
    muted, width, height = (
        paint.colours.muted,
        grid.width() / len(names),
        grid.height() / len(names),
    )
    size = 13 if height >= 14 else 12
    # Where names have no room, the columns go by their markers, and the mouse reads out the rest.
    spelt = max(text_width(name, 12, MEDIUM) for name in names) < width or width > 48
    for k, name in enumerate(names):
        x, y = grid.left() + (k + 0.5) * width, grid.top() + (k + 0.5) * height
        ink = paint.colours.class_text[k]
        if spelt:
            paint.text(x, grid.top() - 11, name, 13, ink, MEDIUM, "centre", width - 1)
        else:
            paint.marker((x, grid.top() - 11), k, min(5, width / 2.8))
        paint.marker((grid.left() - 10, y), k, min(5, height / 2.8))
        if height >= 10:
            room = grid.left() - left - 20
            paint.text(grid.left() - 20, y, name, size, ink, MEDIUM, "right", room)
    paint.text(grid.center().x(), grid.top() - 29, "predicted", 13, muted, BOLD, "centre")
    paint.text(
        left, grid.top() - (11 if grid.left() - left > 50 else 29), "target", 13, muted, BOLD
    )


def _draw_cells(paint: Paint, grid: QRectF, counts: Ints) -> None:
    """Each cell is shaded by its share of its target's rows."""
    colours, size = paint.colours, len(counts)
    width, height = grid.width() / size, grid.height() / size
    roomy = min(width, height) > 48
    gap = 2 if roomy else 0.5
    text_size = int(min(max(min(width, height) / 2.6, 12), 26))
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    if not roomy:
        paint.box(grid, None, colours.rule)
    for target, predicted in np.argwhere((counts > 0) | roomy).tolist():
        amount, right = int(counts[target, predicted]), target == predicted
        cell = QRectF(grid.left() + predicted * width, grid.top() + target * height, width, height)
        ink = colours.muted if not amount else colours.good if right else colours.text
        fill = faded(ink, 0.06 + (not roomy) * 0.08 + 0.18 * shares[target, predicted])
        with paint.crisp() if not roomy else nullcontext():
            paint.box(cell.adjusted(gap, gap, -gap, -gap), fill, radius=6 * roomy)
        x, y, text = cell.center().x(), cell.center().y(), f"{amount:,}"
        if roomy:
            paint.text(x, y - 8, text, text_size, ink, BOLD, "centre", width - 8)
            word = "right" if right else "wrong"
            paint.text(x, y + text_size / 2 + 2, word, 13, ink, align="centre")
        elif height >= 10 and text_width(text, text_size, MEDIUM) <= width + 2:
            paint.text(x, y, text, text_size, ink, MEDIUM, "centre")
