"""Dress Qt's own widgets to match the painted ones."""

import re
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from perceptron_app.drawing.fonts import family
from perceptron_app.look import Look
from perceptron_resources import FOLDER


def apply_style(widget: QWidget, look: Look) -> None:
    colours, role = look.colours, QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    for roles, colour in (
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.ToolTipBase), colours.card),
        ((role.Highlight, role.Accent, role.Link), colours.now),
        ((role.HighlightedText,), colours.on_now),
        ((role.PlaceholderText,), colours.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    widget.setPalette(palette)
    sheet = Template((FOLDER / "style.qss").read_text(encoding="utf-8"))
    text = sheet.substitute(vars(colours), family=family(), icons=(FOLDER / "icons").as_posix())
    widget.setStyleSheet(re.sub(r"\b(\d+)u\b", lambda size: f"{look.px(int(size[1]))}px", text))
