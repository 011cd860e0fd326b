"""Draw where each class is predicted, and the edges between."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.views.axes import Axes
from perceptron_core.arrays import Floats
from perceptron_core.data.transforms import LIFTS
from perceptron_core.geometry import split_polygon, with_bias
from perceptron_core.models.layer import Layer
from perceptron_core.models.model import Model
from perceptron_core.models.network import Network

MESH = 48  # samples across a curved boundary's picture
ORDERS = ([0, 1, 3, 2], [2, 3, 1, 0])  # of equally good corners, the positive side takes top right


class Boundary(ABC):
    axes: Axes
    sides: list[list[Floats]]  # for each class, the outlines of its region
    edges: list[Floats]

    @abstractmethod
    def depths(self, points: Floats) -> Floats:
        """For each class, how far each point is inside its region; negative if outside."""

    def remark(self) -> str:
        """Why no boundary is to be seen, if none is."""
        return "" if self.edges else "No boundary in view: the output is the same all over"

    def shade(self, paint: Paint) -> None:
        with paint.crisp():
            for wash, side in zip(paint.colours.class_wash, self.sides, strict=False):
                paint.region(side, wash)

    def stroke(self, paint: Paint, colour: str, width: float, dashed: bool = False) -> None:
        for edge in self.edges:
            paint.path(edge, colour, width, dashed)

    def tag(self, paint: Paint, share: float, text: str, colour: str) -> None:
        """Name the boundary, that share of the way up it."""
        for edge in self.edges[:1]:
            along = (share if edge[0, 1] > edge[-1, 1] else 1 - share) * (len(edge) - 1)
            x, y = (float(np.interp(along, range(len(edge)), column)) for column in edge.T)
            paint.tag(x, y, text, 13, colour)

    def name_sides(self, paint: Paint, names: Sequence[str]) -> None:
        """Label each side in the corner that lies deepest in it."""
        frame = self.axes.frame.adjusted(10, 16, -10, -16)
        depths = self.depths(self.axes.corners())
        for kind, name in enumerate(names):
            if not self.sides[kind]:
                continue
            text, order = f"predicts {name}", ORDERS[kind % 2]
            width = min(
                text_width(text, 15, BOLD), max(frame.width() / 2 - 10, min(frame.width(), 150))
            )
            corner = order[int(depths[kind, order].argmax())]
            x = frame.right() - width if corner in (1, 2) else frame.left()
            y = frame.top() if corner >= 2 else frame.bottom()
            ends = self.depths(self.axes.value_at(np.array([[x, y], [x + width, y]])))
            if (ends[kind] >= 0).all():  # on a sliver, the words would stray to another side
                wash = faded(paint.colours.class_wash[kind], 0.85)
                paint.box(QRectF(x - 4, y - 11, width + 8, 22), wash, radius=6)
                paint.text(x, y, text, 15, paint.colours.class_text[kind], BOLD, room=width)


class Line(Boundary):
    """A straight boundary, cut to the frame. Weights have their bias first."""

    def __init__(self, axes: Axes, weights: Floats, tie: str = "positive") -> None:
        self.axes, self.weights = axes, weights
        corners = axes.corners()
        above, below, cut = split_polygon(corners, weights)
        if not weights.any():  # z = 0 everywhere, so the tie decides
            above = corners if tie == "positive" else above
            below = corners if tie == "negative" else below
        self.sides = [[axes.place(side)] if len(side) else [] for side in (below, above)]
        self.edges = [axes.place(cut)] if len(cut) else []

    def depths(self, points: Floats) -> Floats:
        return np.outer([-1, 1], self.weights[0] + points @ self.weights[1:])

    def remark(self) -> str:
        return "" if self.edges else why_no_boundary(self.weights)


class Contour(Boundary):
    """Where any function of the two features is 0."""

    def __init__(self, axes: Axes, sums: Callable[[Floats], Floats], tie: str) -> None:
        from contourpy import contour_generator

        self.axes, self._sums = axes, sums
        low, _, high, _ = axes.corners()
        xs, ys = np.meshgrid(*np.linspace(low, high, MESH).T)
        z = sums(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
        whole = [axes.place(axes.corners())]
        if not z.any():
            self.sides, self.edges = [whole * (tie == "negative"), whole * (tie == "positive")], []
            return
        contours = contour_generator(
            xs, ys, z, line_type="Separate", fill_type="ChunkCombinedOffset"
        )
        (points,), (offsets,) = contours.filled(0, np.inf)  # type: ignore[misc]
        above = [] if points is None else np.split(axes.place(points), offsets[1:-1])  # type: ignore[index]
        self.sides = [whole * bool((z < 0).any()), above]
        self.edges = [axes.place(line) for line in contours.lines(0)]  # type: ignore[arg-type]

    def depths(self, points: Floats) -> Floats:
        return np.outer([-1, 1], self._sums(points))


class Contest(Boundary):
    """A layer: each class's region is where its neuron has the largest z."""

    def __init__(self, axes: Axes, weights: Floats) -> None:
        self.axes, self.weights = axes, weights
        self.sides = []
        for kind, own in enumerate(weights):
            region = axes.corners()
            for other, rival in enumerate(weights):
                if other < kind or (own != rival).any():  # of equals, the first wins
                    region = split_polygon(region, own - rival)[0]
            self.sides.append([axes.place(region)] if len(region) else [])
        self.lines = [Line(axes, own) for own in weights]
        self.edges = [edge for line in self.lines for edge in line.edges]

    def depths(self, points: Floats) -> Floats:
        sums = self.weights[:, :1] + self.weights[:, 1:] @ points.T
        ranked = np.sort(sums, axis=0)
        depths: Floats = sums - np.where(sums == ranked[-1], ranked[-2], ranked[-1])
        return depths

    def stroke(self, paint: Paint, colour: str, width: float, dashed: bool = False) -> None:
        """Each neuron's own line, in its class's colour, with an arrow to the side that fires."""
        for kind, line in enumerate(self.lines):
            line.stroke(paint, colour if dashed else paint.colours.classes[kind], width, dashed)
            if line.edges and not dashed:
                facing = line.weights[1:] / self.axes.scale * [1, -1]
                foot = (
                    line.edges[0][0]
                    + (0.12 + 0.08 * (kind % 3)) * np.diff(line.edges[0], axis=0)[0]
                )
                tip = foot + 26 * facing / np.linalg.norm(facing)
                paint.arrow(foot, tip, paint.colours.classes[kind], 2.5)


def boundary_of(model: Model, lift: str, axes: Axes, weights: Floats) -> Boundary:
    """What `weights` make of the plane of the first two features."""
    bias, tie, extra = model.settings.bias, model.settings.tie, LIFTS[lift]
    if isinstance(model, Layer):
        return Contest(axes, np.array([with_bias(own, bias) for own in weights]))
    if extra is None and not isinstance(model, Network):
        return Line(axes, with_bias(weights, bias), tie)

    def sums(points: Floats) -> Floats:
        height = [extra.height(*points.T)] if extra else []
        inputs = np.column_stack([*[np.ones(len(points))] * bias, points, *height])
        return (
            model.evaluate(weights, inputs)[1] if isinstance(model, Network) else inputs @ weights
        )

    return Contour(axes, sums, tie)


def why_no_boundary(weights: Floats) -> str:
    if not weights.any():
        return "No boundary: w = 0, so z = 0 everywhere"
    if not weights[1:].any():
        return "No boundary: with only a bias, z is the same everywhere"
    return "The boundary lies outside this view"
