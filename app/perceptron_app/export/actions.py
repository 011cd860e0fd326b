"""The Export entries of the File menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_app import dialogs
from perceptron_app.action import Action
from perceptron_app.documents.recent import last_folder
from perceptron_app.export import options
from perceptron_app.export.pictures import STILLS, animation, still
from perceptron_app.export.slides import slides
from perceptron_app.export.work import Background, Export
from perceptron_app.export.worksheets import worksheets
from perceptron_app.jobs import SAVING
from perceptron_app.stage import Stage
from perceptron_app.views.registry import VIEWS
from perceptron_core import latex
from perceptron_core.errors import InputError
from perceptron_core.notation import count
from perceptron_core.progress import Progress, resting
from perceptron_core.report import write_trace
from perceptron_core.saving import refuse_inputs, replacing, write_bytes


class Exporter:
    def __init__(self, window: QWidget, stage: Stage) -> None:
        self._window, self._stage, self._state = window, stage, stage.state
        self.cards = False
        self._folder: Path | None = None  # of the last export

    def toggle_cards(self) -> None:
        self.cards = not self.cards

    def copy_picture(self) -> None:
        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._state.notice.emit("Copied the picture.")

        export = still(self._stage, ".png", self.cards)
        Background(self._state, "to the clipboard", export, QImage.fromData, copy)

    def save_picture(self, suffix: str) -> None:
        self._save("picture", suffix, lambda: still(self._stage, suffix, self.cards))

    def save_animation(self) -> None:
        def chosen(first: int, last: int) -> None:
            self._save("updates", ".gif", lambda: animation(self._stage, first, last, self.cards))

        options.ask_for_updates(self._window, self._state, chosen)

    def save_slides(self) -> None:
        if lesson := self._stage.guide.lesson:
            self._save("slides", ".pdf", lambda: slides(lesson, self._state.look.colours.name))

    def save_worksheets(self) -> None:
        run, title = self._state.run, self._state.experiment.source.title

        def chosen(variants: int | None, keys: list[bool]) -> None:
            name = "answer key" if keys == [True] else "worksheet"
            self._save(name, ".pdf", lambda: worksheets(run, title, variants, keys))

        options.ask_for_worksheets(self._window, run, chosen)

    def save_trace(self) -> None:
        run = self._state.run

        def write(path: Path, progress: Progress) -> str:
            with replacing(path) as file:
                write_trace(run, file, progress=resting(progress))
            return f"Saved {count(run.steps, 'step')} to {path}."

        self._write("trace", ".csv", write)

    def save_latex(self) -> None:
        run, title = self._state.run, self._state.experiment.source.title

        def write(path: Path, progress: Progress) -> str:
            document = latex.trace_document(run, title, range(1, len(run)))
            progress(1)
            write_bytes(path, document.encode())
            if run.steps > latex.MOST_STEPS:
                return f"Saved the first {latex.MOST_STEPS:,} of {run.steps:,} steps to {path}."
            return f"Saved {path}."

        self._write("trace", ".tex", write)

    def _write(self, name: str, suffix: str, write: Callable[[Path, Progress], str]) -> None:
        """For a file that needs no drawing. `write` returns what to say."""

        def start(path: Path) -> None:
            say = self._state.notice.emit
            self._state.jobs.start(f"{SAVING} {path.name}", partial(write, path), say, say)

        self._ask(name, suffix, start)

    def _save(self, name: str, suffix: str, plan: Callable[[], Export]) -> None:
        def start(path: Path) -> None:
            def store(content: bytes) -> str:
                write_bytes(path, content)
                return f"Saved {path}."

            Background(self._state, path.name, plan(), store, self._state.notice.emit)

        self._ask(name, suffix, start)

    def _ask(self, name: str, suffix: str, start: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            self._folder = path.parent
            try:
                refuse_inputs(path, self._state.experiment.source.path)
                if path.suffix.lower() != suffix:  # it may be an experiment or a lesson
                    raise InputError(f"Nothing was saved: the name should end in {suffix}.")
                start(path)
            except InputError as problem:
                self._state.notice.emit(str(problem))

        suggestion = (self._folder or last_folder()) / f"{name}{suffix}"
        dialogs.ask_where(self._window, f"Save the {name}", suffix[1:].upper(), suggestion, chosen)


def export_actions(window: QWidget, stage: Stage) -> list[Action | QMenu | None]:
    exporter, state = Exporter(window, stage), stage.state

    def timed() -> bool:
        return VIEWS[state.view].timed

    def in_lesson() -> bool:
        return stage.guide.slide is not None

    return [
        Action("copy picture", "&Copy the picture", exporter.copy_picture, ("Ctrl+Shift+C",)),
        *(
            Action(end[1:], f"Picture as {end[1:].upper()}…", partial(exporter.save_picture, end))
            for end in STILLS
        ),
        Action("gif", "Updates as a &GIF…", exporter.save_animation, enabled=timed),
        Action(
            "cards", "With timeline and card", exporter.toggle_cards, (), lambda: exporter.cards
        ),
        None,
        Action("trace", "&Trace as CSV…", exporter.save_trace),
        Action("latex", "Trace as LaTe&X…", exporter.save_latex),
        Action("worksheet", "&Worksheets…", exporter.save_worksheets),
        Action("slides", "&Lesson as PDF slides…", exporter.save_slides, enabled=in_lesson),
    ]
