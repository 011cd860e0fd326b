"""The data's verdict in a few words. It leads to the proof."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton

from perceptron_app.state import State
from perceptron_core.proofs import Separable


class VerdictPill(QPushButton):
    def __init__(self, state: State) -> None:
        super().__init__("Checking…", autoDefault=True)
        self.state = state
        self.setObjectName("pill")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Worked out from the data alone, never from training. Click for the proof.")
        self.clicked.connect(lambda: state.set_view("proof"))
        # Most verdicts come in a moment; without this wait a drag would flicker.
        self._wait = QTimer(self, singleShot=True, interval=250)
        self._wait.timeout.connect(self._show_verdict)
        state.verdict_changed.connect(self._refresh)
        state.options_changed.connect(self._refresh)

    def _refresh(self) -> None:
        dataset = self.state.run.dataset
        hidden = "no-verdict" in self.state.shown
        self.setVisible(len(dataset.class_names) == 2 and len(dataset) > 0 and not hidden)
        if self.state.verdict is not None:
            self._show_verdict()
        elif not self._wait.isActive():
            self._wait.start()

    def _show_verdict(self) -> None:
        self._wait.stop()
        verdict = self.state.verdict
        separable = isinstance(verdict, Separable)
        known = "Separable  ›" if separable else "Not separable  ›"
        self.setText("Checking…" if verdict is None else known)
        if (name := "goodPill" if separable else "pill") != self.objectName():
            self.setObjectName(name)
            self.style().unpolish(self)
            self.style().polish(self)
