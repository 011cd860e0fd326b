"""Measures a workbook before it is opened.

The reader sets memory aside for every cell up to the last filled one, and aborts the program if
it cannot. A file of a few kilobytes can ask for billions.
"""

import io
import zipfile
from xml.parsers import expat

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_FILE_BYTES

MAX_CELLS = MAX_FILE_BYTES // 20  # a filled cell takes at least 20 bytes of XML
DIGITS = "0123456789"


def check_unpacked_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(
                f"It unpacks to over {MAX_FILE_BYTES // 10**6} MB. Keep fewer rows or sheets."
            )
        for part in archive.infolist():
            if part.filename.endswith(".bin") and "worksheets/" in part.filename:
                raise InputError("An xlsb workbook cannot be read. Save it as xlsx.")
            if part.filename.endswith(".xml") and part.file_size:
                parser = expat.ParserCreate()
                parser.StartElementHandler = _Extent().visit
                with archive.open(part) as xml:
                    parser.ParseFile(xml)


class _Extent:
    """Follows a sheet's XML, to see how far its filled cells reach."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            # xlsx gives each cell's address.
            case "c" if "r" in attributes:
                letters = attributes["r"].rstrip(DIGITS)
                self.row = int(attributes["r"].removeprefix(letters))
                self.column = 0
                for letter in letters.upper():
                    self.column = 26 * self.column + ord(letter) - ord("A") + 1
            case "c":
                self.column += 1
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "v" | "is":
                self._fill()
            # ods says how often each row and cell repeats.
            case "table":
                self.row = self.height = self.width = 0
            case "table-row":
                self.row += int(attributes.get("table:number-rows-repeated", 1))
                self.column = 0
            case "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if any(name.startswith("office:") or "formula" in name for name in attributes):
                    self._fill()

    def _fill(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.height * self.width > MAX_CELLS:
            raise InputError(
                f"A sheet reaches row {self.height:,} and column {self.width:,}, which makes over "
                f"{MAX_CELLS:,} cells. Delete the cells outside the table, or save it as CSV."
            )
