"""Encodings, workbooks, and files that cannot be read."""

import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_FILE_BYTES
from perceptron_core.tables import find_sheets, read_table

TABLE = pd.DataFrame(
    {"größe": [1.234, 5.678], "price €": [0.1, 2e-7], "town": ["Zürich", "Köln"]}, index=[1, 2]
)
ODS_NUMBER = '<table:table-cell office:value-type="float" office:value="1"/>'


def write_ods(path: Path, rows: str) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path: Path, encoding: str) -> None:
    TABLE.to_csv(tmp_path / "a.csv", index=False, encoding=encoding)
    pd.testing.assert_frame_equal(read_table(tmp_path / "a.csv"), TABLE, check_exact=True)


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
def test_workbooks(tmp_path: Path, name: str) -> None:
    path = tmp_path / name
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Read me": ["The data is on the next sheet."]}).to_excel(
            book, sheet_name="Notes", index=False
        )
        TABLE.to_excel(book, sheet_name="Data", startrow=2, startcol=1)
        pd.DataFrame({"a": [1.234, 2], "b": ["1,5", "2"]}).to_excel(book, sheet_name="More")
    assert find_sheets(path) == (["Notes", "Data", "More"], "Data")
    pd.testing.assert_frame_equal(read_table(path), TABLE, check_exact=True)
    assert read_table(path, "more").to_dict("list") == {"a": [1.234, 2], "b": [1.5, 2]}
    with pytest.raises(InputError, match=r"no sheet 'Less'. Choose from 'Notes', 'Data', 'More'"):
        read_table(path, "Less")


def test_a_far_cell_in_xlsx_is_refused_before_memory_is_spent(tmp_path: Path) -> None:
    book = openpyxl.Workbook()
    book.worksheets[0]["A1"] = book.worksheets[0]["XFD1048576"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read_table(tmp_path / "a.xlsx")


@pytest.mark.parametrize("cell", [ODS_NUMBER, "<table:table-cell/>"], ids=["filled", "empty"])
def test_only_filled_repeats_in_ods_count_towards_the_limit(tmp_path: Path, cell: str) -> None:
    wide = cell.replace("/>", ' table:number-columns-repeated="1000"/>')
    rows = f"<table:table-row>{ODS_NUMBER * 2}</table:table-row>" * 2
    rows += f'<table:table-row table:number-rows-repeated="1000000">{wide}</table:table-row>'
    write_ods(tmp_path / "a.ods", rows)
    if cell == ODS_NUMBER:
        with pytest.raises(InputError, match="over 10,000,000 cells"):
            read_table(tmp_path / "a.ods")
    else:
        assert read_table(tmp_path / "a.ods").shape == (2, 2)


def test_a_zip_bomb_is_refused(tmp_path: Path) -> None:
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(101):
            part.write(bytes(MAX_FILE_BYTES // 100))
    with pytest.raises(InputError, match="unpacks to over 200 MB"):
        read_table(tmp_path / "a.xlsx")


def test_a_huge_file_is_refused(tmp_path: Path) -> None:
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="over 200 MB"):
        read_table(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no table"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01", "not a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "not a table"),
        (bytes(range(256)), "not a table"),
    ],
    ids=["empty", "damaged", "png", "xls", "binary"],
)
def test_bad_content_is_refused_by_name(tmp_path: Path, content: bytes, message: str) -> None:
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.csv: .*{message}"):
        read_table(tmp_path / "bad.csv")


@pytest.mark.parametrize(("name", "message"), [("", "folder"), ("no", "Check"), ("\0", "Check")])
def test_bad_paths_are_refused(tmp_path: Path, name: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / name)


def test_valid_utf8_is_always_read_as_utf8(tmp_path: Path) -> None:
    for letter in filter(
        str.isalpha, map(chr, [*range(0xC0, 0x100, 3), *range(0x100, 0x5000, 211)])
    ):
        (tmp_path / "a.csv").write_bytes(f"{letter},t\n1,0\n2,1\n".encode())
        assert list(read_table(tmp_path / "a.csv")) == [letter, "t"]
