"""The perceptron rule. Read it beside the textbook.

Training and replay both run this loop, so every weight on screen comes from it.
"""

import numpy as np

from perceptron_core.arithmetic import add, doubt_about, sum_to_fire_on
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.neuron import fire
from perceptron_core.rules.task import Log, Task, write_down


@inner_loop
def learn_from_mistakes(
    task: Task, rows: Ints, w: Floats, rate: float, log: Log
) -> tuple[int, int]:
    """Present `rows` in turn, changing `w` at each mistake. Returns the steps and updates made."""
    grid, updates = task.grid, 0
    doubt = doubt_about(w, grid.largest_inputs)
    for step in range(len(rows)):
        x, target = task.inputs[rows[step]], task.targets[rows[step]]

        z = sum_to_fire_on(w, x, doubt, grid)  # 1. weigh the inputs
        output = fire(z, target, task.threshold)  # 2. fire?
        if output != target:  # 3. compare
            factor = np.sign(target - output) if task.sign_only else target - output
            add(w, rate * factor, x, grid)  # 4. update: w ← w + η (t − o) x

            doubt = doubt_about(w, grid.largest_inputs)
            updates = write_down(log, updates, step, factor, True, w)
    return len(rows), updates
