"""What the window last painted, checked against a run that is trained afresh."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from perceptron_app.card.phase_card import PhaseCard
from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.paint import Paint
from perceptron_app.editing.table import DataTable
from perceptron_app.state import TRAINING
from perceptron_app.views.table import TableView
from perceptron_core.cursor import UPDATE
from perceptron_core.data.editing import raw_rows
from perceptron_core.notation import MINUS

painted = WeakKeyDictionary()  # each canvas's texts in its last frame


def watch_painting(monkeypatch):
    """Reading what was painted, and never asking for a repaint, also catches a stale picture."""
    paint_canvas, write, texts = Canvas.paintEvent, Paint.text, []

    def paint_event(canvas, event):
        texts.clear()
        paint_canvas(canvas, event)
        painted[canvas] = texts.copy()

    def text(paint, x, y, words, *rest, **named):
        texts.append(words)
        return write(paint, x, y, words, *rest, **named)

    monkeypatch.setattr(Canvas, "paintEvent", paint_event)
    monkeypatch.setattr(Paint, "text", text)


@lru_cache(maxsize=1)
def _trained_afresh(experiment):
    return experiment.run()


def check(window):
    for _ in range(2):  # painting may change a layout
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    state = window.state
    run, cursor = _trained_afresh(state.experiment), state.cursor
    assert state.wanted == state.experiment or TRAINING in state.jobs.running, "an edit is lost"
    assert (state.run.steps, state.run.updates) == (run.steps, run.updates)
    finished = cursor.step - (cursor.phase != UPDATE)
    weights = run.weights_at(finished) if state.hand is None else state.hand
    np.testing.assert_array_equal(state.weights, weights)
    if window.presenter.blind.isVisible() or not window.windowHandle().isExposed():
        return
    _check_score(window, run, weights)
    _check_status(window, run, finished)
    _check_card(window, run)
    view = window.stack.currentWidget()
    if isinstance(view, TableView):
        _check_trace(view, run[cursor.step])
    elif isinstance(view, DataTable) and state.wanted == state.experiment:
        _check_rows(view.grid.model(), raw_rows(state.experiment))


def _shows(canvas, start):
    if not canvas.visibleRegion().isEmpty():
        texts = painted.get(canvas, [])
        assert any(text.startswith(start) for text in texts), f"{start!r} is not in {texts}"


def _check_score(window, run, weights):
    rows, errors = len(run.dataset), run.model.wrong(weights).sum()
    score = f"{rows - errors:,} of {rows:,} correct"
    if rows and "rows-only" not in window.state.shown:
        _shows(window.stage.toolbar.heading, score)


def _check_status(window, run, finished):
    state, made = window.state, np.count_nonzero(run.update_steps <= finished)
    status = f"Step {state.cursor.step:,}"
    if not state.suspense:
        status += f" of {run.steps:,}  ·  Update {made:,} of {run.updates:,}"
    _shows(window.transport.chart, status)


def _check_card(window, run):
    card, state = window.stack.side, window.state
    if isinstance(card, PhaseCard):
        moment = run[state.cursor.step]
        row = f"row {moment.row:,}" if hasattr(moment, "row") else ""
        _shows(card, f"Step {moment.step:,} · {row}")
        if moment.updated and state.cursor.phase == UPDATE:
            _shows(card, f"Update {moment.updates:,}")
        if state.hand is None:
            np.testing.assert_array_equal(state.moment.weights_before, moment.weights_before)


def _check_trace(table, moment):
    step, *_ = line = _numbers(table.model(), table.currentIndex().row(), moment.weights.size)
    assert step == moment.step
    np.testing.assert_allclose(line[1:], moment.weights.ravel(), rtol=1e-5)


def _numbers(model, row, weights):
    columns = model.columnCount()
    return [_number(model, row, column) for column in (0, *range(columns - weights, columns))]


def _check_rows(model, rows):
    assert model.rowCount() == len(rows)
    for row in {0, len(rows) - 1} if len(rows) else ():
        cells = [_number(model, row, column) for column in range(rows.points.shape[1])]
        np.testing.assert_allclose(cells, rows.points[row], rtol=1e-13)


def _number(model, row, column):
    return float(model.index(row, column).data().replace(MINUS, "-").replace(",", ""))
