"""The typeface that ships with the program, so that text fits the same on every machine."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QStaticText

from perceptron_resources import FOLDER

REGULAR, MEDIUM, BOLD = 400, 500, 600


@cache
def family() -> str:
    for path in (FOLDER / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"


@cache
def font(size: int, weight: int = REGULAR, steady: bool = True) -> QFont:
    """`steady` digits have one width, so numbers do not jiggle. A PDF could not name them."""
    chosen = QFont(family())
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight(weight))
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    chosen.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    chosen.setFeature(QFont.Tag("tnum"), steady)
    chosen.setFeature(QFont.Tag("calt"), 0)  # no turning "2 x 3" or "->" into symbols
    return chosen


@cache
def _metrics(size: int, weight: int, steady: bool = True) -> QFontMetricsF:
    return QFontMetricsF(font(size, weight, steady))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, weight: int = REGULAR, steady: bool = True) -> float:
    return _metrics(size, weight, steady).horizontalAdvance(text)


@lru_cache(maxsize=2048)
def laid_out(text: str, size: int, weight: int) -> tuple[QStaticText, float]:
    """Text ready to draw again, and its ascent. Most of a frame's text was in the last frame."""
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    return static, _metrics(size, weight).ascent()


def fitted(text: str, size: int, weight: int, room: float) -> tuple[str, int]:
    """The text and size to use in `room`: up to a third smaller, and only then cut short."""
    width = text_width(text, size, weight)
    if width <= room or not width:
        return text, size
    size = max(int(size * room / width), min(size, max(11, 2 * size // 3)))
    return _metrics(size, weight).elidedText(text, Qt.TextElideMode.ElideRight, room + 1), size


def wrapped(pieces: tuple[str, ...], size: int, room: float, weight: int = REGULAR) -> list[str]:
    """Join pieces into lines no wider than `room`."""
    lines: list[str] = []
    used, space = 0.0, text_width(" ", size, weight)
    for piece in pieces:
        width = text_width(piece, size, weight)
        if lines and used + space + width <= room:
            lines[-1] += " " + piece
            used += space + width
        else:
            lines.append(piece)
            used = width
    return lines
