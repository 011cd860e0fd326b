"""Tells titles, column names and data apart."""

from itertools import zip_longest
from statistics import median_high

from perceptron_core.tables.cells import is_number, is_word

Row = list[str]
FIRST_YEAR = 1900


def find_header(rows: list[Row], spaced: bool) -> tuple[Row | None, int]:
    """The column names, if there are any, and which of the rows is the first of data."""
    body = rows[len(rows) // 2 :]  # safely below any title
    columns = enumerate(zip_longest(*body, fillvalue=""))
    numeric = {j for j, cells in columns if sum(map(is_number, cells)) > sum(map(is_word, cells))}
    usual = median_high(map(_filled, body))
    if spaced:
        # Spaces cut a title into cells too, so only its length gives it away.
        rows = [row[1:] if row[0] == "#" else row for row in rows]
        rows = [
            [] if len(row) > usual and is_word(row[0]) and not _numbers(row[-1:]) else row
            for row in rows
        ]
    wide = [i for i, row in enumerate(rows) if 2 * _filled(row) > usual or _all_numbers(row)]
    first = wide[0] if wide else 0

    # The plain case: words above the numbers, in a row that is fuller than any title before it.
    for i in wide:
        if numeric and all(j < len(rows[i]) and is_number(rows[i][j]) for j in numeric):
            break
        fuller = _filled(rows[i]) > _filled(rows[first]) or (spaced and len(rows[i]) == usual)
        if fuller and not _numbers(rows[i]) and _words_above(rows[i], numeric):
            first = i
    if _is_header(rows[first], rows[first + 1 :], numeric):
        return rows[first], first + 1
    return None, first


def _is_header(row: Row, below: list[Row], numeric: set[int]) -> bool:
    numbers, words = _numbers(row), _words_above(row, numeric)
    if words and not numbers:
        return True
    recurring = sum(
        any(cell.lower() == other[j].lower() for other in below if j < len(other))
        for j, cell in enumerate(row)
        if cell
    )
    if not numbers:
        return 2 * recurring < _filled(row)
    return not recurring and (words >= len(numbers) or _are_numbered_names(numbers))


def _are_numbered_names(numbers: Row) -> bool:
    """Whether they run 0, 1, 2, … as pandas names columns, or are one year after another."""
    if len(numbers) < 2 or not numbers[0].isdigit() or len(numbers[0]) > 4:
        return False
    first = int(numbers[0])
    return not 0 < first < FIRST_YEAR and numbers == [str(first + i) for i in range(len(numbers))]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _numbers(row: Row) -> Row:
    return list(filter(is_number, row))


def _all_numbers(row: Row) -> bool:
    return 0 < len(_numbers(row)) == _filled(row)


def _words_above(row: Row, numeric: set[int]) -> int:
    return sum(is_word(cell) for j, cell in enumerate(row) if j in numeric)
