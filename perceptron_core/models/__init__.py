"""What the weights belong to: one neuron, a neuron for each class, or a network."""

from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.models.layer import Layer
from perceptron_core.models.model import Model
from perceptron_core.models.network import Network
from perceptron_core.models.single import SingleNeuron
from perceptron_core.rules import RULES
from perceptron_core.settings import Settings


def model_for(dataset: Dataset, settings: Settings, trained_on: Dataset | None = None) -> Model:
    """`trained_on` is for judging other rows than those that shaped the weights."""
    rule, many_classes = RULES[settings.rule], len(dataset.class_names) > 2
    if many_classes and rule.learns_from != "mistakes":
        raise InputError(
            f'rule = "{settings.rule}" needs two classes, and this data has '
            f"{len(dataset.class_names)}. Choose a positive class, to set it against the rest."
        )
    if settings.order == "random-mistake" and rule.learns_from != "mistakes":
        raise InputError(f'order = "random-mistake" does not go with rule = "{settings.rule}".')
    kind = Layer if many_classes else Network if rule.hidden_layer else SingleNeuron
    return kind(dataset, settings, trained_on or dataset)
