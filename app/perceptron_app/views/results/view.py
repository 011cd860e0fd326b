"""A few small pages, with the buttons that choose them.

The page is part of `state.shown`, so that a lesson can name it while → and ← still move the cursor.
"""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import button, column, holding, row
from perceptron_app.panels.presenting import hide_when_presenting
from perceptron_app.state import State
from perceptron_app.views.results.features import FeaturesPage
from perceptron_app.views.results.matrix import MatrixPage
from perceptron_app.views.results.page import ResultsPage
from perceptron_app.views.results.wrong_rows import WrongRowsPage

PAGES = {"confusion": MatrixPage, "features": FeaturesPage, "wrong rows": WrongRowsPage}


class ResultsView(Guarded, QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.pages: dict[str, ResultsPage] = {name: page(state) for name, page in PAGES.items()}
        self.tabs = {
            name: button(page.title, partial(self._turn_to, name))
            for name, page in self.pages.items()
        }
        self.offer = button("", self._accept)
        self._stack = QStackedWidget()
        for name, page in self.pages.items():
            self.tabs[name].setCheckable(True)
            self._stack.addWidget(page)
            page.offer_changed.connect(self._follow)
        bar = holding(row(*self.tabs.values(), None, self.offer))
        hide_when_presenting(state, bar)
        bar.setContentsMargins(8, 6, 8, 0)
        self.setLayout(column(bar, self._stack, spacing=2))
        for signal in (state.moved, state.options_changed):
            signal.connect(self._follow)

    @property
    def page(self) -> ResultsPage:
        chosen = (page for name, page in self.pages.items() if name in self.state.shown)
        return next(chosen, self.pages["confusion"])

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _turn_to(self, chosen: str) -> None:
        for name in sorted(self.pages, key=lambda name: name != chosen):
            self.state.show(name, name == chosen)
        self.page.setFocus()

    def _accept(self) -> None:
        if offer := self.page.offer():
            self.page.setFocus()  # the button may be about to go
            offer.do()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        page = self.page
        self._stack.setCurrentWidget(page)
        for name, tab in self.tabs.items():
            tab.setChecked(self.pages[name] is page)
        offer = page.offer()
        self.offer.setText(offer.text if offer else "")
        self.offer.setVisible(offer is not None)
