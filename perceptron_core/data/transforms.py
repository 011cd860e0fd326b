"""Hold rows out, rescale the features, and add one made from the others."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.notation import MINUS, number
from perceptron_core.randomness import stream


@dataclass(frozen=True)
class Scaling:
    title: str
    fit: Callable[[Floats], tuple[Floats, Floats]] | None  # to each column's offset and divisor


SCALINGS = {
    "none": Scaling("None", None),
    "standard": Scaling("Standardised", lambda points: (points.mean(axis=0), points.std(axis=0))),
    "unit": Scaling("From 0 to 1", lambda points: (points.min(axis=0), np.ptp(points, axis=0))),
}


@dataclass(frozen=True)
class Lift:
    name: str  # with a place for each of the two features' names
    height: Callable[[Floats, Floats], Floats]


LIFTS = {
    "none": None,
    "product": Lift("{}·{}", lambda first, second: first * second),
    "radius": Lift("{}² + {}²", lambda first, second: first**2 + second**2),
}


def split(dataset: Dataset, holdout: float, seed: int) -> Dataset:
    """Keep a random share of the rows out of training."""
    held = min(round(holdout * len(dataset)), len(dataset) - 1)
    if held <= 0:
        return dataset
    out = stream(seed, "holdout").permutation(len(dataset)) < held
    return replace(dataset.subset(~out), held_out=dataset.subset(out))


def scaled(dataset: Dataset, scaling: str) -> Dataset:
    """Fitted on the training rows alone."""
    fit = SCALINGS[scaling].fit
    if fit is None or not len(dataset):
        return dataset
    offsets, divisors = fit(dataset.points)
    divisors = np.where(np.ptp(dataset.points, axis=0) > 0, divisors, 1.0)
    return _rescaled(dataset, offsets, divisors)


def _rescaled(dataset: Dataset, offsets: Floats, divisors: Floats) -> Dataset:
    shifted = dataset.points - offsets
    shifted[np.abs(shifted) <= 1e-15 * np.abs(offsets)] = 0.0  # at the mean, but for rounding
    true = dataset.true_weights
    if true is not None:
        true = np.concatenate([[true[0] + true[1:] @ offsets], true[1:] * divisors])
    formulas = map(_formula, dataset.feature_names, offsets, divisors)
    return replace(
        dataset,
        points=shifted / divisors,
        true_weights=true,
        codings={},
        held_out=dataset.held_out and _rescaled(dataset.held_out, offsets, divisors),
        scaling_formulas=tuple(formulas),
    )


def _formula(name: str, offset: float, divisor: float) -> str:
    shifted = f"({name} {MINUS if offset > 0 else '+'} {number(abs(offset), 4)})"
    return f"{shifted if offset else name} / {number(divisor, 4)}"


def lifted(dataset: Dataset, name: str) -> Dataset:
    lift = LIFTS[name]
    if lift is None:
        return dataset
    if len(dataset.feature_names) != 2:
        found = len(dataset.feature_names)
        raise InputError(f'lift = "{name}" needs exactly two features, and this data has {found}.')
    return replace(
        dataset,
        points=np.column_stack([dataset.points, lift.height(*dataset.points.T)]),
        feature_names=(*dataset.feature_names, lift.name.format(*dataset.feature_names)),
        true_weights=None,
        held_out=dataset.held_out and lifted(dataset.held_out, name),
    )
