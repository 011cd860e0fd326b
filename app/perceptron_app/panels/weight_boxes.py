"""A box for each number of a list of weights."""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from perceptron_app.panels.controls import NumberBox, holding, label, row
from perceptron_core.notation import subscript

MOST_BOXES = 24


class WeightBoxes(QWidget):
    def __init__(self, on_change: Callable[[list[float | str], Hashable], object]) -> None:
        super().__init__()
        self.boxes: list[NumberBox] = []
        self._on_change = on_change
        self._values: list[float] = []
        self._numbers = range(0)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)

    def set_values(self, values: Sequence[float], first_number: int = 0) -> None:
        self._values = list(values)
        numbers = range(first_number, first_number + min(len(values), MOST_BOXES))
        if numbers != self._numbers:
            self._rebuild(numbers)
        for box, value in zip(self.boxes, values, strict=False):
            box.set_value(value)

    def _rebuild(self, numbers: range) -> None:
        for box in self.boxes:
            if cell := box.parentWidget():
                self._grid.removeWidget(cell)
                cell.hide()
                cell.deleteLater()
        self._numbers, self.boxes = numbers, []
        across = 3 if len(numbers) == 3 else 2
        for place, number in enumerate(numbers):
            box, name = NumberBox(self._setter(place)), f"w{subscript(number)}"
            box.setAccessibleName(name)
            box.setObjectName("tight")
            self.boxes.append(box)
            cell = holding(row(label(name, "note"), box, spacing=3))
            self._grid.addWidget(cell, place // across, place % across)
        # New widgets join the end of the window's Tab order, wherever they stand.
        before = self.previousInFocusChain()
        while before and before is not self and before.focusPolicy() == Qt.FocusPolicy.NoFocus:
            before = before.previousInFocusChain()
        for first, second in pairwise([before or self, *self.boxes]):
            self.setTabOrder(first, second)

    def _setter(self, place: int) -> Callable[[float | str, Hashable], None]:
        def set_one(value: float | str, gesture: Hashable) -> None:
            self._on_change([*self._values[:place], value, *self._values[place + 1 :]], gesture)

        return set_one
