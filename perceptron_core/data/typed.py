"""Points that were typed in or drawn."""

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.source import Source
from perceptron_core.data.spec import DataSpec
from perceptron_core.errors import InputError


def _typed_in(spec: DataSpec, seed: int) -> Dataset:
    if spec.points is None or spec.targets is None:
        raise InputError("[data] needs a source, or both points and targets.")
    return Dataset.from_arrays(spec.points, spec.targets, spec.positive)


TYPED_IN = Source("Typed in", "Points from the file.", _typed_in, ("points", "targets", "positive"))
