"""Finds a column by name, and says what it holds."""

import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from perceptron_core.arrays import Ints
from perceptron_core.errors import InputError
from perceptron_core.tables.cells import (
    is_ambiguous,
    is_number,
    is_word,
    proven_marks,
    without_unit,
)

MAX_CATEGORIES = 20  # the most classes in a target, or values in a text feature
MAX_STRAY_WORDS = 3
MAX_LISTED = 20
GLANCE_ROWS = 500
NOT_A_NUMBER = "which is not a number. Correct it, or empty it to drop the row"


def find_name(wanted: str, names: Sequence[str], kind: str = "column") -> str:
    """The name as the table spells it."""
    if wanted in names:
        return wanted
    for name in names:
        if fold(name) == fold(wanted):
            return name
    raise InputError(f"There is no {kind} {wanted!r}. Choose from {listing(names)}.")


def fold(text: str) -> str:
    """The same for all spellings that differ only in letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def listing(names: Iterable[str]) -> str:
    quoted = [repr(name) for name in names]
    return ", ".join(quoted[:MAX_LISTED]) + (", …" if len(quoted) > MAX_LISTED else "")


def holds_numbers(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def glance_at(column: pd.Series) -> pd.Series:
    """A few cells, from the whole length of the column."""
    return column.iloc[:: 1 + len(column) // GLANCE_ROWS]


def is_mostly_empty(column: pd.Series) -> bool:
    glance = glance_at(column)
    return bool(2 * glance.count() < len(glance))


def factorize(column: pd.Series) -> tuple[Ints, list[str]]:
    """Each row's place among the distinct values (−1 if missing), and those values as text."""
    if isinstance(coded := column.array, pd.Categorical):
        codes, values = coded.codes.astype(np.int64), np.asarray(coded.categories)
        if np.bincount(codes + 1, minlength=len(values) + 1)[1:].all():  # else a footer had one
            return codes, list(map(str, values.tolist()))
    codes, values = pd.factorize(np.asarray(column))  # twice as fast as on the Series
    return codes, list(map(str, values.tolist()))


def categories(column: pd.Series) -> tuple[tuple[str, ...], Ints]:
    """The distinct values in sorted order, and which of them each row has (−1 if missing)."""
    if holds_numbers(column):
        ranks, numbers = pd.factorize(column, sort=True)
        return tuple(repr(number + 0).removesuffix(".0") for number in numbers.tolist()), ranks
    codes, values = factorize(column)
    keys = [fold(value).removesuffix(".") or "." for value in values]  # UCI has ">50K." and ">50K"
    spellings = {"true": "true", "false": "false"}  # pandas and spreadsheets respell these
    for i in np.argsort(-np.bincount(codes + 1)[1:], kind="stable"):  # the commonest wins
        spellings.setdefault(keys[i], values[i].strip())
    places = {key: place for place, key in enumerate(sorted(set(keys)))}
    return tuple(spellings[key] for key in places), np.array([*map(places.get, keys), -1])[codes]


def number_fault(column: pd.Series) -> str | None:
    """For a column of numbers that cannot be used as it stands, the cell at fault and the fix."""
    if holds_numbers(column):
        infinite = np.isinf(column.to_numpy(dtype=float))
        return (
            _blame(column[infinite], "which is not finite. Correct it") if infinite.any() else None
        )
    # A glance spares the columns of plain text a full search.
    glance = glance_at(column).dropna()
    if fault := _unit_fault(column, glance):
        return fault
    if len(glance) and not any(is_number(str(cell)) for cell in glance.unique()):
        return None
    cells = column.dropna().astype(str)
    values = cells.unique().tolist()
    numbers = list(filter(is_number, values))
    if not numbers or 2 * cells.isin(numbers).sum() < len(cells):
        return None
    if words := list(filter(is_word, values)):
        strays = cells[cells.isin(words)]
        if len(words) > MAX_STRAY_WORDS and 20 * len(strays) > len(cells):
            return None  # codes such as ticket numbers, of which some are all digits
        return _blame(strays, NOT_A_NUMBER)
    if len(proven_marks(numbers)) > 1:
        by_mark = [
            cells[cells.isin([n for n in numbers if mark in proven_marks([n])])] for mark in ".,"
        ]
        odd, usual = sorted(by_mark, key=len)
        return _blame(odd, f"but another has {usual.iloc[0]!r}. Use one decimal mark throughout")
    if unclear := list(filter(is_ambiguous, numbers)):
        return _blame(
            cells[cells.isin(unclear)],
            "and nothing shows whether that mark is a decimal or a thousands separator. "
            "Remove thousands separators, or add a 0 to the decimals of one number",
        )
    return None


def _unit_fault(column: pd.Series, glance: pd.Series) -> str | None:
    """For measurements in one unit, such as 70 kg, with a few words among them."""
    values = list(map(str, glance.unique()))
    measured = [value for value in values if any(map(str.isdigit, value))]
    bare = without_unit(measured)
    if len(measured) <= MAX_STRAY_WORDS or bare == measured or not all(map(is_number, bare)):
        return None
    cells = column.dropna().astype(str)
    words = [v for v in cells.unique().tolist() if is_word(v) and not any(map(str.isdigit, v))]
    strays = cells[cells.isin(words)]
    if not 0 < len(words) <= MAX_STRAY_WORDS or 4 * len(strays) > len(cells):
        return None
    return _blame(strays, NOT_A_NUMBER)


def check_numbers(column: pd.Series) -> None:
    if fault := number_fault(column):
        raise InputError(fault)


def _blame(cells: pd.Series, reason: str) -> str:
    return f"Row {cells.index[0]} of column {cells.name!r} has {str(cells.iloc[0])!r}, {reason}."
