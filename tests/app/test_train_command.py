import csv
import json
import os
import re
import subprocess
import sys

import pytest

from perceptron_app.cli import main


@pytest.fixture
def train(capsys):
    def run(*words):
        assert main(["train", *map(str, words)]) == 0
        text = capsys.readouterr().out
        return json.loads(text) if "--json" in words else " ".join(text.split())

    return run


@pytest.fixture
def file(tmp_path):
    def write(data, training=""):
        path = tmp_path / "experiment.toml"
        path.write_text(f"format = 1\n[data]\n{data}\n[training]\n{training}", encoding="utf-8")
        return path

    return write


@pytest.fixture
def trace(train, tmp_path):
    def read(source):
        train(source, "--trace", tmp_path / "trace.csv")
        with (tmp_path / "trace.csv").open(encoding="utf-8", newline="") as lines:
            return list(csv.reader(lines))

    return read


def test_json_has_the_promised_fields(train):
    promised = {
        "rows": 4,
        "dropped_rows": 0,
        "steps": 24,
        "updates": 11,
        "epochs": 6,
        "initial_errors": 3,
        "errors": 0,
        "weights": [-3, 2, 1],
        "pocket_weights": [-3, 2, 1],
        "pocket_errors": 0,
        "outcome": "converged",
    }
    found = train("and", "--json")
    assert {key: found[key] for key in promised} == promised
    assert len(found["averaged_weights"]) == 3
    assert [len(weights) for weights in train("iris", "--json")["weights"]] == [3, 3, 3]


def test_the_readable_report(train, file):
    assert "No errors left after 11 updates" in train("and")
    assert "177 rows dropped" in train("titanic")
    assert "A cycle" in train("xor")
    assert "Diverged" in train(file('source = "titanic"', 'rule = "delta"'))
    assert "of 143 rows wrong" in train(file('source = "titanic"\nholdout = 0.2'))
    refined = train(file('source = "xor"', "rate_changes = [[8, 0.00005]]"))
    assert "η = 1, then 0.00005 after step 8" in refined


def test_a_lifted_feature_is_listed_beside_the_scaled_ones(train, file):
    report = train(file('source = "xor"\nscaling = "unit"\nlift = "product"'))
    assert "Features x₁ / 1, x₂ / 1, x₁·x₂ (after scaling) " in report


def test_a_column_that_repeats_the_target_is_pointed_out(train, tmp_path):
    table = tmp_path / "leak.csv"
    table.write_text("age,alive,survived\n" + "".join(f"{n},{n % 2},{n % 2}\n" for n in range(20)))
    columns = ["--target", "survived", "--features"]
    assert "“alive” merely repeats the target" in train(table, *columns, "age,alive")
    assert "repeats the target" not in train(table, *columns, "age")


def test_a_stuck_network_is_explained(train, file):
    assert "breaks the symmetry" in train(file('source = "xor"', 'rule = "backprop"'))


def test_the_trace_has_a_line_for_each_step(trace, file):
    lines = trace(file('source = "and"', "learning_rate = 0.1"))
    assert lines[0] == ["step", "epoch", "row", "z", "output", "target", "w0", "w1", "w2"]
    assert lines[1] == ["1", "1", "1", "0", "1", "0", "-0.1", "0", "0"]
    assert lines[-1] == ["24", "6", "4", "0", "1", "1", "-0.3", "0.2", "0.1"]
    assert trace(file('source = "and"', "bias = false"))[0][6:] == ["w1", "w2"]
    batch = trace(file('source = "and"', 'rule = "batch"\nlearning_rate = 0.1'))
    assert batch[1] == ["1", "1", "", "", "", "", "-0.2", "0", "0"]
    assert len(trace(file('source = "or"', 'start = [-1, 1, 1]\norder = "random-mistake"'))) == 1


def test_trace_rows_count_in_the_table_as_given(trace):
    lines = trace("titanic")
    assert (len(lines), [line[2] for line in lines[5:7]]) == (14_281, ["5", "7"])


