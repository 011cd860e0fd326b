"""When the features are pixels, so are the weights: an update adds or subtracts the picture."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, REGULAR, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.look import Colours, mixed
from perceptron_app.state import State
from perceptron_core.arrays import Floats, Ints
from perceptron_core.narration.layer import Readings
from perceptron_core.narration.names import input_names
from perceptron_core.notation import brief, number, signed
from perceptron_core.run import Run

SHADES = 64  # on each side of zero
DEEPEST = 1.5  # past 1, the full colour, shades go on toward the text's
ACROSS = 5  # neurons in a line
TITLE, LINE = 22, 17  # above and below a neuron's picture
SAMPLES = 16  # of a run's weights, to set the scale by


def picture_shape(state: State) -> tuple[int, int] | None:
    """Rows and columns, if the features are the source's pixels: all, in order, and no others."""
    source, dataset = state.experiment.source, state.run.dataset
    if source.picture is None or dataset.columns is None:
        return None
    pixels = tuple(source.data["features"])
    same = dataset.columns.features == pixels and len(dataset.feature_names) == len(pixels)
    return source.picture if same else None


class Shading(NamedTuple):
    """Even near 0 and logarithmic beyond, so one update shows beside the sum of hundreds."""

    knee: float
    limit: float

    def shares(self, values: Floats) -> Floats:
        """From −1 to 1."""
        shares: Floats = np.arcsinh(values / self.knee) / math.asinh(self.limit / self.knee)
        return shares.clip(-1, 1)


def scale_of(run: Run) -> Shading:
    pixels = np.abs(run.dataset.points)
    ink = float(np.quantile(pixels, 0.95)) or 1.0
    largest = max(float(np.abs(run.sample_weights(SAMPLES)[1]).max()), ink)
    return Shading(ink * min(run.settings.learning_rate, 1) / 2, float(f"{largest:.1g}"))


@lru_cache(maxsize=2)
def _palette(colours: Colours) -> Ints:
    """Negative and positive weights have the colours that they have on a single neuron's wires."""
    mixes = []
    for shade in range(-SHADES, SHADES + 1):
        hue, strength = colours.classes[shade > 0], DEEPEST * abs(shade) / SHADES
        tint = mixed(colours.card, hue, min(strength, 1))
        mixes.append(mixed(tint, colours.text, max(strength - 1, 0)))
    return np.array([int("ff" + mix[1:], 16) for mix in mixes], np.uint32)


