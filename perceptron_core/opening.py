"""Turn what a user names (a built-in dataset, an experiment file or a table) into a scene."""

from pathlib import Path
from typing import Any

from perceptron_core.data.sources import SOURCES
from perceptron_core.documents import naming, read_document
from perceptron_core.experiment import Experiment
from perceptron_core.scene import Scene, experiment_from, scene_from_document

EXPERIMENT_SUFFIX = ".toml"


def first_screen() -> Experiment:
    """A dozen points, round numbers, and a start bad enough to take a few updates."""
    training = {"learning_rate": 0.5, "start": (0, 2, -0.5), "seed": 37}
    return Experiment.of(SOURCES["clusters"], training=training)


def open_scene(name: str | Path, **data: Any) -> Scene:
    """`data` holds [data] keys that override the file's or the preset's."""
    path = Path(name)
    if path.suffix.lower() != EXPERIMENT_SUFFIX:
        return Scene(experiment_from({**data, "source": str(name)}, {}, Path()))
    document = read_document(path)
    with naming(path):
        return scene_from_document(document, path.parent, **data)


def open_experiment(name: str | Path, **data: Any) -> Experiment:
    return open_scene(name, **data).experiment
