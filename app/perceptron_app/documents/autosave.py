"""Keeps a draft up to date, off the GUI thread, and does nothing while nothing changes."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from perceptron_app.documents.drafts import Draft, Origin, new_draft
from perceptron_core.documents import Document
from perceptron_core.errors import CancelledError, InputError

PAUSE_MS = 1500
REST = 20  # times as long as the last write took, so that a large table never slows a lecture


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, suffix: str) -> None:
        super().__init__(parent)
        self.replaces: Draft | None = None  # recovered from, and kept until ours is written
        self._draft = new_draft(suffix)
        self._latest: tuple[Callable[[], Document], Origin] | None = None
        self._seconds = 0.0
        self._warned = False
        self._thread = ThreadPoolExecutor(max_workers=1)  # so that writes keep their order
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self._thread.submit(self._write))

    def keep(self, make: Callable[[], Document], origin: Origin) -> None:
        """The timer is not restarted, or playing and dragging would put the write off for ever."""
        self._latest = make, origin
        if not self._timer.isActive():
            self._timer.start(max(PAUSE_MS, round(1000 * REST * self._seconds)))

    def discard(self) -> None:
        self._timer.stop()
        self._latest = None
        self._thread.submit(self._drop_replaced)
        self._thread.submit(self._draft.discard)

    def retire(self) -> None:
        self.discard()
        self._thread.shutdown(wait=False)
        self.deleteLater()

    def _write(self) -> None:
        latest, replaced, began = self._latest, self.replaces, time.thread_time()
        if latest is None:
            return
        make, origin = latest
        try:
            self._draft.write(make(), origin, self._between_parts)
        except CancelledError:
            return
        except (InputError, OSError) as problem:
            if not self._warned:
                self._warned = True
                self.failed.emit(f"Work cannot be recovered after a crash, so save it. {problem}")
            return
        self._seconds = time.thread_time() - began
        if replaced:
            self._drop_replaced()

    def _between_parts(self, done: float) -> None:
        """A large table's draft must not slow the window, nor keep the program alive after it."""
        if self._latest is None:
            raise CancelledError
        time.sleep(0.004)

    def _drop_replaced(self) -> None:
        if self.replaces:
            self.replaces.discard()
            self.replaces = None
