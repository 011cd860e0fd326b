"""The 2D view, with the tools that edit its points."""

import math
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent, QShowEvent

from perceptron_app.drawing.paint import Paint, Point
from perceptron_app.editing.editor import Edit, RowEditor
from perceptron_app.editing.toolbar import MODES, PointTools
from perceptron_app.editing.tools import DeleteTool, FlipTool, MoveTool, SprayTool
from perceptron_app.state import State
from perceptron_app.views.axes import Axes, Extent
from perceptron_app.views.flat import FlatView
from perceptron_app.views.plot import Plot
from perceptron_core.arrays import Floats
from perceptron_core.data import editing
from perceptron_core.data.typed import TYPED_IN
from perceptron_core.experiment import Experiment
from perceptron_core.notation import rounded

BAR_HEIGHT = 34
FINEST = 0.8  # the least distance on screen between two values that a point can take

UNSCALED = np.zeros(2), np.ones(2)


class EditableFlatView(FlatView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.editor = RowEditor(state)
        self.tools[:0] = [tool(self) for tool in (MoveTool, SprayTool, FlipTool, DeleteTool)]
        self.bar = PointTools(state, self._clear, self)
        self.bar.setCursor(Qt.CursorShape.ArrowCursor)
        self._versions: set[int] = set()  # of the data, between which the picture stays put
        self._sheet = object()
        self._seen: Hashable = None
        self._scaling: tuple[Floats, Floats] = UNSCALED
        self.bar.changed.connect(self.redraw)
        for signal in (state.options_changed, state.run_changed, state.look.changed):
            signal.connect(self._arrange)

    # Editing

    @property
    def mode(self) -> str | None:
        """The tool in hand, or None while they are folded away."""
        state = self.state
        return self.bar.mode if "editing" in state.shown and not state.presenting else None

    def edit(self, edit: Edit, gesture: Hashable = None) -> bool:
        def remembered(old: Experiment) -> Experiment:
            new = edit(old)
            self._versions.add(_version(new))
            return new

        self.subject()
        return self.editor.apply(remembered, gesture)

    def rows_at(self, place: tuple[float, float]) -> list[int]:
        """Like `rows_near`, but as places in the raw rows, held out or not."""
        points = self.editor.rows.points
        if not 0 < len(points) <= editing.MOST_ROWS or points.shape[1] != 2:
            return []
        distances = np.hypot(*(self.raw_axes.place(points) - place).T)
        reach = self.radius + (2 if self.mode in ("Add", "Spray") else 6)
        if distances.min() > reach or not self.axes.frame.contains(*place):
            return []
        rows: list[int] = np.flatnonzero(distances == distances.min()).tolist()
        return rows

    def point_at(self, place: Point) -> tuple[float, ...]:
        """The raw values at a place, kept in view, and as short as the screen allows."""
        axes = self.raw_axes
        low, _, high, _ = axes.corners()
        steps = np.array([self._step(axes, axis) for axis in range(2)])
        multiples = np.round(axes.value_at(place) / steps)
        values = multiples.clip(np.ceil(low / steps), np.floor(high / steps)) * steps
        return tuple(float(rounded(value, 14)) + 0.0 for value in values.tolist())

    def _step(self, axes: Axes, axis: int) -> float:
        if self.bar.snaps and len(ticks := axes.ticks(axis)) > 1:
            return float(rounded(abs(ticks[1][0] - ticks[0][0]) / axes.scale[axis] / 2, 3))
        return float(10.0 ** math.ceil(math.log10(FINEST / axes.scale[axis])))

    def _clear(self) -> None:
        self.edit(lambda old: editing.deleted(old, range(len(self.editor.rows))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        elif self._tool is None:  # the other buttons pan, whichever tool is in hand
            Plot.mousePressEvent(self, event)

    # Axes that stay put

    def subject(self) -> Hashable:
        experiment = self.state.experiment
        if self._seen is not self.state.run.dataset:
            self._seen, before = self.state.run.dataset, self._scaling
            offsets, divisors = self.state.run.dataset.scaling or UNSCALED
            self._scaling = offsets[:2], divisors[:2]
            if (version := _version(experiment)) not in self._versions:
                self._sheet, self._versions = object(), {version}
            elif not np.array_equal(before, self._scaling):
                self._follow_scaling(*np.array([before[0] - offsets[:2], before[1]]) / divisors[:2])
        return self._sheet

    def _follow_scaling(self, shift: Point, stretch: Point) -> None:
        """An edit refits the scaling. The numbers on the axes give way, so that no point moves."""
        axes = Axes.fitting(self._extent, self.frame())
        centre = np.multiply(axes.centre, stretch) + shift
        half = (axes.corners()[2] - axes.centre) * stretch
        self._extent = Extent(tuple(centre.tolist()), tuple(half.tolist()), equal=False)
        self._shift = self._shift[0] * stretch[0], self._shift[1] * stretch[1]

    @property
    def raw_axes(self) -> Axes:
        """The same picture, in the units of the data before scaling."""
        axes = self.axes
        offsets, divisors = self._scaling
        centre, scale = offsets + divisors * axes.centre, axes.scale / divisors
        return replace(axes, centre=tuple(centre.tolist()), scale=tuple(scale.tolist()))

    def reset_view(self) -> None:
        self._sheet = object()  # fit the points as they are now
        super().reset_view()

    def frame(self) -> QRectF:
        return super().frame().adjusted(0, BAR_HEIGHT if self.mode else 0, 0, 0)

    # What to do next

    def hint(self) -> str:
        if not self.gives_hints:
            return ""
        if not len(self.state.run.dataset):
            return "Click to add a point" if self.mode else "No points yet. Choose Edit points"
        sizes = self.editor.rows.class_sizes
        if self.mode and np.count_nonzero(sizes) == 1:
            if sizes[self.bar.kind]:
                return "Now choose another class above, and add a point"
            return "Now click to add a point of this class"
        return ""

    def draw_remark(self, paint: Paint, frame: QRectF, remark: str) -> None:
        super().draw_remark(paint, frame, self.hint() or remark)

    def zoom_note(self) -> list[str]:
        if self.mode is None or not self.gives_hints:
            return super().zoom_note()
        return [MODES[self.mode] if self.is_home else "Double-click the right button to zoom back"]

    # The buttons

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible():
            return
        px = self.look.px
        if self.mode:
            self.bar.refresh()
            self.bar.setGeometry(px(6), px(2), self.width() - px(16), px(BAR_HEIGHT - 4))
        self.bar.setVisible(self.mode is not None)


def _version(experiment: Experiment) -> int:
    seed = None if experiment.source is TYPED_IN else experiment.training.seed
    return hash((experiment.source, experiment.data, seed))
