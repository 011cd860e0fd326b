"""Open the window on what the command line named."""

import logging
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import Any

from perceptron_app import preferences
from perceptron_app.editing_state import ready_run
from perceptron_app.warm_up import first_run_uncompiled, is_warm, load_first_loops, warm_up_behind
from perceptron_app.window import Window
from perceptron_core.compiled import interpret
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.lessons.lesson import lesson_path, read_lesson
from perceptron_core.opening import first_screen, open_experiment
from perceptron_core.run import Run
from perceptron_core.training import checked_model

log = logging.getLogger("perceptron_lab")


def prepare(source: str | None, columns: dict[str, Any]) -> tuple[Experiment, Run]:
    """All that needs no window. A bad file is refused here, in the terminal."""
    lesson = lesson_path(source) if source else None
    if columns and (lesson or not source):
        raise InputError(f"--{next(iter(columns))} needs a table to choose from.")
    if lesson:
        read_lesson(lesson)
    if not source and not is_warm():
        return first_screen(), first_run_uncompiled()
    experiment = open_experiment(source, **columns) if source and not lesson else first_screen()
    checked_model(experiment.dataset(), experiment.training)
    load_first_loops()
    return experiment, ready_run(experiment)


def open_window(
    experiment: Experiment, run: Run, source: str | None, columns: dict[str, Any]
) -> Window:
    is_cold = not is_warm()
    interpret(is_cold)
    window = Window(experiment, run)
    carry_on_after_errors(window)
    window.show()
    window.documents.start(source and str(lesson_path(source) or source), columns)
    if is_cold:
        warm_up_behind(window.state)
    return window


def carry_on_after_errors(window: Window) -> None:
    """An unexpected error is logged and mentioned, and the lecture goes on."""
    path = Path(preferences.store().fileName()).with_name("errors.log")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    to_file = RotatingFileHandler(path, "a", 200_000, 1, "utf-8", delay=True)
    to_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.handlers = [logging.StreamHandler(), to_file]
    mentioned: set[str] = set()

    def carry_on(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # Showing a notice repaints, so an error in painting must not be mentioned twice.
        if repr(error) not in mentioned:
            mentioned.add(repr(error))
            with suppress(OSError):
                log.error("Unexpected error", exc_info=(kind, error, trace))
            window.state.notice.emit(f"Something went wrong, but you can carry on. See {path}")

    sys.excepthook = carry_on
