"""Numbers that a caption asks for, such as {{errors}}. Being computed, they cannot go stale."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from perceptron_core.arrays import Floats
from perceptron_core.curve import loss_of
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.geometry import angle_between, with_bias
from perceptron_core.notation import number, round_digits_down
from perceptron_core.progress import Progress, unwatched
from perceptron_core.proofs import Margin, best_line, widest_margin
from perceptron_core.run import Run
from perceptron_core.validation import unknown

PLACEHOLDER = re.compile(r"\{\{\s*([a-z_]+)(%?)\s*\}\}")
NONE = "(none)"  # for a figure that this run does not have


@dataclass(frozen=True)
class Now:
    run: Run
    weights: Floats  # on screen
    progress: Progress = unwatched


@lru_cache(maxsize=4)
def _margin(dataset: Dataset, bias: bool) -> Margin | None:
    two = len(dataset.class_names) == 2 and len(dataset)
    return widest_margin(dataset.points, dataset.positive, bias=bias) if two else None


@lru_cache(maxsize=4)
def _fewest_errors(dataset: Dataset, bias: bool) -> int | None:
    if len(dataset.feature_names) != 2 or len(dataset.class_names) != 2:
        return None
    return best_line(dataset.points, dataset.positive, bias=bias).errors


def _of_margin(name: str) -> Callable[[Now], float | None]:
    return lambda now: getattr(_margin(now.run.dataset, now.run.settings.bias), name, None)


def _errors(now: Now) -> int:
    return now.run.model.count_wrong(now.weights)


def _pocket_errors(now: Now) -> int:
    return int(now.run.error_curve(now.progress).min())


def _angle(now: Now) -> float | None:
    true = now.run.dataset.true_weights
    if true is None or now.run.rule.hidden_layer:
        return None
    angle = angle_between(with_bias(now.weights, now.run.settings.bias)[1:], true[1:])
    return None if angle is None else round(angle, 1)


def _loss(now: Now) -> float | None:
    loss = loss_of(now.run.model, now.weights[None])
    return None if loss is None else float(loss[0])


def _held_out_errors(now: Now) -> int | None:
    return now.run.held_out.count_wrong(now.weights) if now.run.held_out else None


FIGURES: dict[str, Callable[[Now], float | str | None]] = {
    "rows": lambda now: len(now.run.dataset),
    "dropped_rows": lambda now: now.run.dataset.dropped_rows,
    "held_out_rows": lambda now: len(now.run.dataset.held_out or ()),
    "features": lambda now: len(now.run.dataset.feature_names),
    "classes": lambda now: len(now.run.dataset.class_names),
    "rate": lambda now: now.run.settings.learning_rate,
    "last_rate": lambda now: now.run.settings.rate_at(now.run.steps),
    "stable_rate": lambda now: (
        now.run.stable_rate and number(round_digits_down(now.run.stable_rate))
    ),
    "steps": lambda now: now.run.steps,
    "updates": lambda now: now.run.updates,
    "epochs": lambda now: now.run.epochs,
    "weights": lambda now: f"({', '.join(number(w, 4) for w in now.weights.ravel()[:12])})",
    "weight_count": lambda now: now.weights.size,
    "errors": _errors,
    "correct": lambda now: len(now.run.dataset) - _errors(now),
    "initial_errors": lambda now: now.run.initial_errors,
    "final_errors": lambda now: now.run.errors,
    "baseline_errors": lambda now: now.run.dataset.baseline_errors,
    "pocket_errors": _pocket_errors,
    "most_errors": lambda now: int(now.run.error_curve(now.progress).max()),
    "fewest_errors": lambda now: _fewest_errors(now.run.dataset, now.run.settings.bias),
    "held_out_errors": _held_out_errors,
    "loss": _loss,
    "angle": _angle,
    "cycle_first": lambda now: now.run.cycle and now.run.cycle.first,
    "cycle_again": lambda now: now.run.cycle and now.run.cycle.again,
    "margin": _of_margin("margin"),
    "radius": _of_margin("radius"),
    "mistake_bound": _of_margin("mistake_bound"),
}


def figure_fault(text: str) -> str:
    """What to tell an author of a figure that does not exist. The slide shows it as typed."""
    odd = (name for name, _ in PLACEHOLDER.findall(text) if name not in FIGURES)
    return next((unknown("figure", name, FIGURES) for name in odd), "")


def filled_in(text: str, now: Now) -> str:
    """{{errors}} gives a count, and {{errors%}} its share of the rows."""

    def figure(found: re.Match[str]) -> str:
        if found[1] not in FIGURES:
            return found[0]
        try:
            value = FIGURES[found[1]](now)
        except InputError:  # past a limit
            return NONE
        if value is None or isinstance(value, str):
            return value or NONE
        if found[2]:
            held = found[1] == "held_out_errors"
            rows = len((now.run.dataset.held_out if held else now.run.dataset) or ())
            return f"{value / rows:.1%}" if rows else NONE
        return f"{value:,.0f}" if abs(value) >= 1000 else number(value, 4)

    return PLACEHOLDER.sub(figure, text)
