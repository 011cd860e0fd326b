"""Experiment files reopen to the same run, and bad ones are refused by name."""

import os
import subprocess
import sys
import tomllib
from datetime import date, time
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_core import InputError, Settings
from perceptron_core.cursor import Cursor
from perceptron_core.data.sources import SOURCES
from perceptron_core.data.spec import DataSpec
from perceptron_core.documents import Parts, read_document, write_document
from perceptron_core.limits import MAX_FILE_BYTES
from perceptron_core.opening import open_experiment, open_scene
from perceptron_core.scene import Scene, ViewSpec, scene_to_document
from perceptron_core.tables.carried import table_to_rows
from perceptron_core.tables.columns import holds_numbers

FIXTURES = Path(__file__).parents[1] / "fixtures"
AWKWARD = (
    "name;<b>a<b</b>;=1+1;colour;big;empty;label\n"
    '"Zoë ""Z""\nLee";0,30000000000000004;1e-30;red;9007199254740993;;Yes\n'
    "=cmd();2,5;;blue;2;;no\n"
    ";3,25;7;green;3;;yes \n"
    "007;-4;8;red;4;;no\n"
    "Eve;5;9;blue;5;;?\n"
    "Fay;6;9;green;6;;no\n"
)


def reopened(scene, folder):
    write_document(folder / "saved.toml", scene_to_document(scene))
    return open_scene(folder / "saved.toml")


@pytest.mark.parametrize("name", SOURCES)
def test_built_in_data_reopens_as_the_same_scene(tmp_path, name):
    experiment = open_experiment(name).edited(seed=5, rate_changes=[(3, 0.00005)])
    scene = Scene(experiment, Cursor(7, 2), "table", frozenset({"ghost"}), 1, "phase")
    assert reopened(scene, tmp_path) == scene
    assert read_document(tmp_path / "saved.toml")["training"].keys() == Settings.model_fields.keys()


def test_an_imported_table_travels_exactly(tmp_path):
    (tmp_path / "a.csv").write_text(AWKWARD, encoding="utf-8")
    experiment = open_experiment(tmp_path / "a.csv")
    before = experiment.dataset()
    (tmp_path / "a.csv").unlink()
    again = reopened(Scene(experiment), tmp_path).experiment
    after = again.dataset()
    pd.testing.assert_frame_equal(again.source.table(), experiment.source.table(), check_exact=True)
    assert after.row_numbers.tolist() == [1, 3, 4, 6]
    assert after.row_names == ('Zoë "Z"\nLee', "", "007", "Fay")
    assert after.dropped == {"no label": 1, "no =1+1": 1}
    assert (after.columns, after.feature_names) == (before.columns, before.feature_names)
    assert again.run().weights.tolist() == experiment.run().weights.tolist()
    assert again.source.title == "a.csv"


@pytest.mark.parametrize(
    ("kind", "steps", "weights", "cursor"),
    [
        ("built_in", 1608, [-0.03, 0.269234, -0.029526], Cursor(12, 2)),
        ("table", 140, [0, 0.6, -1.033493, 1], Cursor(5)),
        ("drawn", 18, [-3, 1, 1], Cursor(3)),
    ],
)
def test_format_1_always_opens(kind, steps, weights, cursor):
    scene = open_scene(FIXTURES / f"format1_{kind}.toml")
    run = scene.experiment.run()
    assert (run.steps, scene.cursor) == (steps, cursor)
    assert run.weights.tolist() == pytest.approx(weights, abs=1e-6)


def test_a_row_takes_one_line(tmp_path):
    reopened(open_scene(FIXTURES / "format1_drawn.toml"), tmp_path)
    text = (tmp_path / "saved.toml").read_text(encoding="utf-8")
    assert "points = [\n    [3.0, 3.0],\n    [4.0, 3.0],\n    [1.0, 1.0],\n]\n" in text


