"""Tells titles, column names and data apart."""

from itertools import zip_longest
from statistics import median_high

from perceptron_core.tables.cells import is_number, is_word

Row = list[str]
FIRST_YEAR = 1900
MAX_TITLE_ROWS = 30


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
            [] if len(row) > usual and is_word(row[0]) and is_word(row[-1]) else row for row in rows
        ]
    candidates = (
        i
        for i, row in enumerate(rows)
        if 2 * _filled(row) > usual or _all_numbers(row) or _recurring(row, rows[i + 1 :])
    )
    first = next(candidates, 0)

    # A title can have several cells. Then a later row of new words sits above the numbers.
    for i, row in enumerate(rows[first:MAX_TITLE_ROWS], start=first):
        if all(j < len(row) and is_number(row[j]) for j in numeric):
            break
        plain = _words_above(row, numeric) and not _numbers(row)
        if plain and _filled(row) >= _filled(rows[first]) and not _recurring(row, rows[i + 1 :]):
            first = i
    if _is_header(rows[first], rows[first + 1 :], numeric):
        return rows[first], first + 1
    return None, first


def _is_header(row: Row, below: list[Row], numeric: set[int]) -> bool:
    numbers, words, recurring = _numbers(row), _words_above(row, numeric), _recurring(row, below)
    if not numbers:
        return words > 0 or 2 * recurring < sum(map(is_word, row))
    if _are_numbered_names(numbers):
        return words > 0 or not recurring
    return words >= len(numbers) and not recurring


def _recurring(row: Row, below: list[Row]) -> int:
    """How many of the cells turn up again in their column, as values do and names do not."""
    columns = zip(*(other for other in below if len(other) == len(row)), strict=True)
    return sum(
        cell.lower() in map(str.lower, cells)
        for cell, cells in zip(row, columns, strict=False)
        if cell
    )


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
