"""A network in words: a step forward and backward, and why a run was left with errors."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.models.network import Network
from perceptron_core.narration.names import firing_rule, label
from perceptron_core.narration.working import Working, start_sentence, words
from perceptron_core.notation import MINUS, bracketed, number, subscript, told_apart
from perceptron_core.run import Run
from perceptron_core.step import Moment, NetworkStep

DIGITS = 2  # significant, in a result
MOST_TERMS = 5  # of a unit's inputs that are written out
STALLED = 0.02  # the share by which the loss must change over the last quarter of the run
FLAT, MOSTLY = 0.99, 0.9  # beyond this |h|, tanh passes back under 2% of the blame
ROWS_SAMPLED = 2000


def short(value: float, digits: int = DIGITS) -> str:
    """Late in a run the blame is tiny, and a row of zeros would not fit."""
    if 0 < abs(value) < 1e-4:
        mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
        return f"{number(float(mantissa))}e{number(int(power))}"
    return number(value, digits)


def narrate(model: Network, moment: Moment, unit: int) -> Working:
    """The arithmetic is written out for one hidden `unit`, counted from 0."""
    j = subscript(unit + 1)
    titles = (
        f"Weigh the inputs (unit {unit + 1})",
        "Fire? The output sums each v·h",
        "Compare, and pass the blame back",
        "Update: each Δ is η · blame · input",
    )
    if not isinstance(moment, NetworkStep):
        formulas = (
            (f"h{j} = tanh(w{j} · x)",),
            words(f"z = v · h; it {firing_rule(model.settings)}"),
            (f"δ = t {MINUS} σ(z),", _blame_formula(j)),
            (f"Δw{j} = η δ{j} x,", "Δv = η δ h"),
        )
        return Working(formulas, start_sentence(moment), titles=titles)
    hidden, output = model.layers(moment.weights_before)
    changes = model.layers(moment.change)
    phases = (
        _weigh(moment, hidden[unit].tolist(), unit),
        _fire(model, moment, output.tolist()),
        _blame(moment, float(output[unit + model.settings.bias]), unit),
        (*_listed(f"Δw{j}", changes[0][unit], MOST_TERMS, ";"), *_listed("Δv", changes[1], 9)),
    )
    return Working(phases, _sentence(model, moment), titles=titles)


def _operands(
    values: Sequence[float], formula: Callable[[list[float]], float], result: float
) -> list[str]:
    """With as few digits as give `result`, as it is shown, to someone with a calculator."""
    for digits in range(DIGITS, 13):
        found = formula([float(f"{value:.{digits}g}") for value in values])
        # Exactly halfway will not do: people round that either way.
        if short(found * (1 - 1e-9)) == short(found * (1 + 1e-9)) == short(result):
            break
    return [short(value, digits) for value in values]


def _weigh(step: NetworkStep, weights: list[float], unit: int) -> tuple[str, ...]:
    inputs, h = step.inputs.tolist(), float(step.hidden[unit])
    shown = len(inputs) if len(inputs) <= MOST_TERMS else MOST_TERMS - 2
    rest = sum(w * x for w, x in zip(weights[shown:], inputs[shown:], strict=True))

    def formula(values: list[float]) -> float:
        return math.tanh(sum(values[k] * values[shown + k] for k in range(shown)) + values[-1])

    texts = _operands([*weights[:shown], *inputs[:shown], rest], formula, h)
    terms = [f"{texts[k]}·{bracketed(texts[shown + k])}" for k in range(shown)]
    terms += [f"{texts[-1]} from {len(inputs) - shown} more"] * (shown < len(inputs))
    pieces = _added(f"h{subscript(unit + 1)} ≈ tanh(", terms)
    return (*pieces[:-1], pieces[-1] + ")", f"≈ {short(h)}")


def _fire(model: Network, step: NetworkStep, weights: list[float]) -> tuple[str, ...]:
    inputs = [1.0] * model.settings.bias + step.hidden.tolist()
    terms = _operands([v * h for v, h in zip(weights, inputs, strict=True)], math.fsum, step.z)
    side = f"{short(step.z)} {'>' if step.z > 0 else '<'} 0" if step.z else "0, a tie"
    return (*_added("z ≈ ", terms), f"≈ {side},", f"so o = {label(step.output, model)}")


def _blame(step: NetworkStep, weight: float, unit: int) -> tuple[str, ...]:
    own = float(step.hidden_deltas[unit])
    (y,) = _operands([step.y], lambda values: step.target - values[0], step.delta)
    delta, v, h = _operands(
        [step.delta, weight, float(step.hidden[unit])], lambda x: x[0] * x[1] * (1 - x[2] ** 2), own
    )
    slope = f"(1 {MINUS} ({h})²)" if MINUS in h else f"(1 {MINUS} {h}²)"
    if abs(step.hidden[unit]) > FLAT:  # h itself would need a long row of nines
        factors = [step.delta, weight, 1 - float(step.hidden[unit]) ** 2]
        delta, v, slope = _operands(factors, math.prod, own)
    return (
        f"δ = t {MINUS} σ(z) ≈ {number(step.target)} {MINUS} {y}",
        f"≈ {short(step.delta)};",
        _blame_formula(subscript(unit + 1)),
        f"≈ {delta}·{bracketed(v)}·{slope}",
        f"≈ {short(own)}",
    )


def _blame_formula(j: str) -> str:
    return f"δ{j} = δ v{j} (1 {MINUS} h{j}²)"


def _added(opening: str, terms: list[str]) -> tuple[str, ...]:
    later = (f"{MINUS} {term[1:]}" if term[0] == MINUS else f"+ {term}" for term in terms[1:])
    return (opening + terms[0], *later)


def _listed(name: str, values: Iterable[float], most: int, end: str = "") -> tuple[str, ...]:
    numbers = list(values)
    texts = [short(value) for value in numbers[:most]] + ["…"] * (len(numbers) > most)
    first, *others = words(f"({', '.join(texts)}){end}")
    return (" ".join([f"{name} ≈ {first}", *others[:1]]), *others[1:])


def _sentence(model: Network, step: NetworkStep) -> str:
    row, z_after = f"Row {step.row:,}", float(model.evaluate(step.weights, step.inputs[None])[1][0])
    before, after = short(step.z), short(z_after)
    if before == after:
        before, after = told_apart(step.z, z_after)
    if before == after:
        return f"{row}'s z stays at {before}."
    moves = "rises" if z_after > step.z else "falls"
    return f"{row}'s z {moves} from {before} to {after}."


def diagnose(run: Run) -> str:
    """Empty unless this is a network that was left with errors."""
    if not isinstance(run.model, Network) or not run.steps or not run.errors:
        return ""
    return unbroken_symmetry(run) or _lack_of_progress(run, run.model)


def unbroken_symmetry(run: Run) -> str:
    """Empty unless hidden units that were equal at the start are still equal at the end."""
    model = run.model
    if not isinstance(model, Network) or not run.steps:
        return ""
    units = np.hstack([_units(model, model.start), _units(model, run.weights)])
    if not units.any():
        return (
            "From zeros every h and v is 0, so no unit ever gets any blame: nothing breaks the "
            "symmetry. Use a random start."
        )
    alike = (units[:, None] == units).all(axis=2)
    twins = (np.flatnonzero(alike[alike.sum(axis=1).argmax()]) + 1).tolist()
    if len(twins) == 1:
        return ""
    listed = f"Units {', '.join(map(str, twins[:-1]))} and {twins[-1]}"
    return (
        f"{'All the units' if len(twins) == len(units) else listed} start equal, get equal blame "
        "and so stay equal: nothing breaks the symmetry. Use a random start."
    )


def _units(model: Network, weights: Floats) -> Floats:
    """A line for each hidden unit: its weights in, then its weight out."""
    hidden, output = model.layers(weights)
    return np.column_stack([hidden, output[-len(hidden) :]])


@lru_cache(maxsize=1)
def _lack_of_progress(run: Run, model: Network) -> str:
    rows = model.inputs[:: max(1, len(model.inputs) // ROWS_SAMPLED)]
    flat = float((np.abs(model.evaluate(run.weights, rows)[0]) > FLAT).mean())
    # Whole epochs apart, since the loss also swings within each one.
    epochs = max(run.epochs // 4, 1)
    earlier = run.weights_at(max(run.steps - epochs * model.epoch_steps, 0))
    first, last = model.loss(np.array([earlier, run.weights])).tolist()
    before, after = told_apart(first, last)
    span = f"the last {epochs:,} epochs" if epochs > 1 else "the last epoch"
    if last < first * (1 - STALLED):
        return (
            f"Out of epochs, but still learning: in {span} the loss fell from {before} to {after}."
        )
    if flat > MOSTLY:
        return (
            f"Stuck: {flat:.0%} of the h are near ±1, where tanh is flat and passes little "
            "blame back. Try scaling the features, or a smaller η."
        )
    if last > first * (1 + STALLED):
        return f"Not settling: in {span} the loss rose from {before} to {after}. Try a smaller η."
    moved = f"stayed at {after}" if before == after else f"barely moved, from {before} to {after}"
    return f"Stuck: in {span} the loss {moved}. Another seed or more units may help."
