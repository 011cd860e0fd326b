"""Finds out, in the background, whether the data is separable. Training has no say in that."""

import time
from collections.abc import Callable, Hashable
from typing import Any

from perceptron_app.jobs import Jobs
from perceptron_core.data.dataset import Dataset
from perceptron_core.progress import Progress
from perceptron_core.proofs import NotSeparable, Separable, decide
from perceptron_core.run import Run

JUDGING = "Checking the data"
REST = 0.1  # seconds between verdicts, or those of a dragged point would slow its frames


def _case_of(run: Run) -> tuple[Dataset, bool, Any]:
    return run.dataset, run.settings.bias, run.settings.tie


class Judge:
    def __init__(
        self, jobs: Jobs, on_change: Callable[[], object], on_refusal: Callable[[str], None]
    ) -> None:
        self._jobs, self._on_change, self._on_refusal = jobs, on_change, on_refusal
        self._verdict: Separable | NotSeparable | None = None
        self._case: Hashable = None
        self._rested_at = 0.0

    def verdict_on(self, run: Run) -> Separable | NotSeparable | None:
        """None until it is known, and never that of the data before."""
        return self._verdict if self._case == _case_of(run) else None

    def consider(self, run: Run) -> None:
        dataset, bias, tie = case = _case_of(run)
        if self._case == case:
            return
        self._case, self._verdict = case, None
        self._jobs.drop(JUDGING)

        def work(progress: Progress) -> Separable | NotSeparable:
            while time.monotonic() < self._rested_at:
                time.sleep(0.01)
                progress(0)
            return decide(dataset.points, dataset.positive, bias=bias, tie=tie, progress=progress)

        if len(dataset.class_names) == 2 and len(dataset):
            self._jobs.start(JUDGING, work, self._keep, self._on_refusal, quiet=True)
        self._on_change()

    def _keep(self, verdict: Separable | NotSeparable) -> None:
        self._verdict, self._rested_at = verdict, time.monotonic() + REST
        self._on_change()
