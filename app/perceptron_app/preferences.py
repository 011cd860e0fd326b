"""What the window remembers between launches. A damaged value is simply not used."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings

from perceptron_app.look import THEMES

if TYPE_CHECKING:
    from perceptron_app.window import Window


def store() -> QSettings:
    kind, scope = QSettings.Format.IniFormat, QSettings.Scope.UserScope
    return QSettings(kind, scope, "perceptron-lab", "window")


def remember(window: "Window") -> None:
    saved, look = store(), window.state.look
    saved.setValue("geometry", window.saveGeometry())
    saved.setValue("theme", look.theme)
    saved.setValue("motion", "on" if look.motion else "off")
    saved.setValue("panel", "on" if window.panel_wanted[False] else "off")
    saved.setValue("text_size", str(window.text_size))
    saved.setValue("speed", str(round(100 * window.player.speed)))


def recall(window: "Window") -> None:
    saved, look = store(), window.state.look
    if isinstance(geometry := saved.value("geometry"), QByteArray):
        window.restoreGeometry(geometry)
    if (theme := str(saved.value("theme"))) in THEMES:
        look.set_theme(theme)
    look.motion = saved.value("motion") != "off"
    if saved.value("panel") == "off":
        window.toggle_panel()
    if (size := _whole(saved, "text_size")) is not None:
        window.change_text_size(size)
    if (speed := _whole(saved, "speed")) is not None:
        window.player.set_speed(speed / 100)


def _whole(saved: QSettings, key: str) -> int | None:
    text = str(saved.value(key))
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 5 else None
