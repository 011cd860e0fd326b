"""The working of a layer: a z, an output and a target for each class's neuron."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron_core.arithmetic import as_decimal
from perceptron_core.arrays import Floats, Ints
from perceptron_core.cursor import COMPARE, FIRE, UPDATE, WEIGH
from perceptron_core.grid import NO_GRID
from perceptron_core.models.model import Model
from perceptron_core.narration.names import firing_rule, label
from perceptron_core.narration.working import (
    Working,
    shown_digits,
    start_sentence,
    sum_pieces,
    words,
)
from perceptron_core.neuron import FIRED
from perceptron_core.notation import (
    MINUS,
    bracketed,
    brief,
    count,
    cut_short,
    number,
    rounded,
    signed,
)
from perceptron_core.step import LayerStep, Moment

TITLES = ("Weigh the inputs", "Fire?", "Compare with the targets", "Update")
MOST_NAMED = 3  # neurons in a list; more are counted
MOST_TERMS = 5  # of a sum that is written out
LONGEST_NAME = 16


@dataclass(frozen=True)
class Readings:
    """A text for each neuron. It is empty until its phase is reached."""

    sums: Sequence[str]
    outputs: Sequence[str]
    targets: Sequence[str]
    changes: Sequence[str]  # such as "+0.1·x"; empty too for a neuron that stays as it is
    equals: str = "="  # or "≈", if the sums are rounded
    winner: int | None = None
    verdict: str = "The largest z names the class."

    def is_mistaken(self, kind: int) -> bool:
        return self.targets[kind] not in ("", self.outputs[kind])


class Column(NamedTuple):
    """Some of a neuron's weights, as they are shown."""

    before: list[str]
    after: list[str]
    rest: str  # what the other inputs add to z


@lru_cache(maxsize=2)  # the card and the view both ask
def read(model: Model, moment: Moment, phase: int) -> Readings:
    blank = [""] * model.shape[0]
    if not isinstance(moment, LayerStep):
        return Readings(blank, blank, blank, blank)
    sums, equals = _sum_texts(moment.z)
    outputs, targets = (
        [label(value, model) for value in part.tolist()] if phase >= first else blank
        for part, first in ((moment.outputs, FIRE), (moment.targets, COMPARE))
    )
    changes = [
        f"{signed(number(moment.rate * factor, 12))}·x" if factor and phase == UPDATE else ""
        for factor in moment.factors.tolist()
    ]
    if phase == WEIGH:
        return Readings(sums, outputs, targets, changes, equals)
    verdict = f"The largest z names the class: {_winner_words(model, moment)}."
    if phase >= COMPARE:
        own = int(moment.targets.argmax())
        verdict += " Right." if own == moment.winner else f" Wrong: it is {_name(model, own)}."
    return Readings(sums, outputs, targets, changes, equals, moment.winner, verdict)


def telling_classes(moment: Moment, most: int) -> list[int]:
    """The neurons most worth showing, best first: the winner, the row's own, its nearest rivals."""
    if not isinstance(moment, LayerStep):
        return list(range(len(moment.weights)))[:most]
    by_sum = np.argsort(-moment.z, kind="stable").tolist()
    return list(dict.fromkeys([moment.winner, int(moment.targets.argmax()), *by_sum]))[:most]


def columns(
    model: Model, moment: Moment, kinds: Sequence[int], shown: slice
) -> tuple[list[str], list[Column]]:
    """The `shown` inputs and the weights of `kinds`, with enough digits to give each z."""
    if not isinstance(moment, LayerStep):
        texts = [[number(w, 12) for w in moment.weights[k, shown].tolist()] for k in kinds]
        return [], [Column(weights, weights, "") for weights in texts]
    inputs, made = moment.inputs[shown], []
    exact, elided = model.grid.sum_scale != NO_GRID, len(inputs) < len(moment.inputs)
    written_inputs = []
    for kind in kinds:
        before, change, after = (
            part[kind, shown] for part in (moment.weights_before, moment.change, moment.weights)
        )
        z = float(moment.z[kind])
        part_of_z = float(before @ inputs) if elided else z
        digits = shown_digits(before, inputs, change, after, part_of_z, exact)
        total = sum(w * x for w, x in zip(digits.before, digits.inputs, strict=True))
        rest = ""
        if elided and exact:
            rest = number(as_decimal(z) - total)
        elif elided:
            others = np.delete(moment.weights_before[kind] * moment.inputs, shown)
            rest = number(float(others.sum()), 6)
        made.append(Column(list(map(number, digits.before)), list(map(number, digits.after)), rest))
        written_inputs.append(digits.inputs)
    finest = max(written_inputs, key=lambda xs: sum(len(x.as_tuple().digits) for x in xs))
    return list(map(number, finest)), made


def shapes(model: Model) -> str:
    neurons, inputs = model.shape
    return f"Wᵀ ({neurons} × {inputs:,}) times x ({inputs:,} × 1) gives z ({neurons} × 1)"


