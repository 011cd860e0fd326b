"""Messy text gives the same table as clean text, or a message that says why not."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_core.errors import CancelledError, InputError
from perceptron_core.tables import parse_text, to_dataset

CLEAN = "size,price,sold\n1.5,1200.5,yes\n-2.25,980,no\n3,,no\n0.125,35000,yes\n"
SEMICOLONS = CLEAN.replace(",", ";")
HEADER, *ROWS = CLEAN.splitlines()
MESSY = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "runs of tabs": CLEAN.replace(",,", ",?,").replace(",", "\t").replace("3\t", "3\t\t"),
    "numpy's header": "# " + CLEAN.replace(",,", ",nan,").replace(",", " "),
    "title over spaces": "Sales of the last year\n" + CLEAN.replace(",,", ",?,").replace(",", " "),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": '"'
    + SEMICOLONS.replace(".", ",").replace(";", '","').replace("\n", '"\n"')[:-1],
    "thousands": CLEAN.replace("1200.5", '"1,200.5"').replace("35000", '"35,000"'),
    "thousands with points": SEMICOLONS.replace(".", ",").replace("35000", "35.000"),
    "thousands with spaces": CLEAN.replace("35000", "35\u202f000"),
    "money and percent": CLEAN.replace("980", "$980").replace("0.125", "12.5%"),
    "true minus": CLEAN.replace("-", "−"),
    "byte order mark": "\ufeff" + CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "code fence": f"```csv\n{CLEAN}```\n",
    "rule under the names": CLEAN.replace("sold\n", "sold\n---,-,\n"),
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in [HEADER, ":--,--:,---", *ROWS]
    ),
    "error cell": CLEAN.replace(",,", ",#DIV/0!,"),
    "title": "Sales\n\n" + CLEAN,
    "padded title": "Sales,,\n,,\n" + CLEAN,
    "title with a comma": "Sales, 2024\n" + CLEAN,
    "note below": CLEAN + "\nSource: the shop\n",
    "total below": CLEAN + "Total,37180.5,\n",
    "pandas index": f",{HEADER}\n" + "".join(f"{i},{row}\n" for i, row in enumerate(ROWS)),
    "R index": f"{HEADER}\n" + "".join(f'"{i}",{row}\n' for i, row in enumerate(ROWS, 1)),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in [HEADER, *ROWS]),
    "trailing delimiters": HEADER + "\n" + "".join(f"{row},\n" for row in ROWS),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    **{f"missing as {word}": CLEAN.replace(",,", f",{word},") for word in ["NA", "?", "-", "na "]},
}


@pytest.mark.parametrize("text", MESSY.values(), ids=MESSY)
def test_messy_text_reads_as_clean(text: str) -> None:
    expected = pd.DataFrame(
        {
            "size": [1.5, -2.25, 3, 0.125],
            "price": [1200.5, 980, np.nan, 35000],
            "sold": ["yes", "no", "no", "yes"],
        },
        index=range(1, 5),
    )
    pd.testing.assert_frame_equal(parse_text(text), expected, check_exact=True)


@pytest.mark.parametrize(
    ("text", "first_row"),
    [
        ("5.1,3.5,setosa\n7,3.2,versicolor\n4.9,3,setosa", [5.1, 3.5, "setosa"]),
        ("0,1,yes\n0,0,no\n1,0,yes\n1,1,no", [0, 1, "yes"]),
        ("Ann Lee,1,0\nBo Ek,2,1", ["Ann Lee", 1, 0]),
        ("1,5;2,5;1\n3,5;4,5;0", [1.5, 2.5, 1]),
        ("1,5 2,5 1\n3,5 4,5 0", [1.5, 2.5, 1]),
        ("1, 2, 1\n3, 4, 0", [1, 2, 1]),
        ("y,n,a\nn,n,b\ny,y,a", ["y", "n", "a"]),
        ("My data\n1,2,1\n3,4,0", [1, 2, 1]),
        ("1,2,1", [1, 2, 1]),
    ],
)
def test_without_a_header_the_first_line_is_data(text: str, first_row: list[object]) -> None:
    table = parse_text(text)
    assert list(table.columns) == ["column 1", "column 2", "column 3"]
    assert table.iloc[0].tolist() == first_row


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,A,a\n1,2,3", ["a", "A (2)", "a (3)"]),
        ("Results, final\nx,t\n1,0\n2,1\n3,1", ["x", "t"]),
        ("NA,NA,a\n1,2,a\n3,4,b", ["column 1", "column 2", "column 3"]),
        ("a,,c\n1,2,3", ["a", "column 2", "c"]),
        ("0,1,2\n0.5,1.5,0\n2.5,3.5,1", ["0", "1", "2"]),
        (",0,1,2\n0,0.5,1.5,0\n1,2.5,3.5,1", ["0", "1", "2"]),
        ("0,1,label\n0,1,1\n1,0,0\n1,1,1", ["0", "1", "label"]),
        ("town,2023,2024\nUlm,5,6\nBonn,7,8", ["town", "2023", "2024"]),
        ("sky,wind,play\nsun,low,yes\nrain,high,no", ["sky", "wind", "play"]),
        ('<b>a<b</b>,=1+1,"two\nlines"\n1,2,3', ["<b>a<b</b>", "=1+1", "two lines"]),
        (",mpg,am\nMazda,21,1\nFiat,32.4,0", ["row name", "mpg", "am"]),
        ("Unnamed: 0,a,b\n0,1,2\n1,3,4", ["a", "b"]),
    ],
)
def test_column_names(text: str, names: list[str]) -> None:
    assert list(parse_text(text).columns) == names


def test_quoted_commas_and_line_breaks_stay_in_their_cell() -> None:
    table = parse_text('name,x\n"Lee, Ann",1\n"Bo\n""B"" Ek",2')
    assert table["name"].to_dict() == {1: "Lee, Ann", 2: 'Bo\n"B" Ek'}


def test_a_nearly_empty_first_row_is_not_a_title() -> None:
    assert parse_text(",,a\n1,2,a\n3,4,b")["column 3"].tolist() == ["a", "a", "b"]


def test_a_row_of_missing_values_keeps_its_number() -> None:
    assert parse_text("x,y\n1,0\nNA,NA\n,\n3,1")["x"].dropna().to_dict() == {1: 1, 3: 3}


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "."), (";", ","), ("\t", ".")])
@pytest.mark.parametrize("padding", ["", "\u00a0"], ids=["read by pandas", "read cell by cell"])
def test_numbers_are_the_nearest_floats(delimiter: str, mark: str, padding: str) -> None:
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=3000) * 10.0 ** rng.integers(-30, 30, size=3000)
    decimals = [f"{number:.{1 + i % 25}g}" for i, number in enumerate(numbers)]
    lines = [f"{decimal.replace('.', mark)}{padding}{delimiter}1" for decimal in decimals]
    assert parse_text("\n".join(lines))["column 1"].tolist() == list(map(float, decimals))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a,b,y\n1.234,1,0\n5.678,2,1", [1.234, 5.678]),
        ("a b y\n1.234 1 0\n5.678 2 1", [1.234, 5.678]),
        ("a;b;y\n1.234;1.5;0\n5.678;2;1", [1.234, 5.678]),
        ("a;b;y\n1.234;1,5;0\n5.678;2;1", [1234, 5678]),
        ("a;b;y\n1,234;1,5;0\n5,678;2;1", [1.234, 5.678]),
        ('a,b,y\n"1,234",1.5,0\n"12,34,567",2,1', [1234, 1234567]),
    ],
)
def test_other_numbers_settle_the_decimal_mark(text: str, values: list[float]) -> None:
    assert parse_text(text)["a"].tolist() == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;y\n7;1\n1.234;0", "Row 2 of column 'a' has '1.234'.*thousands"),
        ("a\ty\n1,234\t0\n7\t1", "Row 1 of column 'a' has '1,234'.*thousands"),
        ("a y\n1,234 0\n7 1", "'1,234'.*thousands"),
        ('a,y\n"1,234",0\n7,1', "'1,234'.*thousands"),
        ('a,b,y\n1.234,"1,5",0\n7,2,1', "'1.234'.*thousands"),
        ("a;y\n1.5;0\n2,5;1\n3.5;1", "Row 2 of column 'a' has '2,5'.*one decimal mark"),
        ("x,y\n1,5,0\n1,7,1\n2,5,1", "Row 1 has more cells than the 2 column names"),
        ("x,y\n" + "1,0\n" * 200 + "1,5,0", "Row 201 has too many cells"),
        ("a b y\n1 2 0\n3 1\n4 5 1", "Row 2 has 2 cells where others have 3"),
        ('a,y\n1,0\n2,1\n"3,1\n4,0', "never closes"),
        ("abc,2,0\n1,3,1\n4,5,0\n6,7,1", "Row 1 of column 'column 1' has 'abc'"),
        ("", "no table"),
        (" \n,,\n", "no table"),
        ("a,b,y\n", "no rows"),
        ("a,y\n1,\x000", "not a table"),
        (",".join(["1"] * 1001), "more than 1,000 columns"),
        ("1,0\n" * 1_000_500, "more than 1,000,000 rows"),
        ("1," * 999 + "1\n" + "1,0\n" * 200_000, "more than 100,000,000 cells"),
    ],
    ids=lambda value: value[:25],
)
def test_refusals_say_why(text: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        to_dataset(parse_text(text))


PIECES = [*',;\t \n\n\n"#.-012ay?', "NA", "1.5", "1,234", "true", "inf", "9" * 30, "sep=", "\u00a0"]


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text())
def test_any_text_gives_finite_points_or_a_refusal(text: str) -> None:
    try:
        dataset = to_dataset(parse_text(text))
    except InputError:
        return
    assert np.isfinite(dataset.points).all()
    assert dataset.points.shape == (len(dataset.positive), len(dataset.feature_names))


def test_a_full_stop_makes_no_new_class() -> None:
    dataset = to_dataset(parse_text("a,pay\n1,low\n2,high.\n3,low.\n4,high\n5,low\n6,high\n"))
    assert dataset.class_names == ("high", "low")
    assert dataset.classes.tolist() == [1, 0, 1, 0, 1, 0]


def test_a_long_column_of_words_is_tidied_like_a_short_one() -> None:
    rows = "yes,1.5\nNo ,2.5\n?,3.5\nno,4.5\n" * 20
    dataset = to_dataset(parse_text(f"label,a\n{rows}Total,240\n"))
    assert dataset.classes.tolist() == [1, 0, 0] * 20
    assert dataset.dropped == {"no label": 20}
    assert len(to_dataset(parse_text("label,a\n" + "y,1\nn,2\n" * 40 + "Total,9")).class_names) == 2


def test_reading_reports_progress_and_can_be_cancelled() -> None:
    text, reports = "a,b\n" + "1.25,0\n2.5,1\n" * 50_000, []
    parse_text(text, reports.append)
    assert len(reports) > 2
    assert reports == sorted(reports)

    def cancel(done: float) -> None:
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        parse_text(text, cancel)
