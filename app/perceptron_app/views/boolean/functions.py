"""Boolean functions, each given by its outputs for 00, 01, 10, 11 (or 000 to 111)."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product
from typing import TypeAlias

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.data.sources import SOURCES
from perceptron_core.experiment import Experiment
from perceptron_core.progress import Progress
from perceptron_core.proofs import NotSeparable, Separable, decide

Outputs: TypeAlias = tuple[int, ...]

NAMES = (  # of the two-input functions, counting in binary
    *("Always 0", "AND", "x₁ and not x₂", "x₁"),
    *("x₂ and not x₁", "x₂", "XOR", "OR"),
    *("NOR", "XNOR", "not x₂", "x₁ or not x₂"),
    *("not x₁", "x₂ or not x₁", "NAND", "Always 1"),
)
QUICK: dict[str, Callable[[Floats], object]] = {
    "AND": np.all,
    "OR": np.any,
    "Parity": lambda inputs: inputs.sum() % 2,
    "Majority": lambda inputs: inputs.mean() > 0.5,
}


def inputs_of(outputs: Outputs) -> int:
    return len(outputs).bit_length() - 1


def corners(inputs: int) -> Floats:
    return np.array(list(product((0.0, 1.0), repeat=inputs)))


def all_functions(inputs: int) -> list[Outputs]:
    return list(product((0, 1), repeat=2**inputs))


def quick(name: str, inputs: int) -> Outputs:
    return tuple(int(bool(QUICK[name](corner))) for corner in corners(inputs))


def name_of(outputs: Outputs) -> str:
    """Empty if it has none."""
    if len(outputs) == 4:
        return NAMES[all_functions(2).index(outputs)]
    return next((name for name in QUICK if quick(name, 3) == outputs), "")


def flipped(outputs: Outputs, row: int) -> Outputs:
    return tuple(output ^ (place == row) for place, output in enumerate(outputs))


def with_inputs(outputs: Outputs, inputs: int) -> Outputs:
    """The same idea if it has a name; else x₃ is added and ignored, or fixed at 0."""
    if inputs == inputs_of(outputs):
        return outputs
    for name in QUICK:
        if quick(name, inputs_of(outputs)) == outputs:
            return quick(name, inputs)
    return outputs[::2] if inputs == 2 else tuple(output for output in outputs for _ in (0, 1))


@cache
def verdict_of(outputs: Outputs, bias: bool, tie: str) -> Separable | NotSeparable:
    return decide(corners(inputs_of(outputs)), np.array(outputs, bool), bias=bias, tie=tie)


def count_separable(inputs: int, bias: bool, tie: str, progress: Progress) -> int:
    functions, separable = all_functions(inputs), 0
    for done, outputs in enumerate(functions):
        progress(done / len(functions))
        separable += isinstance(verdict_of(outputs, bias, tie), Separable)
    return separable


def experiment_for(outputs: Outputs, current: Experiment) -> Experiment:
    """From one function to the next the settings stay. From other data, only bias and tie do."""
    gates = (SOURCES[name] for name in ("and", "or", "xor"))
    gate = next((source for source in gates if source.data["outputs"] == outputs), None)
    made = Experiment.of(gate or SOURCES["truth-table"], None if gate else {"outputs": outputs})
    training = current.training
    if not current.data.outputs:
        return made.edited(bias=training.bias, tie=training.tie)
    if not isinstance(training.start, str):  # typed weights were meant for the other function
        training = training.changed(start="normal" if training.rule == "backprop" else "zeros")
    return replace(made, training=training)
