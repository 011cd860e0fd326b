"""What follows from the verdict, worked out once for the picture and its side, when first shown."""

from PySide6.QtCore import QObject, Signal

from perceptron_app.state import State
from perceptron_core.narration.proof import Contradiction, Inequality, contradiction
from perceptron_core.progress import Progress
from perceptron_core.proofs import (
    MAX_BEST_LINE_ROWS,
    BestLine,
    Margin,
    NotSeparable,
    Street,
    best_line,
    widest_margin,
    widest_street,
)

MEASURING = "Measuring the data"
MOST_LISTED = 6  # inequalities; of more, the first two of each class are listed


class Findings(QObject):
    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state
        self._forget()
        state.verdict_changed.connect(self._forget)

    def _forget(self) -> None:
        self.state.jobs.drop(MEASURING)
        self.margin: Margin | None = None
        self.street: Street | None = None
        self.best: BestLine | None = None
        self.measured = self._asked = False
        self._proof: Contradiction | None = None
        self.changed.emit()

    @property
    def proof(self) -> Contradiction | None:
        run, verdict = self.state.run, self.state.verdict
        if self._proof is None and isinstance(verdict, NotSeparable):
            self._proof = contradiction(run.dataset, run.settings, verdict)
        return self._proof

    @property
    def listed(self) -> list[Inequality]:
        demands = self.proof.demands if self.proof else []
        if len(demands) <= MOST_LISTED:
            return demands
        return [each for kind in (0, 1) for each in [d for d in demands if d.kind == kind][:2]]

    @property
    def has_best_line(self) -> bool:
        rows, features = self.state.run.dataset.points.shape
        return self.proof is not None and features == 2 and rows <= MAX_BEST_LINE_ROWS

    @property
    def concluded_at(self) -> int:
        """A stage for each inequality and each sum comes before the conclusion."""
        return len(self.listed) + len(self.proof.sums) + 1 if self.proof else 0

    @property
    def reveals(self) -> int:
        return self.concluded_at + self.has_best_line

    @property
    def newest(self) -> Inequality | None:
        """The inequality that this stage adds."""
        lines = self.listed + (self.proof.sums if self.proof else [])
        return lines[self.state.reveal - 1] if 0 < self.state.reveal <= len(lines) else None

    def measure(self, wait: bool) -> None:
        """Start on the best line or the widest margin. A file being written has to `wait`."""
        state = self.state
        if self.measured or state.verdict is None or (self._asked and not wait):
            return
        self._asked = True
        points, positive = state.run.dataset.points, state.run.dataset.positive
        bias, tie = state.run.settings.bias, state.run.settings.tie
        separable, wants_line = self.proof is None, self.has_best_line

        def work(progress: Progress) -> tuple[BestLine | None, Margin | None, Street | None]:
            best = margin = street = None
            if wants_line:
                best = best_line(points, positive, bias=bias, tie=tie, progress=progress)
            if separable:
                margin = widest_margin(points, positive, bias=bias, progress=progress)
            if separable and bias and points.shape[1] == 2:
                street = widest_street(points, positive, progress=progress)
            return best, margin, street

        def keep(found: tuple[BestLine | None, Margin | None, Street | None]) -> None:
            (self.best, self.margin, self.street), self.measured = found, True
            self.changed.emit()

        state.jobs.start(MEASURING, work, keep, state.notice.emit, 600 * wait, quiet=True)
