"""Menu entries for data of one's own."""

from perceptron_app.action import Action
from perceptron_app.state import State


def editing_actions(state: State) -> list[Action | None]:
    return []
