"""What the picture and its side both need to know."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QObject, Signal

from perceptron_app.state import State
from perceptron_core.arrays import Floats
from perceptron_core.models.single import SingleNeuron
from perceptron_core.notation import brief, equated, subscript
from perceptron_core.run import Run
from perceptron_core.weight_space import Slice, moved_to

FEW = 20  # up to this many rows, each has its line drawn


class Pointer(QObject):
    """The weights under the mouse. Like `State.lit`, it links pictures that know no other."""

    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.weights: Floats | None = None
        state.moved.connect(self.clear)

    def point_at(self, weights: Floats | None) -> None:
        if weights is not None or self.weights is not None:
            self.weights = weights
            self.changed.emit()

    def clear(self) -> None:
        self.point_at(None)


def neuron_of(run: Run) -> SingleNeuron:
    assert isinstance(run.model, SingleNeuron)
    return run.model


def slice_at(run: Run, weights: Floats) -> Slice:
    model = neuron_of(run)
    return _slice(model, tuple(moved_to(model, weights, 0.0).tolist()))


@lru_cache(maxsize=4)
def _slice(model: SingleNeuron, held: tuple[float, ...]) -> Slice:
    return Slice(model, np.array(held))


def shows_loss(run: Run) -> bool:
    return run.rule.learns_from == "squared error"


def shows_bowl(state: State) -> bool:
    return shows_loss(state.run) and "bowl" in state.shown


def other_weights(run: Run) -> str:
    """The weights that have no axis, in words; empty if there are none."""
    features = len(run.dataset.feature_names)
    further = {2: [], 3: ["w₃"]}.get(features, [f"w₃…w{subscript(features)}"])
    return " and ".join(["the bias"] * run.settings.bias + further)


def equals(name: str, value: float) -> str:
    return equated(name, brief(value, 4))
