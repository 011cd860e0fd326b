"""`perceptron-lab train`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from perceptron_app.commands import show_progress
from perceptron_core.arrays import Floats
from perceptron_core.evaluation import repeated_target
from perceptron_core.models.single import SingleNeuron
from perceptron_core.narration.names import class_names, firing_rule, weight_names
from perceptron_core.narration.network import diagnose
from perceptron_core.notation import count, number
from perceptron_core.opening import open_experiment
from perceptron_core.report import (
    describe_outcome,
    describe_rows,
    explain_outcome,
    remarks_on_table,
    summary,
    write_trace,
)
from perceptron_core.run import Run
from perceptron_core.saving import refuse_inputs, replacing

QUICK_POCKET_WORK = 5e9  # multiplications: a few seconds


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--trace", metavar="FILE.csv", type=Path, help="write every step")


def run(options: Namespace, columns: dict[str, Any]) -> None:
    experiment = open_experiment(options.source, **columns)
    run = experiment.run(show_progress)
    if options.trace:
        refuse_inputs(options.trace, options.source, experiment.source.path)
        with replacing(options.trace) as file:
            write_trace(run, file, progress=show_progress)
    remarks = remarks_on_table(experiment)
    if options.json:
        text = json.dumps(summary(run, show_progress) | ({"remarks": remarks} if remarks else {}))
    else:
        text = "\n".join([_readable(run), *(f"Note       {remark}" for remark in remarks)])
    show_progress(1)
    print(text)


def _readable(run: Run) -> str:
    dataset, settings = run.dataset, run.settings
    later = (f", then {number(rate)} after step {step:,}" for step, rate in settings.rate_changes)
    lines = {
        "Rows": f"{len(dataset):,} ({describe_rows(dataset)})",
        "Features": ", ".join(dataset.feature_titles),
        "Target": dataset.columns.target if dataset.columns else "",
        "Classes": _classes(run),
        "Rule": f"{run.rule.formula}, η = {number(settings.learning_rate)}{''.join(later)}, "
        f"labels {run.model.labels}, {firing_rule(settings)}",
        "Run": f"{count(run.steps, 'step')}, {count(run.updates, 'update')}, "
        f"{count(run.epochs, 'epoch')}",
        "Outcome": f"{describe_outcome(run)}\n{'':11}{explain_outcome(run)}",
        "Errors": f"{run.initial_errors:,} at the start, {run.errors:,} at the end "
        f"(always guessing the largest class: {dataset.baseline_errors:,})",
        "Weights": _weights(run, run.weights, 12),
        "Pocket": "slow to count on a run this large; --json includes it",
        "Averaged": _weights(run, run.averaged_weights, 6),
    }
    if not run.errors or run.updates * run.model.work < QUICK_POCKET_WORK:
        errors = count(run.pocket_errors, "error")
        lines["Pocket"] = f"{_weights(run, run.pocket_weights, 12)} ({errors})"
    if run.held_out:
        wrong = run.held_out_errors
        lines["Held out"] = f"{wrong:,} of {count(len(run.held_out.dataset), 'row')} wrong"
    lines |= {"Network": diagnose(run), "Warning": repeated_target(dataset) or ""}
    return "\n".join(f"{name:<10} {text}" for name, text in lines.items() if text)


def _classes(run: Run) -> str:
    names = class_names(run.model)
    if len(names) > 2:
        return f"a neuron for each of {', '.join(names)}"
    return f"fires for {names[1]}, not for {names[0]}"


def _weights(run: Run, weights: Floats, digits: int) -> str:
    names = (
        weight_names(run.model) if isinstance(run.model, SingleNeuron) else run.model.weight_keys()
    )
    pairs = zip(names, weights.ravel(), strict=True)
    return ", ".join(f"{name} = {number(value, digits)}" for name, value in pairs)
