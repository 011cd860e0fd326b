"""For separable data: the margin, the radius, and the bound that they put on this run."""

import math

from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.views.proof.findings import Findings
from perceptron_app.views.proof.page import Page
from perceptron_core.experiment import Experiment
from perceptron_core.narration import proof as words
from perceptron_core.notation import count
from perceptron_core.proofs import Separable
from perceptron_core.run import Run

MOST_WEIGHTS = 6


def within_the_theorem(experiment: Experiment, run: Run) -> Experiment:
    if not run.rule.is_perceptron:
        experiment = experiment.with_rule("perceptron")
    return experiment.edited(start="zeros", rate_changes=())


def write_bound(page: Page, found: Findings, verdict: Separable) -> None:
    run, margin, colours = found.state.run, found.margin, page.colours
    bias = run.settings.bias
    if len(verdict.exact_weights) <= MOST_WEIGHTS:
        page.say("One choice of weights with no errors:")
        weights = words.weights_text(verdict.exact_weights, bias)
        page.say(weights.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"), 17, colours.text)
    else:
        page.say("Weights were found that make no errors, and checked exactly.")
    page.rule()
    if not found.measured:
        page.say("Measuring the widest margin…")
        return
    if margin is None:
        page.stress(
            "There is no margin: some row has to lie on the boundary itself. "
            "So the convergence theorem gives no bound.",
            colours.now_wash,
        )
        return
    page.say(f"{words.input_space(run.dataset, bias)}{', bias included' * bias}:")
    _write_figure(page, words.equation("γ", margin.margin), "The widest margin of any boundary")
    _write_figure(page, words.equation("R", margin.radius), "The length of the longest input")
    if missing := words.missing_conditions(run):
        needs = " and ".join(condition.needs for condition in missing)
        page.stress(
            f"The bound (R/γ)² does not apply to this run. It needs {needs}.", colours.now_wash
        )
        return
    bound = margin.mistake_bound
    _write_figure(page, words.equation("(R/γ)²", bound), "A bound on the number of updates")
    page.rule()
    _write_bar(page, "The bound", words.figure(bound), 1, colours.good)
    share = run.updates / bound if math.isfinite(bound) else 0
    _write_bar(page, "This run", count(run.updates, "update"), share, colours.now)
    ending = "This run ran out of epochs first." if run.errors else "This run got there."
    page.stress(
        "From zeros and at a constant η, a perceptron reaches no errors within the bound, "
        f"in any order of rows. {ending}",
        colours.good_wash,
    )


def _write_figure(page: Page, equation: str, meaning: str) -> None:
    strip = page.strip(56)
    page.paint.text(page.left, strip.top() + 14, equation, 22, weight=MEDIUM, room=page.width)
    page.paint.text(page.left, strip.top() + 37, meaning, 14, page.colours.muted)
    page.written.append(equation)


def _write_bar(page: Page, title: str, value: str, share: float, colour: str) -> None:
    paint, top = page.paint, page.strip(42).top()
    paint.text(page.left, top + 10, title, 15, page.colours.muted)
    paint.text(page.right, top + 10, value, 16, None, BOLD, "right")
    paint.box(QRectF(page.left, top + 24, page.width, 8), page.colours.window, radius=4)
    paint.box(QRectF(page.left, top + 24, max(share * page.width, 2), 8), colour, radius=4)
    page.written.append(f"{title}: {value}")
