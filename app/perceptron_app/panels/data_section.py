"""The controls for the [data] half of the experiment."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidgetAction

from perceptron_app.panels.controls import Choice, Tick, column, holding, scrolling
from perceptron_app.panels.form import Form
from perceptron_app.panels.weight_boxes import WeightBoxes
from perceptron_app.state import State
from perceptron_core.data.sources import SOURCES
from perceptron_core.data.transforms import LIFTS, SCALINGS
from perceptron_core.evaluation import repeated_target
from perceptron_core.experiment import Experiment
from perceptron_core.notation import number
from perceptron_core.proofs import NotSeparable
from perceptron_core.report import describe_rows

OWN_DATA = {"new canvas": "Draw your own…", "open": "Open a file…"}  # by menu entry


def add_data_section(form: Form) -> None:
    state = form.state
    form.section("Data")
    _add_source(form)
    _add_columns(form)
    form.number("Points", "How many rows to make up.", "size", True, form.takes("size"))
    form.choice(
        "Scaling",
        "Rescale each feature before training: to mean 0 and spread 1, or to run from 0 to 1. "
        "It changes the path that training takes, never whether a line exists.",
        "scaling",
        {name: scaling.title for name, scaling in SCALINGS.items()},
    )
    _add_lift(form)
    form.note(lambda: _describe(state))
    form.note(
        lambda: repeated_target(state.run.dataset) or "",
        lambda: bool(repeated_target(state.run.dataset)),
    )
    form.fold("Data options")
    form.number(
        "Hold out",
        "The share of rows, from 0 to 0.9, to keep out of training and test on. Try 0.25 or 25%.",
        "holdout",
    )
    form.number(
        "Label noise",
        "The share of rows, from 0 to 0.5, that are given the wrong class.",
        "noise",
        applies=form.takes("noise"),
    )
    form.number(
        "Margin",
        "No point lies closer to the hidden plane than this. A wider gap is learned sooner.",
        "margin",
        applies=form.takes("margin"),
    )
    form.note(lambda: "The hidden plane's weights", form.takes("coefficients"))
    true = WeightBoxes(lambda values, gesture: state.edit(gesture, coefficients=values))
    form.controls["Hidden plane"] = true
    form.add(true, lambda: true.set_values(form.value("coefficients")), form.takes("coefficients"))


def _add_lift(form: Form) -> None:
    state = form.state

    def applies() -> bool:
        """Offered where a line is not enough, and for as long as it is on."""
        dataset = state.run.dataset
        needed = isinstance(state.verdict, NotSeparable) and len(dataset.feature_names) == 2
        return needed or form.value("lift") != "none"

    state.verdict_changed.connect(lambda: None if state.verdict is None else form.refresh())
    form.choice(
        "Add a feature",
        "Make a third input from the first two. The points rise into 3D, where a plane may "
        "separate what no line could.",
        "lift",
        {name: lift.name.format("x₁", "x₂") if lift else "None" for name, lift in LIFTS.items()},
        applies,
    )


def _describe(state: State) -> str:
    dataset = state.run.dataset
    codings = [
        f"{name}: " + ", ".join(f"{word} = {number(code)}" for code, word in coding.items())
        for name, coding in dataset.codings.items()
    ]
    details = [*codings, *dataset.scaling_formulas]
    more = [f"and {len(details) - 8} more"] if len(details) > 8 else []
    return "\n".join([describe_rows(dataset, "\n"), *details[:8], *more])


def _add_source(form: Form) -> None:
    state = form.state

    def choose(name: str) -> None:
        if name in OWN_DATA:
            refresh()
            state.command_wanted.emit(name)
        elif name in SOURCES and SOURCES[name] is not state.wanted.source:
            state.show("editing", False)
            state.load(Experiment.of(SOURCES[name]))

    def refresh() -> None:
        current = state.wanted.source
        name = next((name for name, source in SOURCES.items() if source is current), "")
        titles = {name: source.title for name, source in SOURCES.items()}
        box.set_options((titles if name else {**titles, "": current.title}) | OWN_DATA)
        box.set_value(name)

    box = Choice({}, choose)
    form.field("Dataset", "Each dataset comes with settings that suit it.", box, refresh)
    refresh()
    for index, source in enumerate(SOURCES.values()):
        box.setItemData(index, source.about, Qt.ItemDataRole.ToolTipRole)


def _add_columns(form: Form) -> None:
    state = form.state

    def has_columns() -> bool:
        return state.run.dataset.columns is not None

    def refresh_positive() -> None:
        if columns := state.run.dataset.columns:
            layer = {"": "Each class"} if state.run.rule.learns_from == "mistakes" else {}
            positive.set_options(layer | {name: name for name in columns.classes})
            positive.set_value(columns.positive or "")

    def has_many_classes() -> bool:
        columns = state.run.dataset.columns
        return columns is not None and len(columns.classes) > 2

    features = FeatureChooser(state)
    tip = "The columns that the neuron gets as inputs. A row that lacks one of them is dropped."
    form.field("Features", tip, features, features.refresh, has_columns)
    positive = Choice({}, lambda name: state.edit(positive=name or None))
    tip = "One class against all the rest, or a layer with a neuron for each class."
    form.field("Fires for", tip, positive, refresh_positive, has_many_classes)


class FeatureChooser(QPushButton):
    """A button that drops down a tick box for each column, and stays open while they are ticked."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.ticks: dict[str, Tick] = {}
        self.setObjectName("chooser")
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)

    def refresh(self) -> None:
        chosen = self._chosen()
        text = ", ".join(chosen)
        short = text if len(text) <= 12 else f"{len(chosen)} chosen"
        self.setText("  " + short.replace("&", "&&"))
        for name, tick in self.ticks.items():
            tick.setChecked(name in chosen)

    def _chosen(self) -> tuple[str, ...]:
        columns = self.state.run.dataset.columns
        return columns.features if columns else ()

    def _fill_menu(self) -> None:
        from perceptron_core.tables import guess_features

        columns = self.state.run.dataset.columns
        self._menu.clear()
        table = self.state.experiment.source.table
        usable = (
            {*guess_features(table(), columns.target), *columns.features}
            if table and columns
            else ()
        )
        self.ticks = {
            name: self._tick_for(name)
            for name in map(str, table() if table else ())
            if name in usable
        }
        content = holding(column(*self.ticks.values()), "plain", margin=6)
        action = QWidgetAction(self._menu)
        action.setDefaultWidget(content if len(self.ticks) < 16 else scrolling(content))
        self._menu.addAction(action)
        self.refresh()

    def _tick_for(self, name: str) -> Tick:
        def toggle(on: bool) -> None:
            others = [feature for feature in self._chosen() if feature != name]
            if others or on:
                self.state.edit(features=[*others, name] if on else others, lift="none")
            else:
                self.state.notice.emit("The neuron needs at least one feature. Tick another first.")
                self.refresh()

        return Tick(name.replace("&", "&&"), toggle)
