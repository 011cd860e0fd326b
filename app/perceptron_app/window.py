"""The workbench: parameters, one big picture over its timeline, and the arithmetic."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy

from perceptron_app import preferences
from perceptron_app.documents.controller import Documents
from perceptron_app.menus import Menus
from perceptron_app.notices import Notices
from perceptron_app.panels.controls import column, holding, row, scrolling
from perceptron_app.panels.parameters import parameter_panel
from perceptron_app.state import State
from perceptron_app.style import apply_style
from perceptron_app.timeline.player import Player
from perceptron_app.timeline.transport import Transport
from perceptron_app.views.registry import VIEWS
from perceptron_app.views.stack import ViewStack
from perceptron_app.views.toolbar import Toolbar
from perceptron_core.experiment import Experiment
from perceptron_resources import FOLDER

DESIGNED_FOR = (1280, 720)  # at this size, a drawing unit is a pixel
NEEDS = (1240, 560)  # in units, with the panel
PANEL_WIDTH, CARD_WIDTH = 274, 384


class Window(QMainWindow):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self.state = state = State(experiment, self)
        self.player = Player(state)
        self.text_size = 0  # steps larger or smaller than suits the window
        self.stack = ViewStack(state)
        self.form = parameter_panel(state)
        self.toolbar = Toolbar(state)
        self.documents = Documents(self, state)
        self.menus = Menus(self)
        self.commands = self.menus.commands
        self.transport = Transport(state, self.player, self.commands)
        self._lay_out()
        self.setWindowIcon(QIcon(str(FOLDER / "icons" / "app.svg")))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(960, 540)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 860)))
        state.look.changed.connect(self._restyle)
        state.options_changed.connect(self._frame_view)
        preferences.recall(self)
        self._rescale()
        state.look.changed.emit()
        state.edited.emit()
        self.setFocus()

    def _lay_out(self) -> None:
        self._panel = holding(column(scrolling(self.form)), "card", 5)
        self._side = holding(column(self.stack.sides), "card", 6)
        picture = holding(column(self.toolbar, self.stack, spacing=2), "card", 6)
        self.stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        timeline = self._timeline = holding(column(self.transport), "card", 8)
        timeline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.notices = Notices(self.state, picture)
        middle = column(picture, timeline, spacing=10)
        body = holding(row(self._panel, middle, self._side, spacing=10), margin=10)
        bar = row(self.menus, self.stack.tabs, self.stack.more, None)
        bar.setAlignment(self.menus, Qt.AlignmentFlag.AlignVCenter)
        header = holding(bar, "header")
        bar.setContentsMargins(10, 0, 10, 0)
        page = column(header, body, spacing=0)
        page.setStretchFactor(body, 1)
        self.setCentralWidget(holding(page))

    def advance(self, direction: int) -> None:
        """Next or back: through a view's stages if it has any, else through the run."""
        self.player.pause()
        if last := self.stack.reveals:
            self.state.set_reveal(min(max(self.state.reveal + direction, 0), last))
        elif VIEWS[self.state.view].timed:
            self.state.move(direction)

    def panel_shown(self) -> bool:
        return not self._panel.isHidden()

    def toggle_panel(self) -> None:
        self._panel.setVisible(not self.panel_shown())
        self._rescale()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def change_text_size(self, steps: int) -> None:
        self.text_size = min(max(self.text_size + steps, -3), 5)
        self._rescale()

    def can_copy(self) -> bool:
        return hasattr(self.stack.currentWidget(), "copy")

    def copy(self) -> None:
        if copy := getattr(self.stack.currentWidget(), "copy", None):
            copy()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.notices.isVisible():
            self.notices.dismiss()
        elif self.isFullScreen():
            self.toggle_full_screen()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        if not self.documents.may_close():
            event.ignore()
            return
        self.state.jobs.close()
        preferences.remember(self)

    def _rescale(self) -> None:
        """Everything grows with the window, so a projector needs no setting up."""
        growth = min(self.width() / DESIGNED_FOR[0], self.height() / DESIGNED_FOR[1])
        wanted = max(growth**0.8, 1) * 1.1**self.text_size
        needed = NEEDS[0] - (0 if self.panel_shown() else PANEL_WIDTH)
        most = min(self.width() / needed, self.height() / NEEDS[1])
        self.state.look.set_scale(math.floor(min(wanted, most) * 16) / 16)

    def _restyle(self) -> None:
        look = self.state.look
        apply_style(self, look)
        self._panel.setFixedWidth(look.px(PANEL_WIDTH))
        self._side.setFixedWidth(look.px(CARD_WIDTH))
        self.menus.setFixedWidth(look.px(PANEL_WIDTH))

    def _frame_view(self) -> None:
        view = VIEWS[self.state.view]
        self.toolbar.setVisible(view.scored)
        self._timeline.setVisible(view.timed)
