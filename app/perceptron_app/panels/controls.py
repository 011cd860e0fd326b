"""Qt's controls, tamed: they report only what the user does, and leave the lecture its keys."""

import html
import textwrap
from collections.abc import Callable, Hashable, Mapping
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QPushButton,
    QScrollArea,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from perceptron_app.guarded import Guarded
from perceptron_core.notation import MINUS, number, read_fraction

Part: TypeAlias = QWidget | QLayout | None  # None is a stretch
Index: TypeAlias = QModelIndex | QPersistentModelIndex  # of a cell in a table
Box = TypeVar("Box", bound=QBoxLayout)
TYPING_PAUSE_MS = 700
MOST_FITTED = 30  # columns of a table that are sized to their cells: all would be slow
ENTER: tuple[int, ...] = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
UP_OR_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def row(*parts: Part, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def _filled(box: Box, parts: tuple[Part, ...], spacing: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def holding(layout: QLayout, style: str = "", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setObjectName(style)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setObjectName(style)
    return made


def button(
    text: str, on_press: Callable[[], object], style: str = "", tip: str = ""
) -> QPushButton:
    made = QPushButton(text, autoDefault=True)  # so that Enter presses it; Space plays
    made.setObjectName(style)
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: on_press())
    return made


def tooltip(text: str) -> str:
    """Tooltips guess whether they are HTML, so any that might pass for it is escaped.

    The others stay plain, since a screen reader would read out the tags.
    """
    return f"<p>{html.escape(text)}</p>" if {"<", "&"} & set(text) else textwrap.fill(text, 70)


class Tick(Guarded, QCheckBox):
    def __init__(self, text: str, on_change: Callable[[bool], object]) -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: on_change(self.isChecked()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Choice(Guarded, QComboBox):
    def __init__(self, options: Mapping[str, str], on_choice: Callable[[str], object]) -> None:
        super().__init__()
        self._options: Mapping[str, str] = {}
        self.setView(QListView())
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_options(options)
        self.activated.connect(lambda index: on_choice(self.itemData(index)))

    def set_options(self, options: Mapping[str, str]) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            for value, title in options.items():
                self.addItem(title, value)

    def set_value(self, value: str | None) -> None:
        self.setCurrentIndex(self.findData(value))

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt does, but a long title ends in "…" and not in half a letter."""
        option, style = QStyleOptionComboBox(), self.style()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = style.subControlRect(box, option, field, self).width()
        text = self.currentText() if self.currentIndex() >= 0 else self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 16)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not edit the experiment


class Slider(Guarded, QSlider):
    """Reports each position with a token that stays the same for one whole drag."""

    def __init__(self, most: int, on_slide: Callable[[int, Hashable], object]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(most)
        self._gesture: Hashable = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(lambda position: on_slide(position, self._gesture))

    def set_position(self, position: int) -> None:
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(position)
            self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._gesture = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberBox(Guarded, QLineEdit):
    """Reports on Enter, on leaving, or after a pause in typing a good number.

    With nobody to report to, it just holds what was typed.
    """

    def __init__(
        self, on_number: Callable[[float | str, Hashable], object] | None, whole: bool = False
    ) -> None:
        super().__init__()
        self._on_number, self._whole = on_number, whole
        self._value = 0.0
        self._gesture: Hashable = None
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._report_early)
        self.textEdited.connect(lambda: self._pause.start())
        self.returnPressed.connect(self.clearFocus)
        self.setMinimumWidth(30)

    def set_value(self, value: float) -> None:
        self._value = value
        if not (self.hasFocus() and self.isModified()):
            self.setText(number(value))
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._gesture = object()
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select_untouched)  # after the click has placed the caret

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._pause.stop()
        if self.isModified() and self._on_number:
            self.setModified(False)
            self._on_number(self.typed(), self._gesture)
            self.set_value(self._value)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._is_for_the_window(event):
            self.clearFocus()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if isinstance(self.window(), QDialog):  # there, Enter and Esc are the dialog's
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.set_value(self._value)
            self.clearFocus()
        else:
            super().keyPressEvent(event)
            if event.key() in ENTER:
                event.accept()  # it is not also meant for what holds the box

    def _is_for_the_window(self, event: QEvent) -> bool:
        """Keys that could do nothing useful here."""
        if not isinstance(event, QKeyEvent):
            return False
        at_end = self.cursorPosition() == len(self.text()) and not self.hasSelectedText()
        return (
            event.key() in (Qt.Key.Key_Space, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp)
            or (event.key() == Qt.Key.Key_Right and at_end and self.isModified())
            or (event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and not self.text())
            or event.matches(QKeySequence.StandardKey.Undo)
        )

    def _select_untouched(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def _report_early(self) -> None:
        typed = self.typed()
        if (
            self._on_number and not isinstance(typed, str) and typed != 0
        ):  # 0 may be the start of 0.05
            self._on_number(typed, self._gesture)

    def typed(self) -> float | str:
        """Anything that is no number goes on as text, for the core to refuse by name."""
        text = self.text().strip().replace(MINUS, "-")
        if (fraction := read_fraction(text)) is not None:
            return fraction
        if text.endswith("%") and text[:-1].strip().isdecimal():
            return int(text[:-1]) / 100
        head, _, tail = text.partition(",")
        grouped = len(tail.split(",")[0]) == 3 and head.lstrip("+-") not in ("", "0")
        if grouped and not self._whole:
            return text  # 1,000 could be one or a thousand
        try:
            value = float(text.replace(",", "" if grouped else "."))
        except ValueError:
            return text
        return int(value) if self._whole and value.is_integer() else value
