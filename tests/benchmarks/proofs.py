"""Verdicts, against one bare call of SciPy's linprog on the plane."""

import numpy as np
from scipy.optimize import linprog

from perceptron_core.opening import open_experiment
from perceptron_core.proofs import best_line, decide
from tests.benchmarks.timing import median, short, side_by_side
from tests.benchmarks.training import noisy_arrays


def measure(report):
    plane, titanic = (open_experiment(name).dataset() for name in ("plane", "titanic"))
    signed = plane.with_bias.values * np.where(plane.positive, -1, 1)[:, None]

    def bare():
        linprog(np.zeros(4), A_ub=signed, b_ub=-np.ones(len(plane)), bounds=(None, None))

    timings = side_by_side(lambda: decide(plane.points, plane.positive), bare)
    report.costs("The plane's verdict, against a bare linprog", *timings, 2)
    timings = side_by_side(lambda: best_line(titanic.points, titanic.positive), bare)
    report.costs("Titanic's best line, against the same", *timings, 10)
    wide, many = noisy_arrays(200_000, 20), noisy_arrays(5000, 2)
    for name, work in (
        ("The verdict on 200,000 × 20", lambda: decide(wide[0], wide[1] == 1)),
        ("The best line among 5,000 points", lambda: best_line(many[0], many[1] == 1)),
    ):
        report.row(("Larger proofs", "ms"), name, short(median(work, 3, warm_up=0)))
