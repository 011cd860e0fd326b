"""glibc keeps the gaps that freed pictures and tables leave. Over a lecture they would add up."""

import ctypes
import sys

from PySide6.QtCore import QTimer

from perceptron_app.state import State

PAUSE_MS = 60_000  # memory that was given back is slower to use again


def give_back_freed_memory(state: State) -> None:
    """From now on, a while after each change of run."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        timer = QTimer(state, singleShot=True, interval=PAUSE_MS)
        timer.timeout.connect(lambda: trim(ctypes.c_size_t(0)))
        state.run_changed.connect(lambda: timer.isActive() or timer.start())
