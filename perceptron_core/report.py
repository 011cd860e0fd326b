"""A run in words and in columns, for the window and the command line alike."""

import csv
from typing import Any, TextIO

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.notation import count
from perceptron_core.progress import Progress, unwatched
from perceptron_core.run import NUMBERS_AT_ONCE, Run

TRACE_COLUMNS = ("step", "epoch", "row", "z", "output", "target")


def weight_numbers(run: Run) -> range:
    """The subscripts of the weights: there is no w₀ without a bias."""
    first = 0 if run.settings.bias else 1
    return range(first, first + len(run.weights))


def describe_rows(dataset: Dataset, separator: str = "; ") -> str:
    classes = f"{dataset.positives:,} positive, {len(dataset) - dataset.positives:,} negative"
    reasons = [f"{count(rows, 'row')} dropped: {why}" for why, rows in dataset.dropped.items()]
    return separator.join([classes, *reasons])


def describe_outcome(run: Run) -> str:
    if run.outcome == "converged":
        return f"No errors left after {count(run.updates, 'update')}"
    if run.cycle:
        return f"A cycle: step {run.cycle.again:,} repeats step {run.cycle.first:,}, for ever"
    return f"Out of epochs, with {count(run.errors, 'error')} left"


def summary(run: Run, progress: Progress = unwatched) -> dict[str, Any]:
    if run.errors:
        run.error_curve(progress)
    return {
        "features": list(run.dataset.feature_names),
        "positive": run.dataset.class_names[1],
        "rows": len(run.dataset),
        "dropped_rows": run.dataset.dropped_rows,
        "steps": run.steps,
        "updates": run.updates,
        "epochs": run.epochs,
        "initial_errors": run.initial_errors,
        "errors": run.errors,
        "baseline_errors": run.dataset.baseline_errors,
        "weights": run.weights.tolist(),
        "pocket_weights": run.pocket_weights.tolist(),
        "pocket_errors": run.pocket_errors,
        "averaged_weights": run.averaged_weights.tolist(),
        "outcome": run.outcome,
    }


def write_trace(
    run: Run,
    file: TextIO,
    steps: range | None = None,
    separator: str = ",",
    progress: Progress = unwatched,
) -> None:
    """A header, then a line for each of `steps`: by default all."""
    steps = range(1, run.steps + 1) if steps is None else steps
    names = [*TRACE_COLUMNS, *(f"w{j}" for j in weight_numbers(run))]
    csv.writer(file, delimiter=separator, lineterminator="\n").writerow(names)
    line = separator.join(["%.15g"] * len(names)) + "\n"
    batch = max(1, NUMBERS_AT_ONCE // len(names))
    for first in steps[::batch]:
        trace = run.trace(first, min(first + batch, steps.stop) - 1)
        table = np.column_stack([*(getattr(trace, name) for name in TRACE_COLUMNS), trace.weights])
        file.write(line * len(table) % tuple(table.ravel().tolist()))
        progress((first - steps.start + len(table)) / len(steps))
