"""What the features are worth: their weights as bars, and what the last change of them gained."""

from collections.abc import Iterator
from copy import copy
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QShowEvent

from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.later import Later
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_app.views.registry import is_single
from perceptron_app.views.results.page import Offer, ResultsPage, draw_warning
from perceptron_core.evaluation import (
    Gain,
    before_features_changed,
    gain,
    repeated_target,
    uneven_scales,
)
from perceptron_core.experiment import Experiment
from perceptron_core.narration.names import class_titles, input_names
from perceptron_core.notation import brief
from perceptron_core.progress import Progress
from perceptron_core.run import Run

COMPARING = "Comparing features"
THINNEST, THICKEST = 17, 34  # a bar's line


class FeaturesPage(ResultsPage):
    title = "Features"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.gain: Gain | None = None
        self.bars: dict[str, float] = {}  # as last drawn
        self._compared: Run | None = None
        self._scales: Later[str | None] = Later(self, "Measuring the features")
        self._scales.arrived.connect(self.offer_changed)
        state.run_changed.connect(self._compare)

    @property
    def uneven_scales(self) -> str | None:
        dataset = self.state.run.dataset
        return self._scales.get(dataset, partial(uneven_scales, dataset))

    def offer(self) -> Offer | None:
        state = self.state
        unscaled = is_single(state) and state.experiment.data.scaling == "none"
        if unscaled and len(state.run.dataset) and self.uneven_scales:
            return Offer("Standardise", partial(state.edit, scaling="standard"))
        return None

    def showEvent(self, event: QShowEvent) -> None:
        self._compare()

    def _earlier(self) -> Iterator[Experiment]:
        history = copy(self.state.history)
        while history.can_go(-1):
            history.go(-1)
            yield history.current

    def _compare(self) -> None:
        state, run = self.state, self.state.run
        if self._compared is run:
            return
        self.gain = self._compared = None
        state.jobs.drop(COMPARING)
        if not self.isVisible():
            return
        self._compared = run
        now, earlier = state.experiment, list(self._earlier())

        def work(progress: Progress) -> Gain | None:
            before = before_features_changed(now, earlier)
            return gain(before.run(progress), run, progress) if before else None

        # A refusal means that the old features do not go with these settings: nothing to compare.
        state.jobs.start(COMPARING, work, self._keep, lambda _: None, 0.03, quiet=True)

    def _keep(self, found: Gain | None) -> None:
        self.gain = found
        self.redraw()

    def draw(self, paint: Paint) -> None:
        state, area = self.state, self.area.adjusted(8, 6, -8, -2)
        dataset, single = state.run.dataset, is_single(state)
        if warning := repeated_target(dataset) or (single and self.uneven_scales):
            area = draw_warning(paint, area, warning)
        self.bars = {}
        if self.gain:
            area.setTop(_draw_gain(paint, area, self.gain))
        elif COMPARING not in state.jobs.running and state.experiment.source.table:
            hint = "Tick another feature, and this page shows what it gained."
            paint.text(8, area.top() + 9, hint, 14, paint.colours.muted, room=area.width())
            area.adjust(0, 28, 0, 0)
        if single:
            self._draw_bars(paint, area)
        else:
            text = "Bars are for a single neuron: here each feature has several weights."
            paint.paragraph(8, area.top() + 4, text, area.width(), 14, paint.colours.muted)

    def _draw_bars(self, paint: Paint, area: QRectF) -> None:
        model, weights, colours = self.state.run.model, self.state.weights, paint.colours
        names = input_names(model)
        sides = class_titles(model)
        most = max(int((area.height() - 24) / THINNEST), 1)
        chosen = np.sort(np.argsort(-np.abs(weights), kind="stable")[:most]).tolist()
        self.bars = {names[j]: float(weights[j]) for j in chosen}
        title = "Weights" if len(weights) <= most else f"Largest {most} of {len(weights):,}"
        margin = min(max(text_width(name, 14) for name in names) + 12, 0.3 * area.width())
        margin = max(margin, text_width(title, 14, BOLD) + 8)
        half = (area.width() - margin) / 2
        zero, top = area.left() + margin + half, area.top() + 22
        line = min((area.bottom() - top) / len(chosen), THICKEST)
        paint.text(area.left(), top - 12, title, 14, colours.muted, BOLD)
        left, right, ink = f"← toward {sides[0]}", f"toward {sides[1]} →", colours.class_text
        paint.text(zero - 10, top - 12, left, 14, ink[0], MEDIUM, "right", half - 10)
        paint.text(zero + 10, top - 12, right, 14, ink[1], MEDIUM, room=half - 10)
        largest = float(np.abs(weights).max()) or 1.0
        for place, j in enumerate(chosen):
            y, weight = top + (place + 0.5) * line, float(weights[j])
            length, up = (half - 4) * weight / largest, weight > 0
            bar = QRectF(zero, y - 0.32 * line, length, 0.64 * line).normalized()
            paint.text(area.left(), y, names[j], 14, room=margin - 8)
            paint.box(bar, colours.classes[up], radius=2)
            # The number sits across the axis from its bar, where there is always room.
            x = zero + (-8 if up else 8)
            paint.text(x, y, brief(weight, 4), 14, None, MEDIUM, "right" if up else "left")
        paint.line((zero, top), (zero, top + line * len(chosen)), colours.muted)


def _draw_gain(paint: Paint, area: QRectF, found: Gain) -> float:
    """Returns where it ends."""
    colours, y = paint.colours, area.top() + 9
    title = f"Rows wrong before and after {found.change}"
    paint.text(area.left(), y, title, 14, colours.muted, BOLD, room=area.width())
    width = area.width() / max(len(found.scores), 2)
    for place, (name, (before, after)) in enumerate(found.scores.items()):
        x, better = area.left() + place * width, after.share < before.share
        ink = colours.good if better else None
        paint.text(x, y + 23, f"{before} → {after}", 19, ink, BOLD, room=width - 8)
        counts = f"{name}: {before.errors:,} → {after.errors:,}"
        paint.text(x, y + 44, counts, 13, colours.muted, room=width - 8)
    if found.caveat:
        y += 19
        paint.text(area.left(), y + 44, found.caveat, 13, weight=MEDIUM, room=area.width())
    paint.line((area.left(), y + 59), (area.right(), y + 59), colours.rule)
    return y + 64
