"""A step as it would be written on the blackboard. What is written always adds up."""

from dataclasses import dataclass
from decimal import Decimal, localcontext

from perceptron_core.arithmetic import EXACT, as_decimal
from perceptron_core.data.dataset import UNNAMED_CLASSES, Dataset
from perceptron_core.grid import NO_GRID
from perceptron_core.neuron import FIRED, SILENT_OUTPUTS
from perceptron_core.notation import (
    MINUS,
    aligned,
    bracketed,
    brief,
    count,
    number,
    rounded,
    signed,
    subscript,
)
from perceptron_core.report import weight_numbers
from perceptron_core.rules import RULES
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.step import Start, Step

PHASE_TITLES = ("Weigh the inputs", "Fire?", "Compare with the target", "Update")
MOST_INPUTS = 12  # written out one by one; the rest are summed up


@dataclass(frozen=True)
class Working:
    """The text of one step."""

    phases: tuple[tuple[str, ...], ...]  # for each phase, pieces between which a line may break
    inputs: tuple[str, ...]
    weights: tuple[str, ...]  # before the step
    z: str
    output: str
    before: tuple[str, ...]
    change: tuple[str, ...]
    after: tuple[str, ...]
    sentence: str


def input_names(run: Run) -> tuple[str, ...]:
    return ("bias",) * run.settings.bias + run.dataset.feature_names


def weight_names(run: Run) -> list[str]:
    """Such as "w₁ fare". A feature known only as x₁ adds nothing."""
    return [
        f"w{subscript(j)}" if name == f"x{subscript(j)}" else f"w{subscript(j)} {name}"
        for j, name in zip(weight_numbers(run), input_names(run), strict=True)
    ]


def class_names(dataset: Dataset, settings: Settings) -> tuple[str, str]:
    """Classes with no names of their own go by their labels."""
    if dataset.class_names in (UNNAMED_CLASSES, ("0", "1"), (f"{MINUS}1", "1"), ("-1", "1")):
        return label(SILENT_OUTPUTS[settings.labels], settings), label(FIRED, settings)
    return dataset.class_names


def label(value: float, settings: Settings) -> str:
    return number(value) if settings.labels == "0/1" else signed(number(value))


def firing_rule(settings: Settings) -> str:
    return {
        "positive": "fires when z ≥ 0",
        "negative": "fires when z > 0",
        "mistake": "fires when z > 0; z = 0 is a mistake",
    }[settings.tie]


def describe_row(dataset: Dataset, settings: Settings, index: int) -> list[str]:
    name = dataset.row_names[index] if dataset.row_names else ""
    values = [
        f"{feature} {dataset.codings.get(feature, {}).get(value) or brief(value)}"
        for feature, value in zip(dataset.feature_names[:6], dataset.points[index], strict=False)
    ]
    kind = class_names(dataset, settings)[int(dataset.positive[index])]
    row = f"Row {dataset.row_numbers[index]:,}"
    return [f"{name} ({row.lower()})" if name else row, f"{', '.join(values)} · target {kind}"]


def narrate(run: Run, moment: Start | Step) -> Working:
    return _narrate_step(run, moment) if isinstance(moment, Step) else _narrate_start(run, moment)


def _narrate_start(run: Run, start: Start) -> Working:
    settings = run.settings
    numbers = [subscript(j) for j in weight_numbers(run)]
    terms = [f"w{j}·" + ("1" if j == subscript(0) else f"x{j}") for j in numbers]
    terms = terms if len(terms) <= 5 else [*terms[:3], "…", terms[-1]]
    weights = tuple(aligned(rounded(w, 12) for w in start.weights[:MOST_INPUTS]))
    phases = (
        _sum_pieces(terms),
        tuple(f"It {firing_rule(settings)}".split(" ")),
        ("Is the output o the target t?",),
        (RULES[settings.rule].formula,),
    )
    sentence = f"These weights get {count(start.errors, 'row')} wrong."
    inputs = tuple("1" if j == subscript(0) else f"x{j}" for j in numbers[:MOST_INPUTS])
    return Working(phases, inputs, weights, "z", "o", weights, (), (), sentence)


