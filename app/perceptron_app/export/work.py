"""An export in two halves: drawing, which only the GUI thread may do, and encoding."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer

from perceptron_app.jobs import SAVING
from perceptron_app.stage import Stage
from perceptron_app.state import State
from perceptron_core.progress import Progress, unwatched

Piece = TypeVar("Piece")
Result = TypeVar("Result")
Pieces: TypeAlias = Generator[Piece | None, None, None]  # None lets the event loop have a turn


@dataclass(frozen=True)
class Export:
    pieces: Pieces[Any]  # frames or pages
    count: int
    encode: Callable[[Iterable[Any]], bytes] = b"".join

    def content(self, pieces: Iterable[Any], progress: Progress) -> bytes:
        def counted() -> Iterator[Any]:
            for done, piece in enumerate(pieces):
                progress(done / (self.count + 1))
                yield piece

        content = self.encode(counted())
        progress(1)  # the last chance to cancel
        return content


def idle(state: State) -> Pieces[Any]:
    yield None
    while len(state.jobs.running) > len(state.jobs.saving):
        yield None


def settled(stage: Stage) -> Pieces[Any]:
    """Wait until the picture is complete. Some views start their work only when they are drawn."""
    stage.player.pause()
    while stage.state.gliding_weights is not stage.state.weights:
        yield None
    yield from idle(stage.state)
    stage.grab()
    yield from idle(stage.state)


def drawn_now(pieces: Pieces[Piece]) -> Iterator[Piece]:
    """For a program with no event loop running."""
    with closing(pieces):
        for piece in pieces:
            QCoreApplication.processEvents()
            if piece is None:
                time.sleep(0.002)
            else:
                yield piece


def make_now(export: Export, progress: Progress = unwatched) -> bytes:
    return export.content(drawn_now(export.pieces), progress)


class Background(QObject):
    """Draws one piece for each turn of the event loop, and feeds them to a job that encodes."""

    def __init__(
        self,
        state: State,
        name: str,
        export: Export,
        store: Callable[[bytes], Result],
        on_done: Callable[[Result], None],
    ) -> None:
        super().__init__(state)
        self._export = export
        self._queue: SimpleQueue[Any] = SimpleQueue()
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(self._draw)
        self._timer.start()

        def work(progress: Progress) -> Result:
            return store(export.content(self._received(progress), progress))

        name = f"{SAVING} {name}"
        state.jobs.start(name, work, on_done, state.notice.emit)
        self._jobs, self._job = state.jobs, state.jobs.running.get(name)
        state.jobs.changed.connect(self._stop_if_over)

    def _draw(self) -> None:
        self._stop_if_over()
        if not self._timer.isActive() or self._queue.qsize() > 2:
            return
        try:
            if (piece := next(self._export.pieces)) is not None:
                self._queue.put(piece)
        except Exception as ending:  # StopIteration too. The job reports whatever else it is.
            self._timer.stop()
            self._queue.put(ending)

    def _received(self, progress: Progress) -> Iterator[Any]:
        received = 0
        while True:
            progress(received / (self._export.count + 1))
            with suppress(Empty):
                piece = self._queue.get(timeout=0.05)
                if isinstance(piece, StopIteration):
                    return
                if isinstance(piece, Exception):
                    raise piece
                received += 1
                yield piece

    def _stop_if_over(self) -> None:
        pieces: Any = self._export.pieces
        if self._job not in self._jobs.running.values() and not pieces.gi_running:
            self._timer.stop()
            pieces.close()
            self.deleteLater()
