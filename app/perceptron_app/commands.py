"""The commands that need no display."""

import json
import sys
from argparse import Namespace
from typing import Any

from perceptron_core.arrays import Floats
from perceptron_core.errors import InputError
from perceptron_core.narration import firing_rule, weight_names
from perceptron_core.notation import count, number
from perceptron_core.opening import open_experiment
from perceptron_core.report import describe_outcome, describe_rows, summary, write_trace
from perceptron_core.rules import RULES
from perceptron_core.run import Run
from perceptron_core.saving import replacing, same_file

QUICK_POCKET_WORK = 5e9  # multiplications: a few seconds


def train(options: Namespace, columns: dict[str, Any]) -> None:
    experiment = open_experiment(options.source, **columns)
    run = experiment.run(_show_progress)
    if options.trace:
        if same_file(options.trace, options.source, experiment.source.path):
            raise InputError(f"{options.trace} is the input. Give the trace another name.")
        with replacing(options.trace) as file:
            write_trace(run, file, progress=_show_progress)
    text = json.dumps(summary(run, _show_progress)) if options.json else _readable(run)
    _show_progress(1)
    print(text)


def _readable(run: Run) -> str:
    dataset, settings = run.dataset, run.settings
    lines = {
        "Rows": f"{len(dataset):,} ({describe_rows(dataset)})",
        "Features": ", ".join(dataset.scaling_formulas or dataset.feature_names),
        "Fires for": dataset.class_names[1],
        "Rule": f"{RULES[settings.rule].formula}, η = {number(settings.learning_rate)}, "
        f"labels {settings.labels}, {firing_rule(settings)}",
        "Run": f"{count(run.steps, 'step')}, {count(run.updates, 'update')}, "
        f"{count(run.epochs, 'epoch')}",
        "Outcome": describe_outcome(run),
        "Errors": f"{run.initial_errors:,} at the start, {run.errors:,} at the end "
        f"(always guessing the larger class: {dataset.baseline_errors:,})",
        "Weights": _weights(run, run.weights, 12),
        "Pocket": "slow to count on a run this large; --json includes it",
        "Averaged": _weights(run, run.averaged_weights, 6),
    }
    if not run.errors or run.updates * dataset.points.size < QUICK_POCKET_WORK:
        errors = count(run.pocket_errors, "error")
        lines["Pocket"] = f"{_weights(run, run.pocket_weights, 12)} ({errors})"
    return "\n".join(f"{name:<10} {text}" for name, text in lines.items())


def _weights(run: Run, weights: Floats, digits: int) -> str:
    pairs = zip(weight_names(run), weights, strict=True)
    return ", ".join(f"{name} = {number(value, digits)}" for name, value in pairs)


def _show_progress(done: float) -> None:
    if sys.stderr.isatty():
        print(f"{done:4.0%}" if done < 1 else "    ", end="\r", file=sys.stderr)
