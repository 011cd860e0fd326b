"""Draw a value that holds from one step to the next, however many steps there are."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.paint import Paint, faded
from perceptron_core.arrays import Floats, Ints


@dataclass(frozen=True)
class Scale:
    frame: QRectF
    steps: int  # at the right-hand end
    low: float
    high: float
    log: bool = False

    def xs(self, steps: Ints | int) -> Floats:
        pitch = self.frame.width() / max(self.steps, 1)
        return np.asarray(self.frame.left() + np.asarray(steps) * pitch)

    def ys(self, values: Ints | Floats | float) -> Floats:
        given, low, high = np.asarray(values, float), self.low, self.high
        if self.log:
            given, low, high = np.log(given.clip(low)), np.log(low), np.log(high)
        return np.asarray(self.frame.bottom() - (given - low) * self.frame.height() / (high - low))

    def columns(self, steps: Ints) -> tuple[Floats, Ints]:
        """The columns, one unit wide, that hold some of `steps`, and the first of them in each."""
        count = max(int(self.frame.width()), 1)
        edges = np.ceil(np.linspace(0, self.steps, count + 1)).astype(steps.dtype)
        firsts = np.append(steps.searchsorted(edges), len(steps))
        used = np.flatnonzero(np.diff(firsts))
        return self.frame.left() + used * (self.frame.width() / count), firsts[used]


def draw_staircase(
    paint: Paint,
    scale: Scale,
    steps: Ints,
    values: Ints | Floats,
    last_step: int,
    ink: str,
    dashed: bool = False,
) -> None:
    right = float(scale.xs(last_step))
    if len(steps) <= scale.frame.width() / 3:
        xs = np.append(scale.xs(steps), right).repeat(2)[1:-1]
        with paint.crisp():
            paint.path(np.column_stack([xs, scale.ys(values).repeat(2)]), ink, 2, dashed)
        return
    # More updates than pixels: nothing is averaged, each column spans its lowest to its highest.
    xs, firsts = scale.columns(steps)
    entering = values[np.maximum(firsts - 1, 0)]
    low = scale.ys(np.minimum(np.minimum.reduceat(values, firsts), entering))
    high = scale.ys(np.maximum(np.maximum.reduceat(values, firsts), entering))
    leaving = scale.ys(np.append(entering[1:], values[-1]))
    ends = np.maximum(np.append(xs[1:], right), xs + 1)
    stairs = np.column_stack([xs, xs + 1, xs + 1, ends]).ravel()
    upper = np.column_stack([high, high, leaving, leaving]).ravel() - 0.8
    lower = np.column_stack([low, low, leaving, leaving]).ravel() + 0.8
    outline = np.column_stack([np.append(stairs, stairs[::-1]), np.append(upper, lower[::-1])])
    with paint.crisp():
        paint.shape(outline, faded(ink, 0.62))


def draw_ticks(paint: Paint, scale: Scale, steps: Ints, ink: str) -> None:
    few, y = len(steps) <= scale.frame.width() / 4, scale.frame.bottom() + 3
    xs, width = (scale.xs(steps) - 1.25, 2.5) if few else (scale.columns(steps)[0], 1.2)
    # Ticks that touch are drawn as one bar.
    starts = np.flatnonzero(np.diff(xs, prepend=-np.inf) > width)
    with paint.crisp():
        spans = zip(xs[starts].tolist(), xs[np.roll(starts, -1) - 1].tolist(), strict=True)
        paint.boxes([QRectF(left, y, right + width - left, 6) for left, right in spans], ink)
