"""Play the run: the same moves as the → key, on a timer."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from perceptron_app.state import GLIDE_MS, State
from perceptron_core.cursor import STRIDES, Cursor

SLOWEST = 0.5  # moves a second
WHOLE_RUN_SECONDS = 3  # at top speed
FRAME_MS = 16


class Player(QObject):
    changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state
        self.speed = 0.2  # from 0 to 1
        self._set_pace: float | None = None
        self._owed = 0.0  # moves that are due
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def moves_per_second(self) -> float:
        stops = STRIDES[self.state.stride_in_use].stops(self.state.run)
        fastest = max(stops / WHOLE_RUN_SECONDS, 20)
        return float(SLOWEST * (fastest / SLOWEST) ** self.speed)

    def set_speed(self, speed: float) -> None:
        self.speed = min(max(speed, 0.0), 1.0)
        self.changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        # From the end, start again, and let the start be seen for one beat.
        self._owed = 0.0 if self.state.at_end else 1.0
        if self.state.at_end:
            self.state.go_to(Cursor())
        self._clock.start()
        self._timer.start()
        self.changed.emit()

    def play_within(self, seconds: float) -> None:
        """Play the rest of the run in about this time, whatever the speed is set to."""
        self.pause()
        self.toggle()
        stride, state = STRIDES[self.state.stride_in_use], self.state
        left = stride.stops(state.run) - stride.stop_at_or_before(state.run, state.cursor)
        self._set_pace = max(left / seconds, 1.5)

    def to_start(self) -> None:
        self.pause()
        self.state.go_to(Cursor(), glide=True)

    def to_end(self) -> None:
        self.pause()
        self.state.go_to(Cursor(self.state.run.steps), glide=True)

    def nudge(self, phases: int) -> None:
        self.pause()
        self.state.move(phases, "phase")

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self._set_pace = None
            self.changed.emit()

    def _tick(self) -> None:
        rate = self._set_pace or self.moves_per_second
        self._owed += rate * min(self._clock.restart(), 250) / 1000
        moves, self._owed = divmod(self._owed, 1)
        if moves:
            self.state.move(int(moves), glide=1000 / rate > GLIDE_MS)
        if self.state.at_end:
            self.pause()
