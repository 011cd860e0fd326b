"""Something that a picture needs, and that is slow to work out when there are very many rows."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from perceptron_app.drawing.canvas import Canvas

Result = TypeVar("Result")


class Later(QObject, Generic[Result]):
    arrived = Signal()

    def __init__(self, canvas: Canvas, job: str) -> None:
        super().__init__(canvas)
        self.arrived.connect(canvas.redraw)
        self._canvas, self._job = canvas, job
        self._key: Hashable = None
        self._result: Result | None = None
        self.is_ready = False

    def get(self, key: Hashable, work: Callable[[], Result]) -> Result | None:
        """The result, which is kept while `key` stays the same. None until `is_ready`."""
        canvas, state = self._canvas, self._canvas.state
        on_the_spot = canvas.is_exported or not state.has_large_data
        if key != self._key:
            self._key, self._result, self.is_ready = key, None, False
            state.jobs.drop(self._job)
            if not on_the_spot:
                start = state.jobs.start
                start(self._job, lambda _: work(), self._arrive, state.notice.emit, quiet=True)
        if on_the_spot and not self.is_ready:
            self._result, self.is_ready = work(), True
        return self._result

    def _arrive(self, result: Result) -> None:
        self._result, self.is_ready = result, True
        self.arrived.emit()
