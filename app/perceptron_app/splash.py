"""What shows while the program loads. It imports nothing slow, so it is there at once."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QElapsedTimer, QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

from perceptron_app.drawing.fonts import BOLD, font
from perceptron_resources import FOLDER

Result = TypeVar("Result")
NO_DISPLAY = "There is no display to open a window on. train, check and export work without one."
SLOW_MS = 3000


def has_display() -> bool:
    named = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in named)


def start_application() -> QApplication:
    """Where Qt cannot start it would abort with a cryptic message. This says why, and exits."""
    heard: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            advice = "Check that there is a display, and Qt's libraries (see docs/install.md)."
            print(
                f"perceptron-lab: No window could be opened: {heard[0]}. {advice}", file=sys.stderr
            )
            os._exit(2)

    qInstallMessageHandler(listen)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    application = QApplication(["perceptron-lab"])
    qInstallMessageHandler(None)
    application.setStyle("Fusion")
    application.setDesktopFileName("perceptron-lab")
    application.setWindowIcon(QIcon(str(FOLDER / "icons" / "app.svg")))
    return application


class Splash(QWidget):
    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.SplashScreen)
        icon, name, self._note = QLabel(), QLabel("Perceptron Lab"), QLabel("Starting…")
        icon.setPixmap(QApplication.windowIcon().pixmap(72, 72))
        name.setFont(font(26, BOLD))
        self._note.setFont(font(14))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 32, 24, 28)
        for part in (icon, name, self._note):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(part)
        self.setFixedWidth(440)

    def shown_during(self, work: Callable[[], Result]) -> Result:
        self.show()
        waited = QElapsedTimer()
        waited.start()
        with ThreadPoolExecutor(1) as thread:
            future = thread.submit(work)
            while not wait([future], timeout=0.03).done:
                if waited.elapsed() > SLOW_MS:
                    self._note.setText("Getting ready. The first start takes longest.")
                QApplication.processEvents()
        return future.result()
