"""Opening a table, from its path to a dataset, against a bare pandas.read_csv."""

import tempfile
from pathlib import Path

import pandas as pd

from perceptron_core.opening import open_experiment
from tests.benchmarks.timing import side_by_side
from tests.benchmarks.training import noisy_arrays


def write_table(path, rows, features):
    points, targets = noisy_arrays(rows, features, decimals=4)
    table = pd.DataFrame(points, columns=[f"f{j}" for j in range(features)])
    table.assign(label=pd.Series(targets).map({0: "no", 1: "yes"})).to_csv(path, index=False)
    return path


def measure(report):
    with tempfile.TemporaryDirectory() as folder:
        for features in (2, 10):
            path = write_table(Path(folder) / "table.csv", 100_000, features)
            timings = side_by_side(
                lambda path=path: open_experiment(path).dataset(),
                lambda path=path: pd.read_csv(path),
            )
            report.costs(f"100,000 × {features} CSV, against read_csv", *timings, 2)
