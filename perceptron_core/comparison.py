"""What differs between two experiments, in words."""

from typing import Any

from perceptron_core.experiment import Experiment
from perceptron_core.notation import number

WORDS = {"learning_rate": "η", "size": "points", "points": "other rows", "targets": "other rows"}


def differences(old: Experiment, new: Experiment) -> list[str]:
    if old.source is not new.source:
        return [f"{old.source.title} → {new.source.title}"]
    before, after = _keys(old), _keys(new)
    found = []
    for key in (key for key in before if before[key] != after[key]):
        name, values = WORDS.get(key, key.replace("_", " ")), (before[key], after[key])
        change = " → ".join(map(_short, values))
        found.append(f"{name} {change}" if len(change) < 44 and "other" not in name else name)
    return list(dict.fromkeys(found))


def keys_toward(start: Experiment, goal: Experiment) -> dict[str, Any] | None:
    """The edit that makes `goal` from `start`, if a file can hold one."""
    if start.source is not goal.source:
        return None
    before, after = _keys(start), _keys(goal)
    if (columns := goal.dataset().columns) and before["features"] != after["features"]:
        after["features"] = columns.features  # they may have been guessed
    keys = {key: value for key, value in after.items() if value != before[key]}
    if start.moves_typed_start(keys):
        keys["start"] = after["start"]
    return None if None in keys.values() else keys


def _keys(experiment: Experiment) -> dict[str, Any]:
    return dict(experiment.data) | dict(experiment.training)


def _short(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_short, value[:30]))})" if value else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    return number(value) if isinstance(value, float) else "none" if value is None else str(value)