def narrate(model: Model, moment: Moment) -> Working:
    formula = model.rule.formula.replace(" o)", " y)")
    if not isinstance(moment, LayerStep):
        start = (
            ("z = Wᵀx: a sum for each neuron",),
            words(f"y = f(z): each {firing_rule(model.settings)}"),
            ("Only the row's own class has t = " + label(FIRED, model),),
            (f"{formula} for each neuron",),
        )
        return Working(start, start_sentence(moment), titles=TITLES)
    readings = read(model, moment, UPDATE)
    fired = np.flatnonzero(moment.outputs == FIRED)
    mistaken = np.flatnonzero(moment.outputs != moment.targets)
    firing = f"{_listed(model, fired)} fire{'s' * (len(fired) < 2)}."
    if model.settings.tie == "mistake" and not moment.z.all():
        firing = f"z = 0 counts as wrong, so {firing}"
    elif len(fired) in (0, len(moment.z)):  # a class's own name keeps its case
        firing = firing.capitalize()
    own = _name(model, int(moment.targets.argmax()))
    differ = f"y ≠ t for {_listed(model, mistaken)}" if len(mistaken) else "y = t for every neuron"
    phases = (
        _weigh_pieces(model, moment, readings),
        (*words(firing), *words(f"Largest z: {_winner_words(model, moment)}.", 40)),
        words(f"The class is {own}; {differ}."),
        _update_pieces(model, readings, formula),
    )
    return Working(phases, _sentence(model, moment), titles=TITLES)


def _sum_texts(sums: Floats) -> tuple[list[str], str]:
    """Exactly if all are short, else with enough digits to show which is the largest."""
    texts = [brief(z) for z in sums.tolist()]
    if not any("≈" in text for text in texts):
        return texts, "="
    second, first = np.sort(sums)[-2:].tolist()
    digits = next((d for d in range(4, 16) if rounded(first, d) != rounded(second, d)), 4)
    return [number(z, digits) for z in sums.tolist()], "≈"


def _name(model: Model, kind: int) -> str:
    name = cut_short(model.dataset.class_names[kind], LONGEST_NAME)
    return name if name[:1].isalpha() else f"“{name}”"  # a digit's name is not a count


def _listed(model: Model, kinds: Sequence[int] | Ints) -> str:
    if len(kinds) == model.shape[0]:
        return f"all {len(kinds)} neurons"
    if len(kinds) > MOST_NAMED:
        return f"{len(kinds)} neurons"
    *others, last = [_name(model, kind) for kind in kinds] or ["no neuron"]
    return f"{', '.join(others)} and {last}" if others else last


def _winner_words(model: Model, step: LayerStep) -> str:
    tied = int((step.z == step.z.max()).sum())
    return _name(model, step.winner) + f" (first of {tied} tied)" * (tied > 1)


def _weigh_pieces(model: Model, step: LayerStep, readings: Readings) -> tuple[str, ...]:
    """One neuron's sum is written out; it is the one with the largest z."""
    if len(step.inputs) > MOST_TERMS or len(step.z) > MOST_TERMS:
        return (f"z = Wᵀx: {len(step.z)} sums,", f"each of {count(len(step.inputs), 'product')}")
    inputs, (column,) = columns(model, step, [step.winner], slice(None))
    terms = [f"{bracketed(w)}·{bracketed(x)}" for w, x in zip(column.before, inputs, strict=True)]
    equals = "≈" if model.grid.sum_scale == NO_GRID and step.z.any() else readings.equals
    pieces = sum_pieces(terms, f"z for {_name(model, step.winner)}")
    return (*pieces, f"{equals} {readings.sums[step.winner]}")


def _update_pieces(model: Model, readings: Readings, formula: str) -> tuple[str, ...]:
    pieces = [f"{formula}:"]
    for sign in ("+", MINUS):
        for change in dict.fromkeys(each for each in readings.changes if each.startswith(sign)):
            kinds = [k for k, each in enumerate(readings.changes) if each == change]
            pieces += words(f"{change} for {_listed(model, kinds)};", 30)
    if len(pieces) == 1:
        return ("Δw = 0:", "every neuron stays as it is")
    return (*pieces[:-1], pieces[-1].removesuffix(";"))


def _sentence(model: Model, step: LayerStep) -> str:
    row, own = f"Row {step.row:,}", int(step.targets.argmax())
    if ((step.factors != 0) != (step.outputs != step.targets)).any():  # under a margin, say
        return f"{row} changes the weights of {_listed(model, np.flatnonzero(step.factors))}."
    if not step.updated:
        return f"{row} made only the neuron for {_name(model, own)} fire, so no weight changes."
    if not step.inputs.any():
        return f"{row} has only zeros as inputs, so no update can move any z."
    rivals = np.flatnonzero(step.factors < 0)
    toward = f"{_name(model, own)} stayed silent, so it moves toward the row"
    who = "it moves" if len(rivals) == 1 else "they move"
    away = f"{_listed(model, rivals)} fired wrongly, so {who} away"
    events = [toward] * bool(step.factors[own]) + [away] * bool(len(rivals))
    verdict = "is named rightly, but" if step.winner == own else "is misnamed:"
    return f"{row} {verdict} {'; '.join(events)}."
