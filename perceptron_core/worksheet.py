"""Runs short enough to work through by hand, and seeded variants so that no two are alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count as counting

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.narration.names import firing_rule, label
from perceptron_core.notation import brief, count, number, subscript
from perceptron_core.rules import RULES
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.step import Step
from perceptron_core.training import train

MOST_ROWS, MOST_STEPS = 12, 24  # what one page holds
VARIANT_ROWS, VARIANT_EPOCHS, VARIANT_REACH = 4, 3, 3
VARIANT_UPDATES = range(3, 6)


@dataclass(frozen=True)
class Worksheet:
    title: str
    run: Run

    @property
    def steps(self) -> list[Step]:
        """The whole run, or as many whole epochs as fit."""
        rows = len(self.run.dataset)
        last = self.run.steps if self.run.steps <= MOST_STEPS else MOST_STEPS // rows * rows
        return [self.run[step] for step in range(1, last + 1)]

    @property
    def last(self) -> Step:
        step: Step = self.run[len(self.steps)]
        return step

    def conventions(self) -> list[str]:
        model, settings = self.run.model, self.run.settings
        terms = [f"w{subscript(j)}" + f" x{subscript(j)}" * (j > 0) for j in model.input_numbers]
        fired, silent = (label(t, model) for t in model.targets_for(np.array([True, False])))
        rule = f"On a mistake, {self.run.rule.formula}"
        rule += f" (+ if t = {fired}, − if t = {silent})" * self.run.rule.sign_only
        inputs = "(1, x₁, x₂)" if settings.bias else "(x₁, x₂)"
        return [
            f"z = {' + '.join(terms)}. The neuron {firing_rule(settings)}.",
            f"Its output o is {fired} if it fires, and {silent} if not.",
            f"{rule}, with η = {number(settings.learning_rate)} and x = {inputs}.",
        ]

    def task(self) -> str:
        return (
            f"Work through the {count(len(self.steps), 'step')} below. Then draw the last "
            "boundary, shade the side that fires, and count its errors."
        )

    def result(self) -> str:
        last = self.last
        weights = ", ".join(map(number, last.weights.tolist()))
        return f"{count(last.updates, 'update')}; w = ({weights}); {count(last.errors, 'error')}."

    def header(self) -> list[str]:
        weights = [f"w{subscript(j)}" for j in self.run.model.input_numbers]
        return ["step", "row", "z", "o", "t", "mistake?", *(f"Δ{w}" for w in weights), *weights]

    def table(self, answers: bool) -> list[list[str]]:
        """A line for the start and one for each step. The order of the rows is always given."""
        model, width = self.run.model, len(self.header())
        start = list(map(number, model.start.tolist()))
        lines = [["start", *[""] * (width - 1 - len(start)), *start]]
        for step in self.steps:
            cells = [str(step.step), str(step.row), number(step.z)]
            cells += [label(step.output, model), label(step.target, model)]
            cells += ["yes" if step.updated else "no", *map(number, [*step.change, *step.weights])]
            if step.updated and step.z == 0 and model.settings.tie == "mistake":
                cells[3] = "tie"
            lines.append(cells if answers else cells[:2] + [""] * (width - 2))
        return lines


def why_no_worksheet(run: Run) -> str | None:
    dataset = run.dataset
    if not run.rule.is_perceptron or run.settings.rate_changes:
        return "the perceptron or the sign rule, at one learning rate"
    if len(dataset.feature_names) != 2 or len(dataset.class_names) != 2:
        return "two features and two classes"
    if not 0 < len(dataset) <= MOST_ROWS:
        return f"from 1 to {MOST_ROWS} rows"
    if run.steps == 0:
        return "at least one step to work through"
    steps = Worksheet("", run).steps
    values = [*dataset.points.ravel(), *(v for s in steps for v in (s.z, *s.change, *s.weights))]
    if any("≈" in brief(value) or len(brief(value)) > 9 for value in values):
        return "numbers short enough to work with by hand"
    return None


def worksheet_of(run: Run, title: str) -> Worksheet:
    if needs := why_no_worksheet(run):
        raise InputError(f"A worksheet needs {needs}. Make variants instead.")
    return Worksheet(title, run)


def variants(settings: Settings) -> Iterator[Worksheet]:
    """Endless and all different. They keep the conventions of `settings`, and follow its seed."""
    rule = settings.rule if RULES[settings.rule].is_perceptron else "perceptron"
    kept = {key: getattr(settings, key) for key in ("labels", "tie", "bias")}
    plain = Settings(rule=rule, epochs=VARIANT_EPOCHS, **kept)
    chance, seen = np.random.default_rng(settings.seed), set()
    for place in counting(1):
        while (run := _candidate(chance, plain)) is None or _identity(run) in seen:
            pass
        seen.add(_identity(run))
        yield Worksheet(f"Variant {place} (seed {settings.seed})", run)


def _candidate(chance: np.random.Generator, settings: Settings) -> Run | None:
    points = chance.integers(-VARIANT_REACH, VARIANT_REACH + 1, (VARIANT_ROWS, 2))
    if len(np.unique(points, axis=0)) < VARIANT_ROWS:
        return None
    targets = chance.permutation(np.arange(VARIANT_ROWS) % 2)
    start = chance.integers(-1, 2, 2 + settings.bias).tolist()
    run = train(Dataset.from_arrays(points, targets), settings.changed(start=start))
    if run.errors or run.updates not in VARIANT_UPDATES:
        return None
    # The trace should end on an epoch with no mistake, and the line should touch no row.
    confirmed = run.update_steps[-1] <= run.steps - VARIANT_ROWS
    return run if confirmed and (run.model.inputs @ run.weights).all() else None


def _identity(run: Run) -> bytes:
    return run.dataset.points.tobytes() + run.dataset.classes.tobytes()
