"""The files last opened or saved, shared by all windows."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from perceptron_app.documents.drafts import recovery_folder
from perceptron_app.preferences import store

MOST_RECENT = 10


def recent_files() -> list[Path]:
    names = store().value("recent")
    names = [names] if isinstance(names, str) else names  # how a list of one comes back
    return [Path(str(name)) for name in names if name] if isinstance(names, list) else []


def note_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    store().setValue("recent", list(map(str, paths))[:MOST_RECENT])


def last_folder() -> Path:
    folders = (path.parent for path in recent_files())
    return next((folder for folder in folders if folder != recovery_folder()), Path())


class RecentMenu(QMenu):
    def __init__(self, parent: QWidget, on_choice: Callable[[Path], None]) -> None:
        super().__init__("Open &recent", parent)
        self._on_choice = on_choice
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        paths = recent_files()
        for path in paths:
            text = f"{path.name}  ·  {path.parent.name}".replace("&", "&&")
            self.addAction(text).triggered.connect(lambda _=False, to=path: self._on_choice(to))
        if paths:
            self.addSeparator()
            self.addAction("Clear this list").triggered.connect(lambda: store().remove("recent"))
        else:
            self.addAction("Nothing yet").setEnabled(False)
