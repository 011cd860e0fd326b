"""In front of a class the controls are gone."""

from PySide6.QtWidgets import QWidget

from perceptron_app.state import State


def hide_when_presenting(state: State, *widgets: QWidget) -> None:
    """For widgets that are in a layout, and that nothing else shows or hides."""

    def follow() -> None:
        for widget in widgets:
            if state.presenting or widget.parent():
                widget.setHidden(state.presenting)

    state.options_changed.connect(follow)
    follow()
