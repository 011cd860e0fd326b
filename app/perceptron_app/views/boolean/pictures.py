"""A Boolean function on its square or cube, with a boundary or the reason that there is none."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.views.axes import Axes, Extent
from perceptron_app.views.boolean.functions import Outputs, corners, inputs_of
from perceptron_app.views.boundary import Line
from perceptron_app.views.proof.letters import draw_letter, draw_meeting, draw_span
from perceptron_app.views.solid.box import Box
from perceptron_app.views.solid.camera import Camera
from perceptron_core.arrays import Floats
from perceptron_core.geometry import cube_edges, plane_in_cube, with_bias
from perceptron_core.proofs import NotSeparable, Separable, widest_street
from perceptron_core.settings import Settings

SQUARE = Extent((0.5, 0.5), (0.85, 0.85), equal=True)
CUBE = Box(np.full(3, 0.5), np.full(3, 0.5), equal=True)
CORNER_RADIUS = 17


def draw_square(
    paint: Paint,
    area: QRectF,
    outputs: Outputs,
    verdict: Separable | NotSeparable | None,
    settings: Settings,
) -> None:
    axes = Axes.fitting(SQUARE, area)
    places = axes.place(corners(2))
    paint.box(area, paint.colours.card)
    if isinstance(verdict, Separable):
        line = Line(axes, _clear_of_corners(outputs, verdict, settings.bias), settings.tie)
        line.shade(paint)
        line.stroke(paint, paint.colours.text, 2)
    elif verdict:
        _draw_clash(paint, places, verdict, 3)
    for place, output in zip(places, outputs, strict=True):
        paint.marker(place, output, area.height() / 11)


def corner_places(camera: Camera, area: QRectF) -> Floats:
    return camera.place(CUBE.inside(corners(3)), area)


def draw_cube(
    paint: Paint,
    area: QRectF,
    camera: Camera,
    outputs: Outputs,
    verdict: Separable | NotSeparable,
    settings: Settings,
) -> None:
    colours, places = paint.colours, corner_places(camera, area)
    depths = CUBE.inside(corners(3)) @ camera.basis[2]
    farthest = CUBE.inside(corners(3))[depths.argmin()]
    for edge in cube_edges():
        behind = bool((edge == farthest).all(axis=1).any())
        paint.path(camera.place(edge, area), faded(colours.muted, 0.6), 1.5, dashed=behind)
    if isinstance(verdict, Separable):
        weights = CUBE.weights_inside(_clear_of_corners(outputs, verdict, settings.bias))
        plane = camera.place(plane_in_cube(weights), area)
        paint.shape(plane, faded(colours.text, 0.12), colours.text, 2.5)
    else:
        _draw_clash(paint, places, verdict, 5)
    for row in depths.argsort().tolist():
        draw_letter(paint, places[row], str(outputs[row]), outputs[row], CORNER_RADIUS)
        outward = places[row] - places.mean(axis=0)
        x, y = places[row] + np.array([46, 36]) * outward / max(np.hypot(*outward), 1)
        paint.tag(x, y, f"{row:03b}", 15, colours.muted, weight=BOLD)


def _draw_clash(paint: Paint, places: Floats, witness: NotSeparable, width: float) -> None:
    """`places[0]` is the origin, which with no bias makes up a side's missing share."""
    for kind, side in enumerate((witness.negative, witness.positive)):
        rows = [row for row, _ in side] + [0] * (sum(share for _, share in side) < 1)
        draw_span(paint, places[rows], kind, width)
    offsets = (float(share) * (places[row] - places[0]) for row, share in witness.positive)
    draw_meeting(paint, sum(offsets, places[0]), 3 * width)


@cache
def _clear_of_corners(outputs: Outputs, verdict: Separable, bias: bool) -> Floats:
    """Weights that separate, bias first: midway between the classes where that can be."""
    points = corners(inputs_of(outputs))
    street = widest_street(points, np.array(outputs, bool)) if bias else None
    return street.weights if street else with_bias(verdict.weights, bias)
