"""The errors over a run, for drawing."""

from typing import NamedTuple

import numpy as np

from perceptron_core.arrays import Ints
from perceptron_core.progress import Progress, unwatched
from perceptron_core.run import Run

MOST_WORK = 10**10  # multiplications: a few seconds
SAMPLES = 1000


class Curve(NamedTuple):
    """`errors[k]` holds from `steps[k]` on."""

    steps: Ints
    errors: Ints
    complete: bool  # False if it has only some of the updates


def error_curve(run: Run, progress: Progress = unwatched) -> Curve:
    steps = np.concatenate([np.zeros(1, np.int32), run.update_steps])
    if run.updates * run.scorer.inputs.size <= MOST_WORK or run.updates < SAMPLES:
        return Curve(steps, run.error_curve(progress), complete=True)
    counts, weights = run.sample_weights(SAMPLES)
    errors = []
    for batch in np.array_split(weights, 20):
        errors.append(run.scorer.errors(batch))
        progress(len(errors) / 20)
    return Curve(steps[counts], np.concatenate(errors), complete=False)
