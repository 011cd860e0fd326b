import pandas as pd
import pytest

from perceptron_core.errors import InputError
from perceptron_core.tables import parse_text, read_table, remarks_on, to_dataset

ROWS = [(160 + 2 * k, 55.5 + k, "ab"[k % 2]) for k in range(12)]


def remarks(text):
    table = parse_text(text)
    return " ".join(remarks_on(table, to_dataset(table)))


def table_text(header, line):
    return "\n".join([header, *(line.format(*row) for row in ROWS)])


def test_a_clean_table_needs_no_remark():
    assert remarks(table_text("height,weight,kind", "{},{},{}")) == ""


@pytest.mark.parametrize("line", ["{} cm,{} kg,{}", "{}°C,{}km/h,{}"])
def test_a_unit_in_every_cell_changes_no_number(line):
    dataset = to_dataset(parse_text(table_text("height,weight,kind", line)))
    assert dataset.points.tolist() == [list(row[:2]) for row in ROWS]


def test_mixed_units_are_not_taken_for_one():
    text = table_text("height,weight,kind", "{},{} kg,{}") + "\n190,180 lb,a"
    assert "Not used: 'weight' (text with many values, such as '55.5 kg')" in remarks(text)


@pytest.mark.parametrize(
    ("last_line", "remark"),
    [("170,60,bb", "single row: 'bb'"), ("Mean,61,", "Skipped 1 line")],
)
def test_an_odd_last_line_is_pointed_out(last_line, remark):
    assert remark in remarks(table_text("height,weight,kind", "{},{},{}") + f"\n{last_line}")


@pytest.mark.parametrize("word", ["average", "mean"])
def test_a_last_row_that_only_sounds_like_a_summary_is_kept(word):
    table = parse_text(f"rating,age,buys\ngood,30,1\npoor,22,0\ngood,41,1\n{word},35,0")
    assert to_dataset(table).points[:, -1].tolist() == [30, 22, 41, 35]


@pytest.mark.parametrize("means", ["31,0.67", "31.0,0.6666666667"])
def test_a_full_last_row_of_the_columns_means_is_skipped(means):
    table = parse_text(f"rating,age,buys\ngood,30,1\npoor,22,0\ngood,41,1\nMean,{means}")
    assert to_dataset(table).points[:, -1].tolist() == [30, 22, 41]


def test_a_word_among_measurements_with_a_unit_is_named():
    text = table_text("height,weight,kind", "{},{} kg,{}") + "\n190,heavy,a"
    with pytest.raises(InputError, match="column 'weight' has 'heavy', which is not a number"):
        to_dataset(parse_text(text))


@pytest.mark.parametrize("name", ["Date", "visit_date", "StartDate"])
def test_dates_saved_as_day_numbers_are_no_feature(name):
    text = table_text(f"height,weight,{name},kind", "{0},{1},45{0},{2}")
    assert to_dataset(parse_text(text)).feature_names == ("height", "weight")
    assert f"Not used: {name!r} (dates)" in remarks(text)


def test_a_guessed_sheet_is_named(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "two.xlsx") as book:
        for name in ("spring", "autumn"):
            pd.DataFrame(ROWS, columns=["h", "w", "kind"]).to_excel(
                book, sheet_name=name, index=False
            )
    table = read_table(path)
    assert remarks_on(table, to_dataset(table)) == ["Read the sheet 'spring', one of 2."]


def test_a_textbooks_few_rows_of_words_can_be_used():
    dataset = to_dataset(parse_text("sky,play\nsun,yes\nrain,no\ncloud,yes\nsun,yes"))
    assert dataset.feature_names == ("sky = cloud", "sky = rain", "sky = sun")
