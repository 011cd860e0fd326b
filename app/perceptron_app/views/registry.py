"""The views, in the order of their tabs. To add one, add a row."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from perceptron_app.panels.controls import column, holding, label
from perceptron_app.state import State
from perceptron_app.views.flat import FlatView
from perceptron_app.views.opengl import why_no_3d
from perceptron_app.views.sums import SumsView
from perceptron_app.views.table import TableView


@dataclass(frozen=True)
class View:
    title: str
    tip: str
    make: Callable[[State], QWidget]  # called when the view is first shown
    applies: Callable[[State], bool] = lambda state: True


def features(state: State) -> int:
    return len(state.run.dataset.feature_names)


def _make_3d(state: State) -> QWidget:
    if reason := why_no_3d():
        note = label(f"3D is off: {reason}. This is the same picture, seen edge-on.", "note", True)
        sums = SumsView(state)
        layout = column(note, sums)
        layout.setStretchFactor(sums, 1)
        return holding(layout)
    from perceptron_app.views.space import SpaceView

    return SpaceView(state)


VIEWS = {
    "2d": View("2D", "The rows and the boundary.", FlatView, lambda state: features(state) == 2),
    "3d": View("3D", "The rows and the plane.", _make_3d, lambda state: features(state) == 3),
    "sums": View(
        "Edge-on",
        "Each row's sum z, and the threshold.",
        SumsView,
        lambda state: features(state) != 2,
    ),
    "table": View("Table", "A line for each step.", TableView),
}
