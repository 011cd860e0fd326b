"""Chooses columns for a user who has not."""

import re
from collections.abc import Collection

import pandas as pd

from perceptron_core.errors import InputError
from perceptron_core.tables.columns import (
    GLANCE_ROWS,
    MAX_CATEGORIES,
    categories,
    fold,
    holds_numbers,
    is_mostly_empty,
    number_fault,
)

# The surest first. "class" is late, because on the Titanic it is a ticket's class.
TARGET_NAMES = ("target", "label", "survived", "outcome", "diagnosis", "species", "class", "y")
IDENTIFIER = re.compile(
    r"(?i:#|(index|idx|row|nr|no|number|key|uuid)\.?|row.?(no|num|number)|(sur|first|last|user)name"
    r"|(.*[\W_])?(id|name)|id[\W_].*|matrikel.*|(student|roll|serial).?(no|number)\.?)"
    r"|.*[a-z](Id|ID|Name)"
)
DATE = re.compile(r"(?i:(.*[\W_])?(date|datum|timestamp)([\W_].*)?)|.*[a-z]Date")
FEW_ROWS = 10  # in a textbook's table, few values have room to recur
MIN_COUNTED_ROWS = 20  # in fewer rows, 1, 2, 3, … may well be a measurement


def guess_target(table: pd.DataFrame, features: Collection[str] = ()) -> str:
    names = [name for name in _informative(table) if name not in features]
    if not names:
        raise InputError("No column is left to be the target. Add one with each row's class.")
    by_folded = {fold(name): name for name in names}
    if "x" in by_folded:
        by_folded.pop("y", None)  # then it is a coordinate
    for hint in TARGET_NAMES:
        if hint in by_folded:
            return by_folded[hint]
    # Tables put the class last, or else first.
    ends = [names[-1], names[0]]
    classlike = (name for name in [*ends, *reversed(names)] if _is_categorical(table[name]))
    return next(classlike, names[-1])


def guess_features(table: pd.DataFrame, target: str) -> list[str]:
    """Every column that can be a feature. One with a mistyped number is kept, to be reported."""
    return [
        name
        for name in _informative(table)
        if name != target
        and (
            holds_numbers(table[name]) or _is_categorical(table[name]) or number_fault(table[name])
        )
    ]


def guess_name_column(table: pd.DataFrame) -> str | None:
    names = (name for name in table.columns if IDENTIFIER.fullmatch(name))
    return next((name for name in names if not holds_numbers(table[name])), None)


def is_dates(column: pd.Series) -> bool:
    """As a spreadsheet's day numbers, which only the column's name can tell from a measurement."""
    return (
        bool(DATE.fullmatch(str(column.name))) and holds_numbers(column) and column.min() > 10_000
    )


def _informative(table: pd.DataFrame) -> list[str]:
    """The columns that are at least half full, and do more than tell the rows apart."""
    names = [
        name
        for name in table.columns
        if not (IDENTIFIER.fullmatch(name) or is_mostly_empty(table[name]) or is_dates(table[name]))
    ]
    return names[1:] if len(names) > 2 and _counts_rows(table[names[0]]) else names


def _counts_rows(column: pd.Series) -> bool:
    if len(column) < MIN_COUNTED_ROWS or not holds_numbers(column):
        return False
    return column.iloc[0] in (0, 1) and bool((column.diff().iloc[1:] == 1).all())


def _is_categorical(column: pd.Series) -> bool:
    """Whether it has two values, or a few that recur."""
    distinct = column.head(GLANCE_ROWS).nunique()
    if distinct > 10 * MAX_CATEGORIES:  # too many, however they are spelled
        return False
    if len(column) <= FEW_ROWS and holds_numbers(column) and (column % 1 > 0).any():
        return False  # measurements, which have had no room to differ more
    coded = isinstance(column.dtype, pd.CategoricalDtype)
    seen_all = coded and distinct == len(column.cat.categories)
    size = len(categories(column.head(GLANCE_ROWS) if seen_all else column)[0])
    most = len(column) - 1 if len(column) <= FEW_ROWS else len(column) / 2
    return size == 2 or 2 < size <= min(MAX_CATEGORIES, most)
