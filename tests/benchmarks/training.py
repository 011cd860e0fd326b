"""Recorded training, from arrays to final weights, against scikit-learn's unrecorded fit."""

import numpy as np
from sklearn.linear_model import Perceptron, SGDRegressor

from perceptron_core import Dataset, Settings, train
from perceptron_core.opening import open_experiment
from perceptron_core.repeats import Plan, repeat
from tests.benchmarks.timing import side_by_side


def arrays_of(name):
    experiment = open_experiment(name)
    dataset = experiment.dataset()
    return dataset.points.copy(), dataset.classes.astype(int), experiment.training


def noisy_arrays(rows, features, decimals=None):
    """Normal features, and a plane's labels with some on the wrong side, so it never stops."""
    draws = np.random.default_rng(rows)
    points = draws.normal(size=(rows, features))
    points = points if decimals is None else points.round(decimals)
    sums = points @ draws.normal(size=features)
    return points, (sums + draws.normal(0, 0.1 * sums.std(), rows) > 0).astype(int)


def measure(report):
    cases = [("Plane", *arrays_of("plane"), 4), ("Titanic", *arrays_of("titanic"), 4)]
    for words, decimals in (("full floats", None), ("3 decimals", 3)):
        for epochs in (5, 20):
            name = f"200,000 × 20, {words}, {epochs} epochs"
            cases.append((name, *noisy_arrays(200_000, 20, decimals), Settings(epochs=epochs), 2))
    for name, points, targets, settings, at_least in cases:
        peer = Perceptron(shuffle=False, tol=None, max_iter=settings.epochs)
        times = 9 if len(points) > 10_000 else 200
        report.faster(name, *_race(points, targets, settings, peer, targets, times), at_least)

    for name, (points, targets), times in (
        ("Plane", arrays_of("plane")[:2], 100),
        ("200,000 × 20", noisy_arrays(200_000, 20), 5),
    ):
        settings = Settings(rule="delta", learning_rate=0.001, epochs=10, stop_early=False)
        peer = SGDRegressor(
            penalty=None, learning_rate="constant", eta0=0.001, shuffle=False, tol=None, max_iter=10
        )
        timings = _race(points, targets, settings, peer, 2.0 * targets - 1, times)
        report.faster(f"Delta rule against SGDRegressor, {name}", *timings, 2)

    points, targets, _ = arrays_of("titanic")
    plan = Plan.over_seeds(open_experiment("titanic"), 1000)

    def fits():
        for _ in range(1000):
            Perceptron(shuffle=False, tol=None, max_iter=20).fit(points, targets)

    report.faster("1,000 Titanic repeats", *side_by_side(lambda: repeat(plan), fits, 3), 5)


def _race(points, targets, settings, peer, peer_targets, times):
    return side_by_side(
        lambda: train(Dataset.from_arrays(points, targets), settings).weights,
        lambda: peer.fit(points, peer_targets),
        times,
    )
