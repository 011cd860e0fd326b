"""The step card of a layer: a line for each neuron, with its z as a bar."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_app.card.phase_card import PhaseCard
from perceptron_app.drawing.fonts import BOLD, REGULAR, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_core.narration.layer import narrate, read, telling_classes
from perceptron_core.narration.working import Working
from perceptron_core.step import LayerStep

MOST_LINES = 10
HEAD, LEAST_PITCH, MOST_PITCH = 22, 16, 36


class LayerCard(PhaseCard):
    def narrate(self) -> Working:
        state = self.state
        self.readings = read(state.run.model, state.moment, state.cursor.phase)
        return narrate(state.run.model, state.moment)

    def diagram_heights(self) -> tuple[float, float]:
        lines = min(len(self.state.weights), MOST_LINES)
        return HEAD + 4 + lines * LEAST_PITCH, HEAD + 4 + lines * MOST_PITCH

    def draw_diagram(self, paint: Paint, area: QRectF) -> None:
        moment, readings, colours = self.state.moment, self.readings, paint.colours
        names = self.state.run.dataset.class_names
        kinds = sorted(telling_classes(moment, MOST_LINES))
        pitch = (area.height() - HEAD - 4) / min(len(names), MOST_LINES)
        size = 15 if pitch >= 22 else 13
        name_room = min(max(text_width(name, size, BOLD) for name in names), 90)
        target_x = area.right() - 16
        output_x, sum_x = target_x - 42, target_x - 68
        left, right = area.left() + name_room + 34, sum_x - 72
        zero = (left + right) / 2

        y = area.top() + 11
        title = "neuron" if len(kinds) == len(names) else f"{len(kinds)} of {len(names)} neurons"
        paint.text(area.left() + 4, y, title, 13, colours.muted)
        paint.text(
            sum_x, y, "sum z" + " ≈" * (readings.equals == "≈"), 13, colours.muted, align="right"
        )
        paint.text(output_x, y, "y", 13, colours.muted, align="centre")
        paint.text(target_x, y, "t", 13, colours.muted, align="centre")
        sums = moment.z if isinstance(moment, LayerStep) else np.zeros(len(names))
        lengths = sums / (np.abs(sums).max() or 1.0) * (right - zero)
        for line, kind in enumerate(kinds):
            y = area.top() + HEAD + (line + 0.5) * pitch
            weight = BOLD if kind == readings.winner else REGULAR
            if kind == readings.winner:
                band = QRectF(area.left() - 2, y - pitch / 2, area.width() + 4, pitch)
                paint.box(band, colours.window, colours.rule, 6)
            paint.marker((area.left() + 11, y), kind, 5.5)
            paint.text(area.left() + 24, y, names[kind], size, weight=weight, room=name_room)
            bar = QRectF(zero, y - 0.25 * pitch, float(lengths[kind]), 0.5 * pitch)
            paint.box(bar.normalized(), colours.classes[kind])
            paint.text(sum_x, y, readings.sums[kind], size, None, weight, "right", 68)
            ink, weight = (colours.now, BOLD) if readings.is_mistaken(kind) else (None, REGULAR)
            paint.text(output_x, y, readings.outputs[kind], size, ink, weight, "centre")
            paint.text(target_x, y, readings.targets[kind], size, ink, weight, "centre")
            if readings.is_mistaken(kind):
                paint.text((output_x + target_x) / 2, y, "≠", size, ink, weight, "centre")
        paint.line((zero, area.top() + HEAD), (zero, area.bottom() - 4), colours.muted)
