"""Shows what was read from a table, and lets the user choose its columns before training."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QTableView, QWidget

from perceptron_app.documents.cells import MOST_SHOWN, Cells, short_name
from perceptron_app.documents.reading import Reading, choose, read
from perceptron_app.panels.controls import (
    MOST_FITTED,
    Choice,
    Tick,
    button,
    column,
    holding,
    label,
    row,
    scrolling,
)
from perceptron_app.state import State
from perceptron_core.data.dataset import Dataset
from perceptron_core.experiment import Experiment
from perceptron_core.notation import count, number
from perceptron_core.progress import Progress

READING = "Reading the table"
MOST_NOTES = 3


class TablePreview(QDialog):
    def __init__(
        self,
        parent: QWidget,
        state: State,
        path: Path,
        sheet: str | None,
        on_open: Callable[[Experiment], None],
    ) -> None:
        super().__init__(parent)
        self.state, self._path, self._on_open = state, path, on_open
        self.reading = Reading()
        self._ticked: tuple[str, ...] | None = None  # None while the features are guessed
        self._positive: str | None = None
        self._target: str | None = None
        self.sheet = Choice({}, self._read)
        self.target = Choice({}, self._set_target)
        self.positive = Choice({}, self._set_positive)
        self.ticks: dict[str, Tick] = {}
        self.cells = Cells(self, state.look)
        self.grid = QTableView(showGrid=False, wordWrap=False)
        self.size_note, self.outcome = label(style="note"), label(wrap=True)
        self.refusal = label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.open_button = button("Open", self._finish, "primary")
        self.cancel_button = button("Cancel", self.reject)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        self._lay_out()
        self.finished.connect(self._end)
        self._read(sheet)

    def _lay_out(self) -> None:
        px = self.state.look.px
        self.setWindowTitle("Open a table")
        self.grid.setObjectName("preview")
        self.grid.setModel(self.cells)
        self.grid.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.grid.setTabKeyNavigation(False)
        self.grid.setCornerButtonEnabled(False)
        self.grid.horizontalHeader().setResizeContentsPrecision(20)
        self.grid.horizontalHeader().setMinimumSectionSize(px(72))
        self.grid.verticalHeader().setDefaultSectionSize(px(28))
        self._sheets = holding(column(label("SHEET", "heading"), self.sheet))
        self._features = scrolling(QWidget())
        choices = column(
            self._sheets,
            column(label("TARGET: THE CLASS TO LEARN", "heading"), self.target),
            column(label("FIRES FOR", "heading"), self.positive),
            column(label("FEATURES: THE INPUTS", "heading"), self._features),
            spacing=px(12),
        )
        side = holding(choices, "card", px(12))
        side.setFixedWidth(px(250))
        self._body = holding(row(side, holding(column(self.grid), "card", px(6)), spacing=px(10)))
        self._problem = holding(column(self.refusal), "notice", px(10))
        title = label(style="title")
        title.setText(
            self.fontMetrics().elidedText(self._path.name, Qt.TextElideMode.ElideMiddle, px(360))
        )
        buttons = row(self.cancel_button, self.open_button)
        foot = row(column(self.outcome, self._problem, self.bar), buttons, spacing=px(20))
        foot.setStretch(0, 1)
        foot.setAlignment(buttons, Qt.AlignmentFlag.AlignBottom)
        page = column(row(title, self.size_note, None, spacing=px(14)), self._body, foot)
        page.setStretch(1, 1)
        page.setSpacing(px(10))
        page.setContentsMargins(px(16), px(14), px(16), px(14))
        self.setLayout(page)
        self.open_button.setDefault(True)
        self._show(self.reading)

    # Choosing

    def _read(self, sheet: str | None) -> None:
        self._target = self._ticked = self._positive = None
        self._show(Reading(self.reading.sheets, sheet))
        self.outcome.setText("Reading…")
        self._work(partial(read, self._path, sheet))

    def _set_target(self, name: str) -> None:
        self._target, self._positive = name, None
        self._choose()

    def _set_positive(self, name: str) -> None:
        self._positive = name or None
        self._choose()

    def _tick(self, name: str, on: bool) -> None:
        """In the order ticked, so that the user decides which is the first axis."""
        old = self.reading.features if self._ticked is None else self._ticked
        others = tuple(each for each in old if each != name)
        self._ticked = (*others, name) if on else others
        self._choose()

    def _choose(self) -> None:
        choices = self.reading, self._target or self.reading.target, self._ticked, self._positive
        self._work(lambda progress: choose(*choices))

    def _work(self, work: Callable[[Progress], Reading]) -> None:
        def refuse(message: str) -> None:
            self._show(Reading(refusal=message))

        self.open_button.setEnabled(False)
        self._poll.start()
        self.state.jobs.start(READING, work, self._show, refuse, patience=0.04, quiet=True)

    def _finish(self) -> None:
        if experiment := self.reading.experiment:
            self.accept()
            self._on_open(experiment)

    def _end(self) -> None:
        self._poll.stop()
        self.state.jobs.drop(READING)
        self.deleteLater()

    # Showing

    def _show_progress(self) -> None:
        if job := self.state.jobs.running.get(READING):
            self.bar.setRange(0, 100 if job.done else 0)  # with no range, it shows only "busy"
            self.bar.setValue(round(100 * job.done))
            self.bar.show()

    def _show(self, reading: Reading) -> None:
        old, self.reading = self.reading, reading
        self._poll.stop()
        self.bar.hide()
        self.cells.set_reading(reading)
        lines = [_describe(reading.dataset)] if reading.dataset else []
        self.outcome.setText("\n".join([*lines, *(remark[:300] for remark in reading.remarks)]))
        self.outcome.setVisible(not reading.refusal)
        self.refusal.setText(reading.refusal[:600])
        self._problem.setVisible(bool(reading.refusal))
        self.open_button.setEnabled(reading.experiment is not None)
        if reading.table is not old.table:
            self._show_table()
        self._show_choices()
        self._fit(roomy=reading.table is not None or len(reading.sheets) > 1)

    def _show_table(self) -> None:
        table = self.reading.table
        names = [] if table is None else list(table.columns)
        self.ticks = {
            name: Tick(short_name(name).replace("&", "&&"), partial(self._tick, name))
            for name in names
        }
        self._features.setWidget(holding(column(*self.ticks.values(), None), "plain"))
        self.target.set_options({name: short_name(name) for name in names})
        for place in range(min(len(names), MOST_FITTED)):
            self.grid.resizeColumnToContents(place)
        self.size_note.clear()
        if table is not None:
            part = f"; the first {MOST_SHOWN:,} rows are shown" if len(table) > MOST_SHOWN else ""
            self.size_note.setText(
                f"{count(len(table), 'row')}, {count(len(names), 'column')}{part}"
            )
        if not self.sheet.hasFocus():
            (self.open_button if self.reading.experiment else self.target).setFocus()

    def _show_choices(self) -> None:
        reading = self.reading
        self._sheets.setVisible(len(reading.sheets) > 1)
        self.sheet.set_options({name: name for name in reading.sheets})
        self.sheet.set_value(reading.sheet)
        self.target.set_value(reading.target)
        layer = {"": "Each class"} if len(reading.classes) > 2 else {}
        self.positive.set_options(layer | {name: short_name(name) for name in reading.classes})
        self.positive.set_value(reading.positive or "")
        for name, tick in self.ticks.items():
            tick.setChecked(name in reading.features)
            tick.setVisible(name != reading.target)

    def _fit(self, roomy: bool) -> None:
        """Small while there is only a message to show."""
        px, parent = self.state.look.px, self.parentWidget()
        if self._body.isHidden() == roomy and parent:
            self._body.setVisible(roomy)
            self.resize(*((px(940), px(580)) if roomy else (px(560), px(130))))
            self.move(parent.geometry().center() - self.rect().center())


def _describe(dataset: Dataset) -> str:
    sizes = zip(dataset.class_names, dataset.class_sizes, strict=True)
    classes = _some([f"{size:,} of “{short_name(name)}”" for name, size in sizes], ", ")
    reasons = _some(
        [f"{rows:,} with {short_name(why)}" for why, rows in dataset.dropped.items()], ", "
    )
    dropped = (
        f"{count(dataset.dropped_rows, 'row')} dropped: {reasons}." if reasons else "None dropped."
    )
    codings = [
        f"{short_name(name)}: "
        + ", ".join(f"{short_name(word)} = {number(code)}" for code, word in coding.items())
        for name, coding in dataset.codings.items()
    ]
    spread = set(dataset.columns.features if dataset.columns else ()) - set(dataset.feature_names)
    codings += [f"{short_name(name)}: a 0/1 input for each value" for name in sorted(spread)]
    inputs = count(len(dataset.feature_names), "input")
    coded = f"\nText as numbers. {_some(codings, '; ')}." if codings else ""
    return f"{count(len(dataset), 'row')} with {inputs}: {classes}.\n{dropped}{coded}"


def _some(notes: list[str], separator: str) -> str:
    more = [f"and {len(notes) - MOST_NOTES} more"] if len(notes) > MOST_NOTES else []
    return separator.join([*notes[:MOST_NOTES], *more])
