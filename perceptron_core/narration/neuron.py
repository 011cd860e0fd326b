"""The working of one neuron, under any of its rules."""

from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np

from perceptron_core.arithmetic import EXACT, as_decimal
from perceptron_core.grid import NO_GRID
from perceptron_core.models.model import Model
from perceptron_core.models.single import SingleNeuron
from perceptron_core.narration.names import firing_rule, input_symbols, label, weight_names
from perceptron_core.narration.working import (
    MOST_INPUTS,
    PHASE_TITLES,
    Working,
    shown_digits,
    start_sentence,
    start_table,
    sum_pieces,
    words,
)
from perceptron_core.neuron import FIRED
from perceptron_core.notation import MINUS, bracketed, count, number, rounded, subscript, told_apart
from perceptron_core.step import BatchStep, Moment, Step

BATCH_TITLES = ("Weigh every row", "Fire?", "Compare with the targets", "Update")


@dataclass(frozen=True)
class NeuronWorking:
    """The working, and the numbers for the diagram."""

    working: Working
    inputs: tuple[str, ...]
    weights: tuple[str, ...]  # before the step
    z: str = "z"
    output: str = "o"


def narrate(model: Model, moment: Moment) -> NeuronWorking:
    if isinstance(moment, Step):
        return _narrate_step(model, moment)
    symbols = tuple(input_symbols(model)[:MOST_INPUTS])
    batch = isinstance(moment, BatchStep) and _narrate_batch(model, moment)
    working = batch or _narrate_start(model, moment)
    weights = (number(Decimal(text.replace(MINUS, "-"))) for text in working.table.before)
    return NeuronWorking(working, symbols, tuple(weights))


def _narrate_start(model: Model, start: Moment) -> Working:
    terms = [
        f"w{subscript(j)}·{x}"
        for j, x in enumerate(input_symbols(model), model.input_numbers.start)
    ]
    descends = model.rule.learns_from != "mistakes"
    phases = (
        sum_pieces(terms if len(terms) <= 5 else [*terms[:3], "…", terms[-1]]),
        words(f"It {firing_rule(model.settings)}"),
        ("How far is z from the target t?" if descends else "Is the output o the target t?",),
        (model.rule.formula,),
    )
    table = start_table(weight_names(model), start.weights)
    titles = BATCH_TITLES if model.rule.whole_epochs else PHASE_TITLES
    return Working(phases, start_sentence(start), table, titles)


def _narrate_batch(model: Model, step: BatchStep) -> Working:
    digits = shown_digits(step.weights_before, np.empty(0), step.change, step.weights, 0, False)
    before, after = told_apart(step.loss_before, step.loss)
    slopes = [number(slope, 4) for slope in step.gradient[:MOST_INPUTS]]
    slopes += ["…"] * (len(step.gradient) > MOST_INPUTS)
    errors = model.count_wrong(step.weights_before)
    phases = (
        (f"z = w · x for all {count(len(model.dataset), 'row')}",),
        (f"The outputs make {count(errors, 'error')}",),
        (
            f"E = ½ Σ (t {MINUS} z)² ≈ {before};",
            f"∇E = {MINUS}Σ (t {MINUS} z) x",
            *words(f"≈ ({', '.join(slopes)})", 40),
        ),
        (f"Δw = {MINUS}η ∇E", f"= {MINUS}{number(step.rate)} · ∇E"),
    )
    if before == after and _is_at_the_bottom(model, step):
        sentence = f"The gradient is as good as zero: the loss stays at {before}."
    elif before == after:
        sentence = f"This is not the bottom, but at this η the loss stays at about {before}."
    elif step.loss < step.loss_before:
        sentence = f"w steps against the gradient, and the loss falls from {before} to {after}."
    else:
        sentence = f"The step overshoots the bottom: the loss rises from {before} to {after}."
    return Working(phases, sentence, digits.table(weight_names(model)), BATCH_TITLES)


def _is_at_the_bottom(model: Model, step: BatchStep) -> bool:
    assert isinstance(model, SingleNeuron)
    return bool(np.isclose(step.loss, model.bowl.loss(model.bowl.bottom)))


