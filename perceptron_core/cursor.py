"""A place in a run, and the strides by which to move through it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from perceptron_core.run import Run

WEIGH, FIRE, COMPARE, UPDATE = 1, 2, 3, 4  # the phases of a step


class Cursor(NamedTuple):
    step: int = 0
    phase: int = UPDATE  # the last phase shown

    def within(self, run: Run) -> "Cursor":
        if self.step > run.steps:
            return Cursor(run.steps)
        return self if self.step > 0 else Cursor()

    @property
    def finished_steps(self) -> int:
        return self.step if self.phase == UPDATE else self.step - 1


@dataclass(frozen=True)
class Stride:
    """Evenly numbered stops along a run, from stop 0 at the start."""

    stop_at_or_before: Callable[[Run, Cursor], int]
    place: Callable[[Run, int], Cursor]

    def move(self, run: Run, cursor: Cursor, stops: int) -> Cursor:
        here = self.stop_at_or_before(run, cursor)
        if stops < 0 and self.place(run, here) != cursor:
            stops += 1  # from between two stops, the one behind is the first back
        return self.place(run, max(0, here + stops)).within(run)

    def stops(self, run: Run) -> int:
        return self.stop_at_or_before(run, Cursor(run.steps))


def _update_place(run: Run, update: int) -> Cursor:
    if update > run.updates:
        return Cursor(run.steps)
    return Cursor(int(run.update_steps[update - 1]) if update else 0)


STRIDES = {
    "phase": Stride(
        lambda run, cursor: 4 * (cursor.step - 1) + cursor.phase,
        lambda run, stop: Cursor((stop - 1) // 4 + 1, (stop - 1) % 4 + 1),
    ),
    "step": Stride(lambda run, cursor: cursor.finished_steps, lambda run, stop: Cursor(stop)),
    "update": Stride(lambda run, cursor: run.updates_by(cursor.finished_steps), _update_place),
    "epoch": Stride(
        lambda run, cursor: cursor.finished_steps // max(run.model.epoch_steps, 1),
        lambda run, stop: Cursor(stop * run.model.epoch_steps),
    ),
}
