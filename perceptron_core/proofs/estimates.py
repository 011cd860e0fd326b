"""Quick answers in floats, from SciPy. They are only suggestions: the callers check them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from perceptron_core.arrays import Bools, Floats, Ints
from perceptron_core.proofs.inequalities import Inequalities
from perceptron_core.proofs.progress import Pulse

NOISE = 1e-9  # what the solvers cannot tell from 0, among numbers of size 1


@dataclass(frozen=True)
class Estimate:
    weights: Floats | None  # with z ≥ 1 on strict rows; None if there seem to be none
    pressure: Floats  # how hard each row holds the answer back: its Lagrange multiplier

    @property
    def support(self) -> list[int]:
        """The rows that decide the answer."""
        return [int(row) for row in np.flatnonzero(self.pressure > 0)]


def estimate_any(system: Inequalities, pulse: Pulse) -> Estimate:
    """Any weights that meet the inequalities, by linear programming."""
    sizes = _or_one(abs(system.rows).max(axis=0))
    rows = system.rows / sizes
    rows /= _or_one(np.linalg.norm(rows, axis=1, keepdims=True))
    found = _on_few_rows(_linear_program, rows, system.strict, pulse, good_enough=0.1)
    return found if found.weights is None else replace(found, weights=found.weights / sizes)


def estimate_shortest(system: Inequalities, pulse: Pulse) -> Estimate:
    """The shortest weights that meet the inequalities."""
    return _on_few_rows(_least_distance, system.rows, system.strict, pulse, good_enough=1 - NOISE)


def _on_few_rows(
    solver: Callable[[Floats, Bools], Estimate],
    rows: Floats,
    strict: Bools,
    pulse: Pulse,
    good_enough: float,
) -> Estimate:
    """Few rows matter, so solve for a sample, add the rows that the answer fails, and repeat."""
    count, width = rows.shape
    batch = 60 + 5 * width
    working: Ints = np.arange(0, count, max(1, count // batch))
    while True:
        pulse()
        found = solver(rows[working], strict[working])
        if found.weights is None:
            break
        shortfall = good_enough * strict - rows @ found.weights
        shortfall[working] = 0
        failed = np.flatnonzero(shortfall > NOISE)
        if len(failed) == 0:
            break
        working = np.append(working, failed[np.argsort(-shortfall[failed])[:batch]])
    pressure = np.zeros(count)
    pressure[working] = found.pressure
    return Estimate(found.weights, pressure)


def _linear_program(rows: Floats, strict: Bools) -> Estimate:
    """Maximise t, with z ≥ t on strict rows, z ≥ 0 on the others, and bounded weights."""
    from scipy.optimize import linprog

    # In these axes the rows spread evenly, so an offset or a thin cloud costs no precision.
    _, spreads, axes = np.linalg.svd(rows, full_matrices=False)
    real = spreads > 1e-14 * spreads[0]
    even_axes = axes[real].T / spreads[real]
    result = linprog(
        c=np.append(np.zeros(real.sum()), -1),
        A_ub=np.column_stack([-rows @ even_axes, strict]),
        b_ub=np.zeros(len(rows)),
        bounds=(-1, 1),
        method="highs-ds",
        options={"presolve": False},
    )
    if not result.success:
        return Estimate(None, np.zeros(len(rows)))
    clearance = result.x[-1]
    weights = even_axes @ result.x[:-1] / clearance if clearance > NOISE else None
    return Estimate(weights, -result.ineqlin.marginals)


def _least_distance(rows: Floats, strict: Bools) -> Estimate:
    """The method of shortest.py, in floats."""
    from scipy.optimize import nnls

    columns = np.vstack([rows.T / _or_one(abs(rows).max()), strict])
    goal = np.append(np.zeros(rows.shape[1]), 1)
    try:
        pressure, distance = nnls(columns, goal, maxiter=20 * len(rows))
    except RuntimeError:  # it ran out of iterations
        return Estimate(None, np.zeros(len(rows)))
    if distance < NOISE**1.5:
        return Estimate(None, pressure)
    support = pressure > 0
    weights = np.linalg.lstsq(rows[support], strict[support].astype(float))[0]
    return Estimate(np.asarray(weights, dtype=float), pressure)


def _or_one(sizes: Floats) -> Floats:
    return np.where(sizes > 0, sizes, 1.0)
