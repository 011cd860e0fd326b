"""Frames of the whole window, against nndesigndemos and against a plain 2D step."""

import itertools
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_core.cursor import Cursor
from perceptron_core.lessons.lesson import shipped_lessons
from tests.benchmarks.bench_window import Bench
from tests.benchmarks.timing import in_turns, median, milliseconds

VIEWS = [  # a name, then how to load it
    ("Weight space", "titanic", "weights", None, {}),
    ("Loss contours", "titanic", "weights", "delta", {}),
    ("Proof", "titanic", "proof", None, {}),
    ("Lifted curve", "titanic", "2d", None, {"lift": "product"}),
    ("Network", "titanic", "network", "backprop", {}),
    ("Two layers", "xor", "gates", None, {}),
    ("Edge-on", "titanic", "sums", None, {}),
    ("Results", "titanic", "results", None, {"holdout": 0.25}),
    ("Table", "titanic", "table", None, {}),
    ("Layer in 2D", "penguins", "2d", None, {}),
    ("Layer's matrix", "penguins", "layer", None, {}),
    ("Digits", "digits", "layer", None, {}),
]


def peer_step(report, dataset):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.npz"
        np.savez(path, points=dataset.points[:, :2], targets=dataset.classes)
        command = [report.peer_python, Path(__file__).with_name("peer_nndesign.py"), path, "30"]
        printed = subprocess.run(command, capture_output=True, check=True).stdout
    return statistics.median(json.loads(printed))


def measure(report):
    with Bench() as bench:
        peers = _against_the_peer(report, bench)
        _against_a_plain_step(report, bench)
        _in_3d(report, bench)
        _slides(report, bench, peers[714])


def _against_the_peer(report, bench):
    def peer():
        taken = peer_step(report, bench.state.run.dataset)
        bench.window.activateWindow()
        QTest.qWaitForWindowActive(bench.window)
        return taken

    def step():
        bench.state.go_to(Cursor())
        return bench.step()

    def presenting():
        bench.window.presenter.present()
        QTest.qWait(300)
        taken = step()
        bench.window.presenter.leave()
        QTest.qWait(300)
        return taken

    peers, screen = {}, bench.window.screen().size()
    for source, values in (("titanic", {}), ("clusters", {"size": 5000, "noise": 0.1})):
        bench.load(source, **values)
        rows = len(bench.state.run.dataset)
        peers[rows], ours, full_screen = in_turns(peer, step, presenting)
        report.faster(f"Step, {rows:,} points, against nndesigndemos", ours, peers[rows], 4)
        name = f"The same, presenting at {screen.width()} × {screen.height()}"
        report.faster(name, full_screen, peers[rows], 4)
    for source in ("titanic", "plane"):
        bench.load(source)
        bench.state.go_to(Cursor(2000))
        slider = bench.window.form.controls["η"]
        grip = round(8 + (slider.width() - 16) * slider.value() / slider.maximum())
        places = [QPoint(grip + 5 * k, 9) for k in (*range(1, 7), *range(5, -1, -1))]
        taken = bench.drag(slider, QPoint(grip, 9), places)
        against = peers[len(bench.state.run.dataset)]
        report.costs(f"Dragging η on {source}, against its step", taken, against, 1)
    return peers


def _against_a_plain_step(report, bench):
    def stepping(source="titanic", view=None, rule=None, **values):
        def measure():
            bench.load(source, view, rule, **values)
            return bench.step()

        return measure

    def drag_boundary():
        bench.state.go_to(Cursor(bench.state.run.steps))
        handle = QPoint(*bench.view.hand.handles()[1].round().astype(int).tolist())
        return bench.drag(bench.view, handle, [handle + QPoint(4 * k, 0) for k in range(20)])

    def drag_point():
        point = QPoint(*bench.view.places_of(np.array([0]))[0].round().astype(int).tolist())
        return bench.drag(bench.view, point, [point + QPoint(3 * k, k) for k in range(3, 23)])

    def seeking():
        bench.load("titanic", epochs=14_006)
        steps = itertools.cycle(np.random.default_rng(0).integers(10**7, size=60).tolist())
        return median(lambda: (bench.state.go_to(Cursor(next(steps))), bench.paint()), 60)

    def compare(name, plain, measure, at_most=2):
        against, taken = in_turns(plain, measure)
        report.costs(name, taken, against, at_most)

    for name, source, view, rule, values in VIEWS:
        step = stepping(source, view, rule, **values)
        compare(f"{name}, against a 2D step on Titanic", stepping(), step)
    compare("Dragging the boundary, against the same", stepping(), drag_boundary)
    compare("Seeking in 10 million steps, against the same", stepping(), seeking)
    few = stepping("clusters", size=500, noise=0.02)
    compare("Dragging a point among 500, against a step there", few, drag_point)
    sizes = (stepping("clusters", size=size, noise=0.1) for size in (5000, 100_000))
    compare("Step at 100,000 rows, against 5,000", *sizes, 3)


def _in_3d(report, bench):
    import pyqtgraph.opengl as gl

    bench.load("plane")
    bare = gl.GLViewWidget()
    bare.setGeometry(bench.window.geometry())
    points = bench.state.run.dataset.points - 0.5
    bare.addItem(gl.GLScatterPlotItem(pos=points, size=5, glOptions="translucent"))
    bare.setCameraPosition(distance=3)

    def ours():
        bench.state.go_to(Cursor(3000))
        return bench.step()

    def theirs():
        bare.show()
        QTest.qWaitForWindowExposed(bare)
        taken = median(lambda: (bare.orbit(1, 0), bench.paint()), 60)
        bare.hide()
        bench.window.activateWindow()
        QTest.qWaitForWindowActive(bench.window)
        return taken

    report.costs("3D step, against a bare pyqtgraph window", *in_turns(ours, theirs), 1.5)


def _slides(report, bench, peer):
    guide, taken = bench.window.stage.guide, []
    bench.window.presenter.present()
    for path in shipped_lessons().values():
        bench.window.lessons.open(path)
        bench.settle()
        while guide.next_slide:
            guide.go_to(guide.index, guide.slide.script.last_beat)
            bench.settle()
            QTest.qWait(300)  # a lecturer says at least a word
            bench.settle()
            title = guide.next_slide.script.title
            taken.append((milliseconds(lambda: _turn_slide(bench)), title))
    worst, title = max(taken)
    usual = statistics.median(each for each, _ in taken)
    report.costs(
        f"Next slide, median of {len(taken)}, against a 714-point peer step", usual, peer, 2
    )
    report.costs(f"The slowest (“{title}”)", worst, peer, 2)


def _turn_slide(bench):
    """Until the slide's run and words are on screen."""
    guide = bench.window.stage.guide
    bench.press(Qt.Key.Key_PageDown)
    while bench.state.experiment != guide.slide.scene.experiment or not guide.is_ready:
        bench.paint()
    bench.paint()
