"""From a table to the rows that a perceptron trains on."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from perceptron_core.arrays import Bools, Floats
from perceptron_core.data.dataset import Columns, Dataset
from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_COLUMNS
from perceptron_core.tables.classes import find_classes
from perceptron_core.tables.columns import (
    MAX_CATEGORIES,
    categories,
    check_numbers,
    find_name,
    holds_numbers,
    listing,
)
from perceptron_core.tables.guess import guess_features, guess_name_column, guess_target


def to_dataset(
    table: pd.DataFrame,
    features: Sequence[str] | None = None,
    target: str | None = None,
    positive: str | float | bool | None = None,
    name_column: str | None = None,
) -> Dataset:
    """Pick the columns of a table from `read_table`, guessing those that are not given."""
    names = list(table.columns)
    chosen = [find_name(name, names) for name in features or ()]
    target = guess_target(table, chosen) if target is None else find_name(target, names)
    name_column = guess_name_column(table) if name_column is None else find_name(name_column, names)
    if features is None:
        chosen = [name for name in guess_features(table, target) if name != name_column]
    _check_choice(chosen, target, names)

    classes = find_classes(table[target])
    codes, class_names = classes.arrange(positive)
    firing = class_names[1] if len(class_names) == 2 else None
    kept, dropped = _complete_rows(table, [target, *chosen])
    columns, codings = _code_features(table, chosen, kept)
    return Dataset(
        np.column_stack([values for _, values in columns]),
        codes[kept],
        feature_names=tuple(name for name, _ in columns),
        class_names=class_names,
        row_numbers=table.index.to_numpy()[kept],
        row_names=None if name_column is None else _row_names(table[name_column][kept]),
        dropped=dropped,
        codings=codings,
        columns=Columns(tuple(chosen), target, firing, classes.names),
    )


def _check_choice(features: list[str], target: str, names: list[str]) -> None:
    if not features:
        raise InputError(
            f"There is no feature beside the target {target!r}. The columns are {listing(names)}: "
            "choose some by name, or add one with numbers in it."
        )
    if target in features:
        raise InputError(f"Column {target!r} is the target. Take it out of the features.")
    for name in features:
        if features.count(name) > 1:
            raise InputError(f"Column {name!r} is among the features twice. Name it once.")


def _complete_rows(table: pd.DataFrame, names: list[str]) -> tuple[Bools, dict[str, int]]:
    """Which rows to keep. Each of the others is counted once, under the first value it lacks."""
    kept = np.ones(len(table), dtype=np.bool_)
    dropped = {}
    for name in names:
        lacking = kept & table[name].isna().to_numpy()
        if lacking.any():
            dropped[f"no {name}"] = int(lacking.sum())
            kept &= ~lacking
    if not kept.any():
        reasons = ", ".join(f"{count:,} with {reason}" for reason, count in dropped.items())
        raise InputError(f"Every row lacks a value ({reasons}). Choose other columns.")
    return kept, dropped


def _code_features(
    table: pd.DataFrame, names: list[str], kept: Bools
) -> tuple[list[tuple[str, Floats]], dict[str, dict[float, str]]]:
    columns: list[tuple[str, Floats]] = []
    codings = {}
    for name in names:
        check_numbers(table[name])
        if holds_numbers(table[name]):
            columns.append((name, table[name].to_numpy(dtype=np.float64)[kept]))
            continue
        values, codes = categories(table[name])
        if len(values) > MAX_CATEGORIES:
            raise InputError(
                f"Column {name!r} is text with {len(values):,} different values, such as "
                f"{values[-1]!r}. Choose features with numbers, or at most {MAX_CATEGORIES} values."
            )
        if len(values) <= 2:
            columns.append((name, codes[kept].astype(np.float64)))
            codings[name] = {float(code): value for code, value in enumerate(values)}
        else:
            for code, value in enumerate(values):
                columns.append((f"{name} = {value}", (codes[kept] == code).astype(np.float64)))
        if len(columns) > MAX_COLUMNS:
            raise InputError(f"Coding the text makes over {MAX_COLUMNS:,} features. Choose fewer.")
    return columns, codings


def _row_names(column: pd.Series) -> tuple[str, ...]:
    return tuple(column.astype(str).fillna("").tolist())
