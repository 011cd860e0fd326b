"""The text of a step, and how many digits it needs."""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import NamedTuple

from perceptron_core.arithmetic import EXACT
from perceptron_core.arrays import Floats
from perceptron_core.notation import aligned, count, rounded, signed
from perceptron_core.step import Moment

PHASE_TITLES = ("Weigh the inputs", "Fire?", "Compare with the target", "Update")
MOST_INPUTS = 12  # written out one by one; the rest are summed up
FEW_DIGITS = 6


class WeightTable(NamedTuple):
    """At the start there is only `before`."""

    names: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    change: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    is_rounded: bool = False


@dataclass(frozen=True)
class Working:
    phases: tuple[tuple[str, ...], ...]  # for each phase, pieces between which a line may break
    sentence: str
    table: WeightTable = WeightTable()  # noqa: RUF009
    titles: tuple[str, ...] = PHASE_TITLES


class Digits(NamedTuple):
    """The numbers of an update as they are shown."""

    before: list[Decimal]
    inputs: list[Decimal]
    change: list[Decimal]
    after: list[Decimal]
    is_rounded: bool = False

    def table(self, names: list[str]) -> WeightTable:
        shown = min(len(self.before), MOST_INPUTS)
        texts = aligned([*self.before[:shown], *self.change[:shown], *self.after[:shown]])
        change = tuple(map(signed, texts[shown : 2 * shown]))
        before, after = tuple(texts[:shown]), tuple(texts[-shown:])
        return WeightTable(tuple(names[:shown]), before, change, after, self.is_rounded)


def start_sentence(start: Moment) -> str:
    return f"These weights get {count(start.errors, 'row')} wrong."


def start_table(names: list[str], weights: Floats) -> WeightTable:
    texts = aligned(rounded(w, 12) for w in weights[:MOST_INPUTS].tolist())
    return WeightTable(tuple(names[:MOST_INPUTS]), tuple(texts))


def shown_digits(
    before: Floats, inputs: Floats, change: Floats, after: Floats, z: float, exact: bool
) -> Digits:
    """All the digits if `exact` or few; else as few as give z and make each line add up."""
    parts = [part.tolist() for part in (before, inputs, change, after)]
    full = _digits(parts, 15)
    if exact:
        return full
    # The first steps of a descent are short decimals too, and a class will check them.
    short = _digits(parts, FEW_DIGITS)
    sums = [w + by for w, by in zip(short.before, short.change, strict=True)]
    if sums == short.after and short == _digits(parts, 13):
        return short
    size = max((value.adjusted() for value in full.before + full.after if value), default=0)
    largest_change = max((value.adjusted() for value in full.change if value), default=size)
    # Enough digits to see the change, unless it is so small that they would be mostly rounding.
    size = min(size, max(largest_change + 2, size - 5))
    with localcontext(EXACT):
        for digits in range(4, 15):
            unit = Decimal(1).scaleb(size - digits + 1)
            ws, news = (
                [value.quantize(unit) for value in part] for part in (full.before, full.after)
            )
            xs = [rounded(value, digits) for value in full.inputs]
            total = sum((w * x for w, x in zip(ws, xs, strict=False)), Decimal(0))
            if z == 0 or rounded(total, 4) == rounded(z, 4):
                # Δw is shown as the difference, so a weight reads the same on the next step.
                changes = [new - w for w, new in zip(ws, news, strict=True)]
                return Digits(ws, xs, changes, news, is_rounded=True)
    return full


def _digits(parts: list[list[float]], digits: int) -> Digits:
    before, inputs, change, after = ([rounded(value, digits) for value in part] for part in parts)
    return Digits(before, inputs, change, after)


def sum_pieces(terms: list[str], name: str = "z") -> tuple[str, ...]:
    return (f"{name} = {terms[0]}", *(f"+ {term}" for term in terms[1:]))


def words(text: str, whole_up_to: int = 0) -> tuple[str, ...]:
    """Pieces for text that may break at any space, unless it is short."""
    return (text,) if len(text) <= whole_up_to else tuple(text.split(" "))
