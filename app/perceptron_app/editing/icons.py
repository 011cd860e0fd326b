"""A class's marker, for Qt's own buttons and cells."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from perceptron_app.drawing.paint import Paint
from perceptron_app.look import Colours

SIDE = 64


@lru_cache(maxsize=80)
def class_icon(kind: int, colours: Colours, hollow: bool = False) -> QIcon:
    picture = QPixmap(SIDE, SIDE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        Paint(painter, colours).marker((SIDE / 2, SIDE / 2), kind, 0.38 * SIDE, hollow)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon
