"""The built-in data, the figures that teachers quote, and data from arrays."""

import numpy as np
import pandas as pd
import pytest

from perceptron_core import Dataset, InputError, Settings, train
from perceptron_core.data.sources import SOURCES
from perceptron_core.data.transforms import scaled
from perceptron_core.opening import open_experiment
from perceptron_core.proofs import Separable, decide

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
SHAPES = {  # rows, features, classes, and whether one line separates two classes
    "clusters": (12, 2, 2, True),
    "and": (4, 2, 2, True),
    "or": (4, 2, 2, True),
    "xor": (4, 2, 2, False),
    "plane": (5000, 3, 2, True),
    "titanic": (714, 2, 2, False),
    "iris": (150, 2, 3, None),
    "penguins": (342, 2, 3, None),
    "digits": (1797, 64, 10, None),
    "xor-clusters": (80, 2, 2, False),
    "circles": (80, 2, 2, False),
    "moons": (80, 2, 2, False),
    "truth-table": (8, 3, 2, False),
}


@pytest.mark.parametrize("name", SOURCES)
def test_every_dataset_trains_with_its_preset(name):
    run = open_experiment(name).run()
    data, (*shape, separable) = run.dataset, SHAPES[name]
    assert [*data.points.shape, len(data.class_names)] == shape
    assert run.updates > 0
    if separable is not None:
        assert isinstance(decide(data.points, data.positive), Separable) == separable
        assert separable or run.errors


def test_the_plane():
    plane = open_experiment("plane")
    assert plane.dataset().positive.mean() == pytest.approx(0.5, abs=0.02)
    assert plane.edited(start=[-0.5, -1.8, 0.7, 2.1]).run().initial_errors == 0
    assert plane.with_rule("batch").run().stable_rate == pytest.approx(0.00022, rel=0.03)
    seeds = [plane.edited(seed=seed) for seed in range(60)]
    assert np.median([e.run().errors for e in seeds]) / 5000 == pytest.approx(0.003, abs=0.002)
    perfect = np.mean([e.refined(30_000, 0.00005, 6).run().errors == 0 for e in seeds])
    assert 0.05 < perfect < 0.4


def test_the_planes_margin_and_noise():
    data = open_experiment("plane", size=200, margin=0.1, noise=0.1).dataset()
    z = data.true_weights[0] + data.points @ data.true_weights[1:]
    assert np.abs(z).min() > 0.1 * np.linalg.norm(data.true_weights[1:])
    assert ((z > 0) != data.positive).sum() == 20


def test_titanic():
    titanic = open_experiment("titanic")
    run = titanic.run()
    data = run.dataset
    assert (data.dropped_rows, data.baseline_errors, run.initial_errors) == (177, 290, 424)
    assert data.row_numbers[:6].tolist() == [1, 2, 3, 4, 5, 7]
    assert data.row_names[0] == "Braund, Mr. Owen Harris"
    lived, died = (set(map(tuple, data.points[rows])) for rows in (data.positive, ~data.positive))
    assert len(lived & died) == 20
    assert (run.error_curve().min(), run.error_curve().max()) == pytest.approx((219, 493), abs=4)
    errors = [titanic.edited(seed=seed).run().errors for seed in range(100)]
    assert np.median(errors) == pytest.approx(225, abs=4)
    by_sex = titanic.edited(features=["sex"]).run()
    assert (by_sex.pocket_errors, len(by_sex.dataset)) == (190, 891)


