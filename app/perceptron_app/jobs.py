"""Work that can outlast a frame: off the GUI thread, with progress, and easy to drop."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from perceptron_core.errors import CancelledError, InputError
from perceptron_core.progress import Progress

SAVING = "Saving"  # how the name of every save's and export's job begins
Result = TypeVar("Result")


@dataclass(eq=False)
class Job:
    on_done: Callable[[Any], None]
    on_refusal: Callable[[str], None]
    quiet: bool  # whether its owner shows the progress, so that no notice should
    future: Future[Any] = field(default_factory=Future)
    done: float = 0.0
    dropped: bool = False

    def report(self, done: float) -> None:
        if self.dropped:
            raise CancelledError
        self.done = done


class Jobs(QObject):
    """At most one job of each name. A newer one overtakes the older."""

    changed = Signal()
    _ended = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running: dict[str, Job] = {}
        self._threads = ThreadPoolExecutor(max_workers=6)
        self._closed = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        name: str,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], None],
        on_refusal: Callable[[str], None],
        patience: float = 0.0,
        quiet: bool = False,
    ) -> None:
        """Work that ends within `patience` seconds is delivered at once, in the same frame."""
        if self._closed:
            return
        self.drop(name)
        job = self.running[name] = Job(on_done, on_refusal, quiet)
        job.future = self._threads.submit(work, job.report)
        if wait([job.future], timeout=patience).done:
            self._deliver(name)
        else:
            job.future.add_done_callback(lambda _: None if job.dropped else self._ended.emit(name))
            self.changed.emit()

    @property
    def saving(self) -> list[str]:
        return [name for name in self.running if name.startswith(SAVING)]

    def drop(self, name: str) -> None:
        if job := self.running.pop(name, None):
            job.dropped = True
            job.future.cancel()
            self.changed.emit()

    def close(self) -> None:
        self._closed = True
        for name in list(self.running):
            self.drop(name)
        self._threads.shutdown(wait=False)

    def _deliver(self, name: str) -> None:
        if name not in self.running or not self.running[name].future.done():
            return
        job = self.running.pop(name)
        self.changed.emit()
        try:
            result = job.future.result()
        except InputError as problem:
            job.on_refusal(str(problem))
        except Exception:
            job.on_refusal("That did not work, so nothing was changed.")
            raise
        else:
            job.on_done(result)
