"""Moments of a run, as frozen values."""

from dataclasses import dataclass
from typing import NamedTuple

from perceptron_core.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Start:
    """Step 0: the weights before any example."""

    weights: Floats
    errors: int
    step: int = 0
    epoch: int = 0
    updates: int = 0
    updated: bool = False


@dataclass(frozen=True, eq=False)
class Step:
    """One example presented, and all that came of it."""

    step: int
    epoch: int
    row: int  # from 1, in the table as the user gave it
    index: int  # of that row among the dataset's points
    inputs: Floats  # x, with the bias's 1 first
    weights_before: Floats
    z: float
    output: float
    target: float
    updated: bool
    rate: float
    factor: float  # Δw = rate · factor · x
    change: Floats  # Δw
    weights: Floats  # after the step
    z_after: float  # the same row's z under the new weights
    updates: int  # so far, this one included
    wrong: Bools  # the rows that the new weights get wrong

    @property
    def errors(self) -> int:
        return int(self.wrong.sum())

    def __repr__(self) -> str:
        result = f"→ {self.weights.tolist()}" if self.updated else "(no update)"
        return (
            f"<Step {self.step}, row {self.row}: x = {self.inputs.tolist()}, z = {self.z:g}, "
            f"output {self.output:g}, target {self.target:g}; "
            f"w = {self.weights_before.tolist()} {result}>"
        )


class Trace(NamedTuple):
    """Consecutive steps, as columns."""

    step: Ints
    epoch: Ints
    row: Ints
    z: Floats
    output: Floats
    target: Floats
    weights: Floats  # after each step
    updated: Bools