def _narrate_step(run: Run, step: Step) -> Working:
    exact = run.scorer.grid.sum_scale != NO_GRID
    before, inputs, change, after = _shown_numbers(step, exact)
    shown = min(len(inputs), MOST_INPUTS)
    columns = aligned([*before[:shown], *change[:shown], *after[:shown]])
    xs = [number(x) for x in inputs[:shown]]
    ws = tuple(number(w) for w in before[:shown])
    terms = [f"{bracketed(w)}·{bracketed(x)}" for w, x in zip(ws, xs, strict=True)]
    if len(inputs) > shown:
        rest = float(step.weights_before[shown:] @ step.inputs[shown:])
        terms.append(f"{bracketed(number(rest, 8))} from {len(inputs) - shown} more")
    z, z_after = _shown_sums(step)
    equals = "=" if z == number(step.z) and exact else "≈"
    phases = (
        (*_sum_pieces(terms), f"{equals} {z}"),
        _fire_pieces(step, z, run.settings),
        _compare_pieces(step, run.settings),
        _update_pieces(step, xs + ["…"] * (len(inputs) > shown), run.settings),
    )
    return Working(
        phases,
        tuple(xs),
        ws,
        z,
        label(step.output, run.settings),
        tuple(columns[:shown]),
        tuple(signed(text) for text in columns[shown : 2 * shown]),
        tuple(columns[2 * shown :]),
        _sentence(step, z, z_after),
    )


def _shown_sums(step: Step) -> tuple[str, str]:
    """z before and after: exact if short, else rounded no further than shows them to differ."""
    for digits in range(4, 16):
        z, after = (brief(v, 6 if "≈" not in brief(v) else digits) for v in (step.z, step.z_after))
        if z != after or step.z == step.z_after:
            break
    return z.removeprefix("≈"), after.removeprefix("≈")


def _shown_numbers(step: Step, exact: bool) -> tuple[list[Decimal], ...]:
    """Weights before, inputs, Δw and weights after, with as few digits as make the sums true."""
    columns = (step.weights_before, step.inputs, step.change, step.weights)
    full = tuple([as_decimal(value) for value in column.tolist()] for column in columns)
    if exact:
        return full
    size = max(value.adjusted() for value in full[0] + full[3])
    smallest_change = min((value.adjusted() for value in full[2] if value), default=size)
    with localcontext(EXACT):
        for digits in range(4, 14):
            unit = Decimal(1).scaleb(min(size, smallest_change + 1) - digits + 1)
            before, change, after = ([v.quantize(unit) for v in full[k]] for k in (0, 2, 3))
            inputs = [rounded(value, digits) for value in full[1]]
            z = sum(w * x for w, x in zip(before, inputs, strict=True))
            rows = zip(before[:MOST_INPUTS], change, after, strict=False)
            if all(b + c == a for b, c, a in rows) and (
                step.z == 0 or rounded(z, 4) == rounded(step.z, 4)
            ):
                return before, inputs, change, after
    return full


def _sum_pieces(terms: list[str]) -> tuple[str, ...]:
    return (f"z = {terms[0]}", *(f"+ {term}" for term in terms[1:]))


def _fire_pieces(step: Step, z: str, settings: Settings) -> tuple[str, ...]:
    if step.z == 0 and settings.tie == "mistake":
        return ("z = 0 counts as wrong,", f"so o = {label(step.output, settings)}")
    fires, silent = {"positive": "≥<", "negative": ">≤", "mistake": "><"}[settings.tie]
    sign = fires if step.output == FIRED else silent
    return (f"{z} {sign} 0,", f"so o = {label(step.output, settings)}")


def _compare_pieces(step: Step, settings: Settings) -> tuple[str, ...]:
    verdict = "a mistake" if step.updated else "correct"
    if RULES[settings.rule].sign_only:
        target, output = label(step.target, settings), label(step.output, settings)
        return (f"t = {target} and o = {output}:", verdict)
    difference = f"{number(step.target)} {MINUS} {bracketed(number(step.output))}"
    return (f"t {MINUS} o = {difference} = {number(step.target - step.output)}:", verdict)


def _update_pieces(step: Step, inputs: list[str], settings: Settings) -> tuple[str, ...]:
    rule, rate = RULES[settings.rule], number(step.rate)
    if not step.updated:
        return ("Δw = 0:", "the weights stay as they are")
    formula, times = rule.formula, f"{rate} · {bracketed(number(step.factor))}"
    if rule.sign_only:
        sign = "+" if step.factor > 0 else MINUS
        formula, times = f"Δw = {sign}η x", sign + rate
    numbers = f"= {times} · ({', '.join(inputs)})"
    return (formula, *([numbers] if len(numbers) < 44 else numbers.split(" ")))


def _sentence(step: Step, z: str, z_after: str) -> str:
    row, should_fire = f"Row {step.row:,}", step.target == FIRED
    if not step.updated:
        did = "should fire and did" if should_fire else "should not fire and did not"
        return f"{row} {did}, so the weights do not change."
    if not step.inputs.any():
        return f"{row} is wrong, but its inputs are all 0, so no update can move its z."
    cause = "should fire and did not" if should_fire else "fired and should not have"
    effect = "toward it: its z rises" if should_fire else "away from it: its z falls"
    still = ", still wrong" if step.wrong[step.index] else ""
    return f"{row} {cause}, so w moves {effect} from {z} to {z_after}{still}."
