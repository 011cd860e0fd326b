"""What the text in one cell means: a number, a missing value or a word."""

import re
from collections.abc import Iterable
from functools import lru_cache

ERROR_CELLS = frozenset({"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"})
MISSING = ERROR_CELLS | {"", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null"}
# Among words these can be real values, as "-" is beside "+".
MISSING_AMONG_NUMBERS = {word.lower() for word in MISSING} | {"-", "--", "–", "—", ".", "none"}
UNIT = re.compile(r"[0-9]\s?(°?[^\W\d_]{1,5}(?:/[^\W\d_]{1,3})?[²³]?|°)$")


def _number_pattern(decimal_mark: str, group_mark: str) -> re.Pattern[str]:
    three = rf"(?:[{group_mark}'’\s][0-9]{{3}})"
    two = rf"(?:[{group_mark}][0-9]{{2}})"  # as in India's 12,34,567
    grouped = rf"[1-9][0-9]{{0,2}}(?:{three}+|{two}+{three})"
    return re.compile(
        rf"(?P<sign>[-+−–]?)(?:[$€£¥]\s?)?(?=[{decimal_mark}]?[0-9])(?P<whole>{grouped}|[0-9]*)"
        rf"(?:[{decimal_mark}](?P<fraction>[0-9]*))?"
        r"(?:[eE](?P<exponent>[-+]?[0-9]+)|\s?(?P<percent>%)|\s?[$€£¥])?"
    )


NUMBER_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def read_number(cell: str, decimal_mark: str) -> float | None:
    """The float nearest to the number written, or None if it is not one."""
    parts = NUMBER_PATTERNS[decimal_mark].fullmatch(cell)
    if parts is None:
        return None
    sign = "" if parts["sign"] in ("", "+") else "-"
    whole = "".join(filter(str.isdigit, parts["whole"]))
    exponent = "-2" if parts["percent"] else parts["exponent"] or "0"
    return float(f"{sign}{whole}.{parts['fraction'] or 0}e{exponent}")


def without_unit(cells: list[str]) -> list[str]:
    """70 kg as 70, if every cell has that same unit."""
    filled = (cell for cell in cells if cell.lower() not in MISSING_AMONG_NUMBERS)
    first = UNIT.search(next(filled, ""))
    if first is None or not all(cell.endswith(first[1]) for cell in filled):
        return cells
    return [cell.removesuffix(first[1]).rstrip() if UNIT.search(cell) else cell for cell in cells]


def read_numbers(cells: list[str], usual_mark: str | None) -> list[float | None] | None:
    """A column's values, or None if it holds words or its decimal mark is in doubt."""
    with_point, with_comma = _read_all(cells, "."), _read_all(cells, ",")
    if with_point and with_comma and with_point != with_comma:
        return {".": with_point, ",": with_comma, None: None}[usual_mark]
    return with_point or with_comma


def _read_all(cells: list[str], decimal_mark: str) -> list[float | None] | None:
    numbers = []
    for cell in cells:
        numbers.append(read_number(cell, decimal_mark))
        if numbers[-1] is None and cell.lower() not in MISSING_AMONG_NUMBERS:
            return None
    return numbers


@lru_cache(maxsize=4096)  # finding the layout asks of the same few cells many times
def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in NUMBER_PATTERNS.values())


def is_word(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in MISSING_AMONG_NUMBERS


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells leave no doubt of: 1,5 proves one, and 1,234 does not."""
    proven = set()
    for cell in cells:
        marks = [mark for mark, pattern in NUMBER_PATTERNS.items() if pattern.fullmatch(cell)]
        if len(marks) == 1:
            proven.add(marks[0])
    return proven


def is_ambiguous(cell: str) -> bool:
    """Whether the value depends on which mark is the decimal one."""
    with_point, with_comma = read_number(cell, "."), read_number(cell, ",")
    return None not in (with_point, with_comma) and with_point != with_comma
