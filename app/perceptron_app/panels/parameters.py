"""The parameter panel. There is no Apply button: every edit retrains at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from perceptron_app.panels.data_section import add_data_section
from perceptron_app.panels.form import Form
from perceptron_app.panels.training_section import add_conventions_section, add_training_section
from perceptron_app.state import State


@dataclass(frozen=True)
class Overlay:
    title: str
    tip: str
    applies: Callable[[State], bool]


OVERLAYS = {
    "arrows": Overlay(
        "Weight vector",
        "w stands at right angles to the boundary and points to the side that fires.",
        lambda state: state.view in ("2d", "3d"),
    ),
    "ghost": Overlay(
        "Previous boundary",
        "Where the boundary was before this update.",
        lambda state: state.view in ("2d", "3d"),
    ),
}


def parameter_panel(state: State) -> Form:
    form = Form(state)
    form.setObjectName("plain")
    add_data_section(form)
    add_training_section(form)
    add_conventions_section(form)
    form.section("Show", lambda: any(overlay.applies(state) for overlay in OVERLAYS.values()))
    for name, overlay in OVERLAYS.items():
        is_on, applies = partial(_is_shown, state, name), partial(overlay.applies, state)
        form.tick(overlay.title, overlay.tip, is_on, partial(state.show, name), applies)
    return form


def _is_shown(state: State, name: str) -> bool:
    return name in state.shown
