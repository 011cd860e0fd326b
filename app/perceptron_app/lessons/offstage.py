"""A stage that is on no screen, for exports and previews."""

from PySide6.QtCore import Qt

from perceptron_app.stage import SLIDE_SIZE, Stage
from perceptron_app.state import State
from perceptron_app.style import apply_style
from perceptron_core.experiment import Experiment
from perceptron_core.opening import open_experiment

WIDESCREEN = (1200, SLIDE_SIZE[1])  # in units


def hidden_stage(
    experiment: Experiment, theme: str, scale: float = 1.0, presenting: bool = True
) -> Stage:
    """Laid out for a 16:9 screen, as in presenter mode or as in the window."""
    state = State(experiment)
    stage = Stage(state)
    state.setParent(stage)
    stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    state.look.motion, state.look.scale = False, scale
    state.look.set_theme(theme)
    state.show("presenting", presenting)
    apply_style(stage, state.look)
    stage.setFixedSize(*map(state.look.px, WIDESCREEN))
    stage.show()
    return stage


def empty_stage(theme: str, scale: float = 1.0) -> Stage:
    """To put slides on. A stage trains its first experiment on the spot, so that one is tiny."""
    return hidden_stage(open_experiment("and"), theme, scale)


def dismiss(stage: Stage) -> None:
    stage.state.jobs.close()
    stage.close()
    stage.deleteLater()
