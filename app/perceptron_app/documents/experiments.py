"""Experiments, as a kind of work to keep."""

from pathlib import Path

from perceptron_app.documents.kind import Held, Kind
from perceptron_app.state import State
from perceptron_core.documents import Document
from perceptron_core.notation import count
from perceptron_core.opening import EXPERIMENT_SUFFIX
from perceptron_core.scene import Scene, own_table, scene_from_document, scene_to_document
from perceptron_core.training import checked_model


def experiment_kind(state: State) -> Kind[Scene]:
    def follows(old: Held[Scene], new: Scene) -> bool:
        """Choosing another dataset starts afresh. Drawing on one, and undoing, do not."""
        source = old.work.experiment.source
        if new.experiment.source is source:
            return True
        if old.path and own_table(source) is not None:
            return False  # an edited copy lacks the rows and columns that were not in use
        return bool(new.experiment.data.points) or state.history.can_go(1)

    return Kind(
        "experiment",
        EXPERIMENT_SUFFIX,
        current=lambda: state.scene,
        adopt=state.restore,
        to_document=scene_to_document,
        from_document=_checked_scene,
        title=lambda scene: scene.experiment.source.title,
        size=lambda scene: count(len(scene.experiment.dataset()), "row"),
        is_own=_has_own_data,
        same=lambda one, other: one.experiment == other.experiment,
        same_own=lambda one, other: _rows(one) == _rows(other),
        follows=follows,
        made_from=lambda scene: scene.experiment.source.path,
    )


def _checked_scene(document: Document, folder: Path) -> Scene:
    scene = scene_from_document(document, folder)
    checked_model(scene.experiment.dataset(), scene.experiment.training)
    return scene


def _rows(scene: Scene) -> tuple[object, ...]:
    data = scene.experiment.data
    return scene.experiment.source, data.points, data.targets


def _has_own_data(scene: Scene) -> bool:
    return own_table(scene.experiment.source) is not None or bool(scene.experiment.data.points)
