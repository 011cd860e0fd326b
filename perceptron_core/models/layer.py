"""A neuron for each class. Each learns its own class against the rest; the largest z wins."""

from functools import cached_property

import numpy as np

from perceptron_core.arithmetic import add, doubt_about, weighted_sum
from perceptron_core.arrays import Floats, Ints
from perceptron_core.compiled import compiled, inner_loop
from perceptron_core.models.model import Model, Updates
from perceptron_core.models.scoring import fire_all, fire_each
from perceptron_core.rules.task import Task
from perceptron_core.step import Basics, LayerStep


class Layer(Model):
    """The weights have a line for each class, in the classes' sorted order."""

    @property
    def shape(self) -> tuple[int, ...]:
        return len(self.dataset.class_names), self.inputs.shape[1]

    @cached_property
    def targets(self) -> Floats:
        return self.dataset.classes.astype(float)

    @cached_property
    def tasks(self) -> list[Task]:
        classes = self.dataset.classes
        return [self.task_for(self.targets_for(classes == k)) for k in range(self.shape[0])]

    def weight_keys(self) -> list[str]:
        return [f"w{j}_{name}" for name in self.dataset.class_names for j in self.input_numbers]

    def learn(self, weights: Floats, rows: Ints, rate: float, spacing: int) -> Updates:
        """The neurons never hear of each other, so each can be trained alone on the same rows."""
        each = [
            self._run_loop(t, w, rows, rate, 1) for t, w in zip(self.tasks, weights, strict=True)
        ]
        steps = np.unique(np.concatenate([neuron.steps for neuron in each]))
        saved_at = steps[spacing - 1 :: spacing]
        factors, saved = np.zeros((len(steps), len(each))), np.empty((len(saved_at), *self.shape))
        for k, neuron in enumerate(each):
            factors[steps.searchsorted(neuron.steps), k] = neuron.factors
            history = np.concatenate([weights[k][None], neuron.saved_weights])
            saved[:, k] = history[neuron.steps.searchsorted(saved_at, side="right")]
        last = np.array([neuron.last_weights for neuron in each])
        return Updates(len(rows), steps, factors, np.ones(len(steps), bool), saved, last)

    def has_mistakes(self, weights: Floats) -> bool:
        pairs = zip(self.tasks, weights, strict=True)
        return any((fire_all(task, w)[1] != task.targets).any() for task, w in pairs)

    def predict(self, weights: Floats) -> Ints:
        predicted: Ints = self._predictions(weights[None])[0]
        return predicted

    def errors(self, history: Floats) -> Ints:
        parts, classes = self._in_parts(history, self.shape[0]), self.dataset.classes
        return np.concatenate([(self._predictions(part) != classes).sum(axis=1) for part in parts])

    def present(self, history: Floats, rows: Ints) -> tuple[Floats, Floats]:
        sums = np.column_stack(
            [fire_each(task, history[:, k], rows)[0] for k, task in enumerate(self.tasks)]
        )
        return sums.max(axis=1), sums.argmax(axis=1).astype(float)

    def explain(self, basics: Basics, index: int, factors: Floats) -> LayerStep:
        inputs, rows = self.inputs[index].copy(), np.full(1, index, np.uint32)
        factors, change = factors.sum(axis=0), np.zeros(self.shape)
        for line, factor in zip(change, factors, strict=True):
            add(line, basics["rate"] * factor, inputs, self.grid)
        pairs = zip(self.tasks, basics["weights_before"], strict=True)
        sums, outputs = np.hstack([fire_each(task, w[None], rows) for task, w in pairs])
        return LayerStep(
            **basics,
            change=change,
            row=int(self.dataset.row_numbers[index]),
            index=index,
            inputs=inputs,
            z=sums,
            outputs=outputs,
            targets=np.array([task.targets[index] for task in self.tasks]),
            factors=factors,
        )

    def _predictions(self, history: Floats) -> Ints:
        sums = history.reshape(-1, self.shape[1]) @ self.inputs.T
        return _winners(self.tasks[0], history.copy(), sums.reshape(*history.shape[:2], -1))


@compiled
def _winners(task: Task, history: Floats, sums: Floats) -> Ints:
    """The first neuron with the largest z. Close contests are left to exact arithmetic."""
    winners = np.zeros((len(history), len(task.inputs)), np.int8)
    for h in range(len(history)):
        doubt = 0.0
        for k in range(history.shape[1]):
            doubt = max(doubt, 2 * doubt_about(history[h, k], task.grid.largest_inputs))
        best, second = sums[h, 0].copy(), np.full(len(task.inputs), -np.inf)
        for k in range(1, history.shape[1]):
            for i in range(len(best)):
                z = sums[h, k, i]
                winners[h, i] = k if z > best[i] else winners[h, i]
                second[i] = max(second[i], min(z, best[i]))
                best[i] = max(z, best[i])
        for i in range(len(best)):
            if doubt > 0 and best[i] - second[i] <= doubt:
                winners[h, i] = _exact_winner(task, history[h], i)
    return winners


@inner_loop
def _exact_winner(task: Task, weights: Floats, row: int) -> int:
    winner, best = 0, -np.inf
    for k in range(len(weights)):
        z = weighted_sum(weights[k], task.inputs[row], np.inf, task.grid)
        if z > best:
            winner, best = k, z
    return winner
