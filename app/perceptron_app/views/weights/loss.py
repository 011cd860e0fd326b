"""The loss as contours, and the mark at its lowest point."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import MEDIUM
from perceptron_app.drawing.paint import Paint, faded, tag_area
from perceptron_app.views.axes import Axes
from perceptron_app.views.weights.errors import shade
from perceptron_core.arrays import Floats
from perceptron_core.notation import number, shortened
from perceptron_core.weight_space import Valley

RINGS = 8
valley_of = lru_cache(maxsize=1)(Valley)


def contour_levels(valley: Valley, top: float) -> list[float]:
    """Short decimals up to a rise of `top`, whose contours are about evenly spaced."""
    if top <= 1e-12 * valley.lowest or top < 1e-200:
        return []
    rises = top * (np.arange(1, RINGS) / RINGS) ** 2
    return [shortened(valley.lowest + rise, 0.3 * rise / k) for k, rise in enumerate(rises, 1)]


def draw_contours(paint: Paint, valley: Valley, axes: Axes) -> None:
    colours, corners = paint.colours, axes.corners()
    rises, reach = valley.rise(corners), np.abs(corners - valley.bottom).max(axis=0)
    levels = contour_levels(valley, rises.max())
    paint.box(axes.frame, shade(colours, 0.75 * bool(levels)))
    for k, level in reversed(list(enumerate(levels))):
        outline = axes.place(valley.contour(level - valley.lowest, reach, 240))
        paint.shape(outline, shade(colours, 0.75 * k / len(levels)), faded(colours.muted, 0.6))
    # The way to the highest corner crosses every contour.
    uphill = corners[rises.argmax()] - valley.bottom
    x, y = axes.place(valley.bottom)
    optimum = taken = QRectF(x - 52, y - 36, 104, 72)
    for level in levels:
        x, y = axes.place(valley.bottom + uphill * np.sqrt((level - valley.lowest) / rises.max()))
        area = tag_area(x, y, number(level), 13, weight=MEDIUM)
        if axes.frame.contains(area) and not (area.intersects(taken) or area.intersects(optimum)):
            taken = paint.tag(x, y, number(level), 13, colours.muted, weight=MEDIUM)


def draw_optimum(paint: Paint, valley: Valley, at: Floats, start: Floats) -> None:
    """A cross, named on the side away from the run's `start`."""
    good = paint.colours.good
    for arm in ((8, 8), (8, -8)):
        paint.line(at - arm, at + arm, good, 3)
    text = "least squares" if valley.has_one_bottom else "least squares (one of many)"
    y = at[1] + (26 if start[1] <= at[1] else -26)
    paint.tag(at[0], y, text, 13, good, faded(paint.colours.good_wash, 0.9))
