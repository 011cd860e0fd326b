"""An experiment with a place in its run and a way of looking at it: what a file or slide holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from perceptron_core.cursor import STRIDES, UPDATE, WEIGH, Cursor
from perceptron_core.data.source import Source, carried_source, imported_source
from perceptron_core.data.sources import SOURCES
from perceptron_core.data.typed import TYPED_IN
from perceptron_core.documents import Document, lower_keys
from perceptron_core.errors import InputError
from perceptron_core.experiment import ALWAYS_ALLOWED, Experiment
from perceptron_core.limits import MAX_STEPS
from perceptron_core.validation import Checked, Whole, one_of, spelled, unknown

if TYPE_CHECKING:
    import pandas as pd

SECTIONS = ("data", "training", "view")
START = Cursor()
NETWORK_PATH = re.compile(r"\s*[\\/][\\/?]")  # \\host\share, //host/share and \??\UNC\host


@dataclass(frozen=True)
class Scene:
    experiment: Experiment
    cursor: Cursor = START
    view: str = ""  # empty for the one that suits the data
    shown: frozenset[str] | None = None  # the overlays; None for the usual ones
    reveal: int = 0
    stride: str = "update"


class ViewSpec(Checked):
    """The [view] section."""

    name: str = ""
    step: Annotated[Whole, Field(ge=0, le=MAX_STEPS)] = 0
    phase: Annotated[Whole, Field(ge=WEIGH, le=UPDATE)] = UPDATE
    shown: tuple[str, ...] | None = None
    reveal: Annotated[Whole, Field(ge=0, le=MAX_STEPS)] = 0
    stride: Annotated[str, one_of(STRIDES)] = "update"


def scene_from_document(document: Mapping[str, Any], folder: Path, **overrides: Any) -> Scene:
    """A table's path is relative to `folder`. `overrides` are [data] keys."""
    data, training, view_keys = _sections(lower_keys(document))
    data |= overrides
    name = data.get("source")
    if isinstance(name, str) and NETWORK_PATH.match(name):
        # On Windows, even looking for the file would send the user's credentials to that host.
        raise InputError(f"The source {name} is on a network. Copy the table beside this file.")
    experiment = experiment_from(data, training, folder)
    view = ViewSpec(**view_keys)
    shown = None if view.shown is None else frozenset(map(spelled, view.shown))
    cursor = Cursor(view.step, view.phase)
    return Scene(experiment, cursor, spelled(view.name), shown, view.reveal, view.stride)


def scene_to_document(scene: Scene) -> Document:
    """Every setting in full, so that no later change to a preset or a guess can alter the run."""
    view = {
        "name": scene.view,
        **scene.cursor._asdict(),
        "shown": None if scene.shown is None else sorted(scene.shown),
        "reveal": scene.reveal,
        "stride": scene.stride,
    }
    return {
        "data": _plain(_data_keys(scene.experiment)) | _carried_table(scene.experiment.source),
        "training": _plain(dict(scene.experiment.training)),
        "view": _plain(view),
    }


def experiment_from(data: Document, training: Document, folder: Path) -> Experiment:
    data = dict(data)
    name, sheet, table = (data.pop(key, None) for key in ("source", "sheet", "table"))
    for key, value in (("source", name), ("sheet", sheet)):
        if value is not None and not (isinstance(value, str) and value.strip()):
            raise InputError(f"Bad value {value!r} for {key}: it should be a name in quotes.")
    if name is None and table is None and "points" not in data:
        raise InputError("[data] needs a source, or both points and targets.")
    if name is not None and table is not None:
        raise InputError("[data] has both a source and a table. Keep one of them.")
    if name is not None and spelled(name) not in SOURCES:
        return Experiment.of(_table_file(name, folder, sheet), data, training)
    if sheet is not None:
        raise InputError("sheet applies only when the source is an xlsx or ods file.")
    if table is not None:
        return Experiment.of(carried_source(table), data, training)
    return Experiment.of(TYPED_IN if name is None else SOURCES[spelled(name)], data, training)


def built_in_name(source: Source) -> str | None:
    return next((name for name, known in SOURCES.items() if known is source), None)


def own_table(source: Source) -> "pd.DataFrame | None":
    """The table that the user brought; None for built-in or typed data."""
    return None if source.table is None or built_in_name(source) else source.table()


def _table_file(name: str, folder: Path, sheet: str | None) -> Source:
    path = folder / name
    if name.replace("-", "").isalnum() and len(name) < 100 and not path.exists():
        raise InputError(unknown("dataset", name, SOURCES))
    return imported_source(path, sheet)


def _sections(document: Document) -> list[Document]:
    for key, section in document.items():
        if key not in SECTIONS and not isinstance(section, dict):
            raise InputError(f'The key "{key}" stands outside [data], [training] and [view].')
        if key not in SECTIONS:
            raise InputError(unknown("section", key, SECTIONS))
        if not isinstance(section, dict):
            raise InputError(f"{key} should be a section, headed [{key}].")
    return [lower_keys(document.get(key, {})) for key in SECTIONS]


def _data_keys(experiment: Experiment) -> Document:
    source, spec = experiment.source, experiment.data
    keys = {key: getattr(spec, key) for key in (*source.keys, *ALWAYS_ALLOWED)}
    guessed = source.table and None in (spec.features, spec.target)
    if guessed and (columns := experiment.dataset().columns):
        keys |= {"features": columns.features, "target": columns.target}
    return {"source": built_in_name(source), **keys}


def _carried_table(source: Source) -> Document:
    if (table := own_table(source)) is None:
        return {}
    from perceptron_core.tables.carried import table_to_rows

    return {"table": {"name": source.title, "columns": list(table), "rows": table_to_rows(table)}}


def _plain(value: Any) -> Any:
    """As TOML would give it back: lists for tuples, and no key for None."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items() if each is not None}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
