"""`perceptron-lab check`."""

import json
import math
from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron_app.commands import show_progress
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.narration import proof as words
from perceptron_core.narration.names import row_title
from perceptron_core.notation import count
from perceptron_core.opening import open_experiment
from perceptron_core.proofs import (
    MAX_BEST_LINE_ROWS,
    NotSeparable,
    Separable,
    best_line,
    decide,
    widest_margin,
)
from perceptron_core.report import describe_rows, remarks_on_table
from perceptron_core.settings import Settings

Answer = tuple[dict[str, Any], list[str]]  # for programs, and for people


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(options: Namespace, columns: dict[str, Any]) -> None:
    experiment = open_experiment(options.source, **columns)
    dataset, settings = experiment.dataset(), experiment.training
    if len(names := dataset.class_names) > 2:
        raise InputError(
            f"Separability is about two classes, and this data has {len(names)}. "
            f"Set one against the rest with --positive: {', '.join(names)}."
        )
    verdict = decide(dataset.points, dataset.positive, **_conventions(settings))
    if separable := isinstance(verdict, Separable):
        facts, lines = _separable(dataset, settings, verdict)
    else:
        facts, lines = _not_separable(dataset, settings, verdict)
    show_progress(1)
    remarks = remarks_on_table(experiment)
    if options.json:
        facts |= {"remarks": remarks} if remarks else {}
        print(json.dumps({"separable": separable, **facts}))
        return
    headline = words.headline(separable, len(dataset.feature_names), settings.bias)
    print(f"{'Separable' if separable else 'Not separable'}. {headline}.")
    print(f"Rows: {len(dataset):,} ({describe_rows(dataset)})")
    print(f"Features: {', '.join(dataset.feature_titles)}")
    if dataset.columns:
        print(f"Target: {dataset.columns.target}", *remarks, sep="\n")
    print("", *lines, sep="\n")


def _conventions(settings: Settings) -> dict[str, Any]:
    return {"bias": settings.bias, "tie": settings.tie, "progress": show_progress}


def _separable(dataset: Dataset, settings: Settings, verdict: Separable) -> Answer:
    bias = settings.bias
    margin = widest_margin(dataset.points, dataset.positive, bias=bias, progress=show_progress)
    facts: dict[str, Any] = {"weights": verdict.weights.tolist()}
    lines = [f"These weights make no errors: {words.weights_text(verdict.exact_weights, bias)}"]
    if margin and margin.fits_floats:
        facts["weights"] = margin.weights.tolist()
    elif not verdict.fits_floats:
        facts["exact_weights"] = [str(weight) for weight in verdict.exact_weights]
    if margin is None:
        lines.append("There is no margin, so the convergence theorem gives no bound.")
        return facts | {"margin": 0.0, "mistake_bound": None}, lines
    bound = margin.mistake_bound
    lines += [
        f"{words.input_space(dataset, bias)}:",
        f"  widest margin  {words.equation('γ', margin.margin)}",
        f"  longest input  {words.equation('R', margin.radius)}",
        f"  bound          {words.equation('(R/γ)²', bound)}",
        "From zeros and at a constant η, a perceptron makes no more updates than the bound.",
    ]
    return facts | {
        "margin": margin.margin,
        "mistake_bound": bound if math.isfinite(bound) else None,
    }, lines


def _not_separable(dataset: Dataset, settings: Settings, witness: NotSeparable) -> Answer:
    sides = {"positive": witness.positive, "negative": witness.negative}
    facts: dict[str, Any] = {
        "witness": {
            name: [[int(dataset.row_numbers[row]), float(share)] for row, share in side]
            for name, side in sides.items()
        }
    }
    proof = words.contradiction(dataset, settings, witness)
    lines = [proof.opening]
    for text, demand in zip(_in_columns(proof.demands), proof.demands, strict=True):
        lines.append(f"{text}   {row_title(dataset, demand.rows[0])}")
    if proof.sums:
        lines += [proof.instruction, *_in_columns(proof.sums)]
    lines += [proof.conclusion, *filter(None, [proof.caveat])]
    if settings.bias:
        point = words.point_text(witness.point)
        lines.append(f"The point {point} lies in both classes' convex hulls.")
    if len(dataset.feature_names) == 2 and len(dataset) > MAX_BEST_LINE_ROWS:
        facts["fewest_errors"] = None
        lines.append(f"The best line is worked out for at most {MAX_BEST_LINE_ROWS:,} rows.")
    elif len(dataset.feature_names) == 2:
        best = best_line(dataset.points, dataset.positive, **_conventions(settings))
        facts["fewest_errors"] = best.errors
        weights = words.weights_text(best.exact_weights, settings.bias)
        lines += ["", f"The best possible line makes {count(best.errors, 'error')}: {weights}"]
    return facts, lines


def _in_columns(lines: list[words.Inequality]) -> list[str]:
    label, left = max(len(line.label) for line in lines), max(len(line.left()) for line in lines)
    return [f"  {line.label:<{label}}   {line.left():>{left}} {line.relation}" for line in lines]
