"""The built-in datasets, each with the settings that suit it. To add one, add a row."""

from collections.abc import Callable

from perceptron_core.data import generated
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.source import Source, table_source
from perceptron_core.data.spec import DataSpec
from perceptron_resources import FOLDER

CLOUD_KEYS = ("size", "noise")


def _gate(title: str, about: str, outputs: tuple[int, ...]) -> Source:
    return Source(title, about, generated.truth_table, data={"outputs": outputs})


def _cloud(title: str, about: str, make: Callable[[DataSpec, int], Dataset], size: int) -> Source:
    training = {"learning_rate": 0.1, "start": "normal"}
    return Source(title, about, make, CLOUD_KEYS, {"size": size}, training)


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
        "150 flowers of three species.",
        FOLDER / "data" / "iris.csv",
        data={
            "features": ("sepal_length", "petal_length"),
            "target": "species",
            "scaling": "standard",
        },
        training={"learning_rate": 0.1, "order": "shuffled"},
    ),
    "penguins": table_source(
        "Penguins",
        "344 penguins of three species, from the Palmer Archipelago.",
        FOLDER / "data" / "penguins.csv",
        data={
            "features": ("bill_length", "flipper_length"),
            "target": "species",
            "scaling": "standard",
        },
        training={"learning_rate": 0.1, "order": "shuffled"},
    ),
    "digits": table_source(
        "Digits",
        "1,797 handwritten digits, each 8 by 8 pixels.",
        FOLDER / "data" / "digits.csv",
        data={"features": tuple(f"p{r}{c}" for r in range(8) for c in range(8)), "target": "digit"},
        training={"epochs": 10},
        picture=(8, 8),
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
