"""Keep an error in a method that Qt calls from ending the program.

On Python 3.11, PySide 6.12 crashes on an error from such a method, unless Python has caught the
error once on its way out.
"""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any


class Guarded:
    """The first base of every class that overrides a method of Qt's."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, method in overrides(cls).items():
            setattr(cls, name, _guarded(method))


def overrides(kind: type) -> dict[str, Callable[..., Any]]:
    qt_bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6")]
    return {
        name: method
        for name, method in vars(kind).items()
        if inspect.isfunction(method)
        and not name.startswith("_")
        and any(hasattr(base, name) for base in qt_bases)
    }


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception as error:
            if not method.__name__.endswith("Event"):
                raise  # Qt is waiting for an answer, and there is none to give
            # Reported here, so that it does not also stop whatever caused the event.
            sys.excepthook(type(error), error, error.__traceback__)

    return call
