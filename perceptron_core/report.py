"""A run in words and in columns, for the window and the command line alike."""

import re
from typing import Any, TextIO
from urllib.parse import quote

import numpy as np

from perceptron_core.curve import loss_of
from perceptron_core.data.dataset import Dataset
from perceptron_core.experiment import Experiment
from perceptron_core.narration.trace import TRACE_COLUMNS
from perceptron_core.notation import count, number, round_digits_down
from perceptron_core.progress import Progress, unwatched
from perceptron_core.recording import NUMBERS_AT_ONCE
from perceptron_core.run import Run
from perceptron_core.scene import own_table

WRITTEN_AT_ONCE = 8000  # numbers: for so long, no other thread can run
# A spreadsheet may start a new cell at any of these, and take the rest of a name for a formula.
CELL_BREAKERS = re.compile(r'[,;"=\x00-\x1f\x85\u2028\u2029]')


def describe_rows(dataset: Dataset, separator: str = "; ") -> str:
    sizes = dataset.class_sizes
    classes = f"{count(len(dataset), 'row')} in {len(sizes)} classes"
    if len(sizes) == 2:
        classes = f"{sizes[1]:,} positive, {sizes[0]:,} negative"
    held = [f"{count(len(dataset.held_out), 'row')} held out"] if dataset.held_out else []
    reasons = [f"{count(rows, 'row')} dropped: {why}" for why, rows in dataset.dropped.items()]
    return separator.join([classes, *held, *reasons])


def remarks_on_table(experiment: Experiment) -> list[str]:
    """What was passed over in a user's own table."""
    if (table := own_table(experiment.source)) is None:
        return []
    from perceptron_core.tables import remarks_on

    return remarks_on(table, experiment.dataset())


def describe_outcome(run: Run) -> str:
    if run.outcome == "diverged":
        return "Diverged: η is too large"
    if run.outcome == "converged":
        # Only the perceptron's last update is the one that removed the last error.
        exact = run.rule.is_perceptron and len(run.dataset.class_names) == 2
        return "No errors left" + (f" after {count(run.updates, 'update')}" if exact else "")
    if run.cycle:
        return f"A cycle: step {run.cycle.again:,} repeats step {run.cycle.first:,}"
    return f"Out of epochs, with {count(run.errors, 'error')} left"


def explain_outcome(run: Run, separable: bool | None = None) -> str:
    """What the outcome means, and what it does not."""
    if run.outcome == "diverged":
        return (
            "Each step overshot further than the last, so the weights blew up. "
            f"Any η below {number(round_digits_down(run.stable_rate or 0), 3)} is stable here."
        )
    if run.outcome == "converged":
        return "No row is wrong any more."
    if run.cycle:
        return (
            f"Step {run.cycle.again:,} has the same weights as step {run.cycle.first:,}, at the "
            "same place in the rows, so it all repeats for ever."
        )
    if separable is None or run.rule.hidden_layer:
        return "The epochs ran out. That alone proves nothing about the data."
    if separable:
        return "The epochs ran out, though a boundary with no errors exists. Try more, or scaling."
    return "The epochs ran out, and more would not remove every error."


def summary(run: Run, progress: Progress = unwatched) -> dict[str, Any]:
    if run.errors:
        run.error_curve(progress)
    fields = {
        "features": list(run.dataset.feature_names),
        "classes": list(run.dataset.class_names),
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
    if columns := run.dataset.columns:
        fields["target"] = columns.target
    if run.held_out:
        fields["held_out_rows"] = len(run.held_out.dataset)
        fields["held_out_errors"] = run.held_out_errors
    if (loss := loss_of(run.model, run.weights[None])) is not None:
        fields["loss"] = float(loss[0])
    return fields


def write_trace(
    run: Run,
    file: TextIO,
    steps: range | None = None,
    separator: str = ",",
    progress: Progress = unwatched,
) -> None:
    """A header, then a line for each of `steps`: by default all."""
    steps = range(1, run.steps + 1) if steps is None else steps
    names = [*TRACE_COLUMNS, *run.model.weight_keys()]
    header = (CELL_BREAKERS.sub(lambda found: quote(found[0]), name) for name in names)
    file.write(separator.join(header) + "\n")
    blank = TRACE_COLUMNS[2:] if run.rule.whole_epochs else ()
    line = separator.join("" if name in blank else "%.15g" for name in names) + "\n"
    batch, written = max(1, NUMBERS_AT_ONCE // len(names)), 0
    for first in steps[::batch]:
        trace = run.trace(first, min(first + batch, steps.stop) - 1)
        table = np.column_stack([part for part in trace[:-1] if part is not None])
        for part in np.array_split(table, 1 + table.size // WRITTEN_AT_ONCE):
            file.write(line * len(part) % tuple(part.ravel().tolist()))
            written += len(part)
            progress(written / len(steps))
