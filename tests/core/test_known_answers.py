"""Worked examples from books and courses, through Python and through the command line."""

import json
from pathlib import Path

import pytest
import tomli_w

from perceptron_app.cli import main
from perceptron_core import Dataset, Settings, train
from perceptron_core.opening import open_experiment

CASES = json.loads(Path(__file__).with_name("known-answers.json").read_text(encoding="utf-8"))
pytestmark = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


def test_python(case):
    data = case["data"]
    if "source" in data:
        columns = {"features": data["features"], "target": data["target"]}
        dataset = open_experiment(data["source"], **columns).dataset()
    else:
        dataset = Dataset.from_arrays(data["points"], data["targets"])
    run = train(dataset, Settings(**case["training"]))
    special = {
        "rows": lambda: len(dataset),
        "dropped_rows": lambda: dataset.dropped_rows,
        "weights": run.weights.tolist,
        "averaged_weights": run.averaged_weights.tolist,
        "weights_after_each_update": lambda: [run[k].weights.tolist() for k in run.update_steps],
    }
    found = {
        key: special[key]() if key in special else getattr(run, key) for key in case["expected"]
    }
    assert found == case["expected"]


def test_command_line(case, tmp_path, capsys):
    path = tmp_path / "case.toml"
    path.write_text(
        tomli_w.dumps({"format": 1, "data": case["data"], "training": case["training"]})
    )
    assert main(["train", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    expected = {k: v for k, v in case["expected"].items() if k != "weights_after_each_update"}
    assert {key: found[key] for key in expected} == expected
