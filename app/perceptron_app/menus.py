"""Everything in the menus, with its keys. To add an action, add a row."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from perceptron_app import dialogs
from perceptron_app.action import Action
from perceptron_app.editing.actions import editing_actions
from perceptron_app.look import THEMES
from perceptron_app.panels.refining import refine_from_the_end
from perceptron_core.cursor import STRIDES, Cursor

if TYPE_CHECKING:
    from perceptron_app.window import Window


def _menus(window: "Window") -> Iterator[tuple[str, list[Action | QMenu | None]]]:
    """None is a separator."""
    state, look, player = window.state, window.state.look, window.player

    def by_hand(move: Callable[[], None]) -> Callable[[], None]:
        def pause_and_move() -> None:
            player.pause()
            move()

        return pause_and_move

    def by(stops: int, stride: str | None = None) -> Callable[[], None]:
        return by_hand(lambda: state.move(stops, stride))

    def one_of(group: str, value: str, title: str, owner: object, *keys: str) -> Action:
        choose = partial(getattr(owner, f"set_{group}"), value)
        return Action(
            value, title, choose, keys, lambda: getattr(owner, group) == value, None, group
        )

    def can_go(direction: int) -> Callable[[], bool]:
        return lambda: state.history.can_go(direction) or state.wanted != state.history.current

    yield (
        "&File",
        [
            *window.documents.actions(),
            None,
            Action("trace", "Save the &trace…", partial(dialogs.save_trace, window, state)),
            None,
            Action("quit", "&Quit", window.close, ("Ctrl+Q",)),
        ],
    )
    yield (
        "&Edit",
        [
            Action("undo", "&Undo", state.undo, ("Ctrl+Z",), enabled=can_go(-1)),
            Action(
                "redo", "&Redo", partial(state.undo, 1), ("Ctrl+Shift+Z", "Ctrl+Y"), None, can_go(1)
            ),
            None,
            Action("copy", "&Copy", window.copy, ("Ctrl+C",), None, window.can_copy),
            *editing_actions(state),
        ],
    )
    yield (
        "&View",
        [
            Action("next view", "&Next view", partial(window.stack.next_view, 1), ("Ctrl+Tab",)),
            Action(
                "last view",
                "Pre&vious view",
                partial(window.stack.next_view, -1),
                ("Ctrl+Shift+Tab",),
            ),
            Action("panel", "&Parameters", window.toggle_panel, ("Ctrl+B",), window.panel_shown),
            Action(
                "full", "&Full screen", window.toggle_full_screen, ("F11",), window.isFullScreen
            ),
            None,
            *(one_of("theme", theme, f"{theme.title()} theme", look) for theme in THEMES),
            None,
            Action(
                "larger", "&Larger text", partial(window.change_text_size, 1), ("Ctrl++", "Ctrl+=")
            ),
            Action("smaller", "&Smaller text", partial(window.change_text_size, -1), ("Ctrl+-",)),
            Action("motion", "&Motion", look.toggle_motion, (), lambda: look.motion),
        ],
    )
    yield (
        "&Run",
        [
            Action("next", "&Next", partial(window.advance, 1), ("Right", "PgDown")),
            Action("back", "&Back", partial(window.advance, -1), ("Left", "PgUp")),
            Action("play", "&Play or pause", player.toggle, ("Space",)),
            Action(
                "start", "To the &start", by_hand(lambda: state.go_to(Cursor(), True)), ("Home",)
            ),
            Action(
                "end",
                "To the &end",
                by_hand(lambda: state.go_to(Cursor(state.run.steps), True)),
                ("End",),
            ),
            None,
            Action("next phase", "Next phase", by(1, "phase"), ("Shift+Right",)),
            Action("last phase", "Previous phase", by(-1, "phase"), ("Shift+Left",)),
            None,
            *(
                one_of("stride", stride, f"Move by {stride}", state, f"Ctrl+{key}")
                for key, stride in enumerate(STRIDES, start=1)
            ),
            None,
            Action("refine", "&Refine from the end", partial(refine_from_the_end, state)),
            Action("pin", "P&in this run", state.toggle_pin, ("P",), lambda: bool(state.pinned)),
            None,
            Action("faster", "&Faster", lambda: player.set_speed(player.speed + 0.1), ("]",)),
            Action("slower", "S&lower", lambda: player.set_speed(player.speed - 0.1), ("[",)),
        ],
    )
    yield (
        "&Help",
        [
            Action("keys", "&Keys", lambda: dialogs.show_keys(window, window.commands), ("F1",)),
            Action("about", "&About and credits", partial(dialogs.show_about, window)),
        ],
    )


class Menus(QMenuBar):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.commands: dict[str, QAction] = {}
        self._rows: list[Action] = []
        self._groups: dict[str, QActionGroup] = {}
        for title, rows in _menus(window):
            menu = self.addMenu(title)
            menu.aboutToShow.connect(self.refresh)
            for action in rows:
                if action is None:
                    menu.addSeparator()
                elif isinstance(action, QMenu):
                    menu.addMenu(action)
                else:
                    menu.addAction(self._make(action, window))
        window.state.edited.connect(self.refresh)
        window.state.options_changed.connect(self.refresh)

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
