"""What both network views share: the input space on the left, the hidden space on the right."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint, tag_area
from perceptron_app.views.axes import Axes, draw_axes
from perceptron_app.views.boundary import Boundary
from perceptron_core.arrays import Floats

GUTTER = 56  # for the upright axis's name and numbers
HEAD, FOOT = 46, 40
TAG_STOPS = (0.1, 0.9, 0.22, 0.78, 0.36, 0.64, 0.5)  # along a line


def frames(area: QRectF, gutter: float = GUTTER) -> tuple[QRectF, QRectF]:
    """The two plots' frames. `gutter` is the room on the left of the first."""
    width, height = (area.width() - gutter - GUTTER - 20) / 2, area.height() - HEAD - FOOT
    first = QRectF(area.left() + gutter, area.top() + HEAD, width, height)
    return first, first.translated(width + GUTTER + 10, 0)


def draw_titles(paint: Paint, frame: QRectF, title: str, about: str) -> None:
    x, room = frame.left(), frame.width() + 8
    paint.text(x, frame.top() - 32, title, 15, weight=BOLD, room=room)
    paint.text(x, frame.top() - 13, about, 13, paint.colours.muted, room=room)


def draw_grid(paint: Paint, axes: Axes, names: tuple[str, str]) -> None:
    """Axes anywhere on the canvas: `draw_axes` puts the upright one's name at the very left."""
    paint.painter.save()
    paint.painter.translate(axes.left - GUTTER, 0)
    draw_axes(paint, replace(axes, left=GUTTER), names)
    paint.painter.restore()


def draw_unit_lines(
    paint: Paint, lines: Mapping[str, Boundary], width: float, avoid: Floats | None = None
) -> None:
    """Each unit's line, its name, and an arrow to the side on which its sum is positive."""
    ink, taken = paint.colours.muted, [] if avoid is None else avoid.tolist()
    for line in lines.values():
        line.stroke(paint, ink, width)
    for name, line in lines.items():
        if not line.edges:
            continue
        edge, frame = line.edges[0].tolist(), line.axes.frame
        margin = tag_area(0, 0, name).width() / 2
        inside = frame.adjusted(margin, 12, -margin, -12)
        stops = [_along(edge, share) for share in TAG_STOPS]
        at, normal = max(
            stops,
            key=lambda stop: (
                inside.contains(*stop[0]),
                min([44, *(math.dist(stop[0], other) for other in taken)]),
            ),
        )
        taken.append(at)
        ahead = np.add(at, normal)
        facing = np.multiply(normal, np.sign(line.depths(line.axes.value_at(ahead[None]))[1, 0]))
        paint.arrow(at, at + (26 + margin * abs(facing[0]) / 2) * facing, ink, 1.5)
        paint.tag(*at, name, 13, paint.colours.text, paint.colours.card)


def _along(edge: list[list[float]], share: float) -> tuple[tuple[float, float], list[float]]:
    """A place part of the way along a path, and a unit vector across the path there."""
    piece, part = divmod(share * (len(edge) - 1), 1)
    (x, y), (next_x, next_y) = edge[int(piece) : int(piece) + 2]
    across, down = next_x - x, next_y - y
    length = math.hypot(across, down) or 1.0
    return (x + part * across, y + part * down), [-down / length, across / length]
