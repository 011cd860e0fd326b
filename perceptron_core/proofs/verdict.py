"""Is the data separable? Floats suggest the answer, and exact arithmetic has the last word."""

from dataclasses import dataclass
from fractions import Fraction

from perceptron_core.arrays import Bools, Floats
from perceptron_core.progress import Progress, unwatched
from perceptron_core.proofs.estimates import estimate_any, estimate_shortest
from perceptron_core.proofs.exact import as_floats, as_fractions
from perceptron_core.proofs.inequalities import (
    Inequalities,
    Multipliers,
    signed_inputs,
    wrong_at_zero,
)
from perceptron_core.proofs.progress import Pulse, pulse_for
from perceptron_core.proofs.rounding import shorten
from perceptron_core.proofs.shortest import shortest_weights
from perceptron_core.proofs.witness import NotSeparable, describe, simplest, twins


@dataclass(frozen=True)
class Separable:
    """Weights that get every row right."""

    exact_weights: tuple[Fraction, ...]

    @property
    def weights(self) -> Floats:
        return as_floats(self.exact_weights)

    @property
    def fits_floats(self) -> bool:
        """False if the gap is so narrow that only `exact_weights` have the digits to hit it."""
        return as_fractions(self.weights) == self.exact_weights


def decide(
    points: Floats,
    positive: Bools,
    *,
    bias: bool = True,
    tie: str = "positive",
    progress: Progress = unwatched,
) -> Separable | NotSeparable:
    """Weights that separate the classes, or the rows that forbid it. Either is checked exactly."""
    signed = signed_inputs(points, positive, bias)
    if len(signed) == 0:
        return Separable((Fraction(0),) * signed.shape[1])
    pulse = pulse_for(progress)
    system = Inequalities(signed, wrong_at_zero(positive, tie))

    # First keep every row off the boundary, if it is not all zeros. A bias always allows that.
    clear = Inequalities(signed, system.strict | signed.any(axis=1))
    answer = twins(points, positive) or _solve(clear, pulse)
    if not isinstance(answer, Separable) and not system.are_refuted_by(answer):
        answer = _solve(system, pulse)
    if isinstance(answer, Separable):
        return answer

    witness = simplest(answer, points, positive) if len(answer) > 2 else answer
    if not system.are_refuted_by(witness):
        raise ArithmeticError("The proof that the data is not separable failed its check.")
    return describe(witness, signed, positive, bias)


def _solve(system: Inequalities, pulse: Pulse) -> Separable | Multipliers:
    estimate = estimate_any(system, pulse)
    if estimate.weights is not None:
        weights = as_fractions(estimate.weights)
        if system.hold_for(weights):
            return Separable(shorten(system, weights, pulse))
        estimate = estimate_shortest(system, pulse)  # a better start for what follows
    mix = shortest_weights(system, estimate.support, pulse)
    if mix.weights is None:
        return mix.multipliers
    return Separable(shorten(system, mix.weights, pulse))
