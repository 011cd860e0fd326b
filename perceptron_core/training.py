"""Train once, and keep just enough to replay any step."""

from collections.abc import Iterator

import numpy as np

from perceptron_core.arrays import Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.learner import Learner
from perceptron_core.limits import MAX_STEPS
from perceptron_core.progress import Progress, unwatched
from perceptron_core.randomness import stream
from perceptron_core.recording import Recorder
from perceptron_core.run import Run
from perceptron_core.settings import Settings

FIRST_BATCH, LARGEST_BATCH = 2**13, 2**18  # steps handed to the compiled loop at a time


def train(
    dataset: Dataset, settings: Settings | None = None, progress: Progress = unwatched
) -> Run:
    """Train a perceptron on `dataset` and return the recording."""
    settings = Settings() if settings is None else settings
    check_size(dataset, settings)
    recorder = Recorder(Learner(dataset, settings), keep_rows=settings.order != "cyclic")
    if settings.order == "random-mistake":
        _train_on_mistakes(recorder, len(dataset), settings, progress)
    else:
        _train_by_epochs(recorder, len(dataset), settings, progress)
    return Run(dataset, settings, recorder.finish())


def check_size(dataset: Dataset, settings: Settings) -> None:
    if settings.epochs * len(dataset) > MAX_STEPS:
        raise InputError(
            f"epochs = {settings.epochs:,} over {len(dataset):,} rows is more than the limit of "
            f"{MAX_STEPS:,} steps in a run. Use at most {MAX_STEPS // len(dataset):,} epochs."
        )


def _train_by_epochs(recorder: Recorder, size: int, settings: Settings, progress: Progress) -> None:
    for rows in _epochs(size, settings):
        recorder.present(rows)
        # After an epoch with no mistake nothing changes, so steps taken past it can be cut off.
        clean_epoch = -(-recorder.last_update_step // size) + 1
        if settings.stop_early and clean_epoch * size <= recorder.steps:
            recorder.steps = clean_epoch * size
            return
        progress(recorder.steps / (settings.epochs * size))


def _epochs(size: int, settings: Settings) -> Iterator[Ints]:
    """The rows to present, some whole epochs at a time."""
    shuffler = stream(settings.seed, "order") if settings.order == "shuffled" else None
    listed = np.arange(size, dtype=np.uint32)[None]
    left, batch = settings.epochs, FIRST_BATCH
    while left:
        epochs = min(left, -(-batch // size))
        rows = listed if epochs == 1 else listed.repeat(epochs, axis=0)
        yield (shuffler.permuted(rows, axis=1) if shuffler else rows).ravel()
        left -= epochs
        batch = min(4 * batch, LARGEST_BATCH)


def _train_on_mistakes(
    recorder: Recorder, size: int, settings: Settings, progress: Progress
) -> None:
    """Draw rows at random and keep the wrong ones: each is a fair pick among the wrong rows."""
    learner, draws = recorder.learner, stream(settings.seed, "order")
    most = settings.epochs * size
    while recorder.steps < most and learner.scorer.wrong(recorder.weights).any():
        drawn = draws.integers(size, size=max(FIRST_BATCH, size), dtype=np.uint32)
        mistakes = drawn[learner.learn(recorder.weights, drawn, recorder.spacing).steps]
        recorder.present(mistakes[: most - recorder.steps])
        progress(recorder.steps / most)
