"""The learning rules. docs/architecture.md says how to add one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from perceptron_core.arrays import Floats, Ints
from perceptron_core.rules.backprop import backpropagate
from perceptron_core.rules.descent import descend_by_epoch
from perceptron_core.rules.task import Log, Task
from perceptron_core.rules.unrolled import delta_loop, mistakes_loop


@dataclass(frozen=True)
class Rule:
    title: str
    formula: str
    about: str
    loop: Callable[[Task, Ints, Floats, float, Log], tuple[int, int]]
    learns_from: Literal["mistakes", "squared error", "cross-entropy"] = "mistakes"
    labels: str | None = None  # if it works on these alone, whatever the settings say
    # Only a rule that adds whole multiples of η x, on mistakes alone, keeps its weights on a grid,
    # stops changing once it is right, and comes under the convergence theorem.
    is_perceptron: bool = False
    sign_only: bool = False
    whole_epochs: bool = False  # one step is one epoch
    hidden_layer: bool = False


RULES = {
    "perceptron": Rule(
        "Perceptron",
        "Δw = η (t − o) x",
        "Adds η (t − o) x, which is zero unless the output is wrong.",
        mistakes_loop,
        is_perceptron=True,
    ),
    "sign": Rule(
        "Sign",
        "Δw = ±η x",
        "On a mistake, adds η x for a positive row and subtracts it for a negative one.",
        mistakes_loop,
        is_perceptron=True,
        sign_only=True,
    ),
    "delta": Rule(
        "Delta",
        "Δw = η (t − z) x",
        "Gradient descent on squared error, a row at a time, using z before the threshold.",
        delta_loop,
        "squared error",
        labels="-1/+1",
    ),
    "batch": Rule(
        "Batch descent",
        "Δw = η Σ (t − z) x",
        "The same, with the gradient summed over all rows: one step is one epoch.",
        descend_by_epoch,
        "squared error",
        labels="-1/+1",
        whole_epochs=True,
    ),
    "backprop": Rule(
        "Backprop",
        "Δw = η δ × input",
        "Gradient descent through a hidden layer of tanh units.",
        backpropagate,
        "cross-entropy",
        labels="0/1",
        hidden_layer=True,
    ),
}
