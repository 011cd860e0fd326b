"""Undo and redo: a list of values, and a place in it."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")
MOST_KEPT = 500


class History(Generic[Value]):
    def __init__(self, first: Value) -> None:
        self._values = [first]
        self._place = 0
        self._gesture: Hashable = None

    @property
    def current(self) -> Value:
        return self._values[self._place]

    def push(self, value: Value, gesture: Hashable = None) -> None:
        """Values from one gesture, such as a drag, are undone together."""
        if value == self.current:
            return
        same_gesture = gesture is not None and gesture == self._gesture
        self._values = [*self._values[: self._place + (not same_gesture)][-MOST_KEPT:], value]
        self._place = len(self._values) - 1
        self._gesture = gesture

    def replace(self, value: Value) -> None:
        self._values[self._place] = value

    def can_go(self, direction: int) -> bool:
        return 0 <= self._place + direction < len(self._values)

    def go(self, direction: int) -> None:
        self._place += direction
        self._gesture = None

    def go_to(self, value: Value) -> None:
        """Back to the nearest place that holds this very value."""
        places = [place for place, kept in enumerate(self._values) if kept == value]
        self._place = min(places, key=lambda place: abs(place - self._place), default=self._place)
