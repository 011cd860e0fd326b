"""The run as a path: which weights it passes through, and how it is drawn."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.views.axes import Extent
from perceptron_app.views.weights.shared import FEW, neuron_of, shows_loss, slice_at
from perceptron_core.arrays import Bools, Floats
from perceptron_core.run import Run
from perceptron_core.weight_space import drawn_pair

MOST_POINTS = 1000
RECENT = 16  # updates that are always drawn, and boldly
FAR = 1e6  # in drawing units
BLOW_UP = 12  # of a diverging run, losses up to this many times the first are kept in view


class Trail:
    def __init__(self, run: Run) -> None:
        self.run, self.model = run, neuron_of(run)
        self.counts, self.weights = run.sample_weights(MOST_POINTS)
        self.is_thinned = len(self.counts) <= run.updates
        self.framed = self.weights  # those that the axes must hold
        if shows_loss(run):
            losses, bottom = self.model.bowl.loss(self.weights), self.model.bowl.bottom
            tame = (losses <= BLOW_UP * losses[0]) | (run.outcome != "diverged")
            self.framed = np.vstack([self.weights[tame], bottom])
        self.places = self.framed[:, drawn_pair(self.model)]

    def extent(self) -> Extent:
        around = self._round_optimum() if shows_loss(self.run) else self._round_origin()
        return Extent.around(np.vstack([self.places, around]), 0.18, with_origin=False)

    def _round_optimum(self) -> Floats:
        optimum = self.places[-1]
        reach = 0.5 * np.abs(self.places - optimum).max(axis=0)
        largest = self.run.dataset.with_bias.largest[1:3]
        if reach @ largest < 1e-9:  # it starts there, so show what would change z by about 1
            reach = 1 / np.where(largest > 0, largest, 1.0)
        return np.array([optimum - reach, optimum + reach])

    def _round_origin(self) -> Floats:
        """Room for an update or two, and for the rows' lines early on and at the end."""
        points, rate = self.run.dataset.points[:99, :2], self.run.settings.learning_rate
        reach = np.maximum(
            0.4 * np.abs(self.places).max(axis=0), rate * np.abs(points).mean(axis=0)
        )
        around = [-reach, reach]
        if len(points) <= FEW:
            for weights in [*self.weights[:12], self.weights[-1]]:
                for c, *normal in slice_at(self.run, weights).lines_of(np.arange(len(points))):
                    foot = -c * np.array(normal) / (np.dot(normal, normal) or 1)
                    around += [1.1 * foot] * bool((np.abs(foot) <= 4 * reach).all())
        return np.array(around)

    def until(self, updates: int) -> tuple[Floats, Floats]:
        """The weights so far: the older ones, maybe thinned, and every one of the latest."""
        first = max(updates - RECENT, 0)
        if not self.is_thinned:
            return self.weights[: first + 1], self.weights[first : updates + 1]
        recent = self.run.recording.replay(first, updates)[0]
        return np.vstack([self.weights[self.counts < first], recent[0]]), recent


trail_of = lru_cache(maxsize=1)(Trail)


def draw_trail(canvas: Canvas, paint: Paint, place_of: Callable[[Floats], Floats]) -> Floats:
    """The path up to the cursor. Returns where it ends."""
    state, colours, trail = canvas.state, paint.colours, trail_of(canvas.state.run)

    def place(weights: Floats) -> Floats:
        places: Floats = place_of(weights)
        # A diverging run keeps its direction, at a distance that Qt can draw.
        places /= np.maximum(np.abs(places).max(axis=-1, keepdims=True) / FAR, 1)
        return places

    older, recent = trail.until(state.run.updates_by(state.cursor.finished_steps))
    past = place(older)
    if len(past) > 100 and _is_near(past).all():  # a hairline is many times quicker to draw
        paint.path(past, faded(colours.text, 0.25), 0.99 / canvas.density)
    else:
        _draw_segments(paint, past, faded(colours.text, 0.5), 1.5)
    here, start, stops = place(state.gliding_weights), past[0], place(recent)
    if state.hand is None and np.hypot(*(here - start)) > 45:
        paint.tag(start[0], start[1] + 19, "start", 13)
    _draw_segments(paint, stops[:-1] if state.update else stops, faded(colours.text, 0.8), 1.8)
    for stop in stops[:-1]:
        paint.disc(stop, 2.6, colours.text)
    if state.hand is None:
        paint.disc(start, 4.5, colours.card, colours.text, 2)
    paint.disc(here, 7, colours.text, colours.card, 2)
    if state.update:
        tail = place(state.update.weights_before)
        if (length := np.hypot(*(here - tail))) > 12 and (_is_near(tail) or _is_near(here)):
            paint.arrow(tail, here + 6 * (tail - here) / length, colours.now, 4)
    return here


def _draw_segments(paint: Paint, stops: Floats, colour: str, width: float) -> None:
    """One by one: a path that crosses itself is slow to draw whole."""
    near = _is_near(stops)
    paint.lines(np.hstack([stops[:-1], stops[1:]])[near[:-1] | near[1:]], colour, width)


def _is_near(places: Floats) -> Bools:
    """Between two places that were both pulled in, a line would run where the path does not."""
    near: Bools = np.abs(places).max(axis=-1) < 0.99 * FAR
    return near