class Pictures:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.state = canvas, canvas.state
        self.frames: list[QRectF] = []  # of each neuron's picture
        self.mouse: tuple[float, float] | None = None
        self._scaled: Run | None = None

    def draw(self, paint: Paint, area: QRectF, readings: Readings) -> str:
        """Returns the small print."""
        state, bias = self.state, int(self.state.run.settings.bias)
        if self._scaled is not state.run:
            self._scaled, self.scale = state.run, scale_of(state.run)
        weights, down = state.gliding_weights, math.ceil(len(state.weights) / ACROSS)
        across = area.width() / (ACROSS + 1.4)
        side = max(min(across - 10, area.height() / down - TITLE - 3 * LINE - 8), 8)
        pitch = min(area.height() / down, side + TITLE + 3 * LINE + 30)
        source = QRectF(area.left(), area.top() + TITLE, 1.4 * across - 22, 1.4 * across - 22)
        self._draw_input(paint, source)
        self._draw_legend(
            paint, source.left(), source.bottom() + 48, area.top() + down * pitch - 16
        )
        self.frames = []
        for kind, own in enumerate(weights):
            line, place = divmod(kind, ACROSS)
            x = area.left() + (place + 1.9) * across - side / 2
            self.frames.append(QRectF(x, area.top() + line * pitch + TITLE, side, side))
            self._draw_neuron(paint, kind, own[bias:], across, readings)
        self._draw_flight(paint, source, weights)
        if pointed := self._describe_pixel():
            return pointed
        if state.update:
            return "The pictures and biases are after this update; z and y are from before it"
        return "Each picture is a column of W: one neuron's weight for each pixel"

    def _describe_pixel(self) -> str:
        state, shape = self.state, picture_shape(self.state)
        for kind, frame in enumerate(self.frames):
            if shape and self.mouse and frame.contains(*self.mouse):
                across = (self.mouse[0] - frame.left()) / frame.width()
                down = (self.mouse[1] - frame.top()) / frame.height()
                cell = int(down * shape[0]), int(across * shape[1])
                j = int(np.ravel_multi_index(cell, shape, mode="clip")) + state.run.settings.bias
                name, pixel = state.run.dataset.class_names[kind], input_names(state.run.model)[j]
                x = f"; this row has {brief(state.example.inputs[j])}" if state.example else ""
                return f"Neuron {name} weighs {pixel} by {brief(state.weights[kind, j])}{x}"
        return ""

    def _draw_input(self, paint: Paint, frame: QRectF) -> None:
        step, middle = self.state.example, frame.center().x()
        title = f"x: row {step.row:,}" if step else "x"
        paint.text(middle, frame.top() - 12, title, 14, None, BOLD, "centre", frame.width() + 12)
        if step:
            pixels = step.inputs[self.state.run.settings.bias :]
            self._draw_pixels(paint, frame, pixels, own_scale=True)
        else:
            paint.text(
                middle, frame.center().y(), "no row yet", 13, paint.colours.muted, align="centre"
            )
        paint.box(frame, None, paint.colours.muted)

    def _draw_neuron(
        self, paint: Paint, kind: int, weights: Floats, room: float, readings: Readings
    ) -> None:
        state, colours, frame = self.state, paint.colours, self.frames[kind]
        middle, change = frame.center().x(), readings.changes[kind]
        if change:
            if text_width(change, 13, BOLD) > frame.width() - 18:
                change = "adds" if change.startswith("+") else "subtracts"
            band = frame.adjusted(-4, -TITLE - 1, 4, 3 * LINE + 6)
            paint.box(band, colours.now_wash, colours.now, 6, 1.5)
            paint.text(
                frame.right(),
                frame.top() - 11,
                change,
                15,
                colours.now,
                BOLD,
                "right",
                frame.width() - 18,
            )
        name = state.run.dataset.class_names[kind]
        paint.text(frame.left() + 2, frame.top() - 11, name, 16, weight=BOLD, room=room / 2)
        self._draw_pixels(paint, frame, weights)
        paint.box(frame, None, colours.rule)
        y = frame.bottom() + 11
        if state.run.settings.bias:
            bias = f"bias {brief(float(state.weights[kind, 0]), 4)}"
            paint.text(middle, y, bias, 13, colours.muted, align="centre", room=room - 6)
            y += LINE
        if not readings.sums[kind]:
            return
        wins = kind == readings.winner
        if wins:
            band = QRectF(frame.left() - 2, y - LINE / 2, frame.width() + 4, LINE + 1)
            paint.box(band, colours.window, colours.text, LINE / 2, 1.5)
        z = f"z {readings.equals} {readings.sums[kind]}"
        paint.text(middle, y, z, 13, None, BOLD if wins else REGULAR, "centre", room - 8)
        known = (("y", readings.outputs[kind]), ("t", readings.targets[kind]))
        mistaken = readings.is_mistaken(kind)
        text = " ".join(f"{name}={value}" for name, value in known if value)
        ink, weight = (colours.now, BOLD) if mistaken else (None, REGULAR)
        paint.text(middle, y + LINE + 1, text, 13, ink, weight, "centre", room - 6)

    def _draw_flight(self, paint: Paint, source: QRectF, weights: Floats) -> None:
        """While the weights glide, a copy of the row flies to each neuron that takes it in."""
        update = self.state.update
        if update is None or not update.change.any():
            return
        left = float(((update.weights - weights) * update.change).sum() / (update.change**2).sum())
        if not 0 < left <= 1:
            return
        for frame, change in zip(self.frames, update.change, strict=True):
            if change.any():
                flying = frame.translated((source.center() - frame.center()) * left)
                paint.painter.setOpacity(min(1.0, 6 * left))
                self._draw_pixels(paint, flying, change[self.state.run.settings.bias :])
                paint.box(flying, None, paint.colours.now, width=2)
        paint.painter.setOpacity(1.0)

    def _draw_legend(self, paint: Paint, x: float, top: float, bottom: float) -> None:
        bar, limit = QRectF(x, top, 16, min(bottom - top, 220)), self.scale.limit
        paint.text(x, top - 22, "weights", 13, paint.colours.muted)
        self._draw_shares(paint, bar, np.linspace(1, -1, 41)[:, None])
        paint.box(bar, None, paint.colours.rule)
        halfway = float(
            f"{self.scale.knee * math.sinh(math.asinh(limit / self.scale.knee) / 2):.1g}"
        )
        ticks = {limit: "≥ ", halfway: "", 0.0: "", -halfway: "", -limit: "≤ "}
        shares = self.scale.shares(np.array(list(ticks))).tolist()
        for (value, beyond), share in zip(ticks.items(), shares, strict=True):
            y = bar.center().y() - share * bar.height() / 2
            paint.line((bar.right(), y), (bar.right() + 4, y), paint.colours.muted)
            paint.text(bar.right() + 8, y, beyond + signed(number(value)), 13, room=84)

    def _draw_pixels(
        self, paint: Paint, frame: QRectF, values: Floats, own_scale: bool = False
    ) -> None:
        shape = picture_shape(self.state)
        assert shape is not None
        shares = values / (np.abs(values).max() or 1) if own_scale else self.scale.shares(values)
        self._draw_shares(paint, frame, shares.reshape(shape))

    def _draw_shares(self, paint: Paint, frame: QRectF, shares: Floats) -> None:
        pixels = _palette(paint.colours)[np.rint((shares + 1) * SHADES).astype(int)]
        rows, columns = pixels.shape
        with paint.crisp():
            if not self.canvas.is_vector:
                image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
                paint.painter.drawImage(frame, image)
                return
            cell = QRectF(frame.left(), frame.top(), frame.width() / columns, frame.height() / rows)
            for (row, column), colour in np.ndenumerate(pixels):
                paint.box(
                    cell.translated(column * cell.width(), row * cell.height()), f"#{colour:08x}"
                )
