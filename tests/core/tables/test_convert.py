"""Choosing and coding columns."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

import perceptron_resources
from perceptron_core.errors import InputError
from perceptron_core.tables import parse_text, read_table, to_dataset

DATA = Path(perceptron_resources.__file__).parent / "data"


def test_titanic_by_fare_and_age() -> None:
    dataset = to_dataset(read_table(DATA / "titanic.csv"), ["Fare", "AGE"], "Survived")
    assert dataset.feature_names == ("fare", "age")
    assert dataset.points.shape == (714, 2)
    assert dataset.points[:2].tolist() == [[7.25, 22], [71.2833, 38]]
    assert dataset.positive.sum() == 290
    assert dataset.dropped == {"no age": 177}
    assert dataset.row_numbers[:6].tolist() == [1, 2, 3, 4, 5, 7]
    assert dataset.row_names is not None
    assert dataset.row_names[5] == "McCarthy, Mr. Timothy J"


def test_titanic_guessed() -> None:
    dataset = to_dataset(read_table(DATA / "titanic.csv"))
    numbers = {"class": 3, "sex": 1, "age": 22, "siblings_spouses": 1, "parents_children": 0}
    ports = {"embarked = C": 0, "embarked = Q": 0, "embarked = S": 1}
    first = dict(zip(dataset.feature_names, dataset.points[0], strict=True))
    assert first == {**numbers, "fare": 7.25, **ports}
    assert dataset.codings == {"sex": {0.0: "female", 1.0: "male"}}
    assert dataset.dropped == {"no age": 177, "no embarked": 2}


def test_iris_is_one_species_against_the_rest() -> None:
    table, reference = read_table(DATA / "iris.csv"), load_iris()
    dataset = to_dataset(table, positive="Setosa")
    assert dataset.class_names == ("not setosa", "setosa")
    np.testing.assert_array_equal(dataset.points, reference.data)
    np.testing.assert_array_equal(dataset.positive, reference.target == 0)
    every_class = to_dataset(table)
    assert every_class.class_names == ("setosa", "versicolor", "virginica")
    np.testing.assert_array_equal(every_class.classes, reference.target)


@pytest.mark.parametrize(
    ("labels", "positive", "fires", "names"),
    [
        ("0|1|1", None, "011", ("0", "1")),
        ("−1|+1|1.0", None, "011", ("-1", "1")),
        ("10|2|2", None, "100", ("2", "10")),
        ("TRUE|false|True", None, "101", ("false", "true")),
        ("Yes|yes |no|yes", None, "1101", ("no", "yes")),
        ("+|-|+", None, "101", ("-", "+")),
        ("spam|not spam|sick", "sick", "001", ("not sick", "sick")),
        ("ill|not ill|ill", None, "101", ("not ill", "ill")),
        ("0|1|1", 0, "100", ("1", "0")),
        ("-1|1|1", "+1", "011", ("-1", "1")),
        ("1|2|3", 2.0, "010", ("not 2", "2")),
        ("no|yes|yes", False, "100", ("yes", "no")),
        ("1|1|1", None, "111", ("not 1", "1")),
        ("0|0|0", None, "000", ("0", "not 0")),
    ],
)
def test_the_positive_class(
    labels: str, positive: str | float | None, fires: str, names: tuple[str, str]
) -> None:
    rows = "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels.split("|")))
    dataset = to_dataset(parse_text(f"a,t\n{rows}"), positive=positive)
    assert dataset.positive.tolist() == [digit == "1" for digit in fires]
    assert dataset.class_names == names


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("x,y,and\n0,0,0\n0,1,0\n1,0,0\n1,1,1", ("x", "y")),
        ("y,x1,x2\n0,0,0\n1,0,1\n1,1,0", ("x1", "x2")),
        ("ill,a,b\nno,1.5,2\nyes,2.5,3\nno,3.5,5", ("a", "b")),
        ("PassengerId,user_id,Name,paid,t\n1,7,Ann,5,0\n2,9,Bo,6,1", ("paid",)),
        ("a,t,note\n1,0,\n2,1,check\n3,1,", ("a",)),
        ("a,who,t\n1,Ann,0\n2,Bo,1\n3,Cy,1", ("a",)),
        ("n,a,b,t\n" + "".join(f"{i},{i % 7},{i % 5},{i % 2}\n" for i in range(30)), ("a", "b")),
        (
            "a,ticket,t\n" + "".join(f"{i % 7},{'A' * (i < 9)}{i},{i % 2}\n" for i in range(30)),
            ("a",),
        ),
    ],
)
def test_guessed_features(text: str, features: tuple[str, ...]) -> None:
    assert to_dataset(parse_text(text)).feature_names == features


def test_a_stray_word_matters_only_in_a_used_column() -> None:
    table = parse_text("a,b,t\n1,5,0\n2,six,1\n3,7,1")
    assert to_dataset(table, ["a"]).points.tolist() == [[1], [2], [3]]
    with pytest.raises(InputError, match="Row 2 of column 'b' has 'six', which is not a number"):
        to_dataset(table)


@pytest.mark.parametrize(
    ("features", "target", "positive", "message"),
    [
        (["b"], "t", None, "no column 'b'. Choose from 'a', 'who', 'far', 'none', 't'"),
        (["a", "T"], "t", None, "'t' is the target"),
        (["a", "A"], "t", None, "'a' is among the features twice"),
        ([], "t", None, "no feature"),
        (["t"], "a", None, "30 different values, so they are not classes"),
        (["who"], "t", None, "'who' is text with 30 different values"),
        (["far"], "t", None, "Row 1 of column 'far' has 'inf'"),
        (["none"], "t", None, "30 with no none"),
        (["a"], "none", None, "'none' is empty"),
        (["a"], "t", 2, "no class 2. Choose from '0', '1'"),
    ],
)
def test_bad_choices(features: list[str], target: str, positive: int | None, message: str) -> None:
    rows = "".join(f"{i},p{i},inf,,{i % 2}\n" for i in range(30))
    with pytest.raises(InputError, match=message):
        to_dataset(parse_text(f"a,who,far,none,t\n{rows}"), features, target, positive)


def test_two_rows_of_one_class_do_not_make_a_measurement_the_target() -> None:
    dataset = to_dataset(parse_text("4.8\t1.5\t1\n3.1\t2.5\t1"))
    assert dataset.points.tolist() == [[4.8, 1.5], [3.1, 2.5]]
