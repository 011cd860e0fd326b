"""The workbench: menus and tabs on top, the parameters or a lesson at the left, and the stage."""

import math

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QTabBar

from perceptron_app import preferences
from perceptron_app.documents.controller import Documents
from perceptron_app.guarded import Guarded
from perceptron_app.lessons.controller import Lessons
from perceptron_app.lessons.presenter import Presenter
from perceptron_app.memory import give_back_freed_memory
from perceptron_app.menus import Menus
from perceptron_app.panels.controls import button, column, holding, row, scrolling
from perceptron_app.panels.parameters import parameter_panel
from perceptron_app.stage import SLIDE_SIZE, Stage
from perceptron_app.state import State
from perceptron_app.style import apply_style
from perceptron_core.experiment import Experiment
from perceptron_core.run import Run

DESIGNED_FOR = (1280, 720)  # at this size, a drawing unit is a pixel
NEEDS = (1240, 560)  # in units, with the panel
PANEL_WIDTH = 274
WINDOW_FRAME = QSize(8, 40)  # roughly what the system draws round it


class Window(Guarded, QMainWindow):
    def __init__(self, experiment: Experiment, run: Run | None = None) -> None:
        super().__init__()
        self.state = state = State(experiment, self, run)
        self.text_size = 0  # steps larger or smaller than suits the window
        self.panel_wanted = {False: True, True: False}  # by whether it is presenting
        self._hid_panel_above: int | None = None  # the text size, if larger text hid it
        self._was_presenting = False
        self.stage = Stage(state)
        self.stack, self.player = self.stage.stack, self.stage.player
        self.notices, self.transport = self.stage.notices, self.stage.transport
        self.form = parameter_panel(state)
        self.documents = Documents(self, state)
        self.lessons = Lessons(self, self.stage, self.documents)
        self.presenter = Presenter(self, self.stage)
        self.exports = QMenu("&Export", self)
        self.menus = Menus(self)
        self.commands = self.menus.commands
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(800, 540)
        self.resize((self.screen().availableSize() - WINDOW_FRAME).boundedTo(QSize(1440, 860)))
        state.look.changed.connect(self._restyle)
        state.options_changed.connect(self._arrange)
        self.stage.guide.changed.connect(self._arrange)
        give_back_freed_memory(state)
        preferences.recall(self)
        self._arrange()
        state.look.changed.emit()
        state.look.chosen.connect(lambda: preferences.remember(self))
        state.edited.emit()
        self.setFocus()

    def _lay_out(self) -> None:
        self._pages = QStackedWidget()
        self._pages.addWidget(self.lessons.panel)
        self._pages.addWidget(scrolling(self.form))
        self.page_tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.page_tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page_tabs.setAccessibleName("Lesson or parameters")
        self.page_tabs.addTab("Lesson")
        self.page_tabs.addTab("Parameters")
        self.page_tabs.currentChanged.connect(self._arrange)
        self._card = holding(column(self.page_tabs, self._pages, spacing=2), "card", 5)
        self._panel = holding(column(self._card))
        self._panel.setContentsMargins(10, 10, 0, 10)
        tip = "Ready lectures, to take at your own pace or to present."
        self.lessons_button = button("Lessons", self.lessons.pick, tip=tip)
        self.export_button = button("Export", lambda: None, "menu")
        self.export_button.setMenu(self.exports)
        tip = "Full screen, with large type, for a class (F5)."
        self.present_button = button("Present  F5", self.presenter.present, "primary", tip)
        stack = self.stack
        bar = row(
            self.menus,
            stack.tabs,
            stack.more,
            None,
            self.lessons_button,
            self.export_button,
            self.present_button,
        )
        bar.setAlignment(self.menus, Qt.AlignmentFlag.AlignVCenter)
        self._header = holding(bar, "header")
        bar.setContentsMargins(6, 0, 10, 0)
        body = row(self._panel, self.stage, spacing=0)
        body.setStretch(1, 1)
        page = column(self._header, body, spacing=0)
        page.setStretch(1, 1)
        self.setCentralWidget(holding(page))

    def panel_shown(self) -> bool:
        return self.panel_wanted[self.state.presenting]

    def toggle_panel(self) -> None:
        self.panel_wanted[self.state.presenting] = not self.panel_shown()
        self._hid_panel_above = None
        self._arrange()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def change_text_size(self, steps: int) -> None:
        size, scale = self.text_size, self.state.look.scale
        self.text_size = min(max(size + steps, -3), 5)
        self.notices.clear()
        if self._hid_panel_above is not None and self.text_size <= self._hid_panel_above:
            self.toggle_panel()
        self._rescale()
        if not self.isVisible() or self.state.look.scale != scale:
            return
        if steps > 0 and self._panel_can_give_way():
            self.toggle_panel()
            self._hid_panel_above = size
            self.state.notice.emit("The parameters made room. Ctrl+B brings them back.")
        elif steps > 0:
            self.text_size = size
            self.state.notice.emit(self._why_no_larger())
        elif self.state.presenting:
            self.text_size = size

    def _panel_can_give_way(self) -> bool:
        """Unless it holds a lesson's words, or the window is too low anyway."""
        is_free = self.panel_shown() and not (self.state.presenting or self.stage.guide.lesson)
        return is_free and self._scale_with(panel=False) > self.state.look.scale

    def _why_no_larger(self) -> str:
        if self.state.presenting:
            return "The slide already fills the screen."
        return "There is no room for larger text. Enlarge the window."

    def can_undo(self, direction: int) -> bool:
        history, has_own = self.state.history, hasattr(self.stack.currentWidget(), "undo")
        return has_own or history.can_go(direction) or self.state.wanted != history.current

    def undo(self, direction: int) -> None:
        """A view with edits of its own undoes those first."""
        own = getattr(self.stack.currentWidget(), "undo", None)
        if not (own and own(direction)):
            self.state.undo(direction)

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
        elif self.state.predicting():
            self.state.toggle_predicting()
        elif self.isFullScreen():
            self.toggle_full_screen()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.presenter.leave()
        if not self.documents.may_close():
            event.ignore()
            return
        self.state.jobs.close()
        preferences.remember(self)

    def _arrange(self) -> None:
        presenting = self.state.presenting
        in_lesson = self.stage.guide.lesson is not None and not presenting
        if in_lesson and self.page_tabs.isHidden():
            self.page_tabs.show()
            self.page_tabs.setCurrentIndex(0)
        self.page_tabs.setVisible(in_lesson)
        self._pages.setCurrentIndex(self.page_tabs.currentIndex() if in_lesson else 1)
        self._header.setVisible(not presenting)
        self._panel.setVisible(self.panel_shown())
        if presenting == self._was_presenting:
            self._rescale()
        else:  # the window is about to change size, and restyling twice would be slow
            self._was_presenting, self._hid_panel_above = presenting, None
            self.notices.clear()
            QTimer.singleShot(100, self, self._rescale)

    def _rescale(self) -> None:
        self.state.look.set_scale(self._scale_with(self.panel_shown()))

    def _scale_with(self, panel: bool) -> float:
        """Everything grows with the window, so a projector needs no setting up."""
        width, height, taken = self.width(), self.height(), PANEL_WIDTH * panel
        if self.state.presenting:
            scale = min(width / (SLIDE_SIZE[0] + taken), height / SLIDE_SIZE[1])
        else:
            growth = min(width / DESIGNED_FOR[0], height / DESIGNED_FOR[1])
            wanted = max(growth**0.8, 1) * 1.1**self.text_size
            scale = min(wanted, width / (NEEDS[0] - PANEL_WIDTH + taken), height / NEEDS[1])
        return max(math.floor(scale * 16) / 16, 0.5)

    def _restyle(self) -> None:
        look = self.state.look
        apply_style(self, look)
        self._card.setFixedWidth(look.px(PANEL_WIDTH))
        self.menus.setFixedWidth(max(look.px(PANEL_WIDTH), self.menus.sizeHint().width()))