def _narrate_step(model: Model, step: Step) -> NeuronWorking:
    exact, descends = model.grid.sum_scale != NO_GRID, model.rule.learns_from != "mistakes"
    digits = shown_digits(
        step.weights_before, step.inputs, step.change, step.weights, step.z, exact
    )
    ws, xs = (tuple(map(number, part[:MOST_INPUTS])) for part in (digits.before, digits.inputs))
    terms = [f"{bracketed(w)}·{bracketed(x)}" for w, x in zip(ws, xs, strict=True)]
    with localcontext(EXACT):
        products = [w * x for w, x in zip(digits.before, digits.inputs, strict=True)]
        rest = rounded(sum(products[MOST_INPUTS:]), 15 if exact else 8)
        written = sum(products[:MOST_INPUTS], rest)
    if more := len(step.inputs) - len(xs):
        terms.append(f"{bracketed(number(rest))} from {more} more")
    z, z_after = told_apart(step.z, step.z_after)
    shown_z = z if exact else number(step.z, 4) if z != number(written) else z
    is_the_sum = Decimal(shown_z.replace(MINUS, "-")) == written
    phases = (
        (*sum_pieces(terms), f"{'=' if is_the_sum else '≈'} {shown_z}"),
        _fire_pieces(model, step, shown_z),
        _residual_pieces(step) if descends else _compare_pieces(model, step),
        _update_pieces(model, step, [*xs, *(["…"] if more else [])]),
    )
    sentence = (_descent_sentence if descends else _sentence)(step, z, z_after)
    working = Working(phases, sentence, digits.table(weight_names(model)))
    return NeuronWorking(working, xs, ws, shown_z, label(step.output, model))


def _fire_pieces(model: Model, step: Step, z: str) -> tuple[str, ...]:
    tie, result = model.settings.tie, f"so o = {label(step.output, model)}"
    if step.z == 0 and tie == "mistake":
        return ("z = 0 counts as wrong,", result)
    fires, silent = {"positive": ("≥", "<"), "negative": (">", "≤"), "mistake": (">", "<")}[tie]
    return (f"{z} {fires if step.output == FIRED else silent} 0,", result)


def _compare_pieces(model: Model, step: Step) -> tuple[str, ...]:
    verdict = "correct" if step.output == step.target else "a mistake"
    if model.rule.sign_only:
        return (f"t = {label(step.target, model)} and o = {label(step.output, model)}:", verdict)
    difference = f"{number(step.target)} {MINUS} {bracketed(number(step.output))}"
    return (f"t {MINUS} o = {difference} = {number(step.target - step.output)}:", verdict)


def _residual_pieces(step: Step) -> tuple[str, ...]:
    """Near its target, z needs more digits for the subtraction to come out."""
    target = as_decimal(step.target)
    for digits in range(4, 16):
        z = rounded(step.z, digits if step.factor else 1)
        residual = rounded(target - z, 4)
        if residual == rounded(step.factor, 4):
            break
    sign = "=" if z == rounded(step.z, 12) else "≈"
    return (
        f"residual t {MINUS} z",
        f"{sign} {number(target)} {MINUS} {bracketed(number(z))}",
        f"{'=' if residual == target - z else '≈'} {number(residual)}",
    )


def _update_pieces(model: Model, step: Step, inputs: list[str]) -> tuple[str, ...]:
    rate, factor = number(step.rate), number(step.factor, 4)
    if not step.updated:
        return ("Δw = 0:", "the weights stay as they are")
    formula, times = model.rule.formula, f"{rate} · {bracketed(factor)}"
    if model.rule.sign_only:
        sign = "+" if step.factor > 0 else MINUS
        formula, times = f"Δw = {sign}η x", sign + rate
    if model.rule.learns_from == "mistakes":
        equals = "=" if factor == number(step.factor) else "≈"
        return (formula, *words(f"{equals} {times} · ({', '.join(inputs)})", 43))
    slopes = [number(-step.factor * x, 4) for x in step.inputs[:MOST_INPUTS]] + inputs[MOST_INPUTS:]
    return (
        f"∇E = {MINUS}(t {MINUS} z) x",
        *words(f"≈ ({', '.join(slopes)});", 43),
        f"Δw = {MINUS}η ∇E = {MINUS}{rate} · ∇E",
    )


def _sentence(step: Step, z: str, z_after: str) -> str:
    row, should_fire = f"Row {step.row:,}", step.target == FIRED
    is_right, did = step.output == step.target, "did" if step.output == FIRED else "did not"
    cause = f"should {'fire' if should_fire else 'not fire'} and {did}"
    cause = "fired and should not have" if not (is_right or should_fire) else cause
    link = "so" if is_right != step.updated else "but"  # a margin, say, also moves on right rows
    if not step.updated:
        return f"{row} {cause}, {link} the weights do not change."
    if not step.inputs.any():
        verdict = "right" if is_right else "wrong"
        return f"{row} is {verdict}, but its inputs are all 0, so no update can move its z."
    effect = "toward it: its z rises" if step.factor > 0 else "away from it: its z falls"
    still = ", still wrong" if step.wrong[step.index] else ""
    return f"{row} {cause}, {link} w moves {effect} from {z} to {z_after}{still}."


def _descent_sentence(step: Step, z: str, z_after: str) -> str:
    row, target = f"Row {step.row:,}", number(step.target)
    if not step.change.any():
        why = "is exactly on target" if step.factor == 0 else "has only zeros as inputs"
        return f"{row} {why}, so the weights do not change."
    verdict = "is right, yet" if step.output == step.target else "is wrong, and"
    past = (step.target - step.z_after) * step.factor < 0
    way = "past" if past else "toward"
    return f"{row} {verdict} its z moves {way} {target}: from {z} to {z_after}."
