"""Other weights to draw beside the present ones: the pocket, the average, a pinned run, a cycle."""

from dataclasses import dataclass

from perceptron_app.state import Pinned, State
from perceptron_core.arrays import Floats
from perceptron_core.comparison import differences
from perceptron_core.notation import count

MOST_IN_A_CYCLE = 24


@dataclass(frozen=True)
class Companion:
    title: str
    weights: Floats
    errors: int
    ink: str  # the name of a colour
    dashed: bool = False
    is_drawn: bool = True  # a pinned run's boundary means nothing on other axes

    @property
    def caption(self) -> str:
        elsewhere = "" if self.is_drawn else ", on other axes"
        return f"{self.title}{elsewhere}: {count(self.errors, 'error')}"


def companions(state: State) -> list[Companion]:
    run, curve, step, found = state.run, state.curve, state.cursor.finished_steps, []

    def add(title: str, weights: Floats, ink: str) -> None:
        found.append(Companion(title, weights, run.model.count_wrong(weights), ink))

    if curve and "pocket" in state.shown:
        title = "pocket" if curve.complete else "best of those counted"
        add(title, run.weights_at(curve.best_step(step)), "good")
    if curve and "averaged" in state.shown:
        add("averaged", curve.averages.at(step), "averaged")
    if pinned := state.pinned:
        other = pinned.run
        weights = other.weights_at(min(step, other.steps))
        errors = other.model.count_wrong(weights)
        fits = _has_these_axes(pinned, state)
        found.append(Companion("pinned", weights, errors, "pinned", dashed=True, is_drawn=fits))
    return found


def _has_these_axes(pinned: Pinned, state: State) -> bool:
    theirs, ours = pinned.run.dataset, state.run.dataset
    if state.view == "sums":
        return True  # where no boundary is drawn at all
    width = 2 if state.view != "3d" else 3
    same_features = theirs.feature_names[:width] == ours.feature_names[:width]
    lifted = pinned.experiment.data.lift != "none" and width == 2
    fits = len(theirs.feature_names) == width or lifted
    return same_features and fits and theirs.scaling_formulas == ours.scaling_formulas


def comparison_notes(state: State) -> list[str]:
    if state.pinned is None:
        return []
    found = differences(state.pinned.experiment, state.experiment)
    return [f"Pinned → now: {'; '.join(found)}" if found else "Pinned: now change something"]


def cycle_weights(state: State) -> list[tuple[int, Floats]]:
    """The updates of one turn of the cycle: each one's step and weights."""
    run = state.run
    if "cycle" not in state.shown or run.cycle is None:
        return []
    first, last = run.updates_by(run.cycle.first) + 1, run.updates_by(run.cycle.again)
    history = run.recording.replay(first, min(last, first + MOST_IN_A_CYCLE - 1))[0]
    return list(zip(run.update_steps[first - 1 : last].tolist(), history, strict=False))
