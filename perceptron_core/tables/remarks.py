"""What the reader passed over or found odd, so that no guess is a silent one."""

import pandas as pd

from perceptron_core.data.dataset import Dataset
from perceptron_core.tables.columns import glance_at, holds_numbers, is_mostly_empty
from perceptron_core.tables.guess import IDENTIFIER, guess_features, is_dates

MOST_NAMED = 4


def remarks_on(table: pd.DataFrame, dataset: Dataset) -> list[str]:
    """`dataset` was made from `table`."""
    remarks = list(table.attrs.get("remarks", ()))
    if (columns := dataset.columns) is None:
        return remarks
    usable = {columns.target, *columns.features, *guess_features(table, columns.target)}
    unused = [name for name in table.columns if name not in usable]
    if unused:
        named = [f"{name!r} ({_why_unused(table[name])})" for name in unused[:MOST_NAMED]]
        more = [f"{len(unused) - MOST_NAMED} more"] * (len(unused) > MOST_NAMED)
        remarks.append(f"Not used: {', '.join(named + more)}.")
    sizes = zip(dataset.class_names, dataset.class_sizes, strict=True)
    lone = [repr(name) for name, size in sizes if size == 1]
    if lone and len(dataset.class_names) > 2:
        remarks.append(
            f"Classes with a single row: {', '.join(lone[:MOST_NAMED])}. "
            "Check the target for typing mistakes."
        )
    return remarks


def _why_unused(column: pd.Series) -> str:
    if is_mostly_empty(column):
        return "mostly empty"
    if is_dates(column):
        return "dates"
    if holds_numbers(column) or IDENTIFIER.fullmatch(str(column.name)):
        return "it only tells the rows apart"
    return f"text with many values, such as {str(glance_at(column).dropna().iloc[0])[:30]!r}"
