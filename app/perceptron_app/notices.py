"""A calm strip over the picture, for messages and for work in progress. It never blocks."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import button, column, label, row
from perceptron_app.state import State
from perceptron_app.voice import Voice

PROGRESS_MS = 200  # work shorter than this is not worth a mention


class Notices(Guarded, QFrame):
    def __init__(self, state: State, over: QWidget) -> None:
        super().__init__(over)
        self.state, self._over = state, over
        self.message = ""
        self.setObjectName("notice")
        self.text = label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.button = button("", self.dismiss, "narrow")
        layout = row(column(self.text, self.bar), self.button, spacing=12)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 8, 8, 8)
        self.setLayout(layout)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.clear)
        self._poll = QTimer(self, interval=PROGRESS_MS)
        self._poll.timeout.connect(self._refresh)
        state.notice.connect(self._say)
        state.run_changed.connect(self.clear)
        state.jobs.changed.connect(self._watch_jobs)
        over.installEventFilter(self)
        self.hide()

    def dismiss(self) -> None:
        if self.message:
            self.clear()
        else:
            self.state.cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _say(self, message: str) -> None:
        self.message = message
        self.state.shared(Voice).say(self, message)
        self._expiry.start(3000 + 80 * len(message))
        self._refresh()

    def clear(self) -> None:
        if self.message:
            self.message = ""
            self._refresh()

    def _watch_jobs(self) -> None:
        if not self.state.jobs.running:
            self._poll.stop()
            self._refresh()
        elif not self._poll.isActive():
            self._poll.start()

    def _refresh(self) -> None:
        running = self.state.jobs.running.items()
        name, job = next((pair for pair in running if not pair[1].quiet), ("", None))
        self.setVisible(bool(self.message or job))
        if self.isHidden():
            return
        self.text.setText(self.message or f"{name}…")
        self.button.setText("OK" if self.message else "Cancel")
        self.bar.setVisible(not self.message)
        # Later, since Qt repaints at once for a new value, and the state may be half changed.
        QTimer.singleShot(0, self, partial(self.bar.setValue, round(100 * job.done) if job else 0))
        self._place()
        self.raise_()

    def _place(self) -> None:
        look = self.state.look
        width = min(self._over.width() - 40, look.px(520 if len(self.message) > 30 else 280))
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        # Clear of the buttons above and below.
        top = max(self._over.height() - height - look.px(48), 0)
        self.setGeometry((self._over.width() - width) // 2, top, width, height)
