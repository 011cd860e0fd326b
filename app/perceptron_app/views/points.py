"""The rows on the plane of their first two features."""

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.drawing.stamps import are_many, draw_rows
from perceptron_app.views.axes import Axes, Extent, draw_axes
from perceptron_app.views.boundary import Boundary, boundary_of
from perceptron_app.views.plot import Plot
from perceptron_app.views.rows import drawn_rows
from perceptron_core.arrays import Bools, Floats, Ints


class PointsPlot(Plot):
    def fit(self) -> Extent:
        dataset = self.state.run.dataset
        rows = len(dataset) + len(dataset.held_out or ())
        padding = 0.45 if rows <= 8 else 0.14 if rows < 60 else 0.06
        return Extent.around(dataset.bounds_with_held_out[:, :2], padding)

    def places_of(self, rows: Ints) -> Floats:
        return self.axes.place(self.state.run.dataset.points[rows, :2])

    def boundary(self, axes: Axes, weights: Floats) -> Boundary:
        return boundary_of(self.state.run.model, self.state.experiment.data.lift, axes, weights)

    def draw_points(self, paint: Paint, axes: Axes) -> None:
        dataset, names = self.state.run.dataset, self.axis_names()

        def draw(layer: Paint) -> None:
            self.layer(layer, "grid", (axes, names), lambda grid: draw_axes(grid, axes, names))
            with layer.within(axes.frame):
                if held := dataset.held_out:
                    rows = drawn_rows(len(held))
                    places = axes.place(held.points[rows, :2])
                    draw_rows(self, layer, places, self.radius, held.classes[rows], hollow=True)
                places = self.places_of(self.drawn)
                draw_rows(self, layer, places, self.radius, dataset.classes[self.drawn])

        self.layer(paint, "points", (dataset, axes), draw)

    def draw_ringed_points(self, paint: Paint, axes: Axes, wrong: Bools) -> None:
        rows = self.drawn[wrong[self.drawn]]
        rings_beneath = are_many(wrong[rows])
        if not rings_beneath:
            self.draw_points(paint, axes)
        with paint.within(axes.frame):
            draw_rows(self, paint, self.places_of(rows), self.radius, wrong=wrong[rows])
        if rings_beneath:
            self.draw_points(paint, axes)

    def note_room(self) -> float:
        name = self.axis_names()[0]
        return (
            self.area.width()
            - 34
            - min(text_width(name, 14, BOLD), max(0.4 * self.axes.width, 220))
        )

    def axis_names(self) -> tuple[str, str]:
        dataset = self.state.run.dataset
        names = dataset.feature_titles
        return names[0], names[1]
