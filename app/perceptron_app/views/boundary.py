"""Draw where the neuron fires, and the edge of that."""

import numpy as np

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.views.axes import Axes
from perceptron_core.arrays import Floats
from perceptron_core.geometry import split_polygon


class Boundary:
    """A straight boundary, cut to the frame. Weights have their bias first."""

    def __init__(self, axes: Axes, weights: Floats, tie: str) -> None:
        self.axes, self.weights = axes, weights
        corners = axes.corners()
        above, below, cut = split_polygon(corners, weights)
        if not weights.any():  # z = 0 everywhere, so the tie decides
            above = corners if tie == "positive" else above
            below = corners if tie == "negative" else below
        self.sides = [[axes.place(side)] if len(side) else [] for side in (below, above)]
        self.edges = [axes.place(cut)] if len(cut) else []

    def sums(self, points: Floats) -> Floats:
        sums: Floats = self.weights[0] + points @ self.weights[1:]
        return sums

    def shade(self, paint: Paint) -> None:
        with paint.crisp():
            for wash, side in zip(paint.colours.class_wash, self.sides, strict=True):
                paint.region(side, wash)

    def stroke(self, paint: Paint, colour: str, width: float, dashed: bool = False) -> None:
        for edge in self.edges:
            paint.path(edge, colour, width, dashed)

    def name_sides(self, paint: Paint, names: tuple[str, str]) -> None:
        """Label each side in the corner that lies deepest in it."""
        frame = self.axes.frame.adjusted(10, 16, -10, -16)
        sums = self.sums(self.axes.corners())
        for positive in (False, True):
            if not self.sides[positive]:
                continue
            text = f"predicts {names[positive]}"
            width = min(text_width(text, 15, BOLD), frame.width() / 2 - 10)
            # Of equally deep corners, the positive side takes the top right.
            order, sign = ([2, 3, 1, 0], 1) if positive else ([0, 1, 3, 2], -1)
            corner = order[int((sign * sums[order]).argmax())]
            x = frame.right() - width if corner in (1, 2) else frame.left()
            y = frame.top() if corner >= 2 else frame.bottom()
            ends = self.sums(self.axes.value_at(np.array([[x, y], [x + width, y]])))
            if (sign * ends >= 0).all():  # on a sliver, the words would stray to the other side
                paint.text(x, y, text, 15, paint.colours.class_text[positive], BOLD, room=width)

    def remark(self) -> str:
        """Why no line is to be seen, if none is."""
        return "" if self.edges else why_no_boundary(self.weights)


def why_no_boundary(weights: Floats) -> str:
    if not weights.any():
        return "No boundary: w = 0, so z = 0 everywhere"
    if not weights[1:].any():
        return "No boundary: with only a bias, z is the same everywhere"
    return "The boundary lies outside this view"
