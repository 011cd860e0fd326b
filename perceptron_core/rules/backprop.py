"""Backpropagation through one hidden layer of tanh units to a sigmoid output, on cross-entropy.

The weights are one list: each hidden unit's in turn, then the output's, each with its bias first.
"""

import math

import numpy as np

from perceptron_core.arithmetic import dot
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import compiled, inner_loop
from perceptron_core.neuron import fire
from perceptron_core.rules.task import Log, Task, write_down


@compiled
def backpropagate(task: Task, rows: Ints, w: Floats, rate: float, log: Log) -> tuple[int, int]:
    units = hidden_units(len(w), task.inputs.shape[1], task.bias)
    h, deltas, updates = np.empty(units), np.empty(units), 0
    for step in range(len(rows)):
        x, target = task.inputs[rows[step]], task.targets[rows[step]]

        z = forward(w, x, task.bias, h)
        delta = backward(w, h, z, target, deltas)
        if delta != 0:
            for unit in range(units):  # each weight moves by η · its unit's δ · its input
                for j in range(len(x)):
                    w[unit * len(x) + j] += rate * deltas[unit] * x[j]
                w[len(w) - units + unit] += rate * delta * h[unit]
            if task.bias:
                w[units * len(x)] += rate * delta

            mistake = fire(z, target, task.threshold) != target
            updates = write_down(log, updates, step, delta, mistake, w)
    return len(rows), updates


@inner_loop
def forward(w: Floats, x: Floats, bias: bool, h: Floats) -> float:
    """Fill `h` with the hidden units' outputs. Returns the output's sum z."""
    for unit in range(len(h)):
        h[unit] = math.tanh(dot(w[unit * len(x) : (unit + 1) * len(x)], x))
    return dot(w[len(w) - len(h) :], h) + (w[len(h) * len(x)] if bias else 0.0)


@inner_loop
def backward(w: Floats, h: Floats, z: float, target: float, deltas: Floats) -> float:
    """Fill `deltas` with each hidden unit's share of the blame. Returns the output's δ = t − y."""
    delta = target - sigmoid(z)
    for unit in range(len(h)):
        deltas[unit] = delta * w[len(w) - len(h) + unit] * (1 - h[unit] ** 2)
    return delta


@inner_loop
def sigmoid(z: float) -> float:
    return 0.5 + 0.5 * math.tanh(0.5 * z)  # the same as 1 / (1 + e⁻ᶻ), and cannot overflow


@inner_loop
def hidden_units(weights: int, inputs: int, bias: bool) -> int:
    return (weights - bias) // (inputs + 1)