def test_xor_and_the_slow_separable_case():
    xor = open_experiment("xor")
    run = xor.run()
    assert (run.updates - run[-5].updates, run.errors, run.outcome) == (4, 2, "cycle")
    assert xor.edited(lift="product").run().updates == 17
    five = Dataset.from_arrays([[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [-1, 1, 1, 1, -1])
    settings = Settings(rule="sign", tie="mistake", start=[-1, 0, 0], epochs=1000)
    assert train(five, settings).updates == 446


@pytest.mark.parametrize(("rows", "separable"), [(4, 14), (8, 104)])
def test_it_learns_just_the_separable_boolean_functions(rows, separable):
    table = open_experiment("truth-table").edited(epochs=50)
    outcomes = [table.edited(outputs=outputs).run().outcome for outputs in np.ndindex((2,) * rows)]
    assert (outcomes.count("converged"), outcomes.count("limit")) == (separable, 0)


@pytest.mark.parametrize("scaling", ["standard", "unit"])
def test_scaling_is_fitted_on_the_training_rows_alone(scaling):
    raw = open_experiment("titanic", holdout=0.3).dataset()
    data = open_experiment("titanic", holdout=0.3, scaling=scaling).dataset()
    offset, divisor = raw.points.mean(axis=0), raw.points.std(axis=0)
    if scaling == "unit":
        offset, divisor = raw.points.min(axis=0), np.ptp(raw.points, axis=0)
    assert data.points == pytest.approx((raw.points - offset) / divisor)
    assert data.held_out.points == pytest.approx((raw.held_out.points - offset) / divisor)
    assert (len(data), len(data.held_out)) == (500, 214)
    assert len({*data.row_numbers, *data.held_out.row_numbers}) == 714


def test_scaling_moves_the_true_plane_with_the_points():
    data = open_experiment("plane", scaling="standard").dataset()
    assert ((data.true_weights[0] + data.points @ data.true_weights[1:] > 0) == data.positive).all()


@pytest.mark.parametrize(
    ("column", "scaling", "formula"),
    [
        ([0.1, 0.2, -0.3], "standard", "x₁ / 0.216"),
        ([1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.5], "unit", "(x₁ − 1000000000.1) / 0.4"),
        ([-7, -7, -7], "standard", "(x₁ + 7) / 1"),
        ([1e-9, 1e-9, 1e-9], "unit", "(x₁ − 1e−9) / 1"),
    ],
)
def test_the_scaling_is_stated(column, scaling, formula):
    assert scaled(Dataset.from_arrays(column, [0, 1, 1]), scaling).scaling_formulas == (formula,)


@pytest.mark.parametrize(
    "targets",
    [
        [0, 0, 0, 1],
        (-1, -1, -1, 1),
        [False, False, False, True],
        ["no", "no", "no", "yes"],
        np.array(["cat", "cat", "cat", "dog"]),
        np.array([[2.5], [2.5], [2.5], [7]]),
        pd.Series([False, False, False, True], index=[9, 3, 5, 1], dtype="boolean"),
        pd.Series(["a", "a", "a", "b"], dtype="category"),
        pd.DataFrame({"y": [0, 0, 0, 1]}),
    ],
    ids=lambda targets: type(targets).__name__,
)
def test_targets_of_any_kind(targets):
    assert train(Dataset.from_arrays(CORNERS, targets)).weights.tolist() == [-3, 2, 1]


def test_points_of_any_kind_are_copied():
    frame = pd.DataFrame(CORNERS, columns=["rain", "sun"]).astype({"rain": bool, "sun": "Int64"})
    assert Dataset.from_arrays(frame, [0, 0, 0, 1]).feature_names == ("rain", "sun")
    for points in (frame, np.array(CORNERS, bool), np.asfortranarray(CORNERS, np.float32)):
        assert Dataset.from_arrays(points, [0, 0, 0, 1]).points.tolist() == CORNERS
    mine = np.array(CORNERS, float)
    dataset = Dataset.from_arrays(mine, [0, 0, 0, 1])
    mine[:] = 5
    assert dataset.points.tolist() == CORNERS


def test_one_class_can_be_set_against_the_rest():
    assert Dataset.from_arrays(CORNERS, list("cabc")).classes.tolist() == [2, 0, 1, 2]
    assert Dataset.from_arrays(CORNERS, list("cabc"), "a").classes.tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("points", "targets", "message"),
    [
        ([[1, 2], [np.nan, 1]], [0, 1], "Row 2 has NaN for x₁"),
        ([[1, np.inf], [1, 1]], [0, 1], "Row 1 has Infinity for x₂"),
        ([[1, 2], [None, 1]], [0, 1], "Row 2"),
        ([[1], [1e300]], [0, 1], "Row 2"),
        ([[1], [2]], [0, np.nan], "Row 2 has no target"),
        ([[1], [2]], ["a", None], "Row 2 has no target"),
        ([[1, 2], [3]], [0, 1], "same length"),
        ([["a"], ["b"]], [0, 1], "numbers"),
        ([], [], "at least one row"),
        (np.zeros((2, 2, 2)), [0, 1], "points"),
        (CORNERS, [0, 1], "4 points but 2 targets"),
        (CORNERS, np.eye(4), "one target"),
        (CORNERS, None, "one target"),
    ],
)
def test_bad_arrays_are_named(points, targets, message):
    with pytest.raises(InputError, match=message):
        Dataset.from_arrays(points, targets)
