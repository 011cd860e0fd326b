"""Gradient descent on the squared error E = ½ Σ (t − z)², with z taken before the threshold."""

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO, add, weighted_sum
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import compiled, inner_loop
from perceptron_core.neuron import fire
from perceptron_core.rules.task import Log, Task, write_down

DOUBT = 1e-6  # the targets are ±1, so a z further than this from 0 is no tie


@inner_loop
def descend_by_row(task: Task, rows: Ints, w: Floats, rate: float, log: Log) -> tuple[int, int]:
    """The delta rule: after each row, a step down that row's own gradient."""
    updates = 0
    for step in range(len(rows)):
        x, target = task.inputs[rows[step]], task.targets[rows[step]]

        z = weighted_sum(w, x, DOUBT, task.grid)
        if abs(z) > task.ceiling:
            return step, updates
        residual = target - z
        if abs(residual) > NEAR_ZERO:
            add(w, rate * residual, x, task.grid)  # w ← w + η (t − z) x

            mistake = fire(z, target, task.threshold) != target
            updates = write_down(log, updates, step, residual, mistake, w)
    return len(rows), updates


@compiled
def descend_by_epoch(task: Task, rows: Ints, w: Floats, rate: float, log: Log) -> tuple[int, int]:
    """Batch descent: each step is a whole epoch, so `rows` only says how many steps to take."""
    slope, updates = np.empty(len(w)), 0
    for step in range(len(rows)):
        mistakes, largest_z = gradient(task, w, slope)
        if largest_z > task.ceiling:
            return step, updates
        if slope.any():
            add(w, -rate, slope, task.grid)  # w ← w − η ∇E

            updates = write_down(log, updates, step, 1.0, mistakes > 0, w)
    return len(rows), updates


@inner_loop
def gradient(task: Task, w: Floats, slope: Floats) -> tuple[int, float]:
    """Fill `slope` with ∇E = −Σ (t − z) x. Returns the mistakes and the largest |z| met."""
    mistakes, largest_z = 0, 0.0
    for j in range(len(w)):
        slope[j] = 0.0
    for row in range(len(task.inputs)):
        x, target = task.inputs[row], task.targets[row]
        z = weighted_sum(w, x, DOUBT, task.grid)
        for j in range(len(w)):
            slope[j] -= (target - z) * x[j]
        mistakes += fire(z, target, task.threshold) != target
        largest_z = max(largest_z, abs(z))
    for j in range(len(w)):  # what is left when the terms cancel is rounding, not a slope
        if abs(slope[j]) <= NEAR_ZERO * (1 + largest_z) * task.grid.largest_inputs[j]:
            slope[j] = 0.0
    return mistakes, largest_z
