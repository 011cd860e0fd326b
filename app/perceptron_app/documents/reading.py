"""What the preview of a table shows. All of it is worked out off the GUI thread."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.source import Source, imported_source
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.progress import Progress
from perceptron_core.report import remarks_on_table
from perceptron_core.training import checked_model

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Reading:
    """As far as it got: a refusal leaves the earlier choices there to be changed."""

    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    table: "pd.DataFrame | None" = None
    source: Source | None = None
    target: str | None = None
    features: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    positive: str | None = None  # None if each class has a neuron
    experiment: Experiment | None = None
    dataset: Dataset | None = None
    remarks: tuple[str, ...] = ()
    refusal: str = ""


def read(path: Path, sheet: str | None, progress: Progress) -> Reading:
    from perceptron_core.tables import find_sheets, read_table

    reading = Reading()
    try:
        sheets, usual = find_sheets(path)
        reading = Reading(tuple(sheets), sheet or usual)
        table = read_table(path, reading.sheet, progress)
    except InputError as problem:
        return replace(reading, refusal=str(problem).removeprefix(f"{path}: "))
    source = imported_source(path, reading.sheet if len(sheets) > 1 else None, table)
    return choose(replace(reading, table=table, source=source))


def choose(
    old: Reading,
    target: str | None = None,
    features: tuple[str, ...] | None = None,
    positive: str | None = None,
) -> Reading:
    """The same table with these columns. What is left out is guessed."""
    from perceptron_core.tables import find_classes, guess_features, guess_target

    table, source = old.table, old.source
    if table is None or source is None:
        return old
    new = Reading(old.sheets, old.sheet, table, source, target, features or ())
    try:
        target = target or guess_target(table, new.features)
        chosen = guess_features(table, target) if features is None else features
        new = replace(new, target=target, features=tuple(name for name in chosen if name != target))
        classes = find_classes(table[target])
        _, names = classes.arrange(positive)
        new = replace(new, classes=classes.names, positive=names[1] if len(names) == 2 else None)
        if not new.features:
            raise InputError("The neuron needs at least one feature. Tick a column.")
        keys = {"features": new.features, "target": target, "positive": positive}
        experiment = Experiment.of(source, keys)
        checked_model(experiment.dataset(), experiment.training)
    except InputError as problem:
        return replace(new, refusal=str(problem))
    remarks = tuple(remarks_on_table(experiment))
    return replace(new, experiment=experiment, dataset=experiment.dataset(), remarks=remarks)
