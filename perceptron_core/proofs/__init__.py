"""What no training run can tell: whether a boundary exists, how wide it is, how close one gets.

Everything takes plain arrays: `points` (n × d, no bias column) and `positive` (n booleans).
Rows count from 0 and weights are bias first. Start reading at verdict.py.
"""

from perceptron_core.proofs.fewest_errors import MAX_BEST_LINE_ROWS, BestLine, best_line
from perceptron_core.proofs.hulls import hull
from perceptron_core.proofs.margin import Margin, Street, widest_margin, widest_street
from perceptron_core.proofs.verdict import Separable, decide
from perceptron_core.proofs.witness import NotSeparable

__all__ = [
    "MAX_BEST_LINE_ROWS",
    "BestLine",
    "Margin",
    "NotSeparable",
    "Separable",
    "Street",
    "best_line",
    "decide",
    "hull",
    "widest_margin",
    "widest_street",
]
