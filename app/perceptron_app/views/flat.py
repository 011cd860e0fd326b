"""The 2D view: the rows, the side that fires, and the update that moved it."""

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.drawing.stamps import draw_rows
from perceptron_app.views.arrows import draw_arrows
from perceptron_app.views.axes import Axes, Extent, draw_axes
from perceptron_app.views.boundary import Boundary
from perceptron_app.views.plot import Plot
from perceptron_core.arrays import Floats, Ints
from perceptron_core.geometry import with_bias
from perceptron_core.narration import class_names


class PointsPlot(Plot):
    """The first two features, across and up."""

    def fit(self) -> Extent:
        points = self.state.run.dataset.points[:, :2]
        return Extent.around(
            points, 0.45 if len(points) <= 8 else 0.14 if len(points) < 60 else 0.06
        )

    def places_of(self, rows: Ints) -> Floats:
        return self.axes.place(self.state.run.dataset.points[rows, :2])

    def boundary(self, axes: Axes, weights: Floats) -> Boundary:
        settings = self.state.run.settings
        return Boundary(axes, with_bias(weights, settings.bias), settings.tie)

    def draw_points(self, paint: Paint, axes: Axes) -> None:
        dataset = self.state.run.dataset

        def draw(layer: Paint) -> None:
            draw_axes(layer, axes, self.axis_names())
            with layer.within(axes.frame):
                places = self.places_of(self.drawn)
                draw_rows(self, layer, places, self.radius, dataset.positive[self.drawn])

        self.layer(paint, "points", (dataset, axes), draw)

    def note_room(self) -> float:
        name = self.axis_names()[0]
        return self.area.width() - 34 - min(text_width(name, 14, BOLD), 0.4 * self.axes.width)

    def axis_names(self) -> tuple[str, str]:
        dataset = self.state.run.dataset
        names = dataset.scaling_formulas or dataset.feature_names
        return names[0], names[1]

    def zoom_note(self) -> list[str]:
        return [] if self.is_home else ["Double-click to zoom back"]


class FlatView(PointsPlot):
    def draw(self, paint: Paint) -> None:
        state, axes, colours = self.state, self.axes, paint.colours
        boundary = self.boundary(axes, state.gliding_weights)
        boundary.shade(paint)
        self.draw_points(paint, axes)
        notes = self.zoom_note()
        with paint.within(axes.frame):
            wrong = self.drawn[state.wrong[self.drawn]]
            draw_rows(self, paint, self.places_of(wrong), self.radius, wrong=state.wrong[wrong])
            if state.update and "ghost" in state.shown:
                ghost = self.boundary(axes, state.update.weights_before)
                ghost.stroke(paint, colours.muted, 1.6, dashed=True)
            boundary.stroke(paint, colours.text, 3)
            boundary.name_sides(paint, class_names(state.run.dataset, state.run.settings))
            if "arrows" in state.shown:
                notes += draw_arrows(paint, state, axes, self.home_axes)
            self.draw_current(paint, axes.frame, axes.place((0, 0)))
        self.draw_remark(paint, axes.frame, boundary.remark())
        self.draw_notes(paint, notes, self.note_room())
        self.draw_hover(paint)
