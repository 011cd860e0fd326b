"""One big picture at a time, the card beside it, and the tabs that choose them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QScrollArea, QStackedWidget, QTabBar, QWidget

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.panels.controls import button, scrolling
from perceptron_app.state import State
from perceptron_app.views.registry import CARDS, VIEWS, make


class ViewStack(QStackedWidget):
    """A view that unfolds in stages has a `reveals` property: the last value of `state.reveal`."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.sides = QStackedWidget()
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Views")
        self.tabs.currentChanged.connect(lambda index: state.set_view(self._tabbed[index]))
        self.more = button("More", lambda: None, "more")
        self.more.setMenu(QMenu(self.more, toolTipsVisible=True))
        self.offered: list[str] = []
        self._tabbed: list[str] = []
        self._arranged: object = None
        self._pictures: dict[str, QWidget] = {}
        self._sides: dict[str, QScrollArea] = {}
        state.run_changed.connect(self._offer)
        state.options_changed.connect(self._show)
        self._offer()

    @property
    def side(self) -> QWidget:
        card = self._sides[self._side_name()].widget()
        assert card is not None
        return card

    @property
    def reveals(self) -> int:
        return max(getattr(part, "reveals", 0) for part in (self.currentWidget(), self.side))

    def prepare(self, name: str) -> None:
        """Build a view's picture, if it is not built yet."""
        if name not in self._pictures:
            picture = self._pictures[name] = make(VIEWS[name].picture, self.state)
            picture.setAccessibleName(VIEWS[name].tip)
            if isinstance(picture, Canvas):
                picture.is_picture = VIEWS[name].side is None
            self.addWidget(picture)

    def focus_picture(self) -> None:
        self._pictures[self.state.view].setFocus()

    def next_view(self, direction: int) -> None:
        place = self.offered.index(self.state.view) + direction
        self.state.set_view(self.offered[place % len(self.offered)])

    def _offer(self) -> None:
        self._predicting = self.state.predicting()
        offered = [name for name, view in VIEWS.items() if view.applies(self.state)]
        offered = offered[:1] if self._predicting else offered
        # Someone on the main picture stays on the main picture, whichever that now is.
        view = self.state.view
        if self.state.asked_view is not None:
            view = self.state.asked_view
        elif "editing" in self.state.shown and view == "2d":
            pass
        elif view in self.offered[:1] or self.state.just_lifted:
            view = offered[0]
        self.offered, view = offered, view if view in offered else offered[0]
        if view != self.state.view:
            self.state.set_view(view)
        else:
            self._show()

    def _side_name(self) -> str:
        return VIEWS[self.state.view].side or CARDS[type(self.state.run.model)]

    def _show(self) -> None:
        if self._predicting != self.state.predicting() or self.state.view not in self.offered:
            self._offer()
            return
        name, side = self.state.view, self._side_name()
        self.prepare(name)
        if side not in self._sides:
            self._sides[side] = scrolling(make(side, self.state))
            self.sides.addWidget(self._sides[side])
        self.setCurrentWidget(self._pictures[name])
        self.sides.setCurrentWidget(self._sides[side])
        self._arrange_tabs()

    def _arrange_tabs(self) -> None:
        state = self.state
        tabbed = [name for name in self.offered if VIEWS[name].has_tab(state) or name == state.view]
        self.tabs.blockSignals(True)
        if (tabbed, self.offered) != self._arranged:
            self._tabbed, self._arranged = tabbed, (tabbed, self.offered)
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in tabbed:
                self.tabs.setTabToolTip(self.tabs.addTab(VIEWS[name].title), VIEWS[name].tip)
            menu = self.more.menu()
            menu.clear()
            for name in self.offered:
                if name not in tabbed:
                    action = menu.addAction(VIEWS[name].title, partial(state.set_view, name))
                    action.setToolTip(VIEWS[name].tip)
            self.more.setEnabled(not menu.isEmpty())
        self.tabs.setCurrentIndex(tabbed.index(state.view))
        self.tabs.blockSignals(False)
