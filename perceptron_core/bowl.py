"""The squared error E(w) = ½ Σ (t − w·x)² is a bowl, and all of it is known in closed form."""

from functools import cached_property

import numpy as np

from perceptron_core.arrays import Floats

NUMBERS_AT_ONCE = 50_000


class Bowl:
    def __init__(self, inputs: Floats, targets: Floats) -> None:
        self._inputs, self._targets = inputs, targets

    @cached_property
    def _triangle(self) -> Floats:
        """R of [X t] = QR: a few lines that give the same squared error as all the rows.

        A block at a time, since no other thread runs during NumPy's QR.
        """
        width = self._inputs.shape[1] + 1
        triangle, size = np.empty((0, width)), max(NUMBERS_AT_ONCE // width, width)
        for first in range(0, len(self._inputs), size):
            block = [part[first : first + size] for part in (self._inputs, self._targets)]
            triangle = np.asarray(np.linalg.qr(np.vstack([triangle, np.column_stack(block)]), "r"))
        return triangle

    @property
    def few_inputs(self) -> Floats:
        """Columns with the same lengths and angles as those of all the inputs."""
        return self._triangle[:, :-1]

    @cached_property
    def bottom(self) -> Floats:
        """The least-squares weights; the shortest, if there are many."""
        inputs, targets = self.few_inputs, self._triangle[:, -1]
        # Unless the columns are of one size, those in small units are taken for rounding.
        sizes = np.where(inputs.any(axis=0), np.abs(inputs).max(axis=0, initial=0), 1.0)
        weights, _, rank, _ = np.linalg.lstsq(inputs / sizes, targets)
        only_one = rank == len(sizes)
        return np.asarray(weights / sizes if only_one else np.linalg.lstsq(inputs, targets)[0])

    def loss(self, weights: Floats) -> Floats:
        """For any array of weights, the last axis running over the inputs."""
        residuals = weights @ self.few_inputs.T - self._triangle[:, -1]
        losses: Floats = 0.5 * (residuals.clip(-1e150, 1e150) ** 2).sum(axis=-1)
        return losses

    def stable_rate(self, whole_epochs: bool) -> float:
        """Batch descent diverges above 2 / λmax(XᵀX). The delta rule cannot below 2 / max |x|²."""
        if whole_epochs:
            steepest = float(np.linalg.norm(self.few_inputs, 2)) ** 2
        else:
            steepest = float(np.einsum("ij,ij->i", self._inputs, self._inputs).max(initial=0))
        return 2 / steepest if steepest else np.inf
