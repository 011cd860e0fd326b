"""The real window, with motion off, so that one frame holds the whole change."""

import gc
import itertools
import tempfile
import time

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_app.window import Window
from perceptron_core.cursor import Cursor
from perceptron_core.opening import first_screen, open_experiment
from tests.benchmarks.timing import median


class Bench:
    def __init__(self):
        if QApplication.instance() is None:
            QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
            QApplication([]).setStyle("Fusion")
        self._kept = tempfile.TemporaryDirectory()
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, self._kept.name)
        self.window = Window(first_screen())
        self.state = self.window.state
        self.state.look.motion = False
        self.window.setGeometry(0, 0, 1280, 720)
        gc.freeze()  # as the program does
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.state.jobs.close()
        self.window.hide()
        self.window.deleteLater()

    @property
    def view(self):
        return self.window.stack.currentWidget()

    def paint(self):
        """Returns once the frame has reached the display."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as an event loop would
        QApplication.sync()

    def settle(self):
        self.paint()
        while self.state.jobs.running:
            time.sleep(0.001)
            QApplication.processEvents()
        self.paint()

    def load(self, source, view=None, rule=None, **values):
        experiment = open_experiment(source).edited(**values)
        self.state.load(experiment.with_rule(rule) if rule else experiment)
        self.settle()
        self.state.set_view(view or self.window.stack.offered[0])
        self.state.go_to(Cursor())
        self.settle()

    def press(self, key):
        QTest.keyClick(self.window, key)
        self.paint()

    def step(self, times=60):
        """From key press to painted frame. It turns round before any run or view can end."""
        reach = self.window.stack.reveals or min(self.state.run.updates, times)
        keys = itertools.cycle([Qt.Key.Key_Right] * reach + [Qt.Key.Key_Left] * reach)
        return median(lambda: self.press(next(keys)), times)

    def drag(self, widget, start, places):
        """From one move of the mouse to its painted frame."""
        left, places = Qt.MouseButton.LeftButton, itertools.cycle(places)
        QTest.mousePress(widget, left, pos=start)

        def move():
            QTest.mouseMove(widget, next(places))
            self.paint()

        taken = median(move, 40)
        QTest.mouseRelease(widget, left, pos=next(places))
        self.settle()
        return taken
