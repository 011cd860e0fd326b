from importlib import import_module
from pkgutil import walk_packages

from PySide6.QtCore import QObject

import perceptron_app
from perceptron_app.guarded import Guarded, overrides


def descendants(kind):
    return [kind, *(each for child in kind.__subclasses__() for each in descendants(child))]


def test_every_class_that_qt_calls_is_guarded():
    for module in walk_packages(perceptron_app.__path__, "perceptron_app."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    ours = [kind for kind in descendants(QObject) if kind.__module__.startswith("perceptron_app")]
    called = [kind for kind in ours if overrides(kind)]
    assert len(called) > 20
    assert [kind for kind in called if not issubclass(kind, Guarded)] == []
