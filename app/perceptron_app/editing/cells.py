"""The rows as a spreadsheet's text, in both directions."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from perceptron_core.data import editing
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.narration.names import MERE_LABELS
from perceptron_core.notation import MINUS, count, read_fraction
from perceptron_core.progress import Progress
from perceptron_core.tables import parse_text, remarks_on, to_dataset
from perceptron_core.tables.cells import is_number, proven_marks, read_numbers
from perceptron_core.tables.columns import fold, listing

Block = list[list[str]]
CELLS_AT_ONCE = 4000
MOST_PASTED = 10_000_000  # characters
LABELS = {"0": 0, "-1": 0, "1": 1, "+1": 1}


def titles(rows: Dataset) -> list[str]:
    return [*rows.feature_names, "target", *["name"] * bool(rows.row_names)]


def as_text(
    rows: Dataset,
    classes: Sequence[str],
    lines: range,
    columns: range,
    header: bool,
    progress: Progress,
) -> str:
    words = [_inert(name.replace(MINUS, "-")) for name in classes]

    def cells(part: slice, column: int) -> list[str]:
        if column < len(rows.feature_names):
            return [repr(value).removesuffix(".0") for value in rows.points[part, column].tolist()]
        if column == len(rows.feature_names):
            return [words[kind] for kind in rows.classes[part].tolist()]
        return [_inert(name) for name in (rows.row_names or ())[part]]

    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    if header:
        writer.writerow(map(_inert, titles(rows)[columns.start : columns.stop]))
    at_once = 1 + CELLS_AT_ONCE // len(columns)
    for first in lines[::at_once]:
        part = slice(first, min(first + at_once, lines.stop))
        writer.writerows(zip(*(cells(part, column) for column in columns), strict=True))
        progress((part.stop - lines.start) / len(lines))
    return text.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet would run =1+1 as a formula, but not after an apostrophe."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") and not is_number(text) else text


def _as_written(text: str) -> str:
    return text[1:] if _inert(text[1:]) == text else text


def split_cells(text: str) -> Block:
    _check_length(text)
    try:
        lines = csv.reader(io.StringIO(text.strip("\r\n"), newline=""), delimiter="\t")
        return [[cell.strip() for cell in line] for line in lines if line]
    except csv.Error:
        raise InputError("The clipboard does not hold cells from a spreadsheet.") from None


def _check_length(text: str) -> None:
    if not text.strip():
        raise InputError("There is nothing to paste. Copy some cells in a spreadsheet first.")
    if len(text) > MOST_PASTED:
        raise InputError("That is too much to paste. Save it as a file, and open that.")


def is_whole_table(block: Block, rows: Dataset, column: int) -> bool:
    """Whether cells pasted at `column` have a header, or a shape that no block of `rows` has."""
    first = block[0]
    if len(block) < 2:
        return False
    if len(first) == 1:  # one column, unless commas or spaces divide it
        is_cell = is_number(first[0]) or _class_of(first[0], rows) is not None
        return not is_cell and any(mark in block[1][0] for mark in ",; ")
    names = first[: max(len(rows.feature_names) - column, 0)]
    return len(first) > len(titles(rows)) or (bool(names) and not any(map(is_number, names)))


def read_whole_table(text: str, current: Dataset) -> tuple[Dataset, list[str]]:
    """The rows, and remarks on what was passed over."""
    _check_length(text)
    table = parse_text(text)
    found = to_dataset(table)
    remarks = remarks_on(table, found)
    classes = tuple(map(_as_written, found.class_names))
    found = replace(
        found,
        feature_names=tuple(map(_as_written, found.feature_names)),
        class_names=classes,
        row_names=found.row_names and tuple(map(_as_written, found.row_names)),
    )
    if classes == current.class_names[::-1]:  # back from a spreadsheet: the same class still fires
        found = replace(found, classes=len(classes) - 1 - found.classes, class_names=classes[::-1])
    return found, remarks


def with_cells(experiment: Experiment, block: Block, top: int, left: int) -> Experiment:
    """Write cells from this corner on: all of them, or none if any is bad."""
    rows = editing.raw_rows(experiment)
    width = len(rows.feature_names)
    if fault := editing.size_fault(max(top + len(block), len(rows)), width):
        raise InputError(fault)
    marks = proven_marks(cell for line in block for cell in line)
    mark = marks.pop() if len(marks) == 1 else None
    changed: dict[int, editing.Row] = {}
    for row, line in enumerate(block, top):
        if left + len(line) > len(titles(rows)):
            raise InputError(f"{count(len(line), 'column')} do not fit here. Paste further left.")
        if row >= len(rows) and (left or len(line) <= width):
            raise InputError("That runs past the last row. A new row needs a cell in every column.")
        old = [*rows.points[row], rows.classes[row]] if row < len(rows) else np.zeros(width + 1)
        values = list(old)
        for column, cell in enumerate(line[: width + 1 - left], left):
            values[column] = _value_of(cell, rows, row, column, mark)
        changed[row] = values[:-1], int(values[-1])
    return editing.with_rows(experiment, changed)


def _value_of(cell: str, rows: Dataset, row: int, column: int, mark: str | None) -> float:
    name, number = titles(rows)[column], rows.row_numbers[row] if row < len(rows) else row + 1
    if column == len(rows.feature_names):
        if (kind := _class_of(cell, rows)) is not None:
            return kind
        choices = listing(("0", "1") if rows.class_names in MERE_LABELS else rows.class_names)
        raise InputError(f"Row {number:,} cannot have {cell!r} as its class. Use {choices}.")
    numbers = read_numbers([cell], mark or (None if "," in cell else "."))
    if numbers and numbers[0] is not None:
        return numbers[0]
    if (fraction := read_fraction(cell)) is not None:
        return fraction
    for code, word in rows.codings.get(name, {}).items():
        if fold(word) == fold(cell):
            return code
    advice = "Leave out thousands separators." if is_number(cell) else "Give a number."
    raise InputError(f"Row {number:,} cannot have {cell!r} for {name}. {advice}")


def _class_of(cell: str, rows: Dataset) -> int | None:
    wanted = fold(_as_written(cell)).replace(MINUS, "-")
    names = [fold(name).replace(MINUS, "-") for name in rows.class_names]
    if wanted in names:
        return names.index(wanted)
    by_label = rows.class_names in MERE_LABELS or not any(map(is_number, names))
    return LABELS.get(wanted) if len(names) == 2 and by_label else None
