"""The loss as a bowl in a box, with the run at its true height."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.views.solid.box import Box, draw_box
from perceptron_app.views.solid.camera import Camera
from perceptron_app.views.weights.errors import shade
from perceptron_app.views.weights.loss import RINGS, draw_optimum, valley_of
from perceptron_app.views.weights.shared import neuron_of
from perceptron_app.views.weights.trail import draw_trail, trail_of
from perceptron_core.arrays import Floats
from perceptron_core.geometry import split_polygon
from perceptron_core.run import Run
from perceptron_core.weight_space import drawn_pair

SECTORS = 48
WALLS = np.array([[1.0, 1, 0, 0], [1, -1, 0, 0], [1, 0, 1, 0], [1, 0, -1, 0]])


class BowlScene:
    """Everything about a run's bowl that does not depend on the camera, in the box's units."""

    def __init__(self, run: Run) -> None:
        self.model, trail = neuron_of(run), trail_of(run)
        self.valley = valley = valley_of(self.model)
        reach = np.abs(trail.places - valley.bottom).max(axis=0)
        reach = np.maximum(reach, 0.5 * np.array(trail.extent().half))
        highest = float(self.model.bowl.loss(trail.framed).max())
        top = 1.1 * (highest - valley.lowest)
        if top <= 1e-9 * highest:  # the run starts at the bottom
            top = max(
                float(valley.rise(valley.bottom + np.diag(reach)).max()), 1e-3 * highest, 1e-9
            )
        # The whole rim, unless that would dwarf the path.
        rim = np.abs(valley.contour(top, 4 * reach) - valley.bottom).max(axis=0)
        half = 1.03 * np.clip(rim, reach, 4 * reach)
        centre = np.append(valley.bottom, valley.lowest + top / 2)
        self.box = Box(centre, np.append(half, top / 2), equal=False)
        rises = top * np.maximum(np.arange(RINGS + 1) / RINGS, 1e-4) ** 2
        rings = [self._on_surface(valley.contour(rise, half, SECTORS)) for rise in rises]
        self.tiles: list[tuple[int, Floats]] = []
        for k in range(RINGS):
            for i in range(SECTORS):
                tile = np.vstack([rings[k][[i - 1, i]], rings[k + 1][[i, i - 1]]])
                for wall in WALLS if np.abs(tile[:, :2]).max() > 1 else ():
                    tile = split_polygon(tile, wall)[0]
                self.tiles += [(k, tile)] if len(tile) else []
        self._middles = np.reshape([tile.mean(axis=0) for _, tile in self.tiles], (-1, 3))

    def inside(self, weights: Floats) -> Floats:
        losses = self.model.bowl.loss(weights)[..., None]
        return self.box.inside(np.concatenate([weights[..., drawn_pair(self.model)], losses], -1))

    def draw(self, canvas: Canvas, paint: Paint, camera: Camera, stage: QRectF) -> Floats:
        """Returns where the current weights are drawn."""

        def place(weights: Floats) -> Floats:
            return camera.place(self.inside(weights), stage)

        canvas.layer(paint, "bowl", (self, camera), lambda on: self._draw_bowl(on, camera, stage))
        draw_optimum(paint, self.valley, place(self.model.bowl.bottom), place(self.model.start))
        weights = canvas.state.gliding_weights
        if np.abs(self.inside(weights)).max() <= 1.001:
            below = camera.place(self._on_surface(weights[drawn_pair(self.model)]), stage)
            paint.line(place(weights), below, paint.colours.text, 1.3, dashed=True)
            paint.disc(below, 3, paint.colours.card, paint.colours.text)
        return draw_trail(canvas, paint, place)

    def _on_surface(self, places: Floats) -> Floats:
        losses = self.valley.lowest + self.valley.rise(places)[..., None]
        return self.box.inside(np.concatenate([places, losses], -1))

    def _draw_bowl(self, paint: Paint, camera: Camera, stage: QRectF) -> None:
        colours, eye = paint.colours, camera.basis[2]
        draw_box(paint, self.box, eye, lambda at: camera.place(at, stage), ("w₁", "w₂", "loss"))
        fills = [faded(shade(colours, 0.15 + 0.75 * k / RINGS), 0.6) for k in range(RINGS)]
        edge = faded(colours.muted, 0.25)
        for index in np.argsort(self._middles @ eye):
            ring, tile = self.tiles[index]
            paint.shape(camera.place(tile, stage), fills[ring], edge, 0.7)


scene_of = lru_cache(maxsize=1)(BowlScene)
