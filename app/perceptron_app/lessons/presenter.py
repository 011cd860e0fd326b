"""Presenter mode: the stage alone, full screen, run from a clicker."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QWidget

from perceptron_app.guarded import Guarded
from perceptron_app.lessons.notes import NotesWindow
from perceptron_app.panels.training_section import RATES
from perceptron_app.stage import Stage
from perceptron_core.notation import number


class Presenter(Guarded, QObject):
    def __init__(self, window: QWidget, stage: Stage) -> None:
        super().__init__(window)
        self._window, self._stage, self.state = window, stage, stage.state
        self.notes: NotesWindow | None = None
        self._before = (window.geometry(), window.windowState())
        self.blind = QWidget(window, styleSheet="background: black")
        self.blind.hide()
        window.installEventFilter(self)
        keys: dict[tuple[str, ...], Callable[[], object]] = {
            ("B", "."): self.toggle_blank,
            ("Down",): lambda: self.advance(1),
            ("Up",): lambda: self.advance(-1),
            ("+", "="): lambda: self.change_rate(1),
            ("-",): lambda: self.change_rate(-1),
            ("Esc",): self.leave,
            ("S",): self.swap_screens,
        }
        self._shortcuts = []
        for names, do in keys.items():
            shortcut = QShortcut(window)
            shortcut.setEnabled(False)
            shortcut.setKeys([QKeySequence(name) for name in names])
            shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
            shortcut.activated.connect(do)
            self._shortcuts.append(shortcut)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._use_screens)
        application.screenRemoved.connect(self._use_screens)

    def present(self) -> None:
        """Many clickers send F5 and Esc by turns from one button, so F5 never leaves."""
        if not self.state.presenting:
            self._before = (self._window.geometry(), self._window.windowState())
            self._set_presenting(True)
            self._use_screens()

    def leave(self) -> None:
        if self.state.presenting:
            self._close_notes()
            self.blind.hide()
            self._set_presenting(False)
            self._window.setWindowState(self._before[1])
            if self._before[1] == Qt.WindowState.WindowNoState:
                self._window.setGeometry(self._before[0])

    def advance(self, direction: int) -> None:
        """On a blank screen, the first press only brings the picture back."""
        if self.blind.isVisible():
            self.toggle_blank()
        else:
            self._stage.advance(direction)

    def toggle_blank(self) -> None:
        self.blind.setGeometry(self._window.rect())
        self.blind.setVisible(self.blind.isHidden())
        self.blind.raise_()

    def change_rate(self, direction: int) -> None:
        rate = self.state.wanted.training.learning_rate
        beyond = [each for each in RATES[::direction] if (each - rate) * direction > 0]
        if beyond:
            self.state.edit(learning_rate=beyond[0])
            self.state.notice.emit(f"η = {number(beyond[0])}")

    def swap_screens(self) -> None:
        if self.notes:
            self.show_on(self.notes.screen(), self._window.screen())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.blind.setGeometry(self._window.rect())
        return False

    def _set_presenting(self, on: bool) -> None:
        for shortcut in self._shortcuts:
            shortcut.setEnabled(on)
        self.state.show("presenting", on)
        self._window.setFocus()

    def _use_screens(self) -> None:
        """The class gets the screen that is not the laptop's own. The state lives in neither."""
        if self.state.presenting:
            own = QGuiApplication.primaryScreen()
            others = [screen for screen in QGuiApplication.screens() if screen is not own]
            self.show_on(*((others[0], own) if others else (own, None)))

    def show_on(self, hall: QScreen, desk: QScreen | None) -> None:
        _fill(self._window, hall)
        if desk is None:
            self._close_notes()
        else:
            self.notes = self.notes or NotesWindow(self._window, self._stage.guide)
            _fill(self.notes, desk)
        self._window.activateWindow()

    def _close_notes(self) -> None:
        if self.notes:
            self.notes.close()
            self.notes.deleteLater()
            self.notes = None


def _fill(window: QWidget, screen: QScreen) -> None:
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()
