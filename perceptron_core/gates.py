"""XOR from three perceptrons: OR and NAND feeding AND."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from perceptron_core.arithmetic import exact_dot
from perceptron_core.arrays import Floats
from perceptron_core.data.dataset import Dataset
from perceptron_core.geometry import split_polygon
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.training import train

INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))
XOR = (0, 1, 1, 0)
GATES = {"OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "AND": (0, 0, 0, 1)}  # the output comes last


class Firing(NamedTuple):
    """One gate at work. It fires when z ≥ 0."""

    inputs: tuple[int, int]
    z: Decimal
    output: int


@cache
def gate_runs() -> tuple[Run, ...]:
    """Each gate learns its own truth table. A tie is a mistake, so no row ends up on a line."""
    settings = Settings(tie="mistake")
    return tuple(train(Dataset.from_arrays(INPUTS, table), settings) for table in GATES.values())


@dataclass(frozen=True, eq=False)
class Circuit:
    weights: Floats  # a line for each of GATES, bias first

    @classmethod
    def trained(cls) -> "Circuit":
        return cls(np.array([run.weights for run in gate_runs()]))

    def with_weight(self, place: int, value: float) -> "Circuit":
        weights = self.weights.copy()
        weights.flat[place] = value
        return Circuit(weights)

    @cached_property
    def passes(self) -> list[tuple[Firing, Firing, Firing]]:
        """For each of INPUTS, what each gate does."""
        hidden = [(self._fire(0, inputs), self._fire(1, inputs)) for inputs in INPUTS]
        return [(a, b, self._fire(2, (a.output, b.output))) for a, b in hidden]

    @cached_property
    def wrong(self) -> list[bool]:
        return [gates[-1].output != t for gates, t in zip(self.passes, XOR, strict=True)]

    @cached_property
    def edited(self) -> list[bool]:
        """For each gate, whether its weights differ from those it learned."""
        pairs = zip(self.weights, gate_runs(), strict=True)
        return [bool((own != run.weights).any()) for own, run in pairs]

    def regions(self, corners: Floats) -> list[tuple[Floats, int]]:
        """The pieces into which the hidden gates cut a convex polygon, and the output in each."""
        return [
            (piece, self._fire(2, (first, second)).output)
            for first, half in _halves(corners, self.weights[0])
            for second, piece in _halves(half, self.weights[1])
        ]

    def _fire(self, gate: int, inputs: tuple[int, int]) -> Firing:
        z = exact_dot(self.weights[gate], np.array([1.0, *inputs]))
        return Firing(inputs, z, int(z >= 0))


def _halves(corners: Floats, weights: Floats) -> list[tuple[int, Floats]]:
    above, below, _ = split_polygon(corners, weights)
    halves = enumerate([below, above if weights.any() else corners])
    return [(output, half) for output, half in halves if len(half)]
