"""Numbers as a teacher would write them."""

import math
import re
from collections.abc import Iterable
from decimal import ROUND_DOWN, Context, Decimal
from functools import lru_cache

MINUS = "−"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def rounded(value: float | Decimal, digits: int) -> Decimal:
    return Decimal(f"{value:.{digits}g}")


@lru_cache(maxsize=1024, typed=True)
def number(value: float | Decimal, digits: int = 15) -> str:
    """At most `digits` significant digits, a true minus sign and no trailing zeros."""
    short = rounded(value, digits).normalize() + 0  # adding 0 turns −0 into 0
    plain = not short.is_finite() or -8 <= short.adjusted() <= 12
    text = f"{short:f}" if plain else f"{short.normalize():e}".replace("e+", "e")
    return text.replace("-", MINUS)


def round_digits_down(value: float, digits: int = 3) -> Decimal:
    """For a limit that must not be overstated."""
    return Context(prec=digits, rounding=ROUND_DOWN).create_decimal(f"{value:.15g}")


def shortened(value: float, tolerance: float) -> float:
    """The decimal with the fewest places that is sure to be within `tolerance`."""
    return round(float(value), -math.floor(math.log10(2 * tolerance))) + 0.0


def read_fraction(text: str) -> float | None:
    """The value of −1/2 or the like; None for any other text."""
    parts = re.fullmatch(r"([-+]?\d{1,15}) ?/ ?([1-9]\d{0,14})", text.replace(MINUS, "-"))
    return int(parts[1]) / int(parts[2]) if parts else None


def brief(value: float, digits: int = 6) -> str:
    """The number if it is short, else rounded and marked as such. Whole digits are all kept."""
    whole_digits = len(str(int(abs(value))))
    text = number(value, max(digits, whole_digits) if whole_digits < 10 else digits)
    return text if text == number(value) else "≈" + text


def told_apart(first: float, second: float) -> tuple[str, str]:
    """Each exactly if it is short, else rounded no further than shows the two to differ."""
    for digits in range(4, 11):
        a, b = (brief(v, digits if "≈" in brief(v) else 6).lstrip("≈") for v in (first, second))
        if a != b:
            return a, b
    same = brief(first, 4 if "≈" in brief(first) else 6).lstrip("≈")
    return same, same


def aligned(values: Iterable[Decimal]) -> list[str]:
    """With the same number of decimal places, to stand in columns."""
    values = [value.normalize() for value in values]
    places = max(-int(value.as_tuple().exponent) for value in values)
    if places > 10 or max(value.adjusted() for value in values) > 12:
        return [number(value) for value in values]
    return [f"{value + 0:.{max(places, 0)}f}".replace("-", MINUS) for value in values]


def bracketed(text: str) -> str:
    """Fit to follow a plus or times sign."""
    return f"({text})" if text.startswith(MINUS) else text


def signed(text: str) -> str:
    return text if text.startswith(MINUS) or not text.strip("0.") else "+" + text


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" if amount == 1 else f"{amount:,} {noun}s"


def equated(name: str, text: str) -> str:
    """`text` is a number from `brief`, so it may be marked as rounded."""
    return f"{name} ≈ {text[1:]}" if text.startswith("≈") else f"{name} = {text}"


def cut_short(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
