"""The classes in a target column, and which of them fires."""

from dataclasses import dataclass

import pandas as pd

from perceptron_core.arrays import Ints
from perceptron_core.errors import InputError
from perceptron_core.tables.cells import NUMBER_PATTERNS, read_number
from perceptron_core.tables.columns import MAX_CATEGORIES, categories, check_numbers, fold, listing

# Sorted order already puts yes after no and true after false, but not ja after nein.
YES = frozenset({"1", "+", "true", "yes", "positive", "ja"})
NO = frozenset({"0", "-1", "-", "false", "no", "negative", "nein"})


@dataclass(frozen=True, eq=False)
class Classes:
    column: str
    names: tuple[str, ...]  # in sorted order
    codes: Ints  # each row's place in `names`, or −1 if it has no class

    def arrange(self, positive: str | float | bool | None) -> tuple[Ints, tuple[str, ...]]:
        """Each row's class, and their names: negative and positive, or all if there are more."""
        if positive is None and len(self.names) > 2:
            return self.codes, self.names
        if positive is None and len(self.names) == 1 and fold(self.names[0]) in NO:
            return self.codes * 0, (self.names[0], f"not {self.names[0]}")  # no row fires
        code = self._default() if positive is None else self._find(positive)
        name = self.names[code]
        other = self.names[1 - code] if len(self.names) == 2 else f"not {name}"
        return (self.codes == code).astype(int), (other, name)

    def _default(self) -> int:
        first, last = fold(self.names[0]), fold(self.names[-1])
        if (first in YES and last in NO) or last == f"not {first}":
            return 0
        return len(self.names) - 1

    def _find(self, positive: str | float | bool) -> int:
        wanted = fold(str(positive))
        names = [fold(name) for name in self.names]
        if wanted in names:
            return names.index(wanted)
        # The same class written another way: +1 or 1.0 for 1, true for yes.
        numbers = {read_number(wanted, mark) for mark in NUMBER_PATTERNS} - {None}
        synonyms = next((words for words in (YES, NO) if wanted in words), frozenset())
        for code, name in enumerate(names):
            if read_number(name, ".") in numbers or (
                isinstance(positive, bool) and name in synonyms
            ):
                return code
        raise InputError(
            f"Column {self.column!r} has no class {positive!r}. Choose from {listing(self.names)}."
        )


def find_classes(column: pd.Series) -> Classes:
    check_numbers(column)
    names, codes = categories(column)
    if not names:
        raise InputError(f"Column {column.name!r} is empty. Choose another target.")
    if len(names) > MAX_CATEGORIES:
        raise InputError(
            f"Column {column.name!r} has {len(names):,} different values, so they are not classes. "
            "Choose a target that says which group each row is in."
        )
    return Classes(str(column.name), names, codes)