TEXT = st.lists(st.sampled_from(['"', '"""', "[", "]", ",", "\n", "  1,\n", "\\", "{", "é", " "]))
VALUES = st.recursive(
    st.one_of(TEXT.map("".join), st.floats(allow_nan=False), st.booleans()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=8,
)


@given(VALUES)
@settings(deadline=None)
def test_laying_out_rows_changes_no_value(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    write_document(path, {"value": value})
    assert tomllib.loads(path.read_text(encoding="utf-8")) == {"format": 1, "value": value}


def test_a_sheet_is_chosen_by_key_or_by_option(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name in ("one", "two"):
            table = pd.DataFrame({name: [1.5, 2.5], "label": [0, 1]})
            table.to_excel(book, sheet_name=name, index=False)
    (tmp_path / "a.toml").write_text('format = 1\n[data]\nsource = "a.xlsx"\nsheet = "Two"')
    assert open_experiment(tmp_path / "a.toml").dataset().feature_names == ("two",)
    assert open_experiment(tmp_path / "a.toml", sheet="one").dataset().feature_names == ("one",)
    assert open_experiment(tmp_path / "a.xlsx", sheet="two").dataset().feature_names == ("two",)


XOR = 'format = 1\n[data]\nsource = "xor"\n'
TABLE = 'format = 1\n[data.table]\ncolumns = ["a", "t"]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", '"format = 1" is missing'),
        ("format = 2", "needs a newer Perceptron Lab"),
        ("format = 1\n[data", "not valid TOML"),
        ("format = " + "9" * 5000, "not valid TOML"),
        ("format = 1", "needs a source"),
        ('format = 1\n[data]\nsource = ""', "Bad value '' for source"),
        (XOR + 'sheet = "a"', "sheet applies only"),
        (XOR + "[view]\nstep = -1", "Bad value -1 for step"),
        (XOR + "[view]\nsteps = 1", 'Did you mean "step"'),
        (XOR + "[veiw]", 'Did you mean "view"'),
        (XOR + "table = 1", "both a source and a table"),
        (TABLE, "with columns and rows"),
        (TABLE + "rows = [[1, 0], [2]]", "Row 2 of the table"),
        (TABLE + "rows = [[[1], 0]]", "column 'a' should be one number"),
        (TABLE + f"rows = [[1{'0' * 400}, 0]]", "too large"),
        ("format = 1\n[data]\nsource = '//./nothing/a.csv'", "on a network"),
        ("format = 1\n[data]\nsource = '\\\\.\\nothing\\a.csv'", "on a network"),
        ("format = 1\n[data]\nsource = '\\??\\nothing\\a.csv'", "on a network"),
    ],
    ids=lambda text: text[-24:],
)
def test_bad_files_are_refused_by_name(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=rf"^bad\.toml: .*{message}"):
        open_scene(tmp_path / "bad.toml")


def test_a_huge_file_is_refused_unread(tmp_path):
    (tmp_path / "huge.toml").touch()
    os.truncate(tmp_path / "huge.toml", MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="at most 200 MB"):
        read_document(tmp_path / "huge.toml")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of files")
def test_running_out_of_room_leaves_the_old_file(tmp_path):
    (tmp_path / "a.toml").write_text("old")
    script = (
        "import pathlib, resource; from perceptron_core.documents import write_document;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100));"
        "write_document(pathlib.Path('a.toml'), {'text': 'x' * 1000})"
    )
    done = subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path, capture_output=True)
    assert b"InputError: Could not write a.toml: File too large" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_reference_has_every_key():
    reference = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    keys = [*DataSpec.model_fields, *Settings.model_fields, *ViewSpec.model_fields]
    assert [key for key in keys if f"| `{key}` |" not in reference] == []


@pytest.mark.parametrize("rows", [667, 668, 669, 3000])
def test_a_table_that_is_written_in_parts_comes_back_whole(tmp_path, rows):
    cells = [[k / 7, f'a "{k}" ],\n[' if k % 5 == 0 else "]", k] for k in range(rows)]
    write_document(tmp_path / "long.toml", {"rows": table_to_rows(pd.DataFrame(cells)), "step": 1})
    assert read_document(tmp_path / "long.toml") == {"rows": cells, "step": 1}


KINDS_OF_CELL = {
    "truth values": [True, False],
    "truth values with gaps": [True, False, None],
    "truth as words": ["true", "false"],
    "truth among words": [True, False, "maybe"],
    "numbers among words": [1, 2.5, "many"],
    "days": [date(2024, 1, 31), date(2024, 2, 1), None],
    "times": [time(9, 30), time(14, 0)],
    "large numbers": [2**63 + 2048, 2**70, -1],
    "extremes": [1e-300, -0.0, 1e22],
    "nothing": [None],
}


@pytest.mark.parametrize("kind", KINDS_OF_CELL)
@pytest.mark.parametrize(("suffix", "rows"), [(".csv", 6), (".csv", 1200), (".xlsx", 120)])
def test_every_kind_of_cell_travels(tmp_path, kind, suffix, rows):
    """Long tables are read another way than short ones, and workbooks a third."""
    cells = KINDS_OF_CELL[kind] * (rows // len(KINDS_OF_CELL[kind]))
    table = pd.DataFrame({"x": range(5, rows + 5), "cell": pd.Series(cells, dtype=object)})
    table["label"] = table["x"] % 4 == 0
    path = tmp_path / f"a{suffix}"
    (table.to_csv if suffix == ".csv" else table.to_excel)(path, index=False)
    experiment = open_experiment(path, features=["x"], target="label")
    again = reopened(Scene(experiment), tmp_path).experiment
    before, after = (each.source.table() for each in (experiment, again))
    assert after.astype(object).equals(before.astype(object))
    assert after.apply(holds_numbers).tolist() == before.apply(holds_numbers).tolist()
    assert again.dataset().columns == experiment.dataset().columns
    assert again.run().weights.tolist() == experiment.run().weights.tolist()


@given(st.lists(st.text(min_size=1), min_size=1, max_size=4), st.floats(allow_nan=False))
def test_any_cell_of_a_table_is_written_as_it_is(tmp_path_factory, words, number):
    path, row = tmp_path_factory.mktemp("cells") / "rows.toml", [*words, '\x7f\n"\\', number, 7]
    write_document(
        path, {"slide": [{"rows": Parts([[row], [row]], 2)}, {"rows": Parts([[[1]]], 1)}]}
    )
    assert read_document(path) == {"slide": [{"rows": [row, row]}, {"rows": [[1]]}]}
