"""A flat picture of the hidden space in which the output's boundary is exactly one line."""

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.geometry import with_bias
from perceptron_core.models.network import Network
from perceptron_core.run import Run

ROWS_SAMPLED, WEIGHTS_SAMPLED = 400, 64


class HiddenSpace:
    """Two units are drawn as they are. More are projected on two perpendicular directions.

    The first is along the output's weights v, so z depends on it alone and no row changes side.
    """

    def __init__(self, run: Run) -> None:
        assert isinstance(run.model, Network)
        self.run, self.model = run, run.model
        self.is_projected = run.settings.hidden > 2
        self._sample = self.model.inputs[:: max(1, len(run.dataset) // ROWS_SAMPLED)]
        # The second direction is where the rows end up most spread, so it barely turns in a run.
        hidden, along = self.model.evaluate(run.weights, self._sample)[0], self._along(run.weights)
        rest = hidden - hidden.mean(axis=0)
        rest -= np.outer(rest @ along, along)
        self._widest_first = np.linalg.eigh(rest.T @ rest)[1].T[::-1]

    def place(self, weights: Floats, inputs: Floats) -> Floats:
        """Where the hidden layer puts each of `inputs`."""
        return self.model.evaluate(weights, inputs)[0] @ self._directions(weights).T

    def line(self, weights: Floats) -> Floats:
        """The output's weights in the picture's coordinates, bias first."""
        output = self._output(weights)
        if self.is_projected:
            return np.array([output[0], np.linalg.norm(output[1:]), 0.0])
        return output

    def visited(self) -> Floats:
        """Places that rows take during the run, for axes that need not move."""
        if not self.is_projected:
            return np.array([[-1.0, -1.0], [1.0, 1.0]])
        history = self.run.sample_weights(WEIGHTS_SAMPLED)[1]
        return np.concatenate([self.place(weights, self._sample) for weights in history])

    def _output(self, weights: Floats) -> Floats:
        return with_bias(self.model.layers(weights)[1], self.model.settings.bias)

    def _along(self, weights: Floats) -> Floats:
        v = self._output(weights)[1:]
        length = float(np.linalg.norm(v))
        return v / length if length else np.eye(len(v))[0]

    def _directions(self, weights: Floats) -> Floats:
        if not self.is_projected:
            return np.eye(2)
        along = self._along(weights)
        guide = next(each for each in self._widest_first if abs(each @ along) < 0.999)
        across = guide - (guide @ along) * along
        return np.array([along, across / np.linalg.norm(across)])
