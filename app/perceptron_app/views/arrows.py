"""w before, Δw and the new w, tip to tail."""

import math
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.drawing.stamps import FEW
from perceptron_app.state import State
from perceptron_app.views.axes import Axes
from perceptron_core.arrays import Floats
from perceptron_core.geometry import round_down
from perceptron_core.notation import number
from perceptron_core.run import Run


def draw_arrows(paint: Paint, state: State, axes: Axes, home: Axes) -> list[str]:
    """Returns anything that must be said for the arrows to be read rightly."""
    if not axes.equal:
        return ["w is not drawn on unequal axes"]
    origin, stretch = arrow_layout(state.run, home)
    colours, tail = paint.colours, axes.place(origin)

    def tip(weights: Floats) -> Floats:
        return axes.place(origin + stretch * weights[-2:])

    name = partial(_name, paint, axes.frame, len(state.run.dataset) > FEW)
    now, update = tip(state.gliding_weights), state.update
    if update:
        before, after = tip(update.weights_before), tip(update.weights)
        if state.example and not origin.any():  # Δw is parallel to this line
            example = axes.place(state.example.inputs[-2:])
            paint.line(tail, example, faded(colours.now, 0.6), 1.2, dashed=True)
        paint.arrow(tail, before, faded(colours.muted, 0.75), 2)
        paint.arrow(tail, now, colours.text, 3.5)
        paint.arrow(before, after, colours.now, 2.5)
        name(tail, before, after, "w before", colours.muted, MEDIUM, 1)
        name(before, after, tail, "Δw", colours.now, BOLD, 1)
        name(tail, now, before, "w", colours.text, BOLD, -1)
    else:
        paint.arrow(tail, now, colours.text, 3.5)
        name(tail, now, tail, "w", colours.text, BOLD, -1)
    visible = state.weights[-2:].any() or update
    return [f"Arrows at {number(stretch)} × their length"] if stretch != 1 and visible else []


@lru_cache(maxsize=2)
def arrow_layout(run: Run, home: Axes) -> tuple[Floats, float]:
    """Where the arrows start, and one stretch for the whole run that keeps them in view."""
    low, _, high, _ = home.corners()
    origin = np.zeros(2) if (low < 0).all() and (high > 0).all() else (low + high) / 2
    tips = run.sample_weights(2000)[1][:, -2:]
    needed = np.maximum(tips / (high - origin), tips / (low - origin)).max() / 0.96
    if needed == 0 or 0.3 <= needed <= 1:
        return origin, 1.0
    return origin, round_down(1 / needed)


def _name(
    paint: Paint,
    frame: QRectF,
    in_a_crowd: bool,
    start: Floats,
    end: Floats,
    avoid: Floats,
    text: str,
    colour: str,
    weight: int,
    side: int,
) -> None:
    """Beside the arrow's middle, on the side away from `avoid`, else on `side`."""
    across, down = (end - start).tolist()
    length = math.hypot(across, down)
    width = text_width(text, 15, weight)
    if length < max(14, width * 0.6):
        return
    normal = np.array([-down, across]) / length
    lean = float(normal @ (avoid - start))
    normal *= side if abs(lean) < 1 else -math.copysign(1, lean)
    x, y = (
        start
        + (end - start) * (0.7 if text == "w" else 0.5)
        + normal * (8 + np.abs(normal) @ (width / 2, 8))
    )
    if frame.contains(*(start + end) / 2):
        x = min(max(x, frame.left() + width / 2), frame.right() - width / 2)
        y = min(max(y, frame.top() + 8), frame.bottom() - 8)
    if in_a_crowd or text == "w before":  # that one is long enough to lie across a boundary
        with paint.crisp():
            paint.box(
                QRectF(x - width / 2 - 2, y - 8, width + 4, 17), faded(paint.colours.card, 0.85)
            )
    paint.text(x, y, text, 15, colour, weight, "centre")
