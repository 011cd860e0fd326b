"""The file that the window shows: opening it, saving it, and never losing it."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_app import dialogs
from perceptron_app.action import Action
from perceptron_app.state import State


class Documents(QObject):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self._window, self.state = window, state
        state.run_changed.connect(self._retitle)
        self._retitle()

    def actions(self) -> list[Action | QMenu | None]:
        """The top of the File menu."""
        return [
            Action(
                "open", "&Open…", partial(dialogs.open_file, self._window, self.state), ("Ctrl+O",)
            )
        ]

    def start(self, source: str | None, columns: dict[str, object]) -> None:
        """Called once the window is up, with what the command line named."""

    def may_close(self) -> bool:
        return True

    def _retitle(self) -> None:
        self._window.setWindowTitle(f"{self.state.experiment.source.title} · Perceptron Lab")
