"""Drives the real window as a user would: with keys and the mouse."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_core.opening import open_experiment

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.state, self.qtbot = window, window.state, qtbot

    @property
    def view(self):
        return self.window.stack.currentWidget()

    @property
    def card(self):
        return self.window.stack.side

    def settle(self):
        """Wait for background work to end and the window to be painted."""
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self.state.jobs.running, timeout=120_000)
        QApplication.processEvents()
        self.window.repaint()

    def load(self, source, **values):
        self.state.load(open_experiment(source).edited(**values))
        self.settle()

    def press(self, keys, times=1):
        combination = QKeySequence(keys)[0]
        for _ in range(times):
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        self.settle()

    def control(self, title):
        """A control of the parameter panel, by its title."""
        control = self.window.form.controls[title]
        assert control.isVisible(), f"{title} is not shown"
        return control

    def point(self, widget, place):
        """`place` is in a canvas's drawing units; None is the widget's middle."""
        if place is None:
            return widget.rect().center()
        return QPoint(*(round(value * getattr(widget, "scale", 1)) for value in place))

    def click(self, widget, place=None, button=LEFT, modifier=PLAIN):
        QTest.mouseClick(widget, button, modifier, self.point(widget, place))
        self.settle()

    def hover(self, widget, place):
        self.window.raise_()
        QTest.mouseMove(
            self.window.windowHandle(), widget.mapTo(self.window, self.point(widget, place))
        )
        self.settle()

    def drag(self, widget, *places, release=True):
        QTest.mousePress(widget, LEFT, PLAIN, self.point(widget, places[0]))
        for place in places[1:]:
            QTest.mouseMove(widget, self.point(widget, place))
            self.settle()
        if release:
            QTest.mouseRelease(widget, LEFT, PLAIN, self.point(widget, places[-1]))
        self.settle()

    def tick(self, title):
        self.click(self.control(title), (8, 9))

    def type(self, box, text):
        box = self.control(box) if isinstance(box, str) else box
        self.click(box)
        box.selectAll()
        QTest.keyClicks(box, text)
        self.press("Return")

    def choose(self, box, text):
        box = self.control(box) if isinstance(box, str) else box
        assert box.findText(text) >= 0, f"{text} is not offered"
        box.setFocus()
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def show_view(self, title):
        stack = self.window.stack
        titles = [stack.tabs.tabText(index) for index in range(stack.tabs.count())]
        if title in titles:
            QTest.mouseClick(
                stack.tabs, LEFT, PLAIN, stack.tabs.tabRect(titles.index(title)).center()
            )
        else:
            (action,) = [each for each in stack.more.menu().actions() if each.text() == title]
            action.trigger()
        self.settle()
        return self.view
