"""Everything in the menus, with its keys. To add an action, add a row; None is a separator."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from perceptron_app import dialogs
from perceptron_app.action import Action
from perceptron_app.editing.actions import editing_actions
from perceptron_app.export.actions import export_actions
from perceptron_app.look import THEMES
from perceptron_app.panels.refining import refine_from_the_end
from perceptron_core.cursor import STRIDES
from perceptron_core.opening import first_screen
from perceptron_core.scene import Scene

if TYPE_CHECKING:
    from perceptron_app.window import Window

Rows: TypeAlias = Sequence[Action | QMenu | None]


def _file(window: "Window") -> Rows:
    return [
        *window.documents.actions(),
        None,
        window.exports,
        None,
        Action("quit", "&Quit", window.close, ("Ctrl+Q",)),
    ]


def _edit(window: "Window") -> Rows:
    state = window.state
    undo, redo = partial(window.undo, -1), partial(window.undo, 1)
    return [
        Action("undo", "&Undo", undo, ("Ctrl+Z",), enabled=partial(window.can_undo, -1)),
        Action(
            "redo", "&Redo", redo, ("Ctrl+Shift+Z", "Ctrl+Y"), enabled=partial(window.can_undo, 1)
        ),
        None,
        Action("copy", "&Copy", window.copy, ("Ctrl+C",), enabled=window.can_copy),
        *editing_actions(state, window.stack.focus_picture),
    ]


def _view(window: "Window") -> Rows:
    look, turn, resize = window.state.look, window.stack.next_view, window.change_text_size
    return [
        Action("next view", "&Next view", partial(turn, 1), ("Ctrl+Tab",)),
        Action("last view", "Pre&vious view", partial(turn, -1), ("Ctrl+Shift+Tab",)),
        Action("panel", "&Parameters", window.toggle_panel, ("Ctrl+B",), window.panel_shown),
        Action("full", "&Full screen", window.toggle_full_screen, ("F11",), window.isFullScreen),
        None,
        *(_one_of("theme", theme, f"{theme.title()} theme", look) for theme in THEMES),
        None,
        Action("larger", "&Larger text", partial(resize, 1), ("Ctrl++", "Ctrl+=")),
        Action("smaller", "&Smaller text", partial(resize, -1), ("Ctrl+-",)),
        Action("motion", "&Motion", look.toggle_motion, (), lambda: look.motion),
    ]


def _run(window: "Window") -> Rows:
    state, player, advance = window.state, window.player, window.presenter.advance
    strides = enumerate(STRIDES, start=1)
    return [
        Action("next", "&Next", partial(advance, 1), ("Right", "PgDown")),
        Action("back", "&Back", partial(advance, -1), ("Left", "PgUp")),
        Action(
            "play",
            "&Play or pause",
            player.toggle,
            ("Space",),
            None,
            lambda: not state.predicting(),
        ),
        Action("start", "To the &start", player.to_start, ("Home",)),
        Action("end", "To the &end", player.to_end, ("End",)),
        None,
        Action("next phase", "Next phase", partial(player.nudge, 1), ("Shift+Right",)),
        Action("last phase", "Previous phase", partial(player.nudge, -1), ("Shift+Left",)),
        *(
            _one_of("stride", name, f"Move by {name}", state, f"Ctrl+{key}")
            for key, name in strides
        ),
        None,
        Action("faster", "&Faster", lambda: player.set_speed(player.speed + 0.1), ("]",)),
        Action("slower", "S&lower", lambda: player.set_speed(player.speed - 0.1), ("[",)),
        None,
        Action("refine", "&Refine from the end", partial(refine_from_the_end, state)),
        Action("pin", "P&in this run", state.toggle_pin, ("P",), lambda: bool(state.pinned)),
    ]


def _teach(window: "Window") -> Rows:
    state = window.state
    return [
        Action("present", "&Present", window.presenter.present, ("F5", "Shift+F5")),
        Action(
            "predict", "Predict, then re&veal", state.toggle_predicting, ("Q",), state.predicting
        ),
        None,
        *window.lessons.actions(),
    ]


def _help(window: "Window") -> Rows:
    return [
        Action("keys", "&Keys", lambda: dialogs.show_keys(window, window.menus), ("F1",)),
        Action("first", "The &first example", lambda: window.state.restore(Scene(first_screen()))),
        Action("about", "&About and credits", partial(dialogs.show_about, window)),
    ]


MENUS = {
    "&File": _file,
    "&Edit": _edit,
    "&View": _view,
    "&Run": _run,
    "&Teach": _teach,
    "&Help": _help,
}


def _one_of(group: str, value: str, title: str, owner: object, *keys: str) -> Action:
    choose = partial(getattr(owner, f"set_{group}"), value)
    return Action(value, title, choose, keys, lambda: getattr(owner, group) == value, None, group)


class Menus(QMenuBar):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.commands: dict[str, QAction] = {}
        self._rows: list[Action] = []
        self._groups: dict[str, QActionGroup] = {}
        self._fill(window.exports, export_actions(window, window.stage), window)
        for title, rows in MENUS.items():
            self._fill(self.addMenu(title), rows(window), window)
        window.state.command_wanted.connect(lambda name: self.commands[name].trigger())
        window.state.edited.connect(self.refresh)
        window.state.options_changed.connect(self.refresh)
        window.stage.guide.changed.connect(self.refresh)

    def _fill(self, menu: QMenu, rows: Rows, window: "Window") -> None:
        menu.aboutToShow.connect(self.refresh)
        for action in rows:
            if action is None:
                menu.addSeparator()
            elif isinstance(action, QMenu):
                menu.addMenu(action)
            else:
                menu.addAction(self._make(action, window))

    def _make(self, action: Action, window: "Window") -> QAction:
        made = self.commands[action.name] = QAction(action.title, window)
        made.setShortcuts([QKeySequence(key) for key in action.keys])
        made.setCheckable(action.checked is not None)
        made.triggered.connect(lambda: action.do())
        if action.group:
            made.setActionGroup(self._groups.setdefault(action.group, QActionGroup(self)))
        window.addAction(made)  # so that its keys work while the menus are hidden
        self._rows.append(action)
        return made

    def refresh(self) -> None:
        for action in self._rows:
            if action.checked:
                self.commands[action.name].setChecked(action.checked())
            if action.enabled:
                self.commands[action.name].setEnabled(action.enabled())
