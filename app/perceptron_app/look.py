"""Colours, size and motion. A colour means the same thing in every view."""

from dataclasses import dataclass
from functools import cached_property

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
    averaged: str
    pinned: str
    held_out: str
    truth: str  # the plane that made the labels
    # These have the negative class, then the positive, then further classes.
    classes: tuple[str, ...]
    class_text: tuple[str, ...]  # dark enough to read
    on_class: tuple[str, ...]

    @cached_property
    def class_wash(self) -> tuple[str, ...]:
        """For the region in which a class is predicted."""
        share = 0.09 if self.name == "light" else 0.12
        return tuple(mixed(self.card, colour, share) for colour in self.classes)


def mixed(base: str, colour: str, share: float) -> str:
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(colour[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()


# Ten hues, twice over: with the markers' shapes, that tells any two of twenty classes apart.
_MORE_LIGHT = (
    "#007354",
    "#AD3C76",
    "#7A5C1E",
    "#00707C",
    "#C0392B",
    "#56661F",
    "#4A5568",
    "#8A4B5C",
)
_MORE_DARK = (
    "#3FCF9B",
    "#EE8FC1",
    "#D3B872",
    "#4FD0DC",
    "#FF8A7A",
    "#B5C95E",
    "#B8C2D4",
    "#D9A5B3",
)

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
    averaged="#A8326E",
    pinned="#B3261E",
    held_out="#00707C",
    truth="#4F6B00",
    classes=("#D97A00", "#0072B2", *_MORE_LIGHT) * 2,
    class_text=("#9C5500", "#00669F", *_MORE_LIGHT) * 2,
    on_class=("#1B1F27", *["#FFFFFF"] * 9) * 2,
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
    averaged="#F59BCB",
    pinned="#FF9A8F",
    held_out="#4FD0DC",
    truth="#C5E06A",
    classes=("#F0A030", "#56B4E9", *_MORE_DARK) * 2,
    class_text=("#F0A030", "#56B4E9", *_MORE_DARK) * 2,
    on_class=("#12151B",) * 20,
)
THEMES = ("system", "light", "dark")


class Look(QObject):
    changed = Signal()
    chosen = Signal()  # the user has set the theme or the motion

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
        self.chosen.emit()

    def set_scale(self, scale: float) -> None:
        if scale != self.scale:
            self.scale = scale
            self.changed.emit()

    def toggle_motion(self) -> None:
        self.motion = not self.motion
        self.chosen.emit()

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
