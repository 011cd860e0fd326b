"""Beside weight space: the rows, the bias to slide, and how to read the picture."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QSizePolicy

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.paint import Paint
from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import Slider, button, column, holding, label, row, tooltip
from perceptron_app.state import State
from perceptron_app.views.registry import VIEWS, is_flat
from perceptron_app.views.sums import SumsView
from perceptron_app.views.weights.preview import Readout, RowsPreview
from perceptron_app.views.weights.shared import (
    FEW,
    equals,
    neuron_of,
    other_weights,
    shows_bowl,
    shows_loss,
)
from perceptron_app.views.weights.trail import trail_of
from perceptron_core.geometry import round_down
from perceptron_core.run import Run

NOTCHES = 50  # on either side of 0


class BiasSlider(Slider):
    def __init__(self, state: State) -> None:
        super().__init__(2 * NOTCHES, self._slide)
        self.state = state
        self._notch = 1.0
        self._subject: Hashable = None
        self._grabbed: Run | None = None
        self.setAccessibleName("Bias")
        self.setToolTip(tooltip("Try another bias, and train from there. ↑ and ↓ move it a notch."))

    def follow(self) -> None:
        run, bias = self.state.run, float(self.state.weights[0])
        subject = run.dataset, run.rule, run.settings.learning_rate
        framed = trail_of(run).framed
        reach = float(np.abs(framed[:, 0]).max())
        if subject != self._subject or reach > 1.001 * NOTCHES * self._notch:
            typical = np.abs(run.dataset.points[:99] @ framed[-1, 1:]).mean()
            reach = max(reach, typical, run.settings.learning_rate)
            self._subject, self._notch = subject, round_down(3 * reach / NOTCHES)
        self.set_position(NOTCHES + round(min(max(bias / self._notch, -NOTCHES), NOTCHES)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = self.state.run
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._grabbed = None
        self.state.keep_hand()

    def _slide(self, position: int, gesture: Hashable) -> None:
        if gesture is not None and self._grabbed is not self.state.run:
            return
        self.state.try_weights(
            np.append((position - NOTCHES) * self._notch, self.state.weights[1:])
        )
        if gesture is None:
            self.state.keep_hand()


class Explanation(Canvas):
    def paragraphs(self) -> list[str]:
        state, run = self.state, self.state.run
        click = ["Click a place to train from there."] * self.gives_hints
        if not shows_loss(run):
            many = " Only the current row and those you point at are drawn."
            return [
                "Each point is a choice of weights. Each row is a line, and is right on the side "
                "of its arrow." + many * (len(run.dataset) > FEW),
                *click,
            ]
        bowl, others = neuron_of(run).bowl, other_weights(run)
        best = f"Least squares: {equals('loss', round(float(bowl.loss(bowl.bottom)), 12))}"
        best += f", {equals('w₀', round(bowl.bottom[0], 12))}." if run.settings.bias else "."
        if shows_bowl(state):
            above = f" It floats above the bowl while {others} could be better."
            return ["The path is at the run’s own loss." + above * bool(others), best]
        unseen = f" The run also changes {others}, so its own loss can be higher."
        return ["Each contour joins weights of equal loss." + unseen * bool(others), best, *click]

    def draw(self, paint: Paint) -> None:
        y = 2.0
        for text in self.paragraphs():
            y = paint.paragraph(0, y, text, self.area.width(), 15) + 6


class WeightSpaceSide(Guarded, QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.readout, self.guide = Readout(state), Explanation(state)
        self.preview, self.edge_on = RowsPreview(state), SumsView(state)
        self.slider, self.bias = BiasSlider(state), label()
        self.contours = button("Contours", lambda: state.show("bowl", False))
        self.bowl = button("3D bowl", lambda: state.show("bowl", True))
        group = QButtonGroup(self)
        for choice in (self.contours, self.bowl):
            choice.setCheckable(True)
            group.addButton(choice)
        self._switch = holding(row(self.contours, self.bowl))
        self._bias_row = holding(row(self.bias, self.slider))
        for picture in (self.preview, self.edge_on):
            picture.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        pictures = (self.preview, self.edge_on)
        self._page = column(self._switch, self.readout, *pictures, self._bias_row, self.guide)
        self.setLayout(self._page)
        self.setObjectName("plain")
        state.moved.connect(self._refresh)
        state.look.changed.connect(self._resize)
        self._resize()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _resize(self) -> None:
        px = self.state.look.px
        self._page.setContentsMargins(px(10), px(8), px(10), 0)
        self._page.setSpacing(px(8))
        self.readout.setFixedHeight(px(50))
        self.guide.setFixedHeight(px(140))
        self.bias.setMinimumWidth(px(140))

    def _refresh(self) -> None:
        state, run = self.state, self.state.run
        if not (self.isVisible() and VIEWS["weights"].applies(state)):
            return
        self.preview.setVisible(is_flat(state))
        self.edge_on.setVisible(not is_flat(state))
        self._switch.setVisible(shows_loss(run) and not state.presenting)
        (self.bowl if shows_bowl(state) else self.contours).setChecked(True)
        self._bias_row.setVisible(run.settings.bias and not state.presenting)
        if run.settings.bias:
            self.bias.setText(equals("Bias w₀", state.weights[0]))
            self.slider.follow()
