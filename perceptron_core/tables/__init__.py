"""Tables as people save them, turned into rows to train on. See docs/tables.md."""

from perceptron_core.tables.classes import Classes, find_classes
from perceptron_core.tables.convert import to_dataset
from perceptron_core.tables.files import find_sheets, read_table
from perceptron_core.tables.guess import guess_features, guess_target
from perceptron_core.tables.remarks import remarks_on
from perceptron_core.tables.text import parse_text

__all__ = [
    "Classes",
    "find_classes",
    "find_sheets",
    "guess_features",
    "guess_target",
    "parse_text",
    "read_table",
    "remarks_on",
    "to_dataset",
]
