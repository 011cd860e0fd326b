"""Questions about the coming phase of a step, and what a wrong answer reveals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.cursor import COMPARE, FIRE, WEIGH
from perceptron_core.grid import NO_GRID
from perceptron_core.models.model import Model
from perceptron_core.narration.names import weight_names
from perceptron_core.neuron import FIRED
from perceptron_core.notation import brief, number
from perceptron_core.step import BatchStep, LayerStep, Moment, NetworkStep, Step

MOST_TYPED = 6  # weights that a student is asked to type


@dataclass(frozen=True)
class Question:
    text: str
    yes: bool | None = None  # the answer, if that is yes or no; else it is the new weights
    because: str = ""


def question_after(step: Moment, phase: int) -> Question | None:
    """What to ask when `phase` is the last one shown."""
    if isinstance(step, BatchStep):
        falls = step.loss < step.loss_before
        if phase < COMPARE:
            return None
        return Question("Will the loss fall?", falls, f"It becomes {brief(step.loss, 4)}.")
    if isinstance(step, LayerStep):
        own = int(step.targets.argmax())
        fires, z, subject = step.outputs[own] == FIRED, step.z[own], "the row's own neuron"
        wrong = np.count_nonzero(step.outputs != step.targets)
        mistake, why = bool(wrong), f"Neurons that were wrong: {wrong}."
    elif isinstance(step, Step | NetworkStep):
        fires, z, subject, mistake = step.output == FIRED, step.z, "it", step.output != step.target
        why = f"The output is {number(step.output)} and the target is {number(step.target)}."
    else:
        return None
    return {
        WEIGH: Question(f"Will {subject} fire?", bool(fires), f"The sum z is {brief(z, 4)}."),
        FIRE: Question("Is it a mistake?", bool(mistake), why),
        COMPARE: Question("What are the new weights?"),
    }.get(phase)


def can_be_typed(step: Moment) -> bool:
    return isinstance(step, Step) and len(step.weights) <= MOST_TYPED


def mark_weights(model: Model, step: Step, typed: Sequence[float]) -> tuple[bool, str]:
    """Whether `typed` are the new weights and, if not, which part of the rule went wrong."""
    guess, before, change = np.array(typed), step.weights_before, step.change
    exact = model.grid.sum_scale != NO_GRID
    slack = (1e-9 if exact else 0.01) * np.abs(change).max() + 1e-12 * np.abs(before)

    def matches(weights: Floats) -> bool:
        return bool((np.abs(guess - weights) <= slack).all())

    if matches(step.weights):
        return True, "Right."
    if not step.updated:
        return False, "This row was not a mistake, so the weights stay as they are."
    slips = [
        (before, "The weights do change on this step."),
        (before - change, f"The sign is wrong: the factor before x is {number(step.factor, 4)}."),
        (before + change / step.rate, f"η is missing: multiply the change by {number(step.rate)}."),
        (before - change / step.rate, "The sign is wrong, and η is missing."),
        (change, "That is Δw. Add it to the weights before."),
    ]
    if abs(step.factor) == 2:
        slips.append((before + change / 2, "With labels −1 and +1, t − o is ±2, not ±1."))
    elif model.rule.sign_only:
        slips.append((before + change * 2, "This rule adds or subtracts η x just once."))
    for weights, slip in slips:
        if matches(weights):
            return False, slip
    wrong = np.flatnonzero(np.abs(guess - step.weights) > slack).tolist()
    if wrong == [0] and model.settings.bias:
        return False, "Only the bias is wrong: it is updated like the others, with an input of 1."
    return False, f"Check {', '.join(weight_names(model)[j] for j in wrong)}: {model.rule.formula}."
