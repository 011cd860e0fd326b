"""The controls for the [training] half of the experiment."""

import math
import random
from collections.abc import Hashable

from perceptron_app.panels.controls import Choice, Slider, button, tooltip
from perceptron_app.panels.form import Form
from perceptron_app.panels.weight_boxes import WeightBoxes
from perceptron_core.models.single import SingleNeuron
from perceptron_core.narration.names import firing_rule
from perceptron_core.notation import number, round_digits_down
from perceptron_core.rules import RULES, Rule
from perceptron_core.run import Run
from perceptron_core.settings import BOOKS

# The slider stops at round numbers only, so that the arithmetic stays short.
RATES = [
    float(f"{digits}e{power}") for power in range(-6, 1) for digits in (1, 1.5, 2, 3, 4, 5, 7)
] + [10.0]
RATE_TIP = (
    "η is the size of each update. From a start of zeros it only rescales a perceptron's weights: "
    "the same mistakes, the same line."
)
ORDERS = {"cyclic": "As listed", "shuffled": "Shuffled", "random-mistake": "Any mistake"}
STARTS = {"zeros": "Zeros", "normal": "Normal", "uniform": "Uniform", "typed": "Typed in"}
LABELS = {"0/1": "0 and 1", "-1/+1": "−1 and +1"}
TIES = {"positive": "Fires", "negative": "Does not fire", "mistake": "Is a mistake"}


def add_training_section(form: Form) -> None:
    form.section("Training")
    _add_rule(form)
    tip = "How many tanh units the hidden layer has, from 2 to 8."
    form.number("Hidden units", tip, "hidden", True, lambda: _rule(form).hidden_layer)
    _add_rate(form)
    form.number("Epochs", "The most passes to make over the rows.", "epochs", whole=True)
    _add_order(form)
    _add_start(form)
    _add_seed(form)


def add_conventions_section(form: Form) -> None:
    state = form.state
    form.section("Conventions")

    def refresh() -> None:
        settings = state.wanted.training
        book.set_value(next((name for name, b in BOOKS.items() if b.describes(settings)), None))

    def describe() -> str:
        settings = state.wanted.training
        labels = (_rule(form).labels or settings.labels).replace("-", "−")
        return f"Labels {labels} · {firing_rule(settings)}\n{RULES[settings.rule].formula}"

    book = Choice({name: name for name in BOOKS}, lambda name: state.edit(**BOOKS[name].settings))
    book.setPlaceholderText("Your own")
    sources = "; ".join(f"{name}: {each.source}" for name, each in BOOKS.items())
    form.field(
        "As in",
        f"Take the labels, tie, rule and order of a book. {sources}.",
        book,
        refresh,
        lambda: _from_mistakes(form),
    )
    form.note(describe)
    form.fold("Set one by one")
    tip = "The targets and outputs. With −1 and +1, the perceptron rule's step is twice as long."
    form.choice("Labels", tip, "labels", LABELS, lambda: _from_mistakes(form))
    form.choice("At z = 0", "What happens to a row that lies exactly on the boundary.", "tie", TIES)
    tip = "An extra input that is always 1. Without it the boundary must pass through the origin."
    form.switch("Bias", tip, "bias")
    tip = "Stop after the first epoch in which every row is right."
    form.switch("Stop when all are right", tip, "stop_early")


def _rule(form: Form) -> Rule:
    return RULES[form.value("rule")]


def _from_mistakes(form: Form) -> bool:
    return _rule(form).learns_from == "mistakes"


def _add_rule(form: Form) -> None:
    def refresh() -> None:
        two_classes = len(form.state.run.dataset.class_names) == 2
        offered = (name for name in RULES if two_classes or RULES[name].learns_from == "mistakes")
        box.set_options({name: RULES[name].title for name in offered})
        box.set_value(form.value("rule"))

    def choose(name: str) -> None:
        if name != form.value("rule"):
            form.state.show("loss", RULES[name].learns_from == "squared error")
            form.state.switch_rule(name)

    box = Choice({}, choose)
    tip = " ".join(f"{rule.title}: {rule.about}" for rule in RULES.values())
    form.field("Rule", tip, box, refresh)


def _add_order(form: Form) -> None:
    def refresh() -> None:
        box.set_options(ORDERS if _from_mistakes(form) else dict(list(ORDERS.items())[:2]))
        box.set_value(form.value("order"))

    box = Choice({}, lambda name: form.state.edit(order=name))
    tip = "The rows as listed; shuffled anew each epoch; or, each step, a random wrong row."
    form.field("Order", tip, box, refresh, lambda: not _rule(form).whole_epochs)


def _add_rate(form: Form) -> None:
    def refresh() -> None:
        rate = form.value("learning_rate")
        slider.set_position(min(range(len(RATES)), key=lambda k: abs(math.log(RATES[k] / rate))))

    def slide(position: int, gesture: Hashable) -> None:
        form.state.edit(gesture, learning_rate=RATES[position])

    form.number("Learning rate η", RATE_TIP, "learning_rate")
    slider = form.controls["η"] = Slider(len(RATES) - 1, slide)
    slider.setAccessibleName("Learning rate")
    slider.setToolTip(tooltip(RATE_TIP))
    form.add(slider, refresh)
    form.note(
        lambda: _describe_stability(form.state.run), lambda: form.state.run.stable_rate is not None
    )


def _describe_stability(run: Run) -> str:
    limit = run.stable_rate or 0.0
    if limit == math.inf:
        return "Stable at any η"
    formula = "2 / λmax" if run.rule.whole_epochs else "2 / max |x|²"
    verdict = "Stable below" if run.settings.learning_rate < limit else "Too large: stable below"
    return f"{verdict} {number(round_digits_down(limit))}\n= {formula}"


def _add_start(form: Form) -> None:
    state = form.state

    def kind() -> str:
        start = form.value("start")
        return start if isinstance(start, str) else "typed"

    def choose(name: str) -> None:
        state.edit(start=state.run.model.start.ravel() if name == "typed" else name)

    box = Choice(STARTS, choose)
    tip = (
        "The weights before any example: all zero; random around 0 (σ = 0.5); "
        "random from 0 to 1; or your own."
    )
    form.field("Start weights", tip, box, lambda: box.set_value(kind()))
    boxes = WeightBoxes(lambda values, gesture: state.edit(gesture, start=values))
    form.controls["Typed weights"] = boxes
    form.add(
        boxes,
        lambda: boxes.set_values(form.value("start"), state.run.model.input_numbers.start),
        lambda: kind() == "typed" and isinstance(state.run.model, SingleNeuron),
    )


def _add_seed(form: Form) -> None:
    def reroll() -> None:
        form.state.edit(seed=(form.value("seed") + random.randint(1, 999)) % 1000)

    def matters() -> bool:
        drawn = form.value("start") in ("normal", "uniform") or form.value("order") != "cyclic"
        return drawn or form.takes("size")() or form.value("holdout") > 0

    roll = form.controls["Re-roll"] = button("Re-roll", reroll, "narrow", "Try another seed.")
    tip = "Fixes everything random: made-up data, start weights and order. Same seed, same run."
    form.number("Seed", tip, "seed", True, matters, roll)
