"""Train once, and keep just enough to replay any step."""

from collections.abc import Iterator

import numpy as np

from perceptron_core.arrays import Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.limits import MAX_STEPS
from perceptron_core.models import model_for
from perceptron_core.models.model import Model, Updates
from perceptron_core.progress import Progress, unwatched
from perceptron_core.randomness import stream
from perceptron_core.recording import Recorder
from perceptron_core.run import Run
from perceptron_core.settings import Settings

FIRST_BATCH, LARGEST_BATCH = 2**15, 2**18  # steps handed to the compiled loop at a time
DRAWS = 2**14  # rows drawn at a time, in search of wrong ones
LARGEST_BATCH_WORK = 2**23  # multiplications


def train(
    dataset: Dataset, settings: Settings | None = None, progress: Progress = unwatched
) -> Run:
    """Train on `dataset` and return the recording."""
    settings = Settings() if settings is None else settings
    model = checked_model(dataset, settings)
    in_order = settings.order == "cyclic" or model.rule.whole_epochs
    recorder = Recorder(model, keep_rows=not in_order)
    most = settings.epochs * model.epoch_steps
    if len(dataset):
        train_by = _random_mistakes if settings.order == "random-mistake" else _epochs
        for _ in train_by(recorder, most):
            progress(recorder.steps / most)
    return Run(recorder.finish())


def checked_model(dataset: Dataset, settings: Settings) -> Model:
    model = model_for(dataset, settings)
    if settings.epochs * model.epoch_steps > MAX_STEPS:
        raise InputError(
            f"epochs = {settings.epochs:,} over {len(dataset):,} rows is more than the limit of "
            f"{MAX_STEPS:,} steps in a run. Use at most {MAX_STEPS // len(dataset):,} epochs."
        )
    return model


def _epochs(recorder: Recorder, most: int) -> Iterator[None]:
    watch = CleanEpochWatch(recorder) if recorder.model.settings.stop_early else None
    for batch in _rows_in_order(recorder.model, most):
        while len(batch):
            at_this_rate = recorder.stage()[0]
            rows, batch = batch[:at_this_rate], batch[at_this_rate:]
            updates = recorder.rehearse(rows)
            end = watch.end_among(rows, updates) if watch else None
            if end is not None:
                rows = rows[:end]
                unchanged = not len(updates.steps) or updates.steps[-1] < end
                updates = updates._replace(presented=end) if unchanged else recorder.rehearse(rows)
            recorder.keep(rows, updates)
            if end is not None or recorder.blew_up:
                return
            yield


class CleanEpochWatch:
    """Looks out for the first epoch with no mistake."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._size = recorder, recorder.model.epoch_steps
        self._last_mistake = 0  # its step

    def end_among(self, rows: Ints, updates: Updates) -> int | None:
        """How many of the next `rows` complete that epoch, if it ends among them."""
        done, size = self._recorder.steps, self._size
        if self._recorder.model.rule.learns_from != "mistakes":
            return self._end_of_descent(rows, updates)
        # After a clean epoch nothing changes, so it can only be the one after the last update.
        if len(updates.steps):
            self._last_mistake = done + int(updates.steps[-1]) + 1
        end = (-(-self._last_mistake // size) + 1) * size - done
        return end if end <= len(rows) else None

    def _end_of_descent(self, rows: Ints, updates: Updates) -> int | None:
        recorder, size, mistakes = self._recorder, self._size, updates.steps[updates.mistakes]
        ends = np.arange(size - recorder.steps % size, updates.presented + 1, size, dtype=np.int32)
        clean = mistakes.searchsorted(ends) == mistakes.searchsorted(ends - size)
        ends = ends[clean & (recorder.steps + ends - size >= self._last_mistake)]
        if len(mistakes):
            self._last_mistake = recorder.steps + int(mistakes[-1]) + 1
        if len(ends):  # descent moves on after a right answer, and may leave an earlier row wrong
            later = recorder.rehearse(rows, 1).saved_weights
            history = np.concatenate([recorder.weights[None], later])
            ends = ends[recorder.model.errors(history[updates.steps.searchsorted(ends)]) == 0]
        return int(ends[0]) if len(ends) else None


def _rows_in_order(model: Model, most: int) -> Iterator[Ints]:
    """The rows to present, a batch at a time."""
    size, settings = model.epoch_steps, model.settings
    shuffler = stream(settings.seed, "order") if settings.order == "shuffled" else None
    listed = np.arange(size, dtype=np.uint32)[None]
    largest = min(LARGEST_BATCH, max(1, LARGEST_BATCH_WORK * size // model.work))
    left, batch = most // size, min(FIRST_BATCH, largest)
    while left:
        epochs = min(left, -(-batch // size))
        table = listed if epochs == 1 else listed.repeat(epochs, axis=0)
        rows = (shuffler.permuted(table, axis=1) if shuffler else table).ravel()
        yield from (rows[first : first + largest] for first in range(0, len(rows), largest))
        left -= epochs
        batch = min(4 * batch, largest)


def _random_mistakes(recorder: Recorder, most: int) -> Iterator[None]:
    """Draw rows at random and keep the wrong ones: each is a fair pick among the wrong rows."""
    model = recorder.model
    draws, size = stream(model.settings.seed, "order"), model.epoch_steps
    while recorder.steps < most and model.has_mistakes(recorder.weights):
        drawn = draws.integers(size, size=min(max(DRAWS, size), LARGEST_BATCH), dtype=np.uint32)
        rows = drawn[recorder.rehearse(drawn).steps]
        rows = rows[: min(most - recorder.steps, recorder.stage()[0])]
        recorder.keep(rows, recorder.rehearse(rows))
        yield
