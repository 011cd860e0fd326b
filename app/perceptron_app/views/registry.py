"""The views, in the order of their tabs, and the cards beside them. To add one, add a row.

Each is named, not imported, so that its code is loaded only when it is first shown.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TypeAlias

from PySide6.QtWidgets import QWidget

from perceptron_app.state import State
from perceptron_core.models.layer import Layer
from perceptron_core.models.network import Network
from perceptron_core.models.single import SingleNeuron

Condition: TypeAlias = Callable[[State], bool]
CARDS = {
    SingleNeuron: "card.neuron_card:NeuronCard",
    Layer: "card.layer_card:LayerCard",
    Network: "card.network_card:NetworkCard",
}


def always(state: State) -> bool:
    return True


def never(state: State) -> bool:
    return False


@dataclass(frozen=True)
class View:
    title: str
    tip: str
    picture: str  # a callable that takes the state and returns a widget
    applies: Condition = always
    has_tab: Condition = always  # if not, it waits under "More"
    side: str | None = None  # in place of the step card
    side_leads: bool = False  # whether the class reads the side first, so that it gets more room
    scored: bool = True  # whether it has the score and legend above it
    timed: bool = True  # whether it has the timeline below it

    @property
    def steps(self) -> bool:
        """Whether → moves through the run."""
        return self.timed or self.scored


def make(name: str, state: State) -> QWidget:
    widget: QWidget = resolve_name(f"perceptron_app.{name}")(state)
    return widget


def preload(view: str) -> None:
    """Import a view's code. Any thread may."""
    for name in filter(None, (VIEWS[view].picture, VIEWS[view].side) if view in VIEWS else ()):
        resolve_name(f"perceptron_app.{name}")


def features(state: State) -> int:
    return len(state.run.dataset.feature_names)


def is_single(state: State) -> bool:
    return isinstance(state.run.model, SingleNeuron)


def is_layer(state: State) -> bool:
    return isinstance(state.run.model, Layer)


def is_network(state: State) -> bool:
    return isinstance(state.run.model, Network)


def is_flat(state: State) -> bool:
    """Two features, or two and a third made from them."""
    return features(state) == 2 or (state.experiment.data.lift != "none" and not is_layer(state))


def is_boolean(state: State) -> bool:
    return bool(state.experiment.data.outputs)


def has_rows(state: State) -> bool:
    return len(state.run.dataset) > 0


def has_results_to_show(state: State) -> bool:
    """Rows held out, many features, or a refined run, whose last few errors are of interest."""
    run = state.run
    return run.held_out is not None or features(state) > 3 or bool(run.settings.rate_changes)


VIEWS = {
    "predict": View(
        "Predict, then reveal",
        "Say what the coming phase will do, then see it.",
        "views.predict:PredictView",
        State.predicting,
        scored=False,
        timed=False,
    ),
    "network": View(
        "Network",
        "The input space and the hidden space, side by side.",
        "views.network.learned:LearnedNetworkView",
        lambda state: is_network(state) and is_flat(state) and has_rows(state),
    ),
    "3d": View(
        "3D",
        "The rows and the plane.",
        "views.solid.opengl:space_view",
        lambda state: features(state) == 3 and is_single(state),
    ),
    "2d": View("2D", "The rows and the boundary.", "editing.canvas:EditableFlatView", is_flat),
    "layer": View(
        "Layer", "Each class's neuron and its weights.", "views.layer.view:LayerView", is_layer
    ),
    "sums": View(
        "Edge-on",
        "Each row's sum z, and the threshold.",
        "views.sums:SumsView",
        lambda state: not is_layer(state),
        lambda state: not is_flat(state),
    ),
    "weights": View(
        "Weight space",
        "Every choice of w₁ and w₂ as a point, and the run as a path.",
        "views.weights.view:WeightSpaceView",
        lambda state: features(state) >= 2 and is_single(state) and has_rows(state),
        lambda state: features(state) == 2 or state.run.rule.learns_from != "mistakes",
        side="views.weights.side:WeightSpaceSide",
    ),
    "proof": View(
        "Separable?",
        "Whether any boundary gets every row right, with the proof.",
        "views.proof.picture:ProofPicture",
        lambda state: not is_layer(state) and has_rows(state),
        side="views.proof.side:ProofSide",
        side_leads=True,
        scored=False,
        timed=False,
    ),
    "boolean": View(
        "Boolean",
        "All 16 functions of two inputs, and a truth table to edit.",
        "views.boolean.gallery:Gallery",
        has_tab=is_boolean,
        side="views.boolean.truth_table:TruthTable",
        scored=False,
        timed=False,
    ),
    "gates": View(
        "Two layers",
        "XOR from three perceptrons: OR and NAND feeding AND.",
        "views.network.gates:GatesView",
        has_tab=lambda state: state.experiment.data.outputs == (0, 1, 1, 0),
        side="views.network.gates_side:GatesSide",
        scored=False,
        timed=False,
    ),
    "results": View(
        "Results",
        "The confusion matrix, held-out rows, each feature's weight, and the rows still wrong.",
        "views.results.view:ResultsView",
        has_rows,
        has_results_to_show,
    ),
    "luck": View(
        "Was that luck?",
        "The same experiment over many seeds, or many learning rates.",
        "views.luck.view:LuckView",
        has_rows,
        never,
        scored=False,
        timed=False,
    ),
    "cell": View(
        "The nerve cell",
        "Where the idea came from.",
        "views.cell:CellView",
        has_tab=never,
        scored=False,
        timed=False,
    ),
    "data": View(
        "Data",
        "The rows, to edit, reorder or paste into.",
        "editing.table:DataTable",
        has_tab=lambda state: state.experiment.data.points is not None,
        timed=False,
    ),
    "table": View("Table", "A line for each step.", "views.table:TableView"),
}
