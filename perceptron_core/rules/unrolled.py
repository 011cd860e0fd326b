"""The same loops, a quarter quicker on classroom data.

The branches below look alike, and that is the point. Inside each, the compiler knows how many
weights there are, so its copy of the loop has no inner loops left.
"""

from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import inner_loop
from perceptron_core.rules.descent import descend_by_row
from perceptron_core.rules.mistakes import learn_from_mistakes
from perceptron_core.rules.task import Log, Task


@inner_loop
def mistakes_loop(task: Task, rows: Ints, w: Floats, rate: float, log: Log) -> tuple[int, int]:
    if len(w) == 3:
        return learn_from_mistakes(task, rows, w, rate, log)
    if len(w) == 4:
        return learn_from_mistakes(task, rows, w, rate, log)
    return learn_from_mistakes(task, rows, w, rate, log)


@inner_loop
def delta_loop(task: Task, rows: Ints, w: Floats, rate: float, log: Log) -> tuple[int, int]:
    if len(w) == 4:
        return descend_by_row(task, rows, w, rate, log)
    return descend_by_row(task, rows, w, rate, log)
