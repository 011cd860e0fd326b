"""The 3D view: the rows, the learned plane, and the true one where it is known."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.drawing.paint import Paint
from perceptron_app.drawing.stamps import ring_radius
from perceptron_app.panels.controls import button, column, row
from perceptron_app.state import State
from perceptron_app.views.boundary import why_no_boundary
from perceptron_app.views.rows import RowsView
from perceptron_app.views.solid.box import Box, draw_box
from perceptron_app.views.solid.camera import Camera
from perceptron_app.views.solid.scene import CIRCLE, RING, SQUARE, Scene, rgba
from perceptron_core.arrays import Floats, Ints
from perceptron_core.geometry import angle_between, plane_in_cube, with_bias
from perceptron_core.notation import number, subscript


class SpaceView(RowsView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.scene = Scene()
        self.destroyed.connect(self.scene.deleteLater)
        self.camera = Camera()
        self._dataset: object = None
        self._held = (0.0, 0.0)
        self._flight = (self.camera, self.camera)
        self._flying = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=500)
        self._flying.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._flying.valueChanged.connect(self._fly)
        self.edge_button = button(
            "Look along the edge",
            self.look_along_edge,
            "narrow",
            "Turn until the learned plane is a line, to see which rows lie on each side.",
        )
        tip = "Drag to turn the box, and scroll to zoom."
        self.reset_button = button("Reset view", self.reset_view, "narrow", tip)
        self.setLayout(column(None, row(None, self.edge_button, self.reset_button)))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def box(self) -> Box:
        dataset = self.state.run.dataset
        if self._dataset is not dataset:
            self._dataset, self._box = dataset, Box.around(dataset.points)
        return self._box

    def place(self, inside: Floats) -> Floats:
        return self.camera.place(inside, self._stage)

    def places_of(self, rows: Ints) -> Floats:
        return self.place(self._points(rows))

    def look_along_edge(self) -> None:
        normal = self._inside(self.state.weights)[1:]
        if normal.any():
            self._fly_to(self.camera.along(normal))
        else:
            self.state.notice.emit("These weights make no plane to look along.")

    def reset_view(self) -> None:
        self._fly_to(Camera())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.place_of(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.NoButton:
            super().mouseMoveEvent(event)
            return
        (x, y), (last_x, last_y) = self.place_of(event), self._held
        self._held, self._mouse = (x, y), None
        self._set_camera(self.camera.turned(0.4 * (last_x - x), 0.4 * (y - last_y)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset_view()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._set_camera(self.camera.zoomed(1.0015 ** event.angleDelta().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        turns = {"a": (6, 0), "d": (-6, 0), "w": (0, -6), "s": (0, 6)}
        if event.text() in turns:
            self._set_camera(self.camera.turned(*turns[event.text()]))
        else:
            super().keyPressEvent(event)

    def draw(self, paint: Paint) -> None:
        state, box, colours = self.state, self.box, paint.colours
        dataset, eye = state.run.dataset, self.camera.basis[2]
        names = dataset.feature_names
        key = (box, self.camera)
        self.layer(paint, "box", key, lambda layer: draw_box(layer, box, eye, self.place, names))
        weights = self._inside(state.gliding_weights)
        plane = plane_in_cube(weights)
        self._draw_scene(paint, plane)
        if dataset.true_weights is not None:
            true = plane_in_cube(box.weights_inside(dataset.true_weights))
            paint.shape(self.place(true), None, colours.good, 2.5, dashed=True)
        if state.update and "ghost" in state.shown:
            ghost = plane_in_cube(self._inside(state.update.weights_before))
            paint.shape(self.place(ghost), None, colours.muted, 1, dashed=True)
        paint.shape(self.place(plane), None, colours.text, 2.5)
        if len(plane) and "arrows" in state.shown:
            foot = plane.mean(axis=0)
            tip = foot + 0.85 * weights[1:] / np.linalg.norm(weights[1:])
            paint.disc(self.place(foot), 3.5, colours.text)
            paint.arrow(self.place(foot), self.place(tip), colours.text, 3.5)
            x, y = self.place(foot + 1.2 * (tip - foot))
            paint.tag(x, y, "w" if box.equal else "fires", 14)
        self.draw_current(paint, self.area)
        self._draw_comparison(paint)
        remark = "" if len(plane) else why_no_boundary(self._with_bias(state.gliding_weights))
        self.draw_remark(paint, self._stage, remark)
        self.draw_notes(paint, [], self.area.width() - 250)
        self.draw_hover(paint)

    def comparison(self) -> tuple[str, list[str]] | None:
        """The angle between the learned and the true plane, and each weight's ratio."""
        true, learned = self.state.run.dataset.true_weights, self._with_bias(self.state.weights)
        if true is None:
            return None
        angle = angle_between(learned[1:], true[1:])
        ratios = [number(w / t, 3) if t else "none" for w, t in zip(learned, true, strict=True)]
        return "no plane yet" if angle is None else f"{angle:.1f}° apart", ratios

    @property
    def _stage(self) -> QRectF:
        beside = 96 if self.state.run.dataset.true_weights is not None else 0
        return self.area.adjusted(20, -14, -beside, -16)

    def _points(self, rows: Ints) -> Floats:
        return self.box.inside(self.state.run.dataset.points[rows])

    def _with_bias(self, weights: Floats) -> Floats:
        return with_bias(weights, self.state.run.settings.bias)

    def _inside(self, weights: Floats) -> Floats:
        return self.box.weights_inside(self._with_bias(weights))

    def _draw_scene(self, paint: Paint, plane: Floats) -> None:
        state, colours, basis, drawn = self.state, paint.colours, self.camera.basis, self.drawn
        wrong = drawn[state.wrong[drawn]]
        kinds = np.concatenate([state.run.dataset.classes[drawn], np.full(len(wrong), 2)])
        points = self._points(np.concatenate([drawn, wrong]))
        points[len(drawn) :] += 1e-3 * basis[2]  # a ring is just in front of its row
        order = np.argsort(points @ basis[2])
        inks = [rgba(colours.classes[0], SQUARE), rgba(colours.classes[1], CIRCLE)]
        inks.append(rgba(colours.text if len(wrong) < 300 else colours.muted, RING))
        sizes = 2 * self.density * np.array([self.radius, self.radius, ring_radius(self.radius)])
        self.scene.set_markers(points[order], np.array(inks)[kinds[order]], sizes[kinds[order]])
        self.scene.set_planes([(plane, rgba(colours.muted, 0.42))])

        area, stage = self.area, self._stage
        size = 2 * self.camera.size_in(stage)
        matrix = np.eye(4)
        matrix[:3, :3] = basis * [[size / area.width()], [size / area.height()], [-0.25]]
        matrix[0, 3] = 2 * stage.center().x() / area.width() - 1
        matrix[1, 3] = 1 - 2 * stage.center().y() / area.height()
        paint.painter.drawImage(area, self.scene.picture(self.size(), matrix))

    def _draw_comparison(self, paint: Paint) -> None:
        comparison, colours = self.comparison(), paint.colours
        if comparison is None:
            return
        x = self.area.width() - 112
        paint.box(QRectF(x - 8, 2, 120, 192), colours.card, radius=8)
        for y, text, colour in ((14, "learned", colours.text), (36, "true", colours.good)):
            paint.line((x, y), (x + 26, y), colour, 2.5, dashed=text == "true")
            paint.text(x + 34, y, text, 14, colour, MEDIUM)
        paint.text(x, 64, comparison[0], 17, weight=BOLD, room=108)
        paint.text(x, 96, "learned ÷ true", 13, colours.muted, BOLD)
        for line, text in enumerate(comparison[1]):
            paint.text(x, 118 + 21 * line, f"w{subscript(line)}", 15, colours.muted)
            paint.text(x + 100, 118 + 21 * line, text, 15, align="right", room=76)

    def _set_camera(self, camera: Camera) -> None:
        self._flying.stop()
        self.camera = camera
        self.update()

    def _fly_to(self, camera: Camera) -> None:
        self._flight = (self.camera, camera)
        self._set_camera(self.camera if self.look.motion else camera)
        if self.look.motion:
            self._flying.start()

    def _fly(self, share: float) -> None:
        self.camera = self._flight[0].toward(self._flight[1], share)
        self.update()
