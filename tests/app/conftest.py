import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from perceptron_app.window import Window
from perceptron_core.opening import first_screen
from tests.app.driver import Driver

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(scope="session")
def qapp_cls():
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    QApplication.setStyle("Fusion")
    return QApplication


@pytest.fixture(autouse=True)
def _own_settings(tmp_path):
    """Everything the program keeps for itself lives beside its settings file."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "kept"))


@pytest.fixture
def drawn(tmp_path):
    return Path(shutil.copy(FIXTURES / "format1_drawn.toml", tmp_path / "drawn.toml"))


@pytest.fixture
def open_window(qtbot):
    """Opens the real window at 1280 × 720 with motion off, and returns its driver."""
    windows = []

    def open_one(experiment=None):
        window = Window(experiment or first_screen())
        windows.append(window)
        window.state.look.motion = False
        window.setGeometry(0, 0, 1280, 720)
        with qtbot.waitActive(window, timeout=30_000):
            window.show()
            window.activateWindow()
        driver = Driver(window, qtbot)
        driver.settle()
        return driver

    yield open_one
    for window in windows:
        window.player.pause()
        window.state.jobs.close()
        window.hide()
        window.deleteLater()


@pytest.fixture
def lab(open_window):
    return open_window()
