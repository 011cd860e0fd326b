"""Above the picture: the score, the verdict, the legend, and what else to show."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from perceptron_app.panels.controls import button, column, row
from perceptron_app.state import State
from perceptron_app.views.hand import can_try_by_hand, start_by_hand
from perceptron_app.views.heading import Heading, Legend
from perceptron_app.views.registry import is_layer, is_single
from perceptron_app.views.verdict_pill import VerdictPill


@dataclass(frozen=True)
class Overlay:
    title: str
    tip: str
    applies: Callable[[State], bool]


def _in_space(state: State) -> bool:
    return state.view in ("2d", "3d")


OVERLAYS = {
    "arrows": Overlay(
        "Weight vector",
        "w stands at right angles to the boundary and points to the side that fires.",
        lambda state: _in_space(state) and is_single(state),
    ),
    "ghost": Overlay("Previous boundary", "Where the boundary was before this update.", _in_space),
    "pocket": Overlay(
        "Best so far (pocket)",
        "The weights with the fewest errors up to here. It only remembers; it rejects no update.",
        lambda state: _in_space(state) or state.view == "sums",
    ),
    "averaged": Overlay(
        "Averaged weights",
        "The mean of the weights over all the steps up to here.",
        lambda state: _in_space(state) or state.view == "sums",
    ),
    "cycle": Overlay(
        "The cycle's boundaries",
        "All the boundaries of one turn of the cycle, together.",
        lambda state: state.view == "2d" and not is_layer(state) and state.run.cycle is not None,
    ),
    "rows-only": Overlay(
        "The rows alone",
        "Hide the boundary and the score, to look at the data first.",
        lambda state: state.view == "2d",
    ),
    "loss": Overlay(
        "Loss in the timeline",
        "What gradient descent makes smaller, in place of the errors.",
        lambda state: state.run.rule.learns_from != "mistakes",
    ),
}


class Toolbar(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.heading, self.legend, self.pill = Heading(state), Legend(state), VerdictPill(state)
        tip = (
            "Slide the line by its middle, or turn it by a handle; or Tab to the card and press "
            "Enter to type a weight. Then → trains on from there."
        )
        self.hand = button("Try by hand", partial(start_by_hand, state), "link", tip)
        tip = "Add, spray, flip and delete points. You can drag one at any time."
        self.edit = button("Edit points", partial(state.show, "editing", True), "link", tip)
        self.unpin = button("Unpin", state.toggle_pin, "link")
        self.chooser = button("Show", lambda: None, "linkMenu")
        self.chooser.setMenu(QMenu(self.chooser, toolTipsVisible=True))
        self.chooser.menu().aboutToShow.connect(self._fill_menu)
        top, bottom = (
            row(self.heading, self.unpin, self.pill),
            row(self.legend, self.edit, self.hand, self.chooser, spacing=0),
        )
        top.setStretch(0, 1)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, bottom, spacing=0))
        for signal in (state.run_changed, state.options_changed):
            signal.connect(self._refresh)
        state.look.changed.connect(self._restyle)

    def _refresh(self) -> None:
        state = self.state
        controls = not state.presenting
        self.hand.setVisible(controls and state.view == "2d" and can_try_by_hand(state))
        self.edit.setVisible(controls and state.view == "2d" and "editing" not in state.shown)
        self.unpin.setVisible(controls and state.pinned is not None)
        self.chooser.setVisible(controls)

    def _fill_menu(self) -> None:
        menu, state = self.chooser.menu(), self.state
        menu.clear()
        for name, overlay in OVERLAYS.items():
            if overlay.applies(state):
                action = menu.addAction(overlay.title)
                action.setToolTip(overlay.tip)
                action.setCheckable(True)
                action.setChecked(name in state.shown)
                action.toggled.connect(partial(state.show, name))
        menu.addSeparator()
        pin = menu.addAction("Pin this run, to compare", state.toggle_pin)
        pin.setToolTip("Keep this run on screen, then change something.")
        pin.setCheckable(True)
        pin.setChecked(state.pinned is not None)

    def _restyle(self) -> None:
        look = self.state.look
        self.heading.setFixedHeight(look.px(29))
        self.legend.setFixedHeight(look.px(23))
        self.pill.setFixedWidth(look.px(136))
        self._refresh()
