"""A rule bound to a dataset: the one way in to the training loop, for training and for replay."""

from typing import NamedTuple

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.grid import grid_for
from perceptron_core.neuron import FIRED, SILENT_OUTPUTS, TIES, Threshold
from perceptron_core.notation import count
from perceptron_core.randomness import stream
from perceptron_core.rules import RULES, Log, learn_from_mistakes
from perceptron_core.scoring import Scorer
from perceptron_core.settings import Settings


class Updates(NamedTuple):
    """What came of presenting some rows."""

    steps: Ints  # positions, among those rows, of the updates
    factors: Floats
    saved_weights: Floats  # after every `spacing` updates
    last_weights: Floats


class Learner:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        inputs = dataset.inputs(settings.bias)
        threshold = Threshold(SILENT_OUTPUTS[settings.labels], *TIES[settings.tie])
        targets = threshold.silent + dataset.positive * (FIRED - threshold.silent)
        self.settings = settings
        self.start = start_weights(settings, len(inputs.largest))
        grid = grid_for(inputs.places, inputs.largest, self.start, settings.learning_rate)
        self.scorer = Scorer(inputs.values, targets, threshold, grid)

    def learn(self, weights: Floats, rows: Ints, spacing: int) -> Updates:
        """Present `rows`, starting from `weights`. `spacing` is a power of two."""
        scorer, weights = self.scorer, weights.copy()
        saved = np.empty((len(rows) // spacing, len(weights)))
        log = Log(np.empty(len(rows), np.int32), np.empty(len(rows)), saved, spacing)
        made = learn_from_mistakes(
            scorer.inputs,
            scorer.targets,
            rows,
            weights,
            self.settings.learning_rate,
            RULES[self.settings.rule].sign_only,
            scorer.threshold,
            scorer.grid,
            log,
        )
        return Updates(log.steps[:made], log.factors[:made], saved[: made // spacing], weights)


def start_weights(settings: Settings, needed: int) -> Floats:
    """Random starts have two decimals, so that a class can follow them by hand."""
    match settings.start:
        case "zeros":
            return np.zeros(needed)
        case "normal":
            return stream(settings.seed, "start").normal(0, 0.5, needed).round(2) + 0.0
        case "uniform":
            return stream(settings.seed, "start").uniform(0, 1, needed).round(2)
    if len(settings.start) != needed:
        each = "the bias, then one" if settings.bias else "one"
        raise InputError(
            f"start lists {count(len(settings.start), 'weight')}, but this data needs {needed}: "
            f"{each} for each feature."
        )
    return np.array(settings.start, float)
