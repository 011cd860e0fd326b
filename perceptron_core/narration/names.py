"""What things are called, the same everywhere."""

from perceptron_core.data.dataset import UNNAMED_CLASSES, Dataset
from perceptron_core.models.model import Model
from perceptron_core.neuron import FIRED
from perceptron_core.notation import MINUS, brief, number, signed, subscript
from perceptron_core.settings import Settings

MERE_LABELS = (UNNAMED_CLASSES, ("0", "1"), (f"{MINUS}1", "1"), ("-1", "1"))


def input_names(model: Model) -> tuple[str, ...]:
    return ("bias",) * model.settings.bias + model.dataset.feature_names


def input_symbols(model: Model) -> list[str]:
    return [f"x{subscript(j)}" if j else "1" for j in model.input_numbers]


def weight_names(model: Model) -> list[str]:
    """One neuron's, such as "w₁ fare". A feature known only as x₁ adds nothing."""
    return [
        f"w{subscript(j)}" if name == f"x{subscript(j)}" else f"w{subscript(j)} {name}"
        for j, name in zip(model.input_numbers, input_names(model), strict=True)
    ]


def class_names(model: Model) -> tuple[str, ...]:
    """Classes with no names of their own go by their labels."""
    if model.dataset.class_names in MERE_LABELS:
        return label(model.threshold.silent, model), label(FIRED, model)
    return model.dataset.class_names


def class_titles(model: Model) -> list[str]:
    """For a name that stands alone, as in a legend: "died", but "class 0"."""
    return [name if any(map(str.isalpha, name)) else f"class {name}" for name in class_names(model)]


def label(value: float, model: Model) -> str:
    """A target or an output."""
    return number(value) if model.labels == "0/1" else signed(number(value))


def firing_rule(settings: Settings) -> str:
    return {
        "positive": "fires when z ≥ 0",
        "negative": "fires when z > 0",
        "mistake": "fires when z > 0; z = 0 is a mistake",
    }[settings.tie]


def row_title(dataset: Dataset, index: int) -> str:
    name, row = dataset.row_names[index] if dataset.row_names else "", dataset.row_numbers[index]
    return f"{name} (row {row:,})" if name else f"Row {row:,}"


def describe_row(model: Model, index: int) -> list[str]:
    dataset = model.dataset
    values = [
        f"{feature} {dataset.codings.get(feature, {}).get(value) or brief(value)}"
        for feature, value in zip(dataset.feature_names[:6], dataset.points[index], strict=False)
    ]
    kind = class_names(model)[dataset.classes[index]]
    return [row_title(dataset, index), f"{', '.join(values)} · target {kind}"]
