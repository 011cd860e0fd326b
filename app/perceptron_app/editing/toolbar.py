"""The buttons that choose what the mouse does to the points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from perceptron_app.editing.icons import class_icon
from perceptron_app.panels.controls import Choice, button, row, tooltip
from perceptron_app.state import State
from perceptron_core.narration.names import class_names

MODES = {
    "Add": "Click to add a point, or drag one to move it",
    "Spray": "Drag to spray a cloud of points",
    "Flip": "Click or sweep over points to change their class",
    "Delete": "Click or sweep over points to delete them",
}
MOST_CLASS_BUTTONS = 3


class PointTools(QWidget):
    changed = Signal()

    def __init__(self, state: State, clear: Callable[[], object], parent: QWidget) -> None:
        super().__init__(parent)
        self.state, self.mode, self._kind = state, "Add", 1
        self.buttons: dict[str, QPushButton] = {}
        self.classes = [
            button("", partial(self._choose_class, kind), "square")
            for kind in range(MOST_CLASS_BUTTONS)
        ]
        self.many = Choice({}, lambda kind: self._choose_class(int(kind)))
        self.many.setAccessibleName("The class of new points")
        modes = [
            self._button(mode, partial(self._choose, mode), tip) for mode, tip in MODES.items()
        ]
        snap = self._button("Snap", self.changed.emit, "Put points on the grid, or halfway between")
        for each in (*self.classes, *modes, snap):
            each.setCheckable(True)
        wipe = self._button("Clear", clear, "Delete every point")
        done = self._button("Done", partial(state.show, "editing", False), "Put the tools away")
        first, second, third = self.classes
        parts = (second, first, third, self.many, None, *modes, None, snap, wipe, None, done)
        self.setLayout(row(*parts, spacing=4))
        self._dressed: object = None

    @property
    def kind(self) -> int:
        """The class of new points."""
        return min(self._kind, len(self.state.run.dataset.class_names) - 1)

    @property
    def snaps(self) -> bool:
        return self.buttons["Snap"].isChecked()

    def refresh(self) -> None:
        look, names = self.state.look, class_names(self.state.run.model)
        for mode in MODES:
            self.buttons[mode].setChecked(mode == self.mode)
        for kind, each in enumerate(self.classes):
            each.setChecked(kind == self.kind and self.mode in ("Add", "Spray"))
        if self._dressed != (names, look.colours, look.scale):
            self._dressed = names, look.colours, look.scale
            self._dress(names)
        self.many.set_value(str(self.kind))

    def _dress(self, names: tuple[str, ...]) -> None:
        look, few = self.state.look, len(names) <= MOST_CLASS_BUTTONS
        self.many.setVisible(not few)
        self.many.setFixedWidth(look.px(110))
        self.many.set_options({str(kind): name for kind, name in enumerate(names)})
        for kind in range(len(names)):
            self.many.setItemIcon(kind, class_icon(kind, look.colours))
        for kind, each in enumerate(self.classes):
            each.setVisible(few and kind < len(names))
            each.setIcon(class_icon(kind, look.colours))
            each.setIconSize(QSize(look.px(18), look.px(18)))
        for each, name in zip(self.classes, names, strict=False):
            each.setAccessibleName(f"Draw class {name}")
            each.setToolTip(tooltip(each.accessibleName()))

    def _button(self, title: str, on_press: Callable[[], object], tip: str) -> QPushButton:
        self.buttons[title] = button(title, on_press, "narrow", tip + ".")
        return self.buttons[title]

    def _choose(self, mode: str) -> None:
        self.mode = mode
        self.refresh()
        self.changed.emit()

    def _choose_class(self, kind: int) -> None:
        self._kind = kind
        self._choose("Spray" if self.mode == "Spray" else "Add")
