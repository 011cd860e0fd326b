"""Tell a screen reader what has just appeared."""

import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid


class Voice(QObject):
    """What appears in one frame is said together."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._texts: dict[QWidget, str] = {}  # the latest from each
        self._timer = QTimer(self, singleShot=True, interval=50)
        self._timer.timeout.connect(self._speak)
        self._borrowed: tuple[QWidget | None, str] = None, ""  # and its own description

    def say(self, source: QWidget, text: str) -> None:
        if text and QAccessible.isActive():
            self._texts[source] = text
            self._timer.start()  # so playback at speed is silent until it stops

    def _speak(self) -> None:
        texts, self._texts = self._texts, {}
        text = " ".join(texts[each] for each in texts if isValid(each) and each.isActiveWindow())
        focused = QApplication.focusWidget() or QApplication.activeWindow()
        if focused is None or not text:
            return
        if sys.platform != "linux":
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(focused, text))
            return
        # Orca 43 knows no announcements, but reads out a new description of what has the focus.
        last, own = self._borrowed
        if last is not focused:
            if last and isValid(last):
                last.setAccessibleDescription(own)
            self._borrowed = focused, focused.accessibleDescription()
        focused.setAccessibleDescription(text)
        # Qt reports each newly chosen tab as focused, so the reader may be attending to that.
        QAccessible.updateAccessibility(QAccessibleEvent(focused, QAccessible.Event.Focus))
