"""Copies of work in progress. One that outlives its window is what a crash left behind."""

import json
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile

from perceptron_app.preferences import store
from perceptron_core.documents import Document, write_document
from perceptron_core.progress import Progress
from perceptron_core.saving import replacing


@dataclass(frozen=True)
class Origin:
    path: str = ""  # of the file that the work belongs in
    modified: bool = True
    tried: bool = False  # recovery began and never ended, so the work may be what crashes


class Draft:
    """A folder, with a lock beside it that is held for as long as its window lives."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self.folder, self.path = folder, folder / f"recovered{suffix}"
        self._origin = folder / "origin.json"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # only its owner's death frees it, never its age

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write(self, document: Document, origin: Origin, progress: Progress) -> None:
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        self.folder.mkdir(mode=0o700, exist_ok=True)
        # In this order, a crash between the two cannot tie new work to the old work's file.
        if origin != self.origin():
            self.set_origin(Origin())
        write_document(self.path, document, progress)
        if origin != self.origin():
            self.set_origin(origin)

    def origin(self) -> Origin:
        with suppress(OSError, ValueError, TypeError):
            return Origin(**json.loads(self._origin.read_bytes()))
        return Origin()

    def set_origin(self, origin: Origin) -> None:
        with replacing(self._origin) as file:
            json.dump(asdict(origin), file)

    def set_aside(self) -> Path:
        """Never offer it again, but leave it for the user to open."""
        with suppress(OSError):
            written = time.strftime("%Y-%m-%d %H.%M.%S", time.localtime(self.path.stat().st_mtime))
            name = f"Unsaved {written} {self.folder.name[:4]}{self.path.suffix}"
            kept = self.path.replace(self.folder.with_name(name))
            self.discard()
            return kept
        return self.path

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._lock.unlock()


def new_draft(suffix: str) -> Draft:
    return Draft(recovery_folder() / secrets.token_hex(6), suffix)


def claim_orphans(suffix: str) -> list[Draft]:
    """The drafts whose windows are gone, the newest first."""
    ages = {}
    for path in recovery_folder().glob(f"*/recovered{suffix}"):
        with suppress(OSError):  # its window may just have closed
            ages[path] = -path.stat().st_mtime
    drafts = (Draft(path.parent, suffix) for path in sorted(ages, key=ages.__getitem__))
    return [draft for draft in drafts if draft.claim()]


def recovery_folder() -> Path:
    return Path(store().fileName()).parent / "recovery"
