"""Hold rows out, rescale the features, and add one made from the others."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO, as_decimal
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
    return replace(dataset.subset(~out), held_out=dataset.subset(out), raw=dataset)


def scaled(dataset: Dataset, scaling: str) -> Dataset:
    """Fitted on the training rows alone."""
    fit = SCALINGS[scaling].fit
    if fit is None or not len(dataset):
        return dataset
    offsets, divisors = fit(_above_least(dataset, dataset))
    divisors = np.where(np.ptp(dataset.bounds, axis=0) > 0, divisors, 1.0)
    centres, true = _minus(dataset.bounds[0], -offsets), dataset.true_weights
    if true is not None:
        true = np.concatenate([[true[0] + true[1:] @ centres], true[1:] * divisors])
    formulas = tuple(map(_formula, dataset.feature_names, centres, divisors))

    def rescaled(rows: Dataset) -> Dataset:
        return replace(
            rows,
            points=_minus(_above_least(rows, dataset), offsets) / divisors,
            true_weights=true,
            codings={},
            held_out=rows.held_out and rescaled(rows.held_out),
            scaling_formulas=formulas,
            scaling=(centres, divisors),
            raw=dataset.raw or dataset,
        )

    return rescaled(dataset)


def _above_least(rows: Dataset, training: Dataset) -> Floats:
    """Each value less its column's least, as by hand: in floats 1000 − 999.9 is not 0.1."""
    gaps: Floats = rows.points - training.bounds[0]
    own, seen = rows.with_bias.places, training.with_bias.places
    if own is None or seen is None:
        return gaps
    scales = 10.0 ** np.nan_to_num(np.maximum(own, seen)[1:], neginf=0)
    return np.asarray(np.rint(gaps * scales) / scales)


def _minus(values: Floats, offsets: Floats) -> Floats:
    gaps = values - offsets
    return np.where(np.abs(gaps) > NEAR_ZERO * np.abs(offsets), gaps, 0.0)


def _formula(name: str, offset: float, divisor: float) -> str:
    # Far from zero, four digits of the offset would miss all the rows.
    digits = min(max(4, 3 + as_decimal(offset).adjusted() - as_decimal(divisor).adjusted()), 15)
    shifted = f"({name} {MINUS if offset > 0 else '+'} {number(abs(offset), digits)})"
    return f"{shifted if offset else name} / {number(divisor, 4)}"


def lifted(dataset: Dataset, name: str) -> Dataset:
    lift = LIFTS[name]
    if lift is None:
        return dataset
    if len(dataset.feature_names) != 2:
        found = len(dataset.feature_names)
        raise InputError(f'lift = "{name}" needs exactly two features, and this data has {found}.')
    title, formulas = lift.name.format(*dataset.feature_names), dataset.scaling_formulas
    return replace(
        dataset,
        points=np.column_stack([dataset.points, lift.height(*dataset.points.T)]),
        feature_names=(*dataset.feature_names, title),
        scaling_formulas=formulas and (*formulas, f"{title} (after scaling)"),
        true_weights=None,
        raw=dataset.raw or dataset,
        held_out=dataset.held_out and lifted(dataset.held_out, name),
    )
