"""The buttons that move through the run, above its chart."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QPushButton, QWidget

from perceptron_app.drawing.paint import Paint
from perceptron_app.look import Colours
from perceptron_app.panels.controls import Choice, Slider, button, column, holding, label, row
from perceptron_app.state import State
from perceptron_app.timeline.chart import ErrorChart
from perceptron_app.timeline.player import Player
from perceptron_core.cursor import STRIDES
from perceptron_core.notation import number

# Triangles (base x, tip x) and bars (x), on a square of 16.
ICONS: dict[str, tuple[list[tuple[float, float]], list[float]]] = {
    "start": ([(9, 3), (15, 9)], [1]),
    "back": ([(12, 3)], []),
    "play": ([(4, 14)], []),
    "pause": ([], [4, 9.5]),
    "end": ([(1, 7), (7, 13)], [13]),
}


class Transport(QWidget):
    def __init__(self, state: State, player: Player, step: Callable[[int], object]) -> None:
        super().__init__()
        self.state, self.player = state, player
        self.buttons = {
            "start": _button("To the start (Home)", player.to_start, "square"),
            "back": _button("Back (←)", lambda: step(-1), "square"),
            "next": _button("Next (→)", lambda: step(1), "primary"),
            "end": _button("To the end (End)", player.to_end, "square"),
            "play": _button("Play or pause (Space)", player.toggle, ""),
        }
        self.stride = Choice({name: f"By {name}" for name in STRIDES}, state.set_stride)
        self.stride.setToolTip("How far the arrow keys and Play move at a time")
        self.stride.setAccessibleName("Move by")
        self.speed = Slider(100, lambda position, _: player.set_speed(position / 100))
        self.speed.setAccessibleName("Speed")
        self.chart = ErrorChart(state)
        self.chart.grabbed.connect(player.pause)
        start, back, forward, end, play = self.buttons.values()
        forward.setText("Next  →")
        speed = label("Speed", "note")
        controls = row(start, back, forward, end, self.stride, None, play, speed, self.speed)
        self._controls = holding(controls)
        self.setLayout(column(self._controls, self.chart))
        for signal in (state.options_changed, state.run_changed, player.changed):
            signal.connect(self._refresh)
        state.look.changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        look = self.state.look
        self.chart.setFixedHeight(look.px(118))
        self.speed.setMinimumWidth(look.px(50))
        self.speed.setMaximumWidth(look.px(130))
        self.stride.setFixedWidth(look.px(108))
        self.buttons["play"].setFixedWidth(look.px(84))
        self._icons = {name: _icon(name, look.colours) for name in ICONS}
        for name in ("start", "back", "end", "play"):
            self.buttons[name].setIcon(self._icons[name])
            self.buttons[name].setIconSize(QSize(look.px(14), look.px(14)))
        self._refresh()

    def _refresh(self) -> None:
        stride, playing = self.state.stride_in_use, self.player.playing
        self._controls.setVisible(not self.state.presenting)
        self.stride.set_value(stride)
        self.buttons["play"].setText("Pause" if playing else "Play")
        self.buttons["play"].setIcon(self._icons["pause" if playing else "play"])
        self.speed.set_position(round(100 * self.player.speed))
        self.speed.setToolTip(f"{number(self.player.moves_per_second, 2)} {stride}s a second")


def _button(name: str, action: Callable[[], object], style: str) -> QPushButton:
    made = button("", action, style, name)
    made.setAccessibleName(name)
    return made


def _icon(name: str, colours: Colours) -> QIcon:
    image = QPixmap(64, 64)
    image.fill("transparent")
    triangles, bars = ICONS[name]
    with QPainter(image) as painter:
        painter.scale(4, 4)
        paint = Paint(painter, colours)
        for base, tip in triangles:
            paint.shape([(base, 2), (tip, 8), (base, 14)], colours.text)
        for x in bars:
            paint.box(QRectF(x, 2, 2.5, 12), colours.text)
    return QIcon(image)
