"""Worksheets and their answer keys, each on one A4 page."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from perceptron_app.drawing.fonts import BOLD, REGULAR
from perceptron_app.drawing.paint import Paint
from perceptron_app.export.formats import Sheet, pdf_of
from perceptron_app.export.work import Export
from perceptron_app.look import LIGHT
from perceptron_app.views.axes import Axes, Extent, draw_axes
from perceptron_app.views.boundary import boundary_of
from perceptron_core.errors import InputError
from perceptron_core.narration.names import class_names, label
from perceptron_core.notation import number, subscript
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.worksheet import Worksheet, variants, worksheet_of

A4 = QSizeF(595, 842)
POINTS = 0.7  # for each unit
LEFT, RIGHT, BOTTOM = 60, 790, 1145
DATA = QRectF(LEFT, 226, 300, 286)
PLOT = QRectF(LEFT + 340, 226, RIGHT - LEFT - 340, 322)
TABLE_TOP = 562


def worksheets(run: Run, title: str, count: int | None, keys: Iterable[bool]) -> Export:
    """Of this run, or `count` variants. `keys` has False for questions, True for answers."""
    if count is not None and count < 1:
        raise InputError("The number of variants should be a whole number, 1 or more.")
    own = [worksheet_of(run, title)] if count is None else []
    return _pages(lambda: own or _first(run.settings, count), count or 1, list(keys))


def _first(settings: Settings, count: int | None) -> Iterator[Worksheet]:
    return islice(variants(settings), count)


def _pages(sheets: Callable[[], Iterable[Worksheet]], count: int, keys: list[bool]) -> Export:
    pages = (Sheet(A4, LIGHT, partial(_draw, each, key)) for key in keys for each in sheets())
    return Export(pdf_of(pages, "Perceptron worksheet"), count * len(keys))


def _draw(sheet: Worksheet, key: bool, paint: Paint) -> None:
    colours, room = paint.colours, RIGHT - LEFT
    paint.painter.scale(POINTS, POINTS)
    paint.text(LEFT, 66, "Answer key" if key else "Train a perceptron by hand", 26, weight=BOLD)
    paint.text(LEFT, 96, sheet.title, 15, colours.muted, room=room)
    if not key:
        paint.text(RIGHT - 240, 68, "Name", 14, colours.muted, align="right")
        paint.line((RIGHT - 232, 76), (RIGHT, 76), colours.muted)
    for place, line in enumerate(sheet.conventions()):
        paint.text(LEFT, 130 + 22 * place, line, 15, room=room)
    paint.text(LEFT, 202, sheet.task(), 14, weight=BOLD, room=room)
    _draw_data(paint, sheet.run)
    _draw_plot(paint, sheet, key)
    lines = [sheet.header(), *sheet.table(key)]
    height = min(36, (BOTTOM - 30 - TABLE_TOP) / len(lines))
    _draw_grid(paint, QRectF(LEFT, TABLE_TOP, room, height * len(lines)), lines)
    y = TABLE_TOP + height * len(lines) + 26
    if key:
        paint.text(LEFT, y, sheet.result(), 16, colours.now, BOLD, room=room)
    else:
        paint.text(LEFT, y, "Updates: ________     Errors at the end: ________", 15)


def _draw_data(paint: Paint, run: Run) -> None:
    dataset, model = run.dataset, run.model
    lines = [["row", "x₁", "x₂", "t"]]
    for row, point, target in zip(dataset.row_numbers, dataset.points, model.targets, strict=True):
        lines.append([str(row), *map(number, point.tolist()), label(target, model)])
    area = QRectF(DATA)
    area.setHeight(min(30 * len(lines), DATA.height()))
    _draw_grid(paint, area, lines)
    for place, fires in enumerate((True, False)):
        x, y = area.left() + 8 + 150 * place, area.bottom() + 22
        target, name = label(model.targets_for(np.array([fires]))[0], model), class_names(model)
        text = f"t = {target}" + f": {name[fires]}" * (name[fires] != target)
        paint.marker((x, y), int(fires), 7)
        paint.text(x + 14, y, text, 14, room=126)


def _draw_plot(paint: Paint, sheet: Worksheet, key: bool) -> None:
    dataset, model = sheet.run.dataset, sheet.run.model
    paint.painter.save()
    paint.painter.translate(PLOT.topLeft())
    frame = QRectF(56, 0, PLOT.width() - 56, PLOT.height() - 40)
    axes = Axes.fitting(Extent.around(dataset.points, 0.2 if len(dataset) > 4 else 0.3), frame)
    boundary = boundary_of(model, "none", axes, sheet.last.weights)
    if key:
        boundary.shade(paint)
    first, second = (
        name if name == f"x{subscript(j)}" else f"x{subscript(j)}: {name}"
        for j, name in enumerate(dataset.feature_titles, start=1)
    )
    _draw_squares(paint, axes)
    draw_axes(paint, axes, (first, second))
    paint.box(frame, None, paint.colours.muted)
    with paint.within(frame):
        if key:
            boundary.stroke(paint, paint.colours.text, 2.5)
            boundary.name_sides(paint, class_names(model))
        spots: dict[tuple[float, float], list[str]] = {}
        places = axes.place(dataset.points).tolist()
        for (x, y), kind, row in zip(places, dataset.classes, dataset.row_numbers, strict=True):
            paint.marker((x, y), int(kind), 7)
            spots.setdefault((x, y), []).append(str(row))
        for (x, y), rows in spots.items():
            paint.tag(x + 5, y - 15, ", ".join(rows), 12, align="left")
    if key and (remark := boundary.remark()):
        paint.text(frame.center().x(), 14, remark, 13, align="centre", room=frame.width() - 8)
    paint.painter.restore()


def _draw_squares(paint: Paint, axes: Axes) -> None:
    """Squared paper, where a square of 1 is large enough to draw on."""
    if min(axes.scale) > 12:
        (left, bottom), _, (right, top), _ = axes.corners()
        lines = [[(x, bottom), (x, top)] for x in np.arange(np.ceil(left), right)]
        lines += [[(left, y), (right, y)] for y in np.arange(np.ceil(bottom), top)]
        paint.lines(axes.place(np.reshape(lines, (-1, 2))), paint.colours.rule, 0.7)


def _draw_grid(paint: Paint, area: QRectF, lines: list[list[str]]) -> None:
    """The first line is the header."""
    colours = paint.colours
    width, height = area.width() / len(lines[0]), area.height() / len(lines)
    paint.box(QRectF(area.left(), area.top(), area.width(), height), colours.window)
    for down, cells in enumerate(lines):
        y = area.top() + height * down
        paint.line((area.left(), y), (area.right(), y), colours.muted, 0.6)
        weight = BOLD if down == 0 or "yes" in cells else REGULAR
        for across, cell in enumerate(cells):
            x = area.left() + width * (across + 0.5)
            paint.text(x, y + height / 2, cell, 14, None, weight, "centre", width - 4)
    for across in range(1, len(lines[0])):
        x = area.left() + width * across
        paint.line((x, area.top()), (x, area.bottom()), colours.muted, 0.6)
    paint.box(area, None, colours.muted)
