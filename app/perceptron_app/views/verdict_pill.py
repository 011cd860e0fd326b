"""The data's verdict in a few words. It leads to the proof."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from perceptron_app.state import State
from perceptron_core.proofs import Separable


class VerdictPill(QPushButton):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Worked out from the data alone, never from training. Click for the proof.")
        self.clicked.connect(lambda: state.set_view("proof"))
        state.verdict_changed.connect(self._refresh)
        self.setObjectName("pill")
        self.setText("Checking…")

    def _refresh(self) -> None:
        verdict, dataset = self.state.verdict, self.state.run.dataset
        separable = isinstance(verdict, Separable)
        self.setVisible(len(dataset.class_names) == 2 and len(dataset) > 0)
        if verdict is None and self.state.wanted.source is self._source:
            self._style(
                self.objectName(), "Checking…"
            )  # keep the colour, so a drag does not flicker
        elif verdict is None:
            self._style("pill", "Checking…")
        else:
            self._style(
                *(("goodPill", "Separable  ›") if separable else ("pill", "Not separable  ›"))
            )
        self._source = self.state.wanted.source

    _source: object = None

    def _style(self, name: str, text: str) -> None:
        self.setText(text)
        if name != self.objectName():
            self.setObjectName(name)
            self.style().unpolish(self)
            self.style().polish(self)
