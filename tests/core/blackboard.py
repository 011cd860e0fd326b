"""The perceptron as it is worked on a blackboard, in fractions. It shares no code with the core."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations


def exact(value):
    """The decimal that was typed: 0.1 is one tenth."""
    return value if isinstance(value, Fraction) else Fraction(str(value))


@dataclass
class Line:
    row: int  # from 0
    z: Fraction
    output: int
    target: int
    weights: list


class Blackboard:
    def __init__(self, points, fires, settings, start):
        self.settings = settings
        self.descends = settings.rule == "delta"
        self.silent = 0 if settings.labels == "0/1" and not self.descends else -1
        self.inputs = [[1] * settings.bias + [exact(x) for x in point] for point in points]
        self.targets = [1 if fire else self.silent for fire in fires]
        self.history = [[exact(w) for w in start]]  # the weights after each step, from step 0
        self.lines = []
        self.update_steps = []

    def weigh(self, weights, row):
        return sum(w * x for w, x in zip(weights, self.inputs[row], strict=True))

    def fire(self, z, row):
        at_zero = {"positive": True, "negative": False, "mistake": self.targets[row] != 1}
        return 1 if z > 0 or (z == 0 and at_zero[self.settings.tie]) else self.silent

    def wrong_rows(self, weights):
        return [r for r, t in enumerate(self.targets) if self.fire(self.weigh(weights, r), r) != t]

    def present(self, row):
        weights, target, step = self.history[-1], self.targets[row], len(self.history)
        z = self.weigh(weights, row)
        output = self.fire(z, row)
        factor = target - (z if self.descends else output)
        if self.settings.rule == "sign":
            factor = (factor > 0) - (factor < 0)
        rate = self.settings.learning_rate
        for after, later_rate in self.settings.rate_changes:
            rate = later_rate if step > after else rate
        if factor:
            change = exact(rate) * factor
            weights = [w + change * x for w, x in zip(weights, self.inputs[row], strict=True)]
            self.update_steps.append(step)
        self.history.append(weights)
        self.lines.append(Line(row, z, output, target, weights))

    def train(self, rows=None):
        """`rows` are those that a random order gave. Running out of them is an error."""
        size, settings = len(self.inputs), self.settings
        for step in range(settings.epochs * size):
            if settings.order == "random-mistake":
                if not (wrong := self.wrong_rows(self.history[-1])):
                    break
                assert rows[step] in wrong
            self.present(step % size if settings.order == "cyclic" else rows[step])
            if (step + 1) % size == 0 and settings.stop_early and self._epoch_was_clean():
                break
        return self

    def _epoch_was_clean(self):
        clean = all(line.output == line.target for line in self.lines[-len(self.inputs) :])
        return clean and not self.wrong_rows(self.history[-1])

    def pocket(self):
        return min(self.history, key=lambda weights: len(self.wrong_rows(weights)))

    def averaged(self):
        after = self.history[1:] or self.history
        return [sum(column) / len(after) for column in zip(*after, strict=True)]

    def first_cycle(self):
        """The earliest two steps with the same weights, the same place and the last rate."""
        if self.settings.order != "cyclic" or not self.wrong_rows(self.history[-1]):
            return None
        settled = max((after for after, _ in self.settings.rate_changes), default=0)
        repeats = (
            (first, again)
            for first, again in combinations(range(settled, len(self.history)), 2)
            if (again - first) % len(self.inputs) == 0
            and self.history[first] == self.history[again]
        )
        return next(repeats, None)

    def outcome(self):
        if not self.wrong_rows(self.history[-1]):
            return "converged"
        return "cycle" if self.first_cycle() else "limit"


def floats(numbers):
    return [float(number) for number in numbers]
