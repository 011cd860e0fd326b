"""Start the application."""

import logging
import os
import signal
import sys
from types import TracebackType
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from perceptron_app.window import Window
from perceptron_core.data.sources import SOURCES
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.lessons.lesson import lesson_path, read_lesson
from perceptron_core.opening import open_experiment
from perceptron_core.training import checked_model


def first_screen() -> Experiment:
    """A dozen points, round numbers, and a start bad enough to take a few updates."""
    training = {"learning_rate": 0.5, "start": (0, 2, -0.5), "seed": 37}
    return Experiment.of(SOURCES["clusters"], training=training)


def launch(source: str | None, columns: dict[str, Any]) -> int:
    if columns and not source:
        raise InputError(f"--{next(iter(columns))} needs a table to choose from.")
    lesson = lesson_path(source) if source else None
    experiment = open_experiment(source, **columns) if source and not lesson else first_screen()
    # Refuse in the terminal, not on screen.
    checked_model(experiment.dataset(), experiment.training)
    if lesson:
        read_lesson(lesson)
    _require_display()
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    application = QApplication(["perceptron-lab"])
    application.setStyle("Fusion")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(experiment)

    def carry_on(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
        window.state.notice.emit(f"Something went wrong ({kind.__name__}). You can carry on.")

    sys.excepthook = carry_on
    window.show()
    window.documents.start(str(lesson) if lesson else source, columns)
    return application.exec()


def _require_display() -> None:
    """Qt would abort with a cryptic message."""
    named = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in named):
        raise InputError("There is no display to open a window on. `train` works without one.")
