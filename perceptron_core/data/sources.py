"""The built-in datasets, each with the settings that suit it. To add one, add a row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perceptron_core.data import generated
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.spec import DataSpec
from perceptron_core.errors import InputError
from perceptron_core.validation import spelled
from perceptron_resources import FOLDER

if TYPE_CHECKING:
    import pandas as pd

COLUMN_KEYS = ("features", "target", "positive")
CLOUD_KEYS = ("size", "noise")


@dataclass(frozen=True, eq=False)
class Source:
    title: str
    about: str
    make: Callable[[DataSpec, int], Dataset]  # from the spec and the seed
    keys: tuple[str, ...] = ()  # the [data] keys it takes, besides scaling and lift
    data: Mapping[str, Any] = field(default_factory=dict)  # its preset
    training: Mapping[str, Any] = field(default_factory=dict)
    table: "Callable[[], pd.DataFrame] | None" = None
    path: Path | None = None


def table_source(
    title: str,
    about: str,
    path: Path,
    name_column: str | None = None,
    class_words: Mapping[str, Mapping[str, str]] | None = None,
    **preset: Any,
) -> Source:
    """A table, read once when first needed. That spares other datasets the import of pandas."""

    @cache
    def table() -> "pd.DataFrame":
        from perceptron_core.tables import read_table

        return read_table(path)

    def make(spec: DataSpec, seed: int) -> Dataset:
        from perceptron_core.tables import to_dataset

        dataset = to_dataset(table(), spec.features, spec.target, spec.positive, name_column)
        words = (class_words or {}).get(spelled(spec.target))
        if words is None:
            return dataset
        negative, positive = dataset.class_names
        return replace(dataset, class_names=(words[negative], words[positive]))

    return Source(title, about, make, COLUMN_KEYS, table=table, path=path, **preset)


def _typed_in(spec: DataSpec, seed: int) -> Dataset:
    if spec.points is None or spec.targets is None:
        raise InputError("[data] needs a source, or both points and targets.")
    return Dataset.from_arrays(spec.points, spec.targets, spec.positive)


def _gate(title: str, about: str, outputs: tuple[int, ...]) -> Source:
    return Source(title, about, generated.truth_table, data={"outputs": outputs})


def _cloud(title: str, about: str, make: Callable[[DataSpec, int], Dataset], size: int) -> Source:
    training = {"learning_rate": 0.1, "start": "normal"}
    return Source(title, about, make, CLOUD_KEYS, {"size": size}, training)


TYPED_IN = Source("Typed in", "Points from the file.", _typed_in, ("points", "targets", "positive"))

SOURCES = {
    "clusters": _cloud("Two clusters", "Two blobs that a line separates.", generated.clusters, 12),
    "and": _gate("AND", "Fires only when both inputs are 1.", (0, 0, 0, 1)),
    "or": _gate("OR", "Fires when either input is 1.", (0, 1, 1, 1)),
    "xor": _gate("XOR", "Fires when exactly one input is 1.", (0, 1, 1, 0)),
    "plane": Source(
        "Plane in 3D",
        "Points in a cube, labelled by a hidden plane for the perceptron to find.",
        generated.plane,
        (*CLOUD_KEYS, "coefficients", "margin"),
        {"size": 5000, "coefficients": (-0.5, -1.8, 0.7, 2.1)},
        {
            "labels": "-1/+1",
            "tie": "negative",
            "start": "normal",
            "learning_rate": 0.001,
            "epochs": 6,
        },
    ),
    "titanic": table_source(
        "Titanic",
        "891 real passengers, and whether each survived.",
        FOLDER / "data" / "titanic.csv",
        name_column="name",
        class_words={"survived": {"0": "died", "1": "survived"}},
        data={"features": ("fare", "age"), "target": "survived"},
        training={"start": "uniform", "learning_rate": 0.1},
    ),
    "iris": table_source(
        "Iris",
        "150 flowers of three species: one species against the rest.",
        FOLDER / "data" / "iris.csv",
        data={
            "features": ("sepal_length", "petal_length"),
            "target": "species",
            "positive": "setosa",
        },
        training={"labels": "-1/+1", "learning_rate": 0.1},
    ),
    "xor-clusters": _cloud(
        "XOR clusters", "A noisy blob at each of XOR's corners.", generated.xor_clusters, 80
    ),
    "circles": _cloud("Circles", "A disc inside a ring.", generated.circles, 80),
    "moons": _cloud("Moons", "Two interlocking crescents.", generated.moons, 80),
    "truth-table": Source(
        "Truth table",
        "Any Boolean function of two or three inputs.",
        generated.truth_table,
        ("outputs",),
        {"outputs": (0, 1, 1, 0, 1, 0, 0, 1)},
    ),
}
