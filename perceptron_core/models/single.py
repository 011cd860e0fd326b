"""One threshold neuron."""

from functools import cached_property

import numpy as np

from perceptron_core.arithmetic import add
from perceptron_core.arrays import Floats, Ints
from perceptron_core.bowl import Bowl
from perceptron_core.models.model import Model
from perceptron_core.models.scoring import count_errors, fire_all, fire_each, fire_under
from perceptron_core.neuron import FIRED
from perceptron_core.rules.descent import gradient
from perceptron_core.step import Basics, BatchStep, Step


class SingleNeuron(Model):
    @property
    def shape(self) -> tuple[int, ...]:
        return (self.inputs.shape[1],)

    @cached_property
    def bowl(self) -> Bowl:
        """The squared error on −1/+1 targets, as a surface over the weights."""
        return Bowl(self.inputs, np.where(self.dataset.positive, 1.0, -1.0))

    def weight_keys(self) -> list[str]:
        return [f"w{j}" for j in self.input_numbers]

    def predict(self, weights: Floats) -> Ints:
        predicted: Ints = (fire_all(self.task, weights)[1] == FIRED).view(np.int8)
        return predicted

    def errors(self, history: Floats) -> Ints:
        return count_errors(self.task, history)

    def present(self, history: Floats, rows: Ints) -> tuple[Floats, Floats]:
        return fire_each(self.task, history, rows)

    def sums(self, weights: Floats, rows: Ints) -> Floats:
        return fire_under(self.task, weights, rows.astype(np.uint32))[0]

    def explain(self, basics: Basics, index: int, factors: Floats) -> Step | BatchStep:
        before, rate = basics["weights_before"], basics["rate"]
        change = np.zeros(len(before))
        if self.rule.whole_epochs:
            slope = np.empty(len(before))
            gradient(self.task, before, slope)
            losses = self.bowl.loss(np.array([before, basics["weights"]])).tolist()
            change -= rate * slope
            return BatchStep(
                **basics, change=change, gradient=slope, loss_before=losses[0], loss=losses[1]
            )
        inputs, factor = self.inputs[index].copy(), float(factors.sum())
        add(change, rate * factor, inputs, self.grid)
        rows = np.full(2, index, np.uint32)
        sums, outputs = self.present(np.array([before, basics["weights"]]), rows)
        return Step(
            **basics,
            change=change,
            row=int(self.dataset.row_numbers[index]),
            index=index,
            inputs=inputs,
            z=float(sums[0]),
            output=float(outputs[0]),
            target=float(self.targets[index]),
            factor=factor,
            z_after=float(sums[1]),
        )
