"""The errors at every (w₁, w₂): the map, each row's line, and the region with none."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint, faded, polygon
from perceptron_app.look import Colours, mixed
from perceptron_app.state import State
from perceptron_app.views.axes import Axes
from perceptron_app.views.rows import drawn_rows
from perceptron_app.views.weights.shared import other_weights, slice_at
from perceptron_core.arrays import Floats, Ints
from perceptron_core.proofs import NotSeparable
from perceptron_core.run import Run
from perceptron_core.weight_space import Region, Slice

MOST_MAPPED = 5000  # rows; of more, the map takes a sample
CROSSINGS = 160_000  # rows × lines of cells that one map may cost
FEWEST_LINES = 64
MOST_SWATCHES = 6
TAG = np.array([[40, -16], [40, 16], [-40, -16], [-40, 16]])  # the corners of the region's name


def shade(colours: Colours, share: float) -> str:
    """Grey, since hues mean classes: plain where the weights are good, heavy where they are bad."""
    return mixed(colours.card, colours.muted, 0.02 + 0.58 * share)


def _errors(plane: Slice, axes: Axes, size: tuple[int, int]) -> Ints:
    low, _, high, _ = axes.corners()
    return plane.error_map(low, high, size, drawn_rows(len(plane.model.dataset), MOST_MAPPED))


@lru_cache(maxsize=1)
def error_range(run: Run, home: Axes) -> tuple[int, int]:
    """The ends of the scale, among the mapped rows. They stay put during a run."""
    rows = min(len(run.dataset), MOST_MAPPED)
    if rows <= 50:
        return 0, rows
    maps = [_errors(slice_at(run, w), home, (48, 24)) for w in (run.model.start, run.weights)]
    tenth = 10 ** (len(str(rows)) - 2)
    fewest = int(np.min(maps)) // tenth * tenth
    return fewest, min(max(-(-int(np.max(maps)) // tenth) * tenth, fewest + tenth), rows)


@lru_cache(maxsize=2)
def _palette(colours: Colours) -> Ints:
    return np.array([QColor(shade(colours, k / 255)).rgb() for k in range(256)], np.uint32)


@lru_cache(maxsize=2)
def _picture(plane: Slice, axes: Axes, ends: tuple[int, int], colours: Colours) -> QImage:
    rows = min(len(plane.model.dataset), MOST_MAPPED)
    down = int(min(max(CROSSINGS / rows, FEWEST_LINES), axes.height))
    across = int(min(axes.width, 2.5 * down))
    inks = _palette(colours)[np.interp(np.arange(rows + 1), ends, (0, 255)).round().astype(int)]
    image = QImage(across, down, QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.bits(), np.uint32).reshape(down, across)
    inks.take(_errors(plane, axes, (across, down)), out=pixels, mode="clip")
    return image


def draw_map(paint: Paint, plane: Slice, axes: Axes, ends: tuple[int, int]) -> None:
    image = _picture(plane, axes, ends, paint.colours)
    coarse = image.height() < int(axes.height)
    paint.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, coarse)
    with paint.crisp():
        paint.painter.drawImage(axes.frame.toRect(), image)
    paint.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def draw_scale(paint: Paint, right: float, y: float, ends: tuple[int, int], rows: int) -> float:
    """The legend, ending at `right`. Returns where it begins."""
    colours, mapped = paint.colours, min(rows, MOST_MAPPED)
    if rows <= MOST_SWATCHES:
        left = right - 24 * (rows + 1)
        for errors in range(rows + 1):
            swatch = QRectF(left + 24 * errors, y - 9, 24, 18)
            paint.box(swatch, shade(colours, errors / rows), colours.rule)
            paint.text(swatch.center().x(), y, str(errors), 13, weight=BOLD, align="centre")
    else:
        first, last = (f"{end / mapped:.0%}" if rows > mapped else f"{end:,}" for end in ends)
        first, last = "≤ " * (ends[0] > 0) + first, "≥ " * (ends[1] < mapped) + last
        bar = QRectF(right - text_width(last, 13) - 83, y - 7, 78, 14)
        steps = min(rows + 1, 26)
        with paint.crisp():
            for k in range(steps):
                paint.box(bar.adjusted(78 * k / steps, 0, 0, 0), shade(colours, k / (steps - 1)))
            paint.box(bar, None, colours.rule)
        left = bar.left() - 5 - text_width(first, 13)
        paint.text(left, y, first, 13)
        paint.text(right, y, last, 13, align="right")
    paint.text(left - 8, y, "errors", 13, colours.muted, BOLD, "right")
    return left - 8 - text_width("errors", 13, BOLD)


def draw_region(paint: Paint, region: Region | None, axes: Axes) -> Floats:
    """Outline the weights with no errors, dashed where a tie is wrong. Returns the corners."""
    if region is None:
        return np.empty((0, 2))
    low, _, high, _ = axes.corners()
    corners, edges = region.within(low, high)
    places, good = axes.place(corners), paint.colours.good
    paint.shape(places, faded(good, 0.25))
    for ends, belongs in edges:
        paint.path(axes.place(ends), paint.colours.good_wash, 3.5)
        paint.path(axes.place(ends), good, 3.5, dashed=not belongs)
    if len(places) and np.ptp(places, axis=0).max() < 6:
        paint.disc(places[0], 11, None, good, 2.5)
    return places


def name_region(paint: Paint, corners: Floats, frame: QRectF, path: Floats) -> None:
    """Inside if it fits there, else beside it with a pointer; as clear of the `path` as may be."""
    middle, good = corners.mean(axis=0), paint.colours.good
    outline = polygon(corners)
    ways = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2]) - middle
    inside = [
        spot
        for spot in middle + np.multiply.outer((0, 0.4, 0.7), ways).reshape(-1, 2)
        if all(outline.containsPoint(QPointF(*(spot + to)), Qt.FillRule.OddEvenFill) for to in TAG)
    ]
    room = frame.adjusted(46, 14, -46, -14)
    spots = inside or [spot for spot in middle + 2 * TAG if room.contains(*spot)] or [middle]
    x, y = max(spots, key=lambda spot: min(np.abs((path - spot) / TAG[0]).max(axis=1).min(), 1.5))
    if not inside:
        paint.line(middle, (x, y), good, 1.5)
    paint.tag(x, y, "no errors", 14, good, paint.colours.good_wash)


def why_no_region(state: State, region: Region | None) -> str:
    others = other_weights(state.run)
    if region is not None:
        return "The region with no errors lies outside this view"
    if not others:
        return "No region without errors: every choice of weights gets a row wrong"
    only_bias = len(state.run.dataset.feature_names) == 2
    here = "No region without errors " + ("at this bias" if only_bias else "in this slice")
    if state.verdict is None or "no-verdict" in state.shown:
        return here
    if isinstance(state.verdict, NotSeparable):
        return f"{here}, or {'at' if only_bias else 'in'} any other"
    return f"{here}, but another has one"
