"""Works out, from the first lines of a text, what separates its cells and where its rows start."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_COLUMNS
from perceptron_core.tables.cells import is_number, without_unit
from perceptron_core.tables.header import find_header

SPACES = " "  # stands for any run of spaces and tabs
DELIMITERS = ("\t", ";", "|", ",", SPACES)  # of two that fit equally well, the earlier wins
SAMPLE_ROWS = 60
SAMPLE_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: list[str] | None
    sample: list[list[str]]  # the first rows of data
    start: int  # where in the text they begin


def find_layout(text: str) -> Layout:
    declared = re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE)  # Excel's first line
    start = declared.end() if declared else 0
    samples = {d: _sample(text, d, start) for d in ([declared[1]] if declared else DELIMITERS)}
    delimiter = max(samples, key=lambda d: _fit([cells for _, cells in samples[d]]))
    sample = [row for row in samples[delimiter] if "".join(row[1]).strip("-=: ")]  # but no rules
    rows = [cells for _, cells in sample]
    if not rows:
        raise InputError("There is no table in it. Give a line for each row.")
    header, first = find_header(rows, spaced=delimiter == SPACES)
    if first == len(rows):
        raise InputError("There are no rows of data in it. Put them below the column names.")
    return Layout(delimiter, header, rows[first:], start=sample[first][0])


def split_rows(text: str, delimiter: str, start: int) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the place where it begins."""
    end = start

    def lines() -> Iterator[str]:
        nonlocal end
        for line in re.compile(rf".{{0,{SAMPLE_CHARACTERS}}}\n?").finditer(text, start):
            end = line.end()
            yield line[0].replace("\t", " ").strip() if delimiter == SPACES else line[0]

    with suppress(csv.Error):  # an endless cell: the wrong delimiter, or a fault reported later
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if any(stripped := [cell.strip() for cell in cells]):
                yield start, stripped
            start = end


def _sample(text: str, delimiter: str, start: int) -> list[tuple[int, list[str]]]:
    sample: list[tuple[int, list[str]]] = []
    for place, cells in islice(split_rows(text, delimiter, start), SAMPLE_ROWS):
        if sample and place > sample[0][0] + SAMPLE_CHARACTERS:
            break
        sample.append((place, cells[: MAX_COLUMNS + 1]))  # enough to see that it is too wide
    return sample


def _fit(rows: list[list[str]]) -> float:
    """The right delimiter gives rows of one length, and leaves numbers whole."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0
    cells = (without_unit([cell])[0] for row in rows[-10:] for cell in filter(None, row))
    numbers = fmean(map(is_number, cells))
    return max(lengths.values()) / len(rows) + numbers
