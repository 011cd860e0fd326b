"""Copy cells for a spreadsheet. Many take a while to write out, so that is a job."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from perceptron_app.state import State
from perceptron_core.limits import MAX_COPIED_CELLS
from perceptron_core.progress import Progress, resting


def copy_cells(state: State, cells: int, write: Callable[[Progress], str], what: str) -> None:
    def keep(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        state.notice.emit(f"Copied {what}.")

    if cells > MAX_COPIED_CELLS:
        state.notice.emit(f"That is more than {MAX_COPIED_CELLS:,} cells. Select fewer to copy.")
    else:
        state.jobs.start(
            "Copying",
            lambda progress: write(resting(progress)),
            keep,
            state.notice.emit,
            patience=0.04,
        )