def test_a_class_name_cannot_become_a_formula(trace, file, tmp_path):
    names = ["=1+1", "a;=1+1", "b\t@SUM(1)", "c\r+1", 'd",-1', "e f"]
    data = f"points = [[0], [1], [2]]\ntargets = [0, 1, 2]\nclass_names = {json.dumps(names)}"
    header = trace(file(data))[0]
    assert (len(set(header)), header[-1]) == (6 + 2 * len(names), "w1_e f")
    # A spreadsheet may split on any of these, whatever the file meant.
    first_line = (tmp_path / "trace.csv").read_bytes().decode().split("\n")[0]
    assert re.split(r'[,;\t\r"]', first_line) == header
    assert all(cell[0].isalpha() for cell in header)


@pytest.mark.parametrize(
    ("data", "training", "named"),
    [
        ('source = "titanik"', "", "titanik"),
        ("source = 3", "", "source"),
        ("", "", "source"),
        ('source = "titanic"\nfeatures = ["height"]', "", "height"),
        ('source = "titanic"\nfeatures = []', "", "features"),
        ('source = "titanic"\nfeatures = "age"', "", "features"),
        ('source = "titanic"\ntarget = "fate"', "", "fate"),
        ('source = "iris"\npositive = "rose"', "", "rose"),
        ('source = "iris"\npositive = [1]', "", "positive"),
        ('source = "iris"', 'rule = "delta"', "delta"),
        ('source = "xor"\nscaling = "log"', "", "scaling"),
        ('source = "xor"\nholdout = 1', "", "holdout"),
        ('source = "xor"\nsize = 9', "", "size"),
        ('source = "xor"\ncolour = 1', "", "colour"),
        ('source = "plane"\nlift = "product"', "", "lift"),
        ('source = "plane"\nmargin = 5', "", "margin"),
        ('source = "plane"\ncoefficients = [1, 0, 0, 0]', "", "coefficients"),
        ('source = "truth-table"\noutputs = [1]', "", "outputs"),
        ("points = [[1, 2], [3]]\ntargets = [0, 1]", "", "points"),
        ("points = [[1], [nan]]\ntargets = [0, 1]", "", "points"),
        ("points = [[1], [2]]\ntargets = [0]", "", "target"),
        ("points = [[1], [2]]\ntargets = [0, nan]", "", "target"),
        ('source = "xor"', "learning_rate = -1", "learning_rate"),
        ('source = "xor"', "learning_rate = 1979-05-27", "learning_rate"),
        ('source = "xor"', "epochs = 100000000", "epochs"),
        ('source = "xor"', "start = [1, 2]", "start"),
        ('source = "xor"', "eta = 1", "eta"),
        ('source = "xor"', "self = 1", "self"),
        ('source = "xor"', 'rule = "batch"\norder = "random-mistake"', "order"),
        ('source = "xor"', "epochs = ", "TOML"),
    ],
)
def test_a_bad_value_is_named(file, capsys, data, training, named):
    assert main(["train", str(file(data, training)), "--json"]) == 2
    out, message = capsys.readouterr()
    assert (out, message.count("\n")) == ("", 1)
    assert named in message


def test_a_trace_goes_neither_over_its_input_nor_nowhere(file, tmp_path, capsys):
    path = file('source = "xor"')
    for place in (path, tmp_path / "missing" / "trace.csv", tmp_path):
        assert main(["train", str(path), "--trace", str(place)]) == 2
        assert place.name in capsys.readouterr().err
    assert path.read_text().startswith("format")


def test_it_needs_no_display_and_no_qt():
    code = (
        "import sys; from perceptron_app.cli import main; main(); print('PySide6' in sys.modules)"
    )
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    done = subprocess.run(
        [sys.executable, "-c", code, "train", "or"], env=bare, capture_output=True
    )
    assert (done.returncode, done.stderr, done.stdout.split()[-1]) == (0, b"", b"False")
