"""Open, Save, Save as and the prompt on closing, for any one kind of work."""

import re
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_app import dialogs
from perceptron_app.documents.autosave import Autosave
from perceptron_app.documents.drafts import Origin, recovery_folder
from perceptron_app.documents.kind import Held, Kind, Work
from perceptron_app.documents.recent import last_folder, note_recent
from perceptron_app.jobs import SAVING
from perceptron_app.state import State
from perceptron_core.documents import naming, read_document, write_document
from perceptron_core.errors import InputError
from perceptron_core.progress import Progress
from perceptron_core.saving import same_file

OPENING = "Opening"


def _nothing() -> None:
    pass


class Keeper(QObject, Generic[Work]):
    """Its owner calls `refresh` whenever the work may have changed."""

    changed = Signal()  # the title, or whether it is modified

    def __init__(self, window: QWidget, state: State, kind: Kind[Work]) -> None:
        super().__init__(window)
        self._window, self._state, self.kind = window, state, kind
        self.held = Held(kind.current())
        self._earlier: list[Held[Work]] = []  # no longer on screen, but undo may bring them back
        self._arriving: tuple[Held[Work], Callable[[], object]] | None = None
        self._writing = threading.Lock()
        self.autosave = self._new_autosave()
        self._earlier_drafts: dict[Held[Work], Autosave] = {}  # of those that are unsaved

    @property
    def title(self) -> str:
        return self._title_of(self.held)

    @property
    def modified(self) -> bool:
        return self._is_unsaved(self.held)

    def refresh(self) -> None:
        work, old, then = self.kind.current(), self.held, None
        if self._arriving and self.kind.same(work, self._arriving[0].work):
            (self.held, then), self._arriving = self._arriving, None
        elif not self.kind.same(work, old.work):
            self.held = self._home_of(work)
        elif work == old.work:
            return
        if self.kind.undoable and self.held is not old and not self.kind.same(work, old.work):
            self._put_by(old)
        self.held.work = work
        self._announce()
        if then:
            then()

    def _put_by(self, old: Held[Work]) -> None:
        """Unsaved work keeps its draft, so that a crash loses it no more than closing would."""
        self._earlier.append(old)
        if self._is_unsaved(old):
            self._earlier_drafts[old], self.autosave = self.autosave, self._new_autosave()
        if draft := self._earlier_drafts.pop(self.held, None):
            self.autosave.retire()
            self.autosave = draft

    def _new_autosave(self) -> Autosave:
        autosave = Autosave(self, self.kind.suffix)
        autosave.failed.connect(self._state.notice)
        return autosave

    def _home_of(self, work: Work) -> Held[Work]:
        """Other work must not inherit this file, or Save would write over what it holds."""
        for held in reversed(self._earlier):
            if self.kind.same(work, held.work):
                self._earlier.remove(held)
                return held
        return self.held if self.kind.follows(self.held, work) else Held(work)

    def _announce(self) -> None:
        origin = Origin(str(self.held.path or ""), self.modified)
        if self.kind.is_blank(self.held.work):
            self.autosave.discard()
        else:
            self.autosave.keep(partial(self.kind.to_document, self.held.work), origin)
        self.changed.emit()

    def _title_of(self, held: Held[Work]) -> str:
        return held.path.name if held.path else self.kind.title(held.work)

    def _is_unsaved(self, held: Held[Work]) -> bool:
        if held.path is None:
            elsewhere = held.saved is not None and self.kind.same_own(held.work, held.saved)
            return self.kind.is_own(held.work) and not elsewhere
        return held.saved is None or not self.kind.same(held.work, held.saved)

    # Opening

    def open(self, path: Path) -> None:
        def arrive(work: Work) -> None:
            if path.absolute().parent == recovery_folder():  # no place to go on saving it
                self.adopt(Held(work))
            else:
                self.adopt(Held(work, path.absolute(), work), partial(note_recent, path))

        self.read(path, arrive, self._state.notice.emit)

    def adopt(self, held: Held[Work], then: Callable[[], object] = _nothing) -> None:
        """Its file becomes ours only once the work is on screen, which may be later, or never."""
        self._arriving = held, then
        self.kind.adopt(held.work)
        self.refresh()

    def expect(self, held: Held[Work]) -> None:
        """Call before showing work that is no edit of the present work, and so not of its file."""
        self._arriving = held, _nothing

    def disown_copy(self) -> None:
        """Changes to work that is kept elsewhere were only for the moment, and need no prompt."""
        if self.held.path is None and self.held.saved is not None:
            self.held.saved = self.held.work

    def read(
        self,
        path: Path,
        on_done: Callable[[Work], None],
        on_refusal: Callable[[str], None],
        job: str = OPENING,
    ) -> None:
        def read(progress: Progress) -> Work:
            document = read_document(path)
            progress(0.7)
            with naming(path):
                return self.kind.from_document(document, path.parent)

        self._state.jobs.start(job, read, on_done, on_refusal, patience=0.04)

    # Saving

    def save(self) -> None:
        self._save(self.held, _nothing)

    def save_as(self) -> None:
        self._save_as(self.held, _nothing)

    def _save(self, held: Held[Work], then: Callable[[], object]) -> None:
        if held.path:
            self._write(held, held.path, then)
        else:
            self._save_as(held, then)

    def _save_as(self, held: Held[Work], then: Callable[[], object]) -> None:
        name, suffix = self.kind.name, self.kind.suffix

        def chosen(path: Path) -> None:
            # Under another ending it would not open again, and might take a table's place.
            proper = path if path.suffix.lower() == suffix else Path(f"{path}{suffix}")
            if proper != path and proper.exists():
                self._state.notice.emit(f"{proper.name} exists. To replace it, choose it by name.")
            else:
                self._write(held, proper, then)

        stem = re.sub(r"[^\w -]", "", self._title_of(held).partition(".")[0])[:80] or name
        suggestion = held.path or last_folder() / f"{stem}{suffix}"
        dialogs.ask_where(self._window, f"Save the {name}", f"{name.title()}s", suggestion, chosen)

    def _write(self, held: Held[Work], path: Path, then: Callable[[], object]) -> None:
        work = held.work

        def write(progress: Progress) -> None:
            if same_file(path, self.kind.made_from(work)):
                raise InputError(f"{path.name} holds the data. Choose another name.")
            document = self.kind.to_document(work)
            with self._writing:
                progress(0)  # a save that was overtaken stops here, not on top of the newer
                write_document(path, document, progress)

        def written(_: None) -> None:
            held.path, held.saved = path.absolute(), work
            note_recent(path)
            if draft := self._earlier_drafts.pop(held, None):
                draft.retire()
            self._announce()
            self._state.notice.emit(f"Saved {path.name}.")
            then()

        def failed(reason: str) -> None:
            answers = {"Save as…": partial(self._save_as, held, then)}
            dialogs.ask(self._window, f"The {self.kind.name} was not saved", reason, answers)

        self._state.jobs.start(f"{SAVING} {path.name}", write, written, failed, 0.04)

    # Letting go

    def unsaved(self) -> list[Held[Work]]:
        return list(filter(self._is_unsaved, [self.held, *reversed(self._earlier)]))

    def confirm(self, then: Callable[[], object]) -> None:
        """Call `then` once all work is saved or given up. A cancel or a failed save never does."""
        self._ask(self.unsaved(), then)

    def _ask(self, unsaved: list[Held[Work]], then: Callable[[], object]) -> None:
        if not unsaved:
            then()
            return
        held, *others = unsaved
        go_on = partial(self._ask, others, then)
        name, title = self.kind.name, self._title_of(held)
        question = f"Save this {name}?" if held is self.held else f"Save an earlier {name}?"
        why = (
            f"“{title}” has unsaved changes."
            if held.path
            else f"Your work on “{title}”, with {self.kind.size(held.work)}, is not saved."
        )
        if held is not self.held:
            why += " To see it, cancel and use Undo."
        answers: dict[str, Callable[[], object]] = {"Don’t save": go_on}
        if others:
            answers[f"Discard all {len(unsaved)}"] = then
        answers["Save"] = partial(self._save, held, go_on)
        dialogs.ask(self._window, question, why, answers)

    def close(self) -> None:
        """The window is closing in good order, so there will be nothing to recover."""
        for autosave in (self.autosave, *self._earlier_drafts.values()):
            autosave.discard()
