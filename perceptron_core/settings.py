"""The [training] half of an experiment, and the conventions of the textbooks."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError, field_validator

from perceptron_core.limits import MAX_STEPS
from perceptron_core.neuron import SILENT_OUTPUTS, TIES
from perceptron_core.rules import RULES
from perceptron_core.validation import Checked, Number, Whole, one_of, spelled

ORDERS = ("cyclic", "shuffled", "random-mistake")
STARTS = ("zeros", "normal", "uniform")
_WEIGHTS = TypeAdapter(tuple[Number, ...])


class Settings(Checked):
    """How to train. docs/reference.md explains each key."""

    rule: Annotated[str, one_of(RULES)] = "perceptron"
    labels: Annotated[str, one_of(SILENT_OUTPUTS)] = "0/1"
    tie: Annotated[str, one_of(TIES)] = "positive"
    bias: bool = True
    learning_rate: Annotated[Number, Field(gt=0)] = 1.0
    epochs: Annotated[Whole, Field(ge=1, le=MAX_STEPS)] = 20
    stop_early: bool = True
    order: Annotated[str, one_of(ORDERS)] = "cyclic"
    start: str | tuple[float, ...] = "zeros"
    seed: Annotated[Whole, Field(ge=0, lt=2**31)] = 0

    @field_validator("start", mode="before")
    @classmethod
    def _named_or_listed(cls, start: Any) -> str | tuple[float, ...]:
        if isinstance(start, str) and spelled(start) in STARTS:
            return spelled(start)
        try:
            return _WEIGHTS.validate_python(start)
        except ValidationError:
            names = ", ".join(f'"{name}"' for name in STARTS)
            raise ValueError(f"should be {names} or a list of ordinary numbers") from None


@dataclass(frozen=True)
class Book:
    """The conventions that a textbook or course follows."""

    source: str
    labels: str
    tie: str
    rule: str
    order: str = "cyclic"

    @property
    def settings(self) -> dict[str, str]:
        return {"labels": self.labels, "tie": self.tie, "rule": self.rule, "order": self.order}

    def describes(self, settings: Settings) -> bool:
        return all(getattr(settings, key) == value for key, value in self.settings.items())


BOOKS = {
    "Hagan": Book("Neural Network Design", "0/1", "positive", "perceptron"),
    "Mitchell": Book("Machine Learning", "-1/+1", "negative", "perceptron"),
    "Raschka": Book("Python Machine Learning (2015)", "-1/+1", "positive", "perceptron"),
    "Bishop": Book("Pattern Recognition and Machine Learning", "-1/+1", "positive", "sign"),
    "MIT, Cornell": Book(
        "MIT 6.036, Cornell CS4780, Daumé and scikit-learn", "-1/+1", "mistake", "sign"
    ),
    "Abu-Mostafa": Book("Learning from Data", "-1/+1", "mistake", "sign", "random-mistake"),
}
