"""`perceptron-lab luck`."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron_app.commands import show_progress
from perceptron_core.opening import open_experiment
from perceptron_core.repeats import USUAL_SEEDS, Plan, Repeats, Result, repeat, seed_effects


def add_arguments(parser: ArgumentParser) -> None:
    over = parser.add_mutually_exclusive_group()
    over.add_argument(
        "--seeds", metavar="N", type=int, help=f"try seeds 0 to N-1 (default {USUAL_SEEDS})"
    )
    over.add_argument(
        "--rates",
        metavar=("LOW", "HIGH"),
        nargs=2,
        type=float,
        help="try a range of learning rates instead, keeping the seed",
    )
    parser.add_argument("--json", action="store_true", help="print every run as JSON")


def run(options: Namespace, columns: dict[str, Any]) -> None:
    experiment = open_experiment(options.source, **columns)
    if options.rates:
        plan = Plan.over_rates(experiment, *options.rates)
    else:
        plan = Plan.over_seeds(experiment, USUAL_SEEDS if options.seeds is None else options.seeds)
    own = Result.of(experiment.run(show_progress))
    repeats = repeat(plan, show_progress)
    show_progress(1)
    if options.json:
        print(json.dumps(_summary(repeats)))
    else:
        print(_readable(repeats, own, getattr(experiment.training, plan.key)))


def _readable(repeats: Repeats, own: Result, value: float) -> str:
    plan, errors = repeats.plan, repeats.column("errors")
    lines = {
        "Repeats": f"{plan.title}. {plan.about}",
        **{spread.title: str(spread) for spread in repeats.spreads},
        "Outcome": repeats.outcome,
        "This run": own.describe(plan.name(value), repeats.held_out_rows > 0),
    }
    if errors.min() < errors.max():
        lines["Best"] = repeats.describe(int(errors.argmin()))
        lines["Worst"] = repeats.describe(int(errors.argmax()))
    return "\n".join(f"{name:<16} {text}" for name, text in lines.items())


def _summary(repeats: Repeats) -> dict[str, Any]:
    plan, spreads = repeats.plan, repeats.spreads
    keys = [*(spread.key for spread in spreads), "diverged"]
    return {
        "over": plan.key,
        "seed_changes": seed_effects(plan.experiment),
        "rows": repeats.rows,
        "held_out_rows": repeats.held_out_rows,
        "converged": int(repeats.solved.sum()),
        **{
            s.key: {"median": s.median, "min": int(s.values.min()), "max": int(s.values.max())}
            for s in spreads
        },
        "runs": [
            {plan.key: value, **{key: getattr(result, key) for key in keys}}
            for value, result in zip(plan.values, repeats.results, strict=True)
        ],
    }
