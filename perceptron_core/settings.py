"""The [training] half of an experiment, and the conventions of the textbooks."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError, field_validator

from perceptron_core.limits import MAX_STEPS
from perceptron_core.neuron import SILENT_OUTPUTS, TIES
from perceptron_core.rules import RULES
from perceptron_core.validation import Checked, Number, Whole, one_of, spelled

ORDERS = ("cyclic", "shuffled", "random-mistake")
STARTS = ("zeros", "normal", "uniform")
MOST_RATE_CHANGES = 50
Rate = Annotated[Number, Field(gt=0)]
_WEIGHTS = TypeAdapter(tuple[Number, ...])


class Settings(Checked):
    """How to train. docs/files.md explains each key."""

    rule: Annotated[str, one_of(RULES)] = "perceptron"
    labels: Annotated[str, one_of(SILENT_OUTPUTS)] = "0/1"
    tie: Annotated[str, one_of(TIES)] = "positive"
    bias: bool = True
    learning_rate: Rate = 1.0
    epochs: Annotated[Whole, Field(ge=1, le=MAX_STEPS)] = 20
    stop_early: bool = True
    order: Annotated[str, one_of(ORDERS)] = "cyclic"
    start: str | tuple[float, ...] = "zeros"
    seed: Annotated[Whole, Field(ge=0, lt=2**31)] = 0
    rate_changes: tuple[tuple[Annotated[Whole, Field(ge=0, le=MAX_STEPS)], Rate], ...] = ()
    hidden: Annotated[Whole, Field(ge=2, le=8)] = 4

    @property
    def rates(self) -> list[float]:
        return [self.learning_rate, *(rate for _, rate in self.rate_changes)]

    def stages(self) -> list[tuple[int, float]]:
        """Each rate, with the last step that uses it."""
        ends = [*(step for step, _ in self.rate_changes), MAX_STEPS]
        return list(zip(ends, self.rates, strict=True))

    def rate_at(self, step: int) -> float:
        return next(rate for until, rate in self.stages() if step <= until)

    @field_validator("rate_changes")
    @classmethod
    def _in_order(cls, changes: tuple[tuple[int, float], ...]) -> tuple[tuple[int, float], ...]:
        if len(changes) > MOST_RATE_CHANGES or any(a[0] >= b[0] for a, b in pairwise(changes)):
            raise ValueError(f"should be up to {MOST_RATE_CHANGES} [step, rate] pairs, in order")
        return changes

    @field_validator("start", mode="before")
    @classmethod
    def _named_or_listed(cls, start: Any) -> str | tuple[float, ...]:
        if isinstance(start, str) and spelled(start) in STARTS:
            return spelled(start)
        try:
            return _WEIGHTS.validate_python(start)
        except ValidationError as problems:
            if isinstance(start, list | tuple):
                odd = problems.errors()[0]["input"]
                raise ValueError(f"should have an ordinary number in place of {odd!r}") from None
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
