"""What the timeline shows of a run: errors, and loss where there is one."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.averaging import Averages
from perceptron_core.models.model import Model
from perceptron_core.models.network import Network
from perceptron_core.models.single import SingleNeuron
from perceptron_core.progress import Progress, unwatched
from perceptron_core.run import Run

MOST_WORK = 10**10  # multiplications: a few seconds
MOST_POINTS = 2_000_000  # in the held-out and loss curves
SAMPLES = 1000


@dataclass(frozen=True, eq=False)
class Curve:
    """Entry k of each array holds from `steps[k]` on."""

    steps: Ints
    errors: Ints
    held_out: Ints | None
    loss: Floats | None
    complete: bool  # False if it has only some of the updates
    averages: Averages

    def best_step(self, by_step: int) -> int:
        """The step that put the pocket's weights there, as it stands at `by_step`."""
        reached = self.steps.searchsorted(np.int32(by_step), side="right")
        return int(self.steps[self.errors[:reached].argmin()])


_COUNTED: WeakKeyDictionary[Run, Curve] = WeakKeyDictionary()


def curve_of(run: Run, progress: Progress = unwatched) -> Curve:
    """Counted once for each run."""
    if run not in _COUNTED:
        _COUNTED[run] = _count(run, progress)
    return _COUNTED[run]


def _count(run: Run, progress: Progress) -> Curve:
    steps = np.concatenate([np.zeros(1, np.int32), run.update_steps])
    extras = run.held_out is not None or run.rule.learns_from != "mistakes"
    work = run.updates * (run.model.work + (run.held_out.work if run.held_out else 0))
    complete = run.updates < SAMPLES or (
        work <= MOST_WORK and (run.updates < MOST_POINTS or not extras)
    )
    averages = Averages(run.recording, lambda done: progress(0))
    if complete and not extras:
        return Curve(steps, run.error_curve(progress), None, None, True, averages)
    batches = run.weight_history()
    if not complete:
        counts, weights = run.sample_weights(SAMPLES)
        steps, batches = steps[counts], iter(np.array_split(weights, 50))
    errors, held_out, losses = [], [], []
    for batch in batches:
        errors.append(run.model.errors(batch))
        held_out += [run.held_out.errors(batch)] if run.held_out else []
        losses += [] if (loss := loss_of(run.model, batch)) is None else [loss]
        progress(sum(map(len, errors)) / len(steps))
    return Curve(
        steps,
        np.concatenate(errors),
        np.concatenate(held_out) if held_out else None,
        np.concatenate(losses) if losses else None,
        complete,
        averages,
    )


def loss_of(model: Model, history: Floats) -> Floats | None:
    """What the rule descends, under each weights of `history`. The perceptron has no such thing."""
    if isinstance(model, Network):
        return model.loss(history)
    if isinstance(model, SingleNeuron) and model.rule.learns_from == "squared error":
        return model.bowl.loss(history)
    return None
