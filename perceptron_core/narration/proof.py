"""The proof about separability in words and inequalities, for the window and the command line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import NamedTuple

from perceptron_core.data.dataset import Dataset
from perceptron_core.notation import MINUS, brief, equated, number, subscript
from perceptron_core.proofs import NotSeparable
from perceptron_core.proofs.exact import Rationals, as_fractions
from perceptron_core.run import Run
from perceptron_core.settings import Settings

RELATIONS = {  # what a negative row, then a positive one, needs of z
    "positive": ("< 0", "≥ 0"),
    "negative": ("≤ 0", "> 0"),
    "mistake": ("< 0", "> 0"),
}
GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
MOST_TIMES = 99_999  # larger multipliers give way to rounded shares
EXACT_DIGITS, ROUNDED_DIGITS = 10, 4
HOW_MANY = dict(enumerate(("this", "both of these", "all three", "all four", "all five"), start=1))


@dataclass(frozen=True)
class Inequality:
    """What one row demands of the weights, or several rows of one class added up."""

    label: str  # "A", or "A + 2D"
    rows: tuple[int, ...]
    kind: int  # 1 for the class that fires
    terms: tuple[str, ...]  # each but the first starts with its sign
    relation: str

    def left(self, most_terms: int | None = None) -> str:
        if most_terms and len(self.terms) > most_terms:
            return " ".join([*self.terms[: most_terms - 1], "+ …", self.terms[-1]])
        return " ".join(self.terms)


@dataclass(frozen=True)
class Contradiction:
    opening: str
    demands: list[Inequality]  # the negative rows first
    instruction: str
    sums: list[Inequality]  # none if the demands clash as they stand
    conclusion: str
    caveat: str  # empty if every number is written in full


class Condition(NamedTuple):
    key: str  # the setting that is at fault
    needs: str
    remedy: str


def boundary_word(features: int) -> str:
    return {1: "threshold", 2: "line", 3: "plane"}.get(features, "hyperplane")


def headline(separable: bool, features: int, bias: bool) -> str:
    boundary = boundary_word(features) + ("" if bias else " through the origin")
    return f"{'A' if separable else 'No'} {boundary} can separate the classes"


def point_text(point: Rationals) -> str:
    simple = all(value.denominator == 1 or str(abs(value)) in GLYPHS for value in point)
    texts = [
        MINUS * (value < 0) + GLYPHS[str(abs(value))]
        if simple and value.denominator > 1
        else _coordinate(value)
        for value in point
    ]
    text = ", ".join(texts)
    return "≈" * ("≈" in text) + ("({})" if len(point) > 1 else "{}").format(text.replace("≈", ""))


def figure(value: float) -> str:
    """A margin, a radius or a bound."""
    if 1000 <= value < 1e9:
        return "≈" * (value % 1 > 0) + f"{value:,.0f}"
    return brief(value, ROUNDED_DIGITS) if math.isfinite(value) else "over 1e308"


def equation(name: str, value: float) -> str:
    return equated(name, figure(value))


def weights_text(weights: Rationals, bias: bool) -> str:
    """Weights in full: rounded, they might no longer separate."""
    return ", ".join(
        f"w{subscript(j)} = {number(float(w)) if _fits(w, 15) else str(w).replace('-', MINUS)}"
        for j, w in enumerate(weights, start=not bias)
    )


def input_space(dataset: Dataset, bias: bool) -> str:
    """Where γ and R are measured."""
    names = list(dataset.feature_names)
    names = names if len(names) <= 3 else [names[0], "…", names[-1]]
    scaled = "scaled " * bool(dataset.scaling_formulas)
    return f"Among the {scaled}inputs ({', '.join(['1'] * bias + names)})"


def missing_conditions(run: Run) -> list[Condition]:
    """What keeps the convergence theorem from applying to this run."""
    conditions = {
        Condition("rule", "the perceptron rule", "Use the perceptron rule"): run.rule.is_perceptron,
        Condition("start", "a start from zeros", "Start from zeros"): not run.model.start.any(),
        Condition("rate_changes", "a constant η", "Keep η constant"): (
            len(set(run.settings.rates)) == 1
        ),
    }
    return [condition for condition, met in conditions.items() if not met]


def contradiction(dataset: Dataset, settings: Settings, witness: NotSeparable) -> Contradiction:
    bias, times = settings.bias, witness.multipliers
    letters = {row: _letter(place) for place, row in enumerate(sorted(times))}
    inputs = {row: (Fraction(1),) * bias + as_fractions(dataset.points[row]) for row in times}
    rows_fit = all(_fits(value) for values in inputs.values() for value in values)
    whole = max(times.values()) <= MOST_TIMES
    summed = witness.summed if whole else (Fraction(1),) * bias + witness.point
    sums_fit = whole and all(map(_fits, summed))
    demands, sums = [], []
    for kind, side in enumerate((witness.negative, witness.positive)):
        relation = RELATIONS[settings.tie][kind]
        demands += [
            Inequality(letters[row], (row,), kind, _terms(inputs[row], bias), relation)
            for row, _ in side
        ]
        if side:
            label = " + ".join(
                _times(Fraction(times[row]) if whole else share, letters[row])
                for row, share in side
            )
            rows = tuple(row for row, _ in side)
            sums.append(Inequality(label, rows, kind, _terms(summed, bias), relation))
    as_they_stand = len(demands) == len(sums) and max(times.values()) == 1
    boundary = boundary_word(dataset.points.shape[1])
    return Contradiction(
        f"A {boundary} would need {HOW_MANY.get(len(times), f'all {len(times)}')}:",
        demands,
        _instruction(sums, max(times.values())),
        [] if as_they_stand else sums,
        _conclusion(sums, max(times.values()), bias, boundary),
        "" if rows_fit and sums_fit else "Rounded here. The proof was checked with every digit.",
    )


def _instruction(sums: Sequence[Inequality], most_times: int) -> str:
    if most_times > 1:
        return "Add multiples of them:"
    return "Add them in pairs:" if [len(s.rows) for s in sums] == [2, 2] else "Add them up:"


def _conclusion(sums: Sequence[Inequality], most_times: int, bias: bool, boundary: str) -> str:
    if sums[0].terms == ("0",):
        return "That cannot be, whatever the weights. With no bias, z is always 0 at the origin."
    sizes = [len(each.rows) for each in sums]
    if sizes == [1, 1] and most_times == 1:
        return "One number cannot be both. The two rows have the same inputs but different targets."
    point = "midpoint" if bias and sizes == [2, 2] and most_times == 1 else "common point"
    return f"One number cannot be both. The {point} would lie on both sides of the {boundary}."


def _terms(factors: Rationals, bias: bool) -> tuple[str, ...]:
    terms: list[str] = []
    for j, factor in enumerate(factors, start=not bias):
        if factor:
            sign = (f"{MINUS} ", "+ ") if terms else (MINUS, "")
            terms.append(sign[factor > 0] + _times(abs(factor), f"w{subscript(j)}"))
    return tuple(terms) or ("0",)


def _times(factor: Fraction, name: str) -> str:
    if factor == 1:
        return name
    if _fits(factor):
        text = number(float(factor))
    else:
        text = brief(float(factor), ROUNDED_DIGITS).lstrip("≈")
    return f"{text}·{name}" if "e" in text else text + name


def _coordinate(value: Fraction) -> str:
    if _fits(value):
        return number(float(value))
    if value.denominator <= 20 and abs(value) < 100:
        return str(value).replace("-", MINUS)
    return brief(float(value), ROUNDED_DIGITS)


def _fits(value: Fraction, digits: int = EXACT_DIGITS) -> bool:
    return Fraction(f"{float(value):.{digits}g}") == value


def _letter(place: int) -> str:
    lap, letter = divmod(place, len(ascii_uppercase))
    return ascii_uppercase[letter] + (subscript(lap + 1) if lap else "")
