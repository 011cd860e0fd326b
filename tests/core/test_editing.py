import numpy as np
import pytest

from perceptron_core.data import editing
from perceptron_core.data.typed import TYPED_IN
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.opening import open_experiment


def built_in(name, **values):
    return open_experiment(name).edited(**values)


def empty():
    return editing.started_afresh(built_in("xor"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("xor", {"lift": "product"}),
        ("moons", {"seed": 5, "noise": 0.1, "holdout": 0.25}),
        ("titanic", {"features": ["sex", "age"], "scaling": "standard", "holdout": 0.2}),
        ("titanic", {"features": ["sex", "fare"]}),
        ("iris", {}),
        ("iris", {"positive": "setosa"}),
    ],
)
def test_the_copy_has_the_same_names_and_the_same_run(name, values):
    original = built_in(name, **values)
    copy = editing.editable(original)
    keys = {key: getattr(copy.data, key) for key in (*TYPED_IN.keys, "scaling", "lift", "holdout")}
    assert Experiment.of(TYPED_IN, keys, dict(copy.training)) == copy
    before, after = original.dataset(), copy.dataset()
    assert np.array_equal(before.points, after.points)
    assert np.array_equal(before.classes, after.classes)
    for names in ("feature_names", "class_names", "row_names", "codings"):
        assert getattr(before, names) == getattr(after, names)
    assert np.array_equal(original.run().weights, copy.run().weights)


def test_a_class_keeps_its_meaning_as_points_come_and_go():
    assert empty().run().steps == 0
    one = editing.added(empty(), [(1, 2)], 0)
    assert one.dataset().positive.tolist() == [False]
    two = editing.added(one, [(3, 4)], 1)
    assert editing.deleted(two, [0]).dataset().positive.tolist() == [True]

    typed = Experiment.of(TYPED_IN, {"points": [[0], [1]], "targets": [1, 2]})
    assert editing.deleted(typed, [1]).dataset().positive.tolist() == [False]


def test_three_classes_outlast_their_rows():
    few = editing.deleted(built_in("iris"), range(1, 150))
    assert few.dataset().class_names == ("setosa", "versicolor", "virginica")
    assert editing.flipped(editing.flipped(few, [0]), [0]).dataset().classes.tolist() == [2]
    assert few.edited(positive="setosa").dataset().positive.tolist() == [True]


def test_names_travel_with_their_rows():
    titanic = built_in("titanic")
    names = titanic.dataset().row_names
    edited = editing.shifted(editing.deleted(titanic, [0]), range(1, 3), -1)
    edited = editing.added(edited, [(1, 2)], 1).dataset()
    assert edited.row_names[:3] == (names[2], names[3], names[1])
    assert edited.points[0].tolist() == titanic.dataset().points[2].tolist()
    assert edited.row_names[-1] == ""


@pytest.mark.parametrize("scaling", ["standard", "unit"])
def test_the_scaling_leads_from_raw_to_training_rows(scaling):
    experiment = built_in("titanic", scaling=scaling, holdout=0.3, lift="radius")
    raw, dataset = editing.raw_rows(experiment), experiment.dataset()
    offsets, divisors = dataset.scaling
    scaled = (
        raw.points[raw.row_numbers.searchsorted(dataset.held_out.row_numbers)] - offsets
    ) / divisors
    assert scaled == pytest.approx(dataset.held_out.points[:, :2], abs=1e-12)
    assert dataset.raw is raw
    assert raw.scaling is None


def test_typed_start_weights_follow_their_features():
    wider = editing.with_new_feature(built_in("xor", start=[1, 2, 3]))
    assert wider.training.start == (1, 2, 3, 0)
    named = editing.with_feature_named(wider, 1, "height")
    narrower = editing.without_feature(named, 0)
    assert narrower.dataset().feature_names == ("height", "x₃")
    assert narrower.training.start == (1, 3, 0)
    with pytest.raises(InputError, match="name of its own"):
        editing.with_feature_named(named, 0, "height")


def test_too_many_rows_are_refused():
    with pytest.raises(InputError, match="the most is 10,000 rows"):
        editing.flipped(built_in("moons", size=10_001), [0])
    with pytest.raises(InputError, match="10,001 rows"):
        editing.added(built_in("moons", size=10_000), [(0, 0)], 1)


@pytest.mark.parametrize(
    "keys",
    [
        {"feature_names": ["a"]},
        {"feature_names": ["a", "a"]},
        {"row_names": ["a"]},
        {"value_names": [["a", "b"]]},
        {"class_names": ["only"]},
        {"class_names": ["a", "b"], "targets": [1, 2]},
        {"class_names": ["a", "b"], "targets": [1]},
    ],
)
def test_names_that_do_not_fit_are_refused_by_key(keys):
    with pytest.raises(InputError, match=list(keys)[-1]):
        Experiment.of(TYPED_IN, {"points": [[0, 0], [1, 1]], "targets": [0, 1], **keys}).dataset()
