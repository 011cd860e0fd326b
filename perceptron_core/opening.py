"""Turn what a user names (a built-in dataset, an experiment file or a table) into an experiment."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from perceptron_core.data.source import Source, table_source
from perceptron_core.data.sources import SOURCES
from perceptron_core.data.typed import TYPED_IN
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.limits import MAX_FILE_BYTES
from perceptron_core.validation import spelled, unknown

FORMAT = 1
SECTIONS = ("data", "training")


def open_experiment(name: str | Path, **data: Any) -> Experiment:
    """`data` holds [data] keys that override the file's or the preset's."""
    path = Path(name)
    if path.suffix.lower() != ".toml":
        return Experiment.of(_find_source(str(name), Path()), data)
    try:
        return _from_document(_read(path), path.parent, data)
    except InputError as problem:
        raise InputError(f"{path.name}: {problem}") from None


def _find_source(name: str, folder: Path) -> Source:
    if spelled(name) in SOURCES:
        return SOURCES[spelled(name)]
    path = folder / name
    if name.replace("-", "").isalnum() and len(name) < 100 and not path.exists():
        raise InputError(unknown("dataset", name, SOURCES))
    return table_source(path.name, f"The table in {path.name}.", path)


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
            raise InputError(f"This is not a file of at most {MAX_FILE_BYTES // 10**6} MB.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as problem:
        raise InputError(f"{problem.strerror}.") from None
    except UnicodeError:
        raise InputError("This is not UTF-8 text, which TOML requires. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as problem:
        raise InputError(f"This is not valid TOML: {problem}.") from None


def _from_document(document: dict[str, Any], folder: Path, overrides: dict[str, Any]) -> Experiment:
    document = _lower_keys(document)
    version = document.pop("format", None)
    if version is None:
        raise InputError(f'The line "format = {FORMAT}" is missing from the top of the file.')
    if type(version) is not int or version != FORMAT:
        newer = type(version) is int and version > FORMAT
        advice = "It needs a newer Perceptron Lab." if newer else f"It should be {FORMAT}."
        raise InputError(f"Cannot read format = {version!r}. {advice}")
    for key, section in document.items():
        if key not in SECTIONS and not isinstance(section, dict):
            raise InputError(f'The key "{key}" stands outside [data] and [training].')
        if key not in SECTIONS:
            raise InputError(unknown("section", key, SECTIONS))
        if not isinstance(section, dict):
            raise InputError(f"{key} should be a section, headed [{key}].")
    data = {**_lower_keys(document.get("data", {})), **overrides}
    name = data.pop("source", None)
    if name is not None and not isinstance(name, str):
        raise InputError(f"Bad value {name!r} for source: it should be a name in quotes.")
    source = TYPED_IN if name is None else _find_source(name, folder)
    return Experiment.of(source, data, _lower_keys(document.get("training", {})))


def _lower_keys(section: Mapping[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in section.items():
        if spelled(key) in lowered:
            raise InputError(f'The key "{spelled(key)}" is given twice.')
        lowered[spelled(key)] = value
    return lowered
