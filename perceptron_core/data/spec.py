"""The [data] half of an experiment."""

from typing import Annotated

from pydantic import Field, field_validator

from perceptron_core.data.transforms import LIFTS, SCALINGS
from perceptron_core.limits import MAX_ROWS
from perceptron_core.validation import Checked, Number, Whole, one_of

Label = bool | int | float | str


class DataSpec(Checked):
    """Which rows to train on. docs/files.md explains each key."""

    features: tuple[str, ...] | None = None
    target: str | None = None
    positive: Label | None = None
    points: tuple[tuple[Number, ...], ...] | None = None
    targets: tuple[Label, ...] | None = None
    feature_names: tuple[str, ...] = ()
    class_names: tuple[str, ...] = ()  # if given, each target is a place in this list
    row_names: tuple[str, ...] = ()
    value_names: tuple[tuple[str, ...], ...] = ()  # for each feature, the words for 0 and 1, if any
    scaling: Annotated[str, one_of(SCALINGS)] = "none"
    lift: Annotated[str, one_of(LIFTS)] = "none"
    holdout: Annotated[Number, Field(ge=0, le=0.9)] = 0.0
    size: Annotated[Whole, Field(ge=2, le=MAX_ROWS)] = 100
    coefficients: tuple[Number, ...] = ()
    margin: Annotated[Number, Field(ge=0)] = 0.0
    noise: Annotated[Number, Field(ge=0, le=0.5)] = 0.0
    outputs: tuple[Annotated[int, Field(ge=0, le=1)], ...] = ()

    @field_validator("features")
    @classmethod
    def _some_features(cls, features: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if features == ():
            raise ValueError("should name at least one column")
        return features

    @field_validator("feature_names", "class_names")
    @classmethod
    def _distinct(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(names)) < len(names) or not all(map(str.strip, names)):
            raise ValueError("should have no name twice, and none blank")
        return names
