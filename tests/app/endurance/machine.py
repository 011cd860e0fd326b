"""One window's life: random actions, each followed by a check of the screen."""

import sys
import traceback
from collections import Counter
from contextlib import contextmanager
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule
from PySide6.QtCore import QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_app.window import Window
from perceptron_core.opening import first_screen
from tests.app.endurance import screen
from tests.app.endurance.user import User

# The user's methods, and how often each is chosen.
ACTIONS = Counter(command=5, step=5, undo=2, paste=1, key=5, button=7, choose=3, type=3, view=4)
ACTIONS.update(dataset=2, open=1, slide=1, resize=1, wait=1, setting=4, overlay=2, leave=1)
ACTIONS.update(hover=6, grab=4, release=2, click=5, wheel=2)
MOST_WORK = 3e6  # beyond this, the user moves on to other data, so that the run stays quick


class Journal:
    """Written as it goes, so that it outlives even a crash of Qt."""

    def __init__(self, file):
        self.file, self.actions, self.faults = file, 0, {}

    def note(self, *words):
        print(*words, file=self.file, flush=True)

    def fault(self, kind, error, trace):
        """A fault does not end the run, so that one long run finds many."""
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)]
        self.blame((kind, *places[-2:]), "".join(traceback.format_exception(error)))

    def blame(self, key, text):
        self.note("FAULT", text.splitlines()[-1][:200] if key in self.faults else f"NEW\n{text}")
        self.faults.setdefault(key, f"After action {self.actions} of {self.file.name}:\n{text}")

    @contextmanager
    def watching(self):
        try:
            yield
        except Exception:
            self.fault(*sys.exc_info())


class Session(RuleBasedStateMachine):
    def __init__(self, journal, files, dice):
        super().__init__()
        self.journal, self.dice = journal, dice
        self.window = window = Window(first_screen())
        self.user = User(window, files)
        journal.note("A new window")
        window.setGeometry(0, 0, 1280, 720)
        window.show()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        self._rescue = QTimer(window, interval=50)
        self._rescue.timeout.connect(self._answer_blocking_menu)
        self._rescue.start()

    @rule(choice=st.integers(0, 2**32))
    def act(self, choice):
        # Hypothesis likes to repeat its numbers, so they are mixed with the seed's own.
        dice, state = Random(choice + self.dice.getrandbits(32)), self.window.state
        name = dice.choice(list(ACTIONS.elements()))
        if (
            state.run.model.work * state.run.updates > 100 * MOST_WORK
            or state.run.steps > MOST_WORK
        ):
            name = "dataset"
        self.journal.actions += 1
        with self.journal.watching():
            said = getattr(self.user, name)(dice)
            where = state.experiment.source.title, state.experiment.training.rule, state.view
            self.journal.note(self.journal.actions, name, said, "→", *where, sorted(state.shown))
        self.user.let_events_pass()
        with self.journal.watching():
            screen.check(self.window)

    def teardown(self):
        with self.journal.watching():
            self.user.close(self.dice)
        self.user.let_events_pass()
        self.window.deleteLater()
        self.user.let_events_pass()

    def _answer_blocking_menu(self):
        if QThread.currentThread().loopLevel() and QApplication.activePopupWidget():
            self.user.answer(self.dice)
