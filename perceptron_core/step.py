"""Moments of a run, as frozen values."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from perceptron_core.arrays import Bools, Floats, Ints


class Basics(TypedDict):
    """What a run knows of a step, whatever the model."""

    step: int
    epoch: int
    updated: bool
    updates: int
    rate: float
    weights_before: Floats
    weights: Floats
    wrong: Bools


@dataclass(frozen=True, eq=False, kw_only=True)
class Moment:
    """What every step has. Step 0, the start, has nothing more."""

    step: int
    epoch: int
    updated: bool
    updates: int  # so far, this one included
    rate: float
    weights_before: Floats
    change: Floats  # Δw
    weights: Floats  # after the step
    wrong: Bools  # the rows that `weights` get wrong

    @property
    def errors(self) -> int:
        return int(self.wrong.sum())

    def __repr__(self) -> str:
        return f"<Step {self.step}: w = {self.weights.tolist()}, {self.errors} errors>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RowStep(Moment):
    """A step that presents one example."""

    row: int  # from 1, in the table as the user gave it
    index: int  # of that row among the dataset's points
    inputs: Floats  # x, with the bias's 1 first


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(RowStep):
    """One example presented to one neuron."""

    z: float
    output: float
    target: float
    factor: float  # Δw = rate · factor · x
    z_after: float  # the same row's z under the new weights

    def __repr__(self) -> str:
        result = f"→ {self.weights.tolist()}" if self.updated else "(no update)"
        return (
            f"<Step {self.step}, row {self.row}: x = {self.inputs.tolist()}, z = {self.z:g}, "
            f"output {self.output:g}, target {self.target:g}; "
            f"w = {self.weights_before.tolist()} {result}>"
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BatchStep(Moment):
    """A whole epoch at once: Δw = −rate · gradient."""

    gradient: Floats
    loss_before: float
    loss: float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LayerStep(RowStep):
    """Each of these has an entry for each class's neuron."""

    z: Floats
    outputs: Floats
    targets: Floats
    factors: Floats  # 0 for a neuron that did not change

    @property
    def winner(self) -> int:
        return int(self.z.argmax())


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NetworkStep(RowStep):
    hidden_sums: Floats
    hidden: Floats  # tanh of those
    z: float
    y: float  # the sigmoid of z
    output: float
    target: float
    delta: float  # t − y
    hidden_deltas: Floats


class Trace(NamedTuple):
    """Consecutive steps, as columns. Steps of a whole epoch have None from `row` to `target`."""

    step: Ints
    epoch: Ints
    row: Ints | None
    z: Floats | None  # for a layer, the largest
    output: Floats | None  # for a layer, like the target, a class's place in sorted order
    target: Floats | None
    weights: Floats  # after each step, a line for each
    updated: Bools
