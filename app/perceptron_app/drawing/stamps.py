"""Thousands of markers in one call: each is drawn once, then copied into place."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage, QPainter

from perceptron_app.drawing.canvas import Canvas, blank_image
from perceptron_app.drawing.paint import SQUARE, Paint, faded
from perceptron_app.look import Colours
from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.compiled import inner_loop

RING, FAINT_RING = -1, -2  # kinds of marker; the others are classes
FEW = 60  # up to this many are drawn one by one, between pixels if need be
CROWD = 1000  # more shapes than this, drawn one by one, would hold up the window


@lru_cache(maxsize=8)
def marker_radius(rows: int) -> float:
    return float(
        np.interp(np.log10(max(rows, 1)), [0.6, 1.1, 2, 2.9, 3.7], [11, 8, 5.5, 3.6, 2.3]).round(1)
    )


def ring_radius(radius: float) -> float:
    return 1.45 * radius + 1.3


def are_many(wrong: Bools) -> bool:
    """A few rings must stand out. Many go faint and beneath the rows, or they would hide them."""
    return bool(np.count_nonzero(wrong) > FEW)


def draw_rows(
    canvas: Canvas,
    paint: Paint,
    places: Floats,
    radius: float,
    classes: Ints | None = None,
    wrong: Bools | None = None,
    hollow: bool = False,
) -> None:
    """Markers, if `classes` are given, and rings round those that are `wrong`."""
    kinds = [] if classes is None else np.unique(classes).tolist()
    groups = [(int(kind), places[classes == kind]) for kind in kinds]
    if wrong is not None and are_many(wrong):
        groups.insert(0, (FAINT_RING, places[wrong]))
    elif wrong is not None:
        groups.append((RING, places[wrong]))
    if canvas.is_vector or sum(len(group) for _, group in groups) <= FEW:
        for kind, group in groups:
            _draw_shapes(paint, kind, group[(np.abs(group) < 1e6).all(axis=1)], radius, hollow)
        return
    # Only as large as the markers need: laying a picture over another costs by the pixel.
    density = canvas.density
    spots = [np.ascontiguousarray(group * density) for _, group in groups]
    reach, whole = 2 * ring_radius(radius) * density, canvas.pixel_size
    xs, ys = np.concatenate(spots).T
    ends = np.array([(xs.min() - reach, ys.min() - reach), (xs.max() + reach, ys.max() + reach)])
    corner, far_corner = np.minimum(np.maximum(ends, 0), whole).astype(int)
    size = far_corner - corner
    if not size.all():
        return
    image = blank_image(*size.tolist())
    for (kind, _), group in zip(groups, spots, strict=True):
        stamp = _stamp(kind, radius, hollow, density, paint.colours)
        _press(_pixels(image), stamp, group - corner)
    canvas.show_image(paint, image, *corner.tolist())


def _draw_shapes(paint: Paint, kind: int, places: Floats, radius: float, hollow: bool) -> None:
    if len(places) <= CROWD or kind not in (0, 1, FAINT_RING):
        for place in places.tolist():
            _draw_one(paint, kind, place, radius, hollow)
    elif kind == FAINT_RING:  # a pale disc beneath the row stands in for it
        paint.dots(places, ring_radius(radius) + 0.4, faded(paint.colours.text, 0.2))
    else:
        half = radius if kind else SQUARE * radius
        paint.dots(places, half, paint.colours.classes[kind], square=not kind)
        if hollow:
            paint.dots(places, half - 1, paint.colours.card, square=not kind)


def _draw_one(paint: Paint, kind: int, place: list[float], radius: float, hollow: bool) -> None:
    if kind == RING:
        paint.disc(place, ring_radius(radius), None, paint.colours.text, max(1.4, radius / 4.5))
    elif kind == FAINT_RING:
        colour = faded(paint.colours.text, 0.55)
        paint.disc(place, ring_radius(radius), None, colour, max(0.8, radius / 4.5))
    else:
        paint.marker(place, kind, radius, hollow)


@lru_cache(maxsize=64)
def _stamp(kind: int, radius: float, hollow: bool, density: float, colours: Colours) -> Ints:
    side = 2 * int((ring_radius(radius) + radius / 8 + 1) * density) + 1
    image = blank_image(side, side)
    with QPainter(image) as painter:
        painter.scale(density, density)
        _draw_one(Paint(painter, colours), kind, [side / density / 2] * 2, radius, hollow)
    pixels = _pixels(image)
    down, across = pixels.nonzero()
    return np.column_stack([down - side // 2, across - side // 2, pixels[down, across]])


def compile_stamping() -> None:
    _press(np.zeros((1, 1), np.uint32), np.zeros((0, 3), np.int64), np.zeros((0, 2)))


def _pixels(image: QImage) -> Ints:
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), image.width())


@inner_loop
def _press(pixels: Ints, stamp: Ints, places: Floats) -> None:
    """Several times quicker than Qt's drawPixmapFragments, which is the slow part of a frame."""
    height, width = pixels.shape
    for i in range(len(places)):
        if not (0 <= places[i, 0] < width and 0 <= places[i, 1] < height):
            continue
        for k in range(len(stamp)):
            x, y = int(places[i, 0]) + stamp[k, 1], int(places[i, 1]) + stamp[k, 0]
            if 0 <= x < width and 0 <= y < height:
                # Premultiplied "over", two colour channels at a time.
                under, clear = int(pixels[y, x]), 256 - (stamp[k, 2] >> 24)
                red_blue = ((under & 0xFF00FF) * clear >> 8) & 0xFF00FF
                alpha_green = ((under >> 8 & 0xFF00FF) * clear) & 0xFF00FF00
                pixels[y, x] = stamp[k, 2] + red_blue + alpha_green
