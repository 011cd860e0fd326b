"""A user who does anything at all. Each action takes dice, and says what it did."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
)

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.views.luck.view import RATES
from perceptron_app.views.results.view import PAGES
from perceptron_app.views.toolbar import OVERLAYS
from perceptron_core.data.sources import SOURCES
from perceptron_core.experiment import Experiment
from perceptron_core.lessons.lesson import shipped_lessons
from perceptron_core.rules import RULES

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
NEED_A_FILE = {"open", "save as", "save lesson as", "quit"}
KEYS = "Right Right Right Left Up Down Space Return Esc Tab Del Ins F2 0 1 + - B S Alt+Up Ctrl+A"
TYPED = ["0", "1", "2", "3", "7", "40", "-1", "0.5", "0,05", "1e-9", "1e50", "-1e-50", "1e999"]
TYPED += ["nan", "", " ", "x", "<b>&", "$w^2$ {{errors}}", "{{margin}} $\\frac{$", "{{nothing}}"]
CLIPBOARD = ["a,b,t\n1,2,x\n3,1,y\n0,0,x", "1\t0\n2\t1", "5", "", "a;b;c;t\n1;2;3;p\n1;2;3;q"]
CLIPBOARD += ["x,y,t\n1e50,1e-50,a\n0,0,b\n1,1,c", "x,y,t\n1e9,1,1\n1000000001,1,0", "x,y,t\n1,1,1"]
SIZES = [(800, 540), (1024, 600), (1280, 720), (1280, 720), (900, 900), (1600, 560)]

SETTINGS = {
    "bias": [False, True],
    "tie": ["positive", "negative", "mistake"],
    "labels": ["0/1", "-1/+1"],
    "order": ["cyclic", "shuffled", "random-mistake"],
    "start": ["zeros", "normal"],
    "learning_rate": [1e-50, 0.1, 30, 1e50],
    "hidden": [1, 2, 8],
    "scaling": ["none", "standard", "unit"],
    "lift": ["none", "product", "radius"],
    "holdout": [0, 0.25, 0.9],
}


class User:
    def __init__(self, window, files):
        self.window, self.state, self.files = window, window.state, files
        self._held = None  # the window and the button of a drag

    # The menus and the keys

    def command(self, dice, *names):
        if self._is_interrupted():
            return self.answer(dice)
        commands, exports = self.window.commands, self.window.exports.actions()
        names = names or [
            name
            for name, action in commands.items()
            if name not in NEED_A_FILE and (action not in exports or name == "copy picture")
        ]
        name = dice.choice(names)
        commands[name].trigger()
        return name

    def step(self, dice):
        return self.command(dice, "next", "next", "next", "back", "next phase", "end", "play")

    def undo(self, dice):
        return self.command(dice, "undo", "undo", "redo")

    def paste(self, dice):
        QApplication.clipboard().setText(text := dice.choice(CLIPBOARD))
        return text, self.command(dice, "paste", "paste table")

    def key(self, dice):
        self._press(key := dice.choice(KEYS.split()))
        return key

    # The controls

    def button(self, dice):
        if button := self._any(dice, QAbstractButton):
            name = _name(button)
            QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))
            return name, QApplication.activePopupWidget() and self.answer(dice)
        return None

    def choose(self, dice):
        if (box := self._any(dice, QComboBox)) and box.count():
            box.setCurrentIndex(index := dice.randrange(box.count()))
            said = _name(box), box.currentText()
            box.activated.emit(index)
            return said
        return self.leave(dice)

    def type(self, dice):
        if box := self._any(dice, QLineEdit, QPlainTextEdit):
            name, text, end = _name(box), dice.choice(TYPED), dice.choice(["Return"] * 3 + [""])
            box.setFocus()
            box.selectAll()
            QTest.keyClicks(box, text)
            if end:
                self._press(end)
            return name, text, end
        return self.leave(dice)

    def answer(self, dice):
        """Deal with whatever has opened over the window."""
        popup = QApplication.activePopupWidget()
        if popup is None:
            return self.button(dice)
        for _ in range(downs := dice.randrange(1, 8)):
            QTest.keyClick(popup, Qt.Key.Key_Down)
        QTest.keyClick(popup, Qt.Key.Key_Return)
        if left_open := QApplication.activePopupWidget():
            left_open.close()
        return f"entry {downs} of a popup"

    # What is on screen. These go straight to the state, where chance alone would seldom get.

    def leave(self, dice):
        if self._is_interrupted():
            return self.answer(dice)
        self.window.presenter.leave()
        if editor := self.window.lessons.editor:
            editor.close()
        return "to the workbench"

    def setting(self, dice):
        key = dice.choice(list(SETTINGS))
        self.state.edit(**{key: (value := dice.choice(SETTINGS[key]))})
        return key, value

    def overlay(self, dice):
        name = dice.choice([*OVERLAYS, *PAGES, RATES, "bowl", "editing", "editing"])
        self.state.show(name, name not in self.state.shown)
        return name

    def view(self, dice):
        self.state.set_view(view := dice.choice(self.window.stack.offered))
        return view

    def dataset(self, dice):
        name, rule = dice.choice(list(SOURCES)), dice.choice([*RULES, "perceptron", "backprop"])
        source = SOURCES[name]
        data = {"size": dice.choice([2, 9, 60])} if "size" in source.keys else {}
        chosen = Experiment.of(source, data)
        self.state.open(lambda: chosen.with_rule(rule).edited(epochs=1 if name == "digits" else 4))
        return name, data, rule

    def open(self, dice):
        if self._is_interrupted():
            return self.answer(dice)
        path = dice.choice([*self.files, *shipped_lessons().values()])
        self.window.documents.open(path)
        return path.name

    def slide(self, dice):
        guide = self.window.stage.guide
        if guide.slide:
            guide.go_to(dice.randrange(len(guide.lesson.slides)))
        return guide.index

    def resize(self, dice):
        self.window.resize(*(size := dice.choice(SIZES)))
        return size

    def wait(self, dice):
        """Long enough for a timer or some background work, but not always for all of it."""
        until = time.monotonic() + dice.choice([0.02, 0.02, 0.3])
        while time.monotonic() < until and (self.state.jobs.running or self.window.player.playing):
            time.sleep(0.005)
            QApplication.processEvents()

    # The mouse

    def hover(self, dice):
        handle, place, name = self._aim(dice)
        QTest.mouseMove(self._held[0] if self._held else handle, place)
        return name, place.toTuple()

    def grab(self, dice):
        """Press, and keep the button down through whatever comes next."""
        self.release(dice)
        handle, place, name = self._aim(dice)
        self._held = handle, dice.choice([LEFT] * 5 + [RIGHT])
        QTest.mousePress(*self._held, PLAIN, place)
        if dice.random() < 0.6:
            QTest.mouseMove(handle, place + QPoint(dice.randint(-90, 90), dice.randint(-90, 90)))
        return name, place.toTuple(), self._held[1].name

    def release(self, dice):
        if held := self._held:
            self._held = None
            QTest.mouseRelease(*held, PLAIN, self._aim(dice)[1])

    def click(self, dice):
        self.release(dice)
        handle, place, name = self._aim(dice)
        how = dice.choice([QTest.mouseClick] * 3 + [QTest.mouseDClick])
        how(handle, button := dice.choice([LEFT] * 5 + [RIGHT]), PLAIN, place)
        return how.__name__, name, place.toTuple(), button.name

    def wheel(self, dice):
        handle, place, name = self._aim(dice)
        QTest.wheelEvent(handle, place, QPoint(0, turn := dice.choice([-2400, -120, 120, 2400])))
        return name, place.toTuple(), turn

    def close(self, dice):
        """At once, whatever is going on, saving nothing."""
        self.release(dice)
        for _ in range(10):
            if over := QApplication.activePopupWidget() or QApplication.activeModalWidget():
                over.close()
        self.window.close()
        while dialog := QApplication.activeModalWidget():
            buttons = dialog.findChildren(QAbstractButton)
            next(each for each in buttons if each.text() in ("Don’t save", "Stop saving")).click()
        assert not self.window.isVisible()

    def let_events_pass(self):
        QApplication.processEvents()
        if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog):
            dialog.reject()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _is_interrupted(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget()

    def _press(self, keys):
        key = QKeySequence(keys)[0]
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
        QTest.keyClick(target, key.key(), key.keyboardModifiers())

    def _any(self, dice, *kinds, within=None):
        within = self._is_interrupted() or within or self.window
        found = [each for kind in kinds for each in within.findChildren(kind)]
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        return dice.choice(usable) if usable else None

    def _aim(self, dice):
        """Mostly at the picture, and there often at a row, which chance alone would miss."""
        window, picture = self.window, self.window.stack.currentWidget()
        kinds = Canvas, QAbstractSlider, QAbstractItemView, QTabBar
        others = window.stack.side, self._any(dice, *kinds, within=window.centralWidget())
        widget = dice.choice([picture, picture, *filter(None, others)])
        x, y = dice.random() * widget.width(), dice.random() * widget.height()
        points = self.state.run.dataset.points
        if widget is picture and self.state.view == "2d" and len(points) and dice.random() < 0.5:
            x, y = (widget.axes.place(dice.choice(points)[:2]) * widget.scale).clip(0, 2000)
        place = widget.mapTo(widget.window(), QPoint(int(x), int(y)))
        inside = QPoint(*map(min, place.toTuple(), (window.width() - 1, window.height() - 1)))
        place = QPoint(max(inside.x(), 1), max(inside.y(), 1))
        return window.windowHandle(), place, _name(widget)


def _name(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return text or widget.accessibleName()[:24] or type(widget).__name__
