"""Frozen, self-checking values whose complaints a beginner can act on."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from perceptron_core.errors import InputError
from perceptron_core.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from perceptron_core.notation import cut_short

PLAINER = {  # than pydantic's own words
    **dict.fromkeys(("int_parsing", "int_from_float", "int_type"), "should be a whole number"),
    **dict.fromkeys(("float_parsing", "float_type"), "should be a number"),
}


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _in_range(value: float) -> float:
    if value != 0 and not SMALLEST_NUMBER <= abs(value) <= LARGEST_NUMBER:
        raise ValueError(f"should be between {SMALLEST_NUMBER} and {LARGEST_NUMBER} in size")
    return value + 0.0


Number = Annotated[float, BeforeValidator(_not_a_flag), AfterValidator(_in_range)]
Whole = Annotated[int, BeforeValidator(_not_a_flag)]


def spelled(name: object) -> str:
    """A name as our tables spell it, whatever its letter case, spaces and minus sign."""
    return str(name).strip().lower().replace("−", "-")


def one_of(names: Collection[str]) -> BeforeValidator:
    def check(value: object) -> str:
        if spelled(value) not in names:
            raise ValueError("should be " + " or ".join(f'"{name}"' for name in names))
        return spelled(value)

    return BeforeValidator(check)


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    close = get_close_matches(spelled(name), known, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(known)}."
    return f'Unknown {kind} "{name}". {advice}'


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def __init__(self, /, **values: Any) -> None:
        plain = {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in values.items()}
        try:
            super().__init__(**plain)
        except ValidationError as problems:
            raise InputError(self._explain(problems.errors()[0])) from None

    def changed(self, /, **values: Any) -> Self:
        """A checked copy with some values replaced."""
        return type(self)(**{**dict(self), **values})

    @classmethod
    def _explain(cls, problem: ErrorDetails) -> str:
        reason = re.sub(r"^Value error, |^\w+ (?=should)| after validation", "", problem["msg"])
        reason = PLAINER.get(problem["type"], reason)
        if not problem["loc"]:
            return reason
        key = str(problem["loc"][0])
        if problem["type"] == "extra_forbidden":
            return unknown("key", key, cls.model_fields)
        if problem["type"] == "missing":
            if isinstance(problem["loc"][-1], str):
                return f'The key "{problem["loc"][-1]}" is missing.'
            reason = "should have more items"
        value = cut_short(repr(problem["input"]), 58)
        return f"Bad value {value} for {key}: it {reason.replace('tuple', 'list')}."
