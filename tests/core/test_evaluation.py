import numpy as np
import pytest

from perceptron_core import Dataset, Settings, train
from perceptron_core.evaluation import (
    baseline,
    before_features_changed,
    confusion,
    gain,
    percent,
    repeated_target,
    uneven_scales,
)
from perceptron_core.opening import open_experiment


@pytest.mark.parametrize(
    ("part", "whole", "text"),
    [
        (225, 714, "31.5%"),
        (0, 4, "0%"),
        (4, 4, "100%"),
        (1, 5000, "0.02%"),
        (99_999, 100_000, "99.999%"),
    ],
)
def test_a_share_is_never_rounded_to_none_or_all(part, whole, text):
    assert percent(part, whole) == text


def test_confusion_has_targets_down_and_predictions_across():
    run = open_experiment("titanic").run()
    assert confusion(run.model, run.model.start).tolist() == [[0, 424], [0, 290]]
    assert baseline(run.dataset, run.dataset) == (0, 290)


def test_confusion_of_twenty_classes_matches_counting_by_hand():
    points, classes = np.random.default_rng(0).normal(size=(400, 3)), np.arange(400) % 20
    run = train(Dataset.from_arrays(points, classes), Settings(epochs=2))
    expected = np.zeros((20, 20), int)
    np.add.at(expected, (classes, (run.weights[:, 0] + points @ run.weights[:, 1:].T).argmax(1)), 1)
    assert (confusion(run.model, run.weights) == expected).all()


def test_a_tie_that_is_a_mistake_is_off_the_diagonal():
    run = open_experiment("and").edited(tie="mistake").run()
    assert confusion(run.model, np.zeros(3)).tolist() == [[0, 3], [1, 0]]


def test_the_baseline_guess_comes_from_the_training_rows():
    seen = Dataset.from_arrays([[0], [1], [2]], [0, 0, 1])
    assert baseline(seen, Dataset.from_arrays([[0], [1], [2]], [1, 1, 0])) == (0, 2)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_recoded_target_is_pointed_out_but_a_near_copy_is_not(classes):
    targets = np.arange(10_000) % classes
    points = np.column_stack([np.arange(10_000.0), 7 - 2.5 * targets])
    assert repeated_target(Dataset.from_arrays(points, targets)).startswith("“x₂” merely repeats")
    points[5001, 1] = points[5000, 1]
    assert repeated_target(Dataset.from_arrays(points, targets)) is None


@pytest.mark.parametrize("source", ["xor", "clusters", "titanic", "iris", "digits", "plane"])
def test_built_in_data_repeats_no_target(source):
    assert repeated_target(open_experiment(source).dataset()) is None


def test_one_class_or_two_rows_repeat_nothing():
    pair = Dataset.from_arrays([[0], [1]], [0, 1])
    many = Dataset.from_arrays([[0]] * 9 + [[1]], [0] * 9 + [1])
    assert repeated_target(pair) is None
    assert repeated_target(many.subset(~many.positive)) is None


def test_uneven_scales_are_named_until_standardised():
    titanic = open_experiment("titanic")
    assert uneven_scales(titanic.dataset()).endswith("fare varies 3.6 times as widely as age.")
    assert uneven_scales(titanic.edited(scaling="standard").dataset()) is None


def test_a_gain_changes_nothing_but_the_features():
    first = open_experiment("titanic")
    second = first.edited(features=("sex",))
    now = second.edited(epochs=5)
    before = before_features_changed(now, [second, first])
    assert before == first.edited(epochs=5)
    found = gain(before.run(), now.run())
    assert found.change == "adding sex and removing fare, age"
    assert found.caveat == "Not the same rows: 714 before and 891 now."
    assert found.scores["at best"][1] == (190, 891)
    assert before_features_changed(now, [second, open_experiment("xor"), first]) is None
