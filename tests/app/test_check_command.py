import json

import numpy as np
import pytest

from perceptron_app.cli import main


@pytest.fixture
def check(capsys):
    def run(*words):
        assert main(["check", *map(str, words)]) == 0
        text = capsys.readouterr().out
        return json.loads(text) if "--json" in words else " ".join(text.split())

    return run


@pytest.fixture
def typed(tmp_path):
    def write(points, targets, training=""):
        path = tmp_path / "typed.toml"
        data = f"[data]\npoints = {points}\ntargets = {targets}"
        path.write_text(f"format = 1\n{data}\n[training]\n{training}")
        return path

    return write


def test_xor_has_its_diagonals_as_witness(check):
    assert check("xor", "--json") == {
        "separable": False,
        "witness": {"positive": [[2, 0.5], [3, 0.5]], "negative": [[1, 0.5], [4, 0.5]]},
        "fewest_errors": 1,
    }
    assert "A + D 2w₀ + w₁ + w₂ < 0 B + C 2w₀ + w₁ + w₂ ≥ 0" in check("xor")


def test_separable_data_gets_weights_that_achieve_the_margin(check, typed):
    points = [[3, 3], [4, 3], [1, 1]]
    result = check(typed(points, [1, 1, -1]), "--json")
    weights = np.array(result["weights"])
    sums = (weights[0] + points @ weights[1:]) * [1, 1, -1]
    assert result["separable"]
    assert result["mistake_bound"] == 117
    assert result["margin"] == pytest.approx(sums.min() / np.linalg.norm(weights))
    assert result["margin"] == pytest.approx(4.5**-0.5)


def test_rows_are_numbered_as_in_the_table_though_some_are_dropped(check, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("a,b,y\n1,,1\n0,0,0\n,5,0\n3,3,0\n1,1,1\n")
    result = check(table, "--features", "a,b", "--target", "y", "--json")
    assert result["witness"] == {"positive": [[5, 1]], "negative": [[2, 2 / 3], [4, 1 / 3]]}


def test_titanic_names_its_passengers(check):
    text = check("titanic")
    assert "Hale, Mr. Reginald (row 179)" in text
    assert "The best possible line makes 218 errors" in text


def test_three_classes_need_a_positive_one(check, capsys):
    assert main(["check", "iris"]) == 2
    output = capsys.readouterr()
    assert not output.out
    assert "--positive: setosa, versicolor, virginica" in output.err
    assert check("iris", "--positive", "setosa", "--json")["separable"]


def test_a_row_forced_onto_the_boundary_leaves_no_bound(check, typed):
    result = check(typed([[0, 0], [1, 1]], [1, 0], "bias = false"), "--json")
    assert (result["separable"], result["margin"], result["mistake_bound"]) == (True, 0, None)


def test_rounded_numbers_are_owned_up_to(check, typed):
    path = typed([[0.123456789012], [1], [2]], [0, 1, 0])
    assert "Rounded here" in check(path)
    assert "Rounded here" not in check("moons")
