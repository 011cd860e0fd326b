"""A dot for each run: piled up by value over seeds, or against η over rates."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import text_width
from perceptron_app.drawing.paint import Paint, faded
from perceptron_core.arrays import Floats, Ints
from perceptron_core.geometry import round_ticks
from perceptron_core.notation import number

FEWEST_PILES, MOST_PILES = 7, 24
WIDEST_DOT = 13


class Piles:
    """A histogram made of dots. It reaches far enough to include `own`, this run's value."""

    def __init__(self, frame: QRectF, values: Ints, own: int) -> None:
        self.frame, self.own = frame, own
        low, high = min(int(values.min()), own), max(int(values.max()), own)
        edges = round_ticks(0, 3 * max(high - low, MOST_PILES), 3 * MOST_PILES)
        self._bin = round(edges[1])
        first, last = low // self._bin, high // self._bin
        first = max(first - max(FEWEST_PILES - (last - first + 1), 0) // 2, 0)
        last = max(last, first + FEWEST_PILES - 1)
        self._ends = first * self._bin, (last + 1) * self._bin
        piles, width = values // self._bin - first, frame.width() / (last - first + 1)
        sizes = np.bincount(piles)
        abreast = np.arange(1, sizes.max() + 1)
        pitches = np.minimum(
            0.86 * width / abreast, frame.height() / np.ceil(sizes.max() / abreast)
        )
        best = int(pitches.clip(max=WIDEST_DOT).argmax())
        pitch, across = min(float(pitches[best]), WIDEST_DOT), int(abreast[best])
        rank = np.argsort(np.argsort(values, kind="stable")) - (sizes.cumsum() - sizes)[piles]
        beside = np.minimum(sizes[piles] - rank // across * across, across)  # dots in its line
        xs = frame.left() + (piles + 0.5) * width + (rank % across - (beside - 1) / 2) * pitch
        self.places: Floats = np.column_stack([xs, frame.bottom() - (rank // across + 0.5) * pitch])
        self.radius = 0.46 * pitch

    @property
    def own_place(self) -> tuple[float, float]:
        return self._x(self.own), self.frame.bottom()

    def _x(self, value: float) -> float:
        low, high = self._ends
        middle = 0.5 if self._bin == 1 else 0
        return self.frame.left() + self.frame.width() * (value + middle - low) / (high - low)

    def draw_axes(self, paint: Paint) -> None:
        frame, (low, high), muted = self.frame, self._ends, paint.colours.muted
        y = frame.bottom() + 1
        paint.line((frame.left(), y), (frame.right(), y), faded(muted, 0.6))
        for tick in round_ticks(low, high - 1, min(high - 1 - low, 7 if high > 1e5 else 9)):
            paint.line((self._x(tick), y), (self._x(tick), y + 4), muted)
            paint.text(self._x(tick), y + 14, f"{tick:,.0f}", 13, muted, align="centre")


class Sweep:
    """Each value against its η, which is on a logarithmic axis."""

    radius = 3.2

    def __init__(
        self, frame: QRectF, values: Ints, own: int, rates: tuple[float, ...], own_rate: float
    ) -> None:
        self.frame = frame.adjusted(40, 0, 0, 0)
        self._rates = min(rates[0], own_rate), max(rates[-1], own_rate)
        self._top = max(int(values.max()), own, 1)
        self.places: Floats = np.array(list(map(self._place, rates, values.tolist())))
        self.own_place = self._place(own_rate, own)

    def _place(self, rate: float, value: float) -> tuple[float, float]:
        frame, (low, high) = self.frame, self._rates
        x = frame.left() + frame.width() * math.log(rate / low) / math.log(high / low)
        return x, frame.bottom() - frame.height() * value / self._top

    def draw_axes(self, paint: Paint) -> None:
        frame, (low, high), muted = self.frame, self._rates, paint.colours.muted
        for tick in round_ticks(0, self._top, min(self._top, frame.height() / 30)):
            y = self._place(low, tick)[1]
            paint.line((frame.left(), y), (frame.right(), y), faded(muted, 0.2 if tick else 0.6))
            paint.text(frame.left() - 9, y, f"{tick:,.0f}", 13, muted, align="right", room=50)
        ends = math.log10(low), math.log10(high)
        rates = [low, high]
        if (decades := ends[1] - ends[0]) >= 2:
            rates = [10.0**power for power in round_ticks(*ends, min(decades, 6))]
        for rate in rates:
            x, y = self._place(rate, 0)
            paint.line((x, y), (x, y + 5), muted)
            text = f"η = {number(rate, 6)}" if rate == rates[0] else number(rate, 6)
            overhang = max(x + text_width(text, 13) / 2 - frame.right() - 14, 0)
            paint.text(x - overhang, y + 15, text, 13, muted, align="centre")
