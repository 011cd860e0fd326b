"""A column of labelled controls, each bound to the experiment and shown only where it applies."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from perceptron_app.panels.controls import (
    Choice,
    NumberBox,
    Tick,
    button,
    column,
    holding,
    label,
    row,
    tooltip,
)
from perceptron_app.state import State
from perceptron_core.data.spec import DataSpec
from perceptron_core.errors import InputError
from perceptron_core.validation import Checked

Condition: TypeAlias = Callable[[], bool]
LABEL_WIDTH = 104


@dataclass(frozen=True)
class Field:
    widget: QWidget
    refresh: Callable[[], object] | None
    applies: Condition | None


class Form(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.controls: dict[str, QWidget] = {}  # by their titles
        self._fields: list[Field] = []
        self._labels: list[QLabel] = []
        self._column = column(None)
        self._unfolded: Condition | None = None
        self.setLayout(self._column)
        state.edited.connect(self.refresh)
        state.options_changed.connect(self.refresh)
        state.look.changed.connect(self._restyle)

    def value(self, key: str) -> Any:
        return getattr(self._section_of(key), key)

    def _section_of(self, key: str) -> Checked:
        wanted = self.state.wanted
        return wanted.data if key in DataSpec.model_fields else wanted.training

    def takes(self, key: str) -> Condition:
        return lambda: key in self.state.wanted.source.keys

    def add(
        self,
        part: QWidget | QLayout,
        refresh: Callable[[], object] | None = None,
        applies: Condition | None = None,
    ) -> None:
        widget = holding(part) if isinstance(part, QLayout) else part
        if unfolded := self._unfolded:
            own = applies
            applies = (lambda: unfolded() and own()) if own else unfolded
        self._column.insertWidget(self._column.count() - 1, widget)
        self._fields.append(Field(widget, refresh, applies))

    def section(self, title: str, applies: Condition | None = None) -> None:
        self._unfolded = None
        heading = label(title.upper(), "heading")
        if not self._fields:
            self.add(heading)
            return
        line = label(style="line")
        line.setFixedHeight(1)
        block = column(line, heading, spacing=8)
        block.insertSpacing(0, 3)
        self.add(block, applies=applies)

    def fold(self, title: str, applies: Condition | None = None) -> None:
        """What follows, up to the next section, is hidden until asked for."""
        toggle = button(title, self.refresh, "fold")
        toggle.setCheckable(True)
        self.controls[title] = toggle
        self.add(
            toggle,
            lambda: toggle.setText(f"{title}  {'−' if toggle.isChecked() else '+'}"),
            applies,
        )
        self._unfolded = toggle.isChecked

    def field(
        self,
        title: str,
        tip: str,
        control: QWidget,
        refresh: Callable[[], object],
        applies: Condition | None = None,
        extra: QWidget | None = None,
    ) -> None:
        name = label(title)
        name.setBuddy(control)
        self._labels.append(name)
        self.controls[title] = control
        control.setAccessibleName(title)
        line = holding(row(name, control, *([extra] if extra else [])))
        line.setToolTip(tooltip(tip))
        self.add(line, refresh, applies)

    def choice(
        self,
        title: str,
        tip: str,
        key: str,
        options: Mapping[str, str],
        applies: Condition | None = None,
    ) -> None:
        box = Choice(options, lambda value: self.state.edit(**{key: value}))
        self.field(title, tip, box, lambda: box.set_value(self.value(key)), applies)

    def number(
        self,
        title: str,
        tip: str,
        key: str,
        whole: bool = False,
        applies: Condition | None = None,
        extra: QWidget | None = None,
    ) -> None:
        def edit(value: float | str, gesture: Hashable) -> None:
            try:
                self._section_of(key).changed(**{key: value})
            except InputError as problem:  # named as it is on screen, not as in a file
                self.state.notice.emit(str(problem).replace(f" for {key}:", f" for {title}:"))
            else:
                self.state.edit(gesture, **{key: value})

        box = NumberBox(edit, whole)
        self.field(title, tip, box, lambda: box.set_value(self.value(key)), applies, extra)

    def tick(
        self,
        title: str,
        tip: str,
        is_on: Condition,
        on_change: Callable[[bool], object],
        applies: Condition | None = None,
    ) -> None:
        box = self.controls[title] = Tick(title, on_change)
        box.setToolTip(tooltip(tip))
        self.add(box, lambda: box.setChecked(is_on()), applies)

    def switch(self, title: str, tip: str, key: str, applies: Condition | None = None) -> None:
        edit = self.state.edit
        self.tick(title, tip, lambda: self.value(key), lambda on: edit(**{key: on}), applies)

    def note(self, text: Callable[[], str], applies: Condition | None = None) -> None:
        words = label(style="note", wrap=True)
        words.setMinimumWidth(1)
        self.add(words, lambda: words.setText(text()), applies)

    def refresh(self) -> None:
        for field in self._fields:
            applies = field.applies is None or field.applies()
            if applies and field.refresh:
                field.refresh()
            if applies == field.widget.isHidden():
                field.widget.setVisible(applies)

    def _restyle(self) -> None:
        look = self.state.look
        self._column.setSpacing(look.px(5))
        self._column.setContentsMargins(*[look.px(8)] * 4)
        for name in self._labels:
            name.setFixedWidth(look.px(LABEL_WIDTH))
