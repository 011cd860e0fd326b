"""One big picture at a time, and the tabs that choose it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from perceptron_app.state import State
from perceptron_app.views.registry import VIEWS


class ViewStack(QStackedWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.views: dict[str, QWidget] = {}
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Views")
        for view in VIEWS.values():
            self.tabs.setTabToolTip(self.tabs.addTab(view.title), view.tip)
        self.tabs.currentChanged.connect(lambda index: state.set_view(list(VIEWS)[index]))
        self._offered: list[str] = []
        state.run_changed.connect(self._offer)
        state.options_changed.connect(self._show)
        self._offer()

    def next_view(self, direction: int) -> None:
        place = self._offered.index(self.state.view) + direction
        self.state.set_view(self._offered[place % len(self._offered)])

    def _offer(self) -> None:
        offered = [name for name, view in VIEWS.items() if view.applies(self.state)]
        if offered == self._offered:
            return
        # Someone on the main picture stays on the main picture, whichever that now is.
        on_main = self.state.view in self._offered[:1] or self.state.view not in offered
        self._offered = offered
        self.tabs.blockSignals(True)
        for index, name in enumerate(VIEWS):
            self.tabs.setTabVisible(index, name in offered)
        self.tabs.blockSignals(False)
        self.state.set_view(offered[0] if on_main else self.state.view)

    def _show(self) -> None:
        name = self.state.view
        if name not in self.views:
            self.views[name] = VIEWS[name].make(self.state)
            self.views[name].setAccessibleName(VIEWS[name].tip)
            self.addWidget(self.views[name])
        self.setCurrentWidget(self.views[name])
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(VIEWS).index(name))
        self.tabs.blockSignals(False)
