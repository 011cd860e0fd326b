"""Slow, plain answers in fractions to compare with, and awkward data to ask about."""

from fractions import Fraction
from importlib.resources import files
from itertools import combinations, product

import numpy as np
import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st

from perceptron_core.arithmetic import as_decimal

quickly = settings(max_examples=100, deadline=None, derandomize=True, database=None)
ties = st.sampled_from(["positive", "negative", "mistake"])

SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
XOR = np.array([False, True, True, False])
AND = np.array([False, False, False, True])

# Each maps small whole numbers to a column that is hard on floats in its own way.
COLUMNS = [
    lambda k: k,
    lambda k: k * 0.1,
    lambda k: k * 1e-9,
    lambda k: k + 1e9,
    lambda k: k * 1e-5 + 1e9,
    lambda k: k * 1e-12 + 1,
    lambda k: k / 3,
    lambda k: k * 0 + 7,
    lambda k: k * 1e20**k,
]


@st.composite
def awkward_data(draw, most_rows=7, widths=(1, 2, 3)):
    """Points from a small grid, so that duplicates and collinear points are common."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    count, width = rng.integers(1, most_rows + 1), rng.choice(widths)
    grid = rng.integers(-2, 3, (width, count)).astype(float)
    kinds = rng.integers(len(COLUMNS), size=width) * rng.integers(2)
    points = np.column_stack([COLUMNS[kind](k) for kind, k in zip(kinds, grid, strict=True)])
    return points, rng.random(count) < 0.5


def titanic():
    with (files("perceptron_resources") / "data" / "titanic.csv").open(encoding="utf-8") as file:
        table = pd.read_csv(file).dropna(subset="age")
    return table[["fare", "age"]].to_numpy(float), table["survived"].to_numpy() == 1


def truth_tables(inputs):
    corners = np.array(list(product([0.0, 1.0], repeat=inputs)))
    return [(corners, np.array(outputs)) for outputs in product([False, True], repeat=2**inputs)]


def read(values):
    return [Fraction(as_decimal(value)) for value in values]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def demands(points, positive, bias=True, tie="mistake"):
    """(row, strict) for each point: row · w must be above 0, or may be 0 if not strict."""
    return [
        (
            [x if fires else -x for x in [Fraction(1)] * bias + read(point)],
            tie != ("positive" if fires else "negative"),
        )
        for point, fires in zip(points, positive, strict=True)
    ]


def count_errors(wanted, weights):
    sums = [(dot(row, weights), strict) for row, strict in wanted]
    return sum(z < 0 or (z == 0 and strict) for z, strict in sums)


def can_be_met(wanted):
    """Fourier–Motzkin: eliminate one weight after another."""
    while wanted and wanted[0][0]:
        above = [demand for demand in wanted if demand[0][-1] > 0]
        below = [demand for demand in wanted if demand[0][-1] < 0]
        wanted = [(row[:-1], strict) for row, strict in wanted if row[-1] == 0] + [
            ([x / a[-1] - y / b[-1] for x, y in zip(a[:-1], b[:-1], strict=True)], s or t)
            for (a, s), (b, t) in product(above, below)
        ]
    return not any(strict for _, strict in wanted)


def fewest_errors(wanted):
    for errors in range(len(wanted) + 1):
        if any(can_be_met(list(kept)) for kept in combinations(wanted, len(wanted) - errors)):
            return errors
    raise AssertionError("With no demands left, any weights will do.")


def widest_margin_squared(rows):
    """Try the shortest w with z = 1 on each small set of rows. None if none suits them all."""
    margins = []
    for size in range(1, len(rows[0]) + 1):
        for chosen in combinations(rows, size):
            w, directions = [0] * len(rows[0]), []
            for row in chosen:
                fresh = row
                for old in directions:
                    share = dot(fresh, old) / dot(old, old)
                    fresh = [x - share * y for x, y in zip(fresh, old, strict=True)]
                if any(fresh):
                    directions.append(fresh)
                    step = (1 - dot(row, w)) / dot(row, fresh)
                    w = [x + step * y for x, y in zip(w, fresh, strict=True)]
            if all(dot(row, w) >= 1 for row in rows):
                margins.append(1 / dot(w, w))
    return max(margins, default=None)
