"""The proof as a picture: hulls that meet, or the widest margin between them."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.later import Later
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.drawing.stamps import draw_rows, ring_radius
from perceptron_app.state import State
from perceptron_app.views.axes import Axes, Extent, draw_axes
from perceptron_app.views.boundary import Line
from perceptron_app.views.plot import Plot
from perceptron_app.views.proof.captions import FOOT, HEAD, draw_foot, draw_head
from perceptron_app.views.proof.findings import Findings
from perceptron_app.views.proof.letters import Room, draw_letter, draw_meeting, draw_span
from perceptron_app.views.proof.shadow import CAMERA, Shadow, shadow_of
from perceptron_app.views.solid.box import draw_box
from perceptron_core.arrays import Floats, Ints
from perceptron_core.geometry import split_polygon, with_bias
from perceptron_core.narration.names import class_names
from perceptron_core.narration.proof import point_text
from perceptron_core.proofs import NotSeparable, Separable


class ProofPicture(Plot):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.findings = state.shared(Findings)
        self.findings.changed.connect(self._start_afresh)
        self.written: list[str] = []  # what the last frame said above and below the plot
        self._shadow: Shadow | None = None
        self._hulls: Later[list[Floats]] = Later(self, "Outlining the classes")

    def _start_afresh(self) -> None:
        self._shadow = None
        self.redraw()

    @property
    def reveals(self) -> int:
        return self.findings.reveals

    @property
    def separating(self) -> Floats | None:
        """The best weights known that make no errors, bias first."""
        verdict = self.state.verdict
        if not isinstance(verdict, Separable):
            return None
        return with_bias((self.findings.margin or verdict).weights, self.state.run.settings.bias)

    @property
    def shadow(self) -> Shadow:
        dataset, verdict = self.state.run.dataset, self.state.verdict
        if self._shadow is None or self._shadow.dataset is not dataset:
            blamed = list(verdict.multipliers) if isinstance(verdict, NotSeparable) else []
            self._shadow = shadow_of(dataset, blamed, self.separating)
        return self._shadow

    @property
    def hulls(self) -> list[Floats]:
        return self._hulls.get(self.shadow.key, self.shadow.hulls) or []

    def subject(self) -> Hashable:
        return self.shadow.key, bool(self.hulls), self.state.run.settings.bias

    def fit(self) -> Extent:
        return self.shadow.extent(self.hulls, with_origin=not self.state.run.settings.bias)

    def frame(self) -> QRectF:
        names = self.shadow.names
        left = self._left if names and names[1] else 10
        return self.area.adjusted(left, HEAD, -10, -self._foot - (42 if names else 22))

    @property
    def _foot(self) -> float:
        """The room for the counts, which would draw a class's eyes from the proof."""
        return 0 if self.state.presenting else FOOT

    def places_of(self, rows: Ints) -> Floats:
        return self.axes.place(self.shadow.places(rows))

    def draw(self, paint: Paint) -> None:
        state, found = self.state, self.findings
        found.measure(wait=self.is_vector)
        axes, verdict, key = self.axes, state.verdict, []
        best = None
        if found.best and state.reveal >= found.reveals:
            best = self._line(axes, with_bias(found.best.weights, state.run.settings.bias))
            best.shade(paint)
        self.layer(paint, "rows", (self.shadow, axes, bool(self.hulls)), self._draw_rows)
        with paint.within(axes.frame):
            if best:
                best.stroke(paint, paint.colours.text, 2.5, dashed=True)
                best.name_sides(paint, class_names(state.run.model))
                key = ["Dashed: the best line" if best.edges else "The best line is out of view"]
            if isinstance(verdict, NotSeparable):
                self._draw_blame(paint, axes, verdict)
            elif (weights := self.separating) is not None:
                key = self._draw_margin(paint, axes, weights)
        self.written = draw_head(paint, self.area, state)
        if self._foot:
            self.written += draw_foot(paint, self.area, found)
        self._draw_small_print(paint, key)
        self.draw_hover(paint)

    def _line(self, axes: Axes, weights: Floats) -> Line:
        return Line(axes, self.shadow.flat_weights(weights), self.state.run.settings.tie)

    def _draw_rows(self, paint: Paint) -> None:
        shadow, axes, dataset = self.shadow, self.axes, self.shadow.dataset
        if shadow.names:
            draw_axes(paint, axes, shadow.names, bool(shadow.names[1]), sparse=len(dataset) <= 8)
        with paint.within(axes.frame):
            if shadow.box:
                flat, eye = CAMERA.basis[:2].T, CAMERA.basis[2]
                names = dataset.feature_names
                draw_box(paint, shadow.box, eye, lambda at: axes.place(at @ flat), names)
            for colour, outline in zip(paint.colours.classes, self.hulls, strict=False):
                paint.shape(axes.place(outline), faded(colour, 0.1), faded(colour, 0.7), 1.5)
            if self.findings.proof and len(dataset) > 12:
                paint.painter.setOpacity(0.5)  # so that the rows to blame stand out
            places, classes = self.places_of(self.drawn), dataset.classes[self.drawn]
            draw_rows(self, paint, places, self.radius, classes)

    def _draw_blame(self, paint: Paint, axes: Axes, witness: NotSeparable) -> None:
        state, shadow, now = self.state, self.shadow, paint.colours.now
        radius = 20 if len(shadow.dataset) <= 8 else 13
        origin, meeting = axes.place(
            shadow.flatten(np.array([[0.0] * len(witness.point), list(map(float, witness.point))]))
        )
        for kind, side in enumerate((witness.negative, witness.positive)):
            places = self.places_of(np.array([row for row, _ in side], int))
            if sum(share for _, share in side) < 1:  # with no bias, the origin makes up the rest
                places = np.vstack([places, origin])
            draw_span(paint, places, kind, radius / 4)
        if len(shadow.directions) == 1 and self.hulls:
            lanes = [[meeting[0], y] for y in axes.place(np.concatenate(self.hulls))[:, 1]]
            paint.path([meeting, min(lanes), max(lanes)], now, 2)
        room, listed, newest = Room(axes.frame), self.findings.listed, self.findings.newest
        places = self.places_of(np.array([demand.rows[0] for demand in listed]))
        # If the common point is one row's own, that row's letter stays there, in a wider halo.
        on_a_row = (np.hypot(*(places - meeting).T) < 0.5).sum() == 1
        halo = 1.9 * radius if on_a_row else radius
        draw_meeting(paint, meeting, halo)
        if not on_a_row:
            room.take_square(meeting, radius)
        spots = [room.take_square(place, radius + 1) for place in places]
        for place, spot in zip(places, spots, strict=True):
            paint.line(place, spot, paint.colours.text, 1.5)
            paint.disc(place, 2.5, paint.colours.text)
        for demand, spot in zip(listed, spots, strict=True):
            if demand.rows[0] in (state.lit or (newest.rows if newest else ())):
                paint.disc(spot, ring_radius(radius) + 1, faded(now, 0.18), now, 2.5)
            draw_letter(paint, spot, demand.label, demand.kind, radius)
        if len(witness.point) <= 3:
            room.write_beside(paint, meeting, halo, point_text(witness.point), 18, now)
        if names := shadow.dataset.row_names:
            for demand, spot in zip(listed, spots, strict=True):
                ink = paint.colours.class_text[demand.kind]
                room.write_beside(paint, spot, radius + 1, names[demand.rows[0]], 14, ink)

    def _draw_margin(self, paint: Paint, axes: Axes, weights: Floats) -> list[str]:
        margin, street, colours = self.findings.margin, self.findings.street, paint.colours
        if not (self.shadow.names and weights[1:].any()):
            return ["The bias alone gets every row right"]
        line, key = self._line(axes, weights), []
        if margin:
            band, edge = axes.corners(), np.array([margin.margin, 0, 0])
            for side in (1, -1):
                band = split_polygon(band, edge + side * line.weights)[0]
                Line(axes, edge + side * line.weights).stroke(paint, colours.good, 1.2)
            paint.shape(axes.place(band), faded(colours.good, 0.12))
            for place in self.places_of(np.array(margin.support)):
                paint.disc(place, ring_radius(self.radius) + 1, None, colours.good, 2.5)
            key.append("Solid: the widest margin")
        if street and not np.allclose(street.weights * np.hypot(*weights[1:]), weights):
            self._line(axes, street.weights).stroke(paint, colours.muted, 1.6, dashed=True)
            key.append("Dashed: middle of the widest gap in 2D")
        line.stroke(paint, colours.text, 3)
        return key

    def _draw_small_print(self, paint: Paint, key: list[str]) -> None:
        shadow, dataset = self.shadow, self.shadow.dataset
        notes = [shadow.note] if shadow.note else key
        if len(self.drawn) < len(dataset):
            notes = [*notes, f"{len(self.drawn):,} of {len(dataset):,} rows drawn"]
        self.notes = notes + self.zoom_note()
        name = text_width(shadow.names[0], 14, BOLD) if shadow.names else 0
        room = self.area.width() - 34 - min(name, 0.4 * self.axes.width)
        y = self.area.bottom() - self._foot - 12
        paint.text(10, y, "  ·  ".join(self.notes), 13, paint.colours.muted, room=room)
