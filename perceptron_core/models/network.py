"""A hidden layer of tanh units feeding one output neuron."""

import numpy as np

from perceptron_core.arithmetic import NEAR_ZERO
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import compiled
from perceptron_core.models.model import Model
from perceptron_core.neuron import FIRED, fire
from perceptron_core.rules.backprop import backward, forward, sigmoid
from perceptron_core.rules.task import Task
from perceptron_core.step import Basics, NetworkStep

ROWS_AT_ONCE = 8192
TANH_COST = 60  # in multiplications


class Network(Model):
    @property
    def shape(self) -> tuple[int, ...]:
        return (self.settings.hidden * (self.inputs.shape[1] + 1) + self.settings.bias,)

    @property
    def work(self) -> int:
        return super().work + TANH_COST * self.settings.hidden * len(self.inputs)

    def weight_keys(self) -> list[str]:
        units, first = range(1, self.settings.hidden + 1), self.input_numbers.start
        hidden = [f"w{j}_h{unit}" for unit in units for j in self.input_numbers]
        return hidden + [f"v{j}" for j in range(first, units.stop)]

    def layers(self, weights: Floats) -> tuple[Floats, Floats]:
        """A line of weights for each hidden unit, and the output's weights."""
        split = self.settings.hidden * self.inputs.shape[1]
        return weights[:split].reshape(self.settings.hidden, -1), weights[split:]

    def evaluate(self, weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
        """The hidden units' outputs, and the output's z, for any inputs."""
        return _evaluate(weights.copy(), inputs.copy(), self.settings.bias, self.settings.hidden)

    def predict(self, weights: Floats) -> Ints:
        predicted: Ints = (self._all_rows(weights[None])[1][0] == FIRED).view(np.int8)
        return predicted

    def errors(self, history: Floats) -> Ints:
        outputs = (self._all_rows(part)[1] for part in self._in_parts(history, 1))
        return np.concatenate([(output != self.targets).sum(axis=1) for output in outputs])

    def loss(self, history: Floats) -> Floats:
        """The cross-entropy, summed over the rows, under each weights of `history`."""
        signs = np.where(self.dataset.positive, -1.0, 1.0)
        sums = (self._all_rows(part)[0] for part in self._in_parts(history, 1))
        return np.concatenate([np.logaddexp(0, signs * z).sum(axis=1) for z in sums])

    def present(self, history: Floats, rows: Ints) -> tuple[Floats, Floats]:
        lines = np.arange(len(rows))
        return _fire(self.task, history.copy(), lines, rows.astype(int), self.settings.hidden)

    def sums(self, weights: Floats, rows: Ints) -> Floats:
        return self.evaluate(weights, self.inputs[rows])[1]

    def explain(self, basics: Basics, index: int, factors: Floats) -> NetworkStep:
        before, inputs = basics["weights_before"], self.inputs[index].copy()
        hidden, deltas = np.empty(self.settings.hidden), np.empty(self.settings.hidden)
        z, target = forward(before, inputs, self.settings.bias, hidden), float(self.targets[index])
        return NetworkStep(
            **basics,
            change=basics["weights"] - before,
            row=int(self.dataset.row_numbers[index]),
            index=index,
            inputs=inputs,
            hidden_sums=self.layers(before)[0] @ inputs,
            hidden=hidden,
            z=z,
            y=sigmoid(z),
            output=fire(z, target, self.threshold),
            target=target,
            delta=backward(before, hidden, z, target, deltas),
            hidden_deltas=deltas,
        )

    def _all_rows(self, history: Floats) -> tuple[Floats, Floats]:
        """Every row's z and output, under each weights of `history`.

        NumPy's tanh is several times quicker, so only near ties are left to the rule's own code.
        """
        units, split = self.settings.hidden, self.settings.hidden * self.inputs.shape[1]
        hidden, output = history[:, :split].reshape(len(history), units, -1), history[:, split:]
        sums = np.empty((len(history), len(self.inputs)))
        for first in range(0, len(self.inputs), ROWS_AT_ONCE):
            block = slice(first, first + ROWS_AT_ONCE)
            sums[:, block] = (output[:, None, -units:] @ np.tanh(hidden @ self.inputs[block].T))[
                :, 0
            ]
        if self.settings.bias:
            sums += output[:, :1]
        reach = 1 + (np.abs(hidden) @ self.grid.largest_inputs).max(axis=1)
        doubt = NEAR_ZERO * reach * np.abs(output).sum(axis=1)
        outputs = np.where(sums > 0, FIRED, self.threshold.silent)
        unsure = np.divmod(np.flatnonzero(np.abs(sums) <= doubt[:, None]), len(self.inputs))
        sums[unsure], outputs[unsure] = _fire(self.task, history.copy(), *unsure, units)
        return sums, outputs


@compiled
def _fire(
    task: Task, history: Floats, lines: Ints, rows: Ints, units: int
) -> tuple[Floats, Floats]:
    sums, outputs, hidden = np.empty(len(rows)), np.empty(len(rows)), np.empty(units)
    for i in range(len(rows)):
        sums[i] = forward(history[lines[i]], task.inputs[rows[i]], task.bias, hidden)
        outputs[i] = fire(sums[i], task.targets[rows[i]], task.threshold)
    return sums, outputs


@compiled
def _evaluate(weights: Floats, inputs: Floats, bias: bool, units: int) -> tuple[Floats, Floats]:
    hidden, sums = np.empty((len(inputs), units)), np.empty(len(inputs))
    for i in range(len(inputs)):
        sums[i] = forward(weights, inputs[i], bias, hidden[i])
    return hidden, sums
