"""Choose a lesson."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton, QSizePolicy, QWidget

from perceptron_app.look import Look
from perceptron_app.panels.controls import button, column, label, row
from perceptron_core.documents import read_document
from perceptron_core.lessons.lesson import shipped_lessons
from perceptron_core.notation import count


class Picker(QDialog):
    def __init__(
        self,
        parent: QWidget,
        look: Look,
        start: Callable[[Path], object],
        open_own: Callable[[], object],
        write: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lessons")
        self._look = look
        self.tiles: list[QPushButton] = []
        for number, path in enumerate(shipped_lessons().values(), start=1):
            cover = read_document(path)
            words = f"{cover['summary']} {count(len(cover['slide']), 'slide')}."
            self._add_tile(str(number), cover["title"], words, partial(start, path))
        self._add_tile(
            "+",
            "Write your own",
            "Set up the screen, add it as a slide, and write a caption.",
            write,
        )
        grid = QGridLayout()
        grid.setSpacing(look.px(10))
        for place, tile in enumerate(self.tiles):
            grid.addWidget(tile, place // 2, place % 2)
        hint = "Choose one. Then take it at your own pace with →, or press F5 to present it."
        own = button("Open a lesson file…", partial(self._choose, open_own))
        closing = row(own, None, button("Close", self.reject))
        layout = column(
            label("Lessons", "title"), label(hint, "note"), grid, closing, spacing=look.px(10)
        )
        layout.setContentsMargins(*[look.px(18)] * 4)
        self.setLayout(layout)
        self.finished.connect(self.deleteLater)
        self.tiles[0].setFocus()

    def _add_tile(self, mark: str, title: str, words: str, action: Callable[[], object]) -> None:
        tile, px = button("", partial(self._choose, action), "tile"), self._look.px
        tile.setAccessibleName(title)
        tile.setAccessibleDescription(words)
        tile.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        badge = label(mark, "badge")
        badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
        badge.setFixedSize(px(40), px(40))
        layout = row(
            badge,
            column(None, label(title, "strong"), label(words, "note", True), None, spacing=2),
            spacing=px(12),
        )
        layout.setContentsMargins(px(12), px(6), px(12), px(6))
        tile.setLayout(layout)
        self.tiles.append(tile)

    def _choose(self, action: Callable[[], object]) -> None:
        self.accept()
        action()
