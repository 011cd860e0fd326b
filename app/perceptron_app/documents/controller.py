"""The file that the window shows: opening it, saving it, and never losing it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_app import dialogs
from perceptron_app.action import Action
from perceptron_app.documents.experiments import experiment_kind
from perceptron_app.documents.keeper import OPENING, Keeper
from perceptron_app.documents.kind import Held, Kind, Work
from perceptron_app.documents.recent import RecentMenu, last_folder, note_recent
from perceptron_app.documents.recovery import recover
from perceptron_app.guarded import Guarded
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.experiment import Experiment
from perceptron_core.opening import EXPERIMENT_SUFFIX, open_scene
from perceptron_core.scene import Scene, built_in_name

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".xlsx", ".ods")


class Documents(Guarded, QObject):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self._window, self.state = window, state
        self._handlers: dict[str, Callable[[Path], None]] = {}
        self._keepers: list[Keeper[Any]] = []
        self._confirmed = False
        self.experiments = self.keep(experiment_kind(state))
        self.recent = RecentMenu(window, self.open)
        state.moved.connect(self.experiments.refresh)
        state.options_changed.connect(self.experiments.refresh)
        state.starting_afresh.connect(lambda new: self.experiments.expect(Held(Scene(new))))
        self.experiments.changed.connect(self._retitle)
        self._retitle()
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def keep(self, kind: Kind[Work]) -> Keeper[Work]:
        """From now on, work of this kind is opened, asked about on closing, and recovered."""
        keeper = Keeper(self._window, self.state, kind)
        self._keepers.append(keeper)
        self.register(kind.suffix, keeper.open)
        return keeper

    def register(self, suffix: str, handler: Callable[[Path], None]) -> None:
        """Files with this ending go to `handler`, however they are opened."""
        self._handlers[suffix] = handler

    def actions(self) -> list[Action | QMenu | None]:
        """The top of the File menu."""
        return [
            Action("open", "&Open…", self.choose, ("Ctrl+O",)),
            self.recent,
            None,
            Action("save", "&Save", self.experiments.save, ("Ctrl+S",)),
            Action("save as", "Save &as…", self.experiments.save_as, ("Ctrl+Shift+S",)),
        ]

    def choose(self) -> None:
        suffixes = [*self._handlers, *TABLE_SUFFIXES]
        dialogs.ask_which(self._window, suffixes, last_folder(), self.open)

    def open(self, path: Path) -> None:
        """Nothing is asked first: undo brings back what was on screen, and closing asks of it."""
        self._handlers.get(path.suffix.lower(), self._preview)(path)

    def start(self, source: str | None, columns: dict[str, Any]) -> None:
        """Called once the window is up, with what the command line named."""
        if source is None:
            recover(self._keepers, self.state)
            return
        path = Path(source)
        if path.suffix.lower() == EXPERIMENT_SUFFIX:
            self._start_at_saved_view(path, columns)
        elif path.suffix.lower() in self._handlers:
            self.open(path)
        elif built_in_name(self.state.experiment.source) is None:
            note_recent(path)
            if not columns.keys() - {"sheet"}:
                self.expect_kept(self.state.scene)  # only a guess, until it is confirmed
                self.experiments.refresh()
                self._preview(path, columns.get("sheet"))

    def expect_kept(self, scene: Scene) -> None:
        """Call before showing a scene that is kept elsewhere, like a slide, to spare a prompt."""
        if self.state.presenting:
            self.experiments.disown_copy()
        self.experiments.expect(Held(scene, saved=scene))

    def may_close(self) -> bool:
        """If there is something to ask, the answer closes the window later."""
        if not self._confirmed and self.state.jobs.saving:
            self._wait_for_saving()
            return False
        if not self._confirmed and any(keeper.unsaved() for keeper in self._keepers):
            self._confirm(self._keepers)
            return False
        for keeper in self._keepers:
            keeper.close()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if not files:
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            # Later, or the program that it was dragged from would wait for us.
            QTimer.singleShot(0, self, partial(self.open, Path(files[0])))
            if len(files) > 1:
                self.state.notice.emit("One file opens at a time. This is the first.")
        return True

    def _start_at_saved_view(self, path: Path, columns: dict[str, Any]) -> None:
        try:
            scene = replace(open_scene(path, **columns), experiment=self.state.experiment)
        except InputError as problem:
            self.state.notice.emit(str(problem))
            return
        held = Held(scene, path.absolute(), None if columns else scene)
        self.experiments.adopt(held, partial(note_recent, path))

    def _preview(self, path: Path, sheet: str | None = None) -> None:
        from perceptron_app.documents.preview import TablePreview

        def adopt(experiment: Experiment) -> None:
            scene = self.state.scene
            fresh = Scene(
                experiment, shown=(scene.shown or frozenset()) - {"editing"}, stride=scene.stride
            )
            self.experiments.adopt(Held(fresh), partial(note_recent, path))

        self.state.jobs.drop(OPENING)
        TablePreview(self._window, self.state, path, sheet, adopt).open()

    def _wait_for_saving(self) -> None:
        jobs = self.state.jobs
        awaited = {name: jobs.running[name].future for name in jobs.saving}

        def stop() -> None:
            for name in awaited:
                jobs.drop(name)
            self._window.close()

        def close_if_saved() -> None:
            if dialog.isVisible() and not jobs.saving:
                dialog.reject()
                # A failure has its own message, which must stay to be read.
                if not any(each.cancelled() or each.exception() for each in awaited.values()):
                    self._window.close()

        title, why = f"{jobs.saving[0]}…", "The window will close when this is done."
        dialog = dialogs.ask(self._window, title, why, {"Stop saving": stop}, "Keep open")
        watch = QTimer(dialog, interval=50)
        watch.timeout.connect(close_if_saved)
        watch.start()

    def _confirm(self, keepers: list[Keeper[Any]]) -> None:
        if keepers:
            keepers[0].confirm(partial(self._confirm, keepers[1:]))
        else:
            self._confirmed = True
            self._window.close()
            self._confirmed = False

    def _retitle(self) -> None:
        title = self.experiments.title.replace("[*]", "[*][*]")  # Qt's place for the mark
        self._window.setWindowTitle(f"{title}[*] · Perceptron Lab")
        if self._window.isWindowModified() != self.experiments.modified:
            self._window.setWindowModified(self.experiments.modified)
