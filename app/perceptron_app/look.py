"""Colours, size and motion. A colour means the same thing in every view."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication


@dataclass(frozen=True)
class Colours:
    name: str
    window: str
    card: str
    rule: str
    text: str
    muted: str
    now: str  # what is happening now
    on_now: str  # text on top of that
    now_wash: str
    good: str
    good_wash: str
    # Each of these is a pair: the negative class, then the positive.
    classes: tuple[str, str]
    class_text: tuple[str, str]  # dark enough to read
    class_wash: tuple[str, str]
    on_class: tuple[str, str]


LIGHT = Colours(
    name="light",
    window="#F4F5F7",
    card="#FFFFFF",
    rule="#DADDE3",
    text="#1B1F27",
    muted="#5D6675",
    now="#7A3EC8",
    on_now="#FFFFFF",
    now_wash="#F4EFFB",
    good="#0B6B4D",
    good_wash="#E2F1EB",
    classes=("#D97A00", "#0072B2"),
    class_text=("#9C5500", "#00669F"),
    class_wash=("#FCF3E8", "#E8F2F8"),
    on_class=("#1B1F27", "#FFFFFF"),
)
DARK = Colours(
    name="dark",
    window="#12151B",
    card="#1B1F27",
    rule="#343B48",
    text="#F1F3F7",
    muted="#A3ACBB",
    now="#C49BFF",
    on_now="#12151B",
    now_wash="#2D2940",
    good="#6FDDB4",
    good_wash="#1D3833",
    classes=("#F0A030", "#56B4E9"),
    class_text=("#F0A030", "#56B4E9"),
    class_wash=("#322C27", "#21303E"),
    on_class=("#12151B", "#12151B"),
)
THEMES = ("system", "light", "dark")


class Look(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme = "system"
        self.colours = self._chosen_colours()
        self.scale = 1.0  # pixels for each unit that the code draws in
        self.motion = True
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self._follow_theme()

    def set_scale(self, scale: float) -> None:
        if scale != self.scale:
            self.scale = scale
            self.changed.emit()

    def toggle_motion(self) -> None:
        self.motion = not self.motion

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def _follow_theme(self) -> None:
        self.colours = self._chosen_colours()
        self.changed.emit()

    def _chosen_colours(self) -> Colours:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return (
            DARK if self.theme == "dark" or (self.theme == "system" and system_is_dark) else LIGHT
        )
