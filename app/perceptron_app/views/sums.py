"""Each row's z by class, with the threshold: any number of features, seen edge-on."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD
from perceptron_app.drawing.paint import Paint
from perceptron_app.drawing.stamps import draw_rows
from perceptron_app.views.axes import Extent, draw_axes
from perceptron_app.views.boundary import Line
from perceptron_app.views.overlays import companions, comparison_notes
from perceptron_app.views.plot import Plot
from perceptron_core.arrays import Floats, Ints
from perceptron_core.narration.names import class_names, class_titles
from perceptron_core.notation import count

GOLDEN = 0.6180339887  # multiples of it spread evenly, with no pattern to read into


class SumsView(Plot):
    def subject(self) -> Hashable:
        return self.state.run

    def fit(self) -> Extent:
        run = self.state.run
        sums = np.abs([run.model.sums(w, self.drawn[:2000]) for w in run.sample_weights(20)[1]]).T
        # In a crowd, a few far rows would squash all the rest onto the threshold.
        far = (
            sums.max(initial=0)
            if len(sums) < 200
            else 1.4 * np.median(np.quantile(sums, 0.95, axis=0))
        )
        return Extent((0.0, 0.0), (1.15 * float(far) or 1.0, 1.0), equal=False)

    def frame(self) -> QRectF:
        return self.area.adjusted(34, 2, -10, -40)

    def places_of(self, rows: Ints) -> Floats:
        run, axes = self.state.run, self.axes
        xs = axes.place(np.column_stack([self._sums(rows), np.zeros(len(rows))]))[:, 0]
        spread = ((rows * GOLDEN + 0.5) % 1 - 0.5) * min(0.3, 0.08 + len(run.dataset) / 200)
        ys = axes.top + axes.height * (np.where(run.dataset.positive[rows], 0.28, 0.7) + spread)
        return np.column_stack([xs.clip(axes.left, axes.left + axes.width), ys])

    def _sums(self, rows: Ints) -> Floats:
        return self.state.run.model.sums(self.state.gliding_weights, rows)

    def draw(self, paint: Paint) -> None:
        state, axes, drawn = self.state, self.axes, self.drawn
        dataset, names = state.run.dataset, class_names(state.run.model)
        threshold = Line(axes, np.array([0.0, 1.0, 0.0]), state.run.settings.tie)
        threshold.shade(paint)
        self.layer(paint, "axes", (axes, names), self._draw_axes)
        threshold.stroke(paint, paint.colours.text, 3)
        places = self.places_of(drawn)
        draw_rows(self, paint, places, self.radius, dataset.classes[drawn], state.wrong[drawn])
        threshold.name_sides(paint, names)
        self.draw_current(paint, axes.frame)
        beyond = int(((places[:, 0] == axes.left) | (places[:, 0] == axes.left + axes.width)).sum())
        notes = [f"{count(beyond, 'row')} off the scale"] if beyond else []
        self.draw_key(paint, axes.frame.adjusted(0, 30, 0, 0), companions(state))
        self.draw_notes(paint, comparison_notes(state) + notes, self.area.width() - 160)
        self.draw_hover(paint)

    def _draw_axes(self, paint: Paint) -> None:
        axes, names = self.axes, class_titles(self.state.run.model)
        draw_axes(paint, axes, ("each row's sum z", ""), upright=False)
        paint.painter.rotate(-90)
        for name, colour, share in zip(
            names, paint.colours.class_text[:2], (0.7, 0.28), strict=True
        ):
            y, room = axes.top + share * axes.height, 0.4 * axes.height
            paint.text(-y, 16, name, 14, colour, BOLD, "centre", room)
