"""The 3D view: the rows, the learned plane, and the true one where it is known."""

import time

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QShowEvent

from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.drawing.stamps import CROWD, ring_radius
from perceptron_app.panels.controls import button, column, holding, row
from perceptron_app.state import State
from perceptron_app.views.boundary import why_no_boundary
from perceptron_app.views.overlays import companions, comparison_notes
from perceptron_app.views.rows import drawn_rows
from perceptron_app.views.solid import comparison
from perceptron_app.views.solid.box import Box, draw_box
from perceptron_app.views.solid.camera import Camera
from perceptron_app.views.solid.orbit import OrbitView
from perceptron_app.views.solid.scene import CIRCLE, HOLLOW_SQUARE, RING, SQUARE, GLScene, rgba
from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.geometry import cube_edges, plane_in_cube, with_bias

FROM_ABOVE = Camera(azimuth=-90, elevation=90)  # the 2D picture
RISE_MS = 2200
BACK = -2.0  # a depth behind the whole box
FEW = 100  # rows that get a stalk down to the floor


class SpaceView(OrbitView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.scene = GLScene()
        self.destroyed.connect(self.scene.deleteLater)
        self._warm_ups = self.scene.warm_ups()
        self._warm_up_later()
        self._dataset: Dataset | None = None
        self._rising = False
        tip = "Turn until the learned plane is a line, to see which rows lie on each side."
        self.edge_button = button("Look along the edge", self.look_along_edge, "narrow", tip)
        tip = "Drag (or press W, A, S, D) to turn the box, and scroll to zoom."
        self.reset_button = button("Reset view", self.reset_view, "narrow", tip)
        self._buttons = holding(row(None, self.edge_button, self.reset_button))
        self.setLayout(column(None, self._buttons))
        state.run_changed.connect(self._greet_new_data)
        state.options_changed.connect(self._offer_buttons)

    @property
    def box(self) -> Box:
        dataset = self.state.run.dataset
        if self._dataset is not dataset:
            self._dataset, self._box = dataset, Box.around(dataset)
        return self._box

    @property
    def risen(self) -> float:
        """How far the points of a lifted dataset have come up from the floor, from 0 to 1."""
        self._rising &= self.flown < 1
        return min(max(2 * self.flown - 0.9, 0) / 1.1, 1) if self._rising else 1.0

    def place(self, inside: Floats) -> Floats:
        return self.camera.place(inside, self._stage)

    def places_of(self, rows: Ints) -> Floats:
        return self.place(self._lifted(self.state.run.dataset.points[rows]))

    def look_along_edge(self) -> None:
        normal = self._inside(self.state.weights)[1:]
        if normal.any():
            self.fly_to(self.camera.along(normal))
        else:
            self.state.notice.emit("These weights make no plane to look along.")

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_buttons()
        self._greet_new_data()

    def draw(self, paint: Paint) -> None:
        state, box, colours = self.state, self.box, paint.colours
        dataset, eye = state.run.dataset, self.camera.basis[2]
        names, key = dataset.feature_names, (box, self.camera)
        self.layer(paint, "box", key, lambda layer: draw_box(layer, box, eye, self.place, names))
        self._draw_scaffold(paint)
        weights = self._inside(state.gliding_weights)
        plane = plane_in_cube(weights) if self.risen == 1 else np.empty((0, 3))
        if not self._warm_ups:
            self._draw_scene(paint, plane)
        if dataset.true_weights is not None:
            self._outline(paint, dataset.true_weights, colours.truth, 2.5, True)
        if state.update and "ghost" in state.shown and self.risen == 1:
            self._outline(paint, state.update.weights_before, colours.muted, 1, True)
        paint.shape(self.place(plane), None, colours.text, 2.5)
        others = companions(state)
        for other in others:
            if other.is_drawn and other.weights.shape in ((3,), (4,)):
                self._outline(paint, other.weights, getattr(colours, other.ink), 2.5, other.dashed)
        if len(plane) and "arrows" in state.shown:
            foot = plane.mean(axis=0)
            tip = foot + 0.8 * weights[1:] / np.linalg.norm(weights[1:])
            paint.disc(self.place(foot), 3.5, colours.text)
            paint.arrow(self.place(foot), self.place(tip), colours.text, 3.5)
            x, y = self.place(foot + 1.2 * (tip - foot))
            paint.tag(x, y, "w" if box.equal else "fires", 14)
        self.draw_current(paint, self.area)
        below = 0
        if dataset.true_weights is not None:
            learned, below = self._with_bias(state.weights), comparison.HEIGHT
            comparison.draw_comparison(paint, self.area.right(), learned, dataset.true_weights)
        self.draw_key(paint, self.area.adjusted(0, below, 0, 0), others)
        unseen = self.risen == 1 and not len(plane)
        remark = why_no_boundary(self._with_bias(state.gliding_weights)) if unseen else ""
        self.draw_remark(paint, self._stage.adjusted(0, -14, 0, 0), remark)
        self.draw_notes(paint, comparison_notes(state), self.area.width() - 250)
        self.draw_hover(paint)

    @property
    def _stage(self) -> QRectF:
        beside = 96 if self.state.run.dataset.true_weights is not None else 0
        return self.area.adjusted(20, -6, -beside, -22)

    def _warm_up_later(self) -> None:
        """Only this thread can do it, so it goes in parts, with the window's turn in between."""

        def go_on(_: None) -> None:
            self._warm_ups.pop(0)()
            self.scene.picture(QSize(8, 8), np.eye(4))
            self._warm_up_later()

        if self._warm_ups:
            jobs, say = self.state.jobs, self.state.notice.emit
            jobs.start("Starting 3D", lambda _: time.sleep(0.01), go_on, say, quiet=True)
        self.redraw()

    def _offer_buttons(self) -> None:
        self._buttons.setVisible(not self.state.presenting)

    def _greet_new_data(self) -> None:
        """A feature just added: start from the flat picture, and let the points rise out of it."""
        state = self.state
        if self.isVisible() and state.just_lifted:
            state.just_lifted = False
            self.set_camera(FROM_ABOVE)
            self.fly_to(Camera(), RISE_MS)
            self._rising = True

    def _lifted(self, points: Floats) -> Floats:
        inside = self.box.inside(points)
        inside[:, 2] = self.risen * (inside[:, 2] - self._floor) + self._floor
        return inside

    @property
    def _floor(self) -> float:
        """Where the third feature is 0, or as near as the box goes."""
        return float(self.box.inside(np.zeros(3))[2].clip(-1, 1))

    def _with_bias(self, weights: Floats) -> Floats:
        return with_bias(weights, len(weights) == 4)

    def _inside(self, weights: Floats) -> Floats:
        return self.box.weights_inside(self._with_bias(weights))

    def _outline(self, paint: Paint, weights: Floats, ink: str, width: float, dashed: bool) -> None:
        paint.shape(self.place(plane_in_cube(self._inside(weights))), None, ink, width, dashed)

    def _draw_scaffold(self, paint: Paint) -> None:
        """With few rows, depth is hard to judge without lines to hang them on."""
        dataset, ink = self.state.run.dataset, faded(paint.colours.muted, 0.6)
        if len(self.state.experiment.data.outputs) == 8:
            low, high = dataset.bounds
            corners = self.box.inside(low + (cube_edges() + 1) / 2 * (high - low))
            paint.lines(self.place(corners), ink, 1.5)
        elif len(dataset) <= FEW:
            tops = self._lifted(dataset.points)
            feet = np.column_stack([tops[:, :2], np.full(len(tops), self._floor)])
            if self.state.experiment.data.lift != "none":
                sheet = [(x, y, self._floor) for x, y in ((-1, -1), (-1, 1), (1, 1), (1, -1))]
                paint.shape(self.place(np.array(sheet)), faded(paint.colours.muted, 0.08), ink)
            paint.lines(
                np.hstack([self.place(feet), self.place(tops)]), ink, 1.5 if len(tops) < 9 else 0.7
            )

    def _draw_scene(self, paint: Paint, plane: Floats) -> None:
        state, colours, basis, drawn = self.state, paint.colours, self.camera.basis, self.drawn
        dataset, wrong = state.run.dataset, drawn[state.wrong[drawn]]
        parts = [(dataset.points[drawn], dataset.classes[drawn])]
        if held := dataset.held_out:
            rows = drawn_rows(len(held))
            parts.append((held.points[rows], held.classes[rows] + 2))
        parts.append((dataset.points[wrong], np.full(len(wrong), 4)))
        points = self._lifted(np.concatenate([part[0] for part in parts]))
        kinds = np.concatenate([part[1] for part in parts])
        # A few rings are just in front of their rows. Many go to the back, or they would hide them.
        many, rings = len(wrong) > CROWD, kinds == 4
        points[rings] += np.outer(BACK - points[rings] @ basis[2] if many else 1e-3, basis[2])
        order = np.argsort(points @ basis[2])
        negative, positive = colours.classes[:2]
        ring = colours.muted if many else colours.text
        inks = [
            (negative, SQUARE),
            (positive, CIRCLE),
            (negative, HOLLOW_SQUARE),
            (positive, RING),
            (ring, RING),
        ]
        sizes = 2 * self.density * np.array([*[self.radius] * 4, ring_radius(self.radius)])
        palette = np.array([rgba(*ink) for ink in inks])
        self.scene.set_markers(points[order], palette[kinds[order]], sizes[kinds[order]])
        self.scene.set_planes([(plane, rgba(colours.muted, 0.35))])

        area, stage = self.area, self._stage
        size = 2 * self.camera.size_in(stage)
        matrix = np.eye(4)
        matrix[:3, :3] = basis * [[size / area.width()], [size / area.height()], [-0.25]]
        matrix[0, 3] = 2 * stage.center().x() / area.width() - 1
        matrix[1, 3] = 1 - 2 * stage.center().y() / area.height()
        paint.painter.drawImage(area, self.scene.picture(self.size(), matrix))
