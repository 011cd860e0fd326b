"""Decides what to repeat and when, and keeps the results for as long as they hold."""

import math
from collections.abc import Hashable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from perceptron_app.guarded import Guarded
from perceptron_app.panels.controls import Choice, NumberBox, button, column, holding, label, row
from perceptron_app.panels.presenting import hide_when_presenting
from perceptron_app.state import State
from perceptron_app.views.luck.picture import LuckPicture
from perceptron_core.errors import InputError
from perceptron_core.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from perceptron_core.repeats import USUAL_SEEDS, Plan, Repeats, repeat

REPEATING = "Repeating the experiment"
RATES = "many rates"  # in `state.shown`, so that a lesson can ask for it
SEED_COUNTS = (50, USUAL_SEEDS, 500, 1000)
QUICK_WORK = 3e8  # multiplications: a second or two
MAKING_ROWS = 20  # drawing or splitting the rows anew costs about as much as this many epochs


class LuckView(Guarded, QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.picture = LuckPicture(state)
        self.plan: Plan | None = None
        self._kept: dict[str, Repeats] = {}  # the latest over seeds, and the latest over rates
        self._seeds = USUAL_SEEDS
        self._rate, self._range = 0.0, (1.0, 1.0)
        self.modes = {
            by_rate: button(text, partial(state.show, RATES, by_rate))
            for by_rate, text in ((False, "Many seeds"), (True, "Many rates"))
        }
        for mode in self.modes.values():
            mode.setCheckable(True)
        self.seeds = Choice({str(n): f"{n:,} seeds" for n in SEED_COUNTS}, self._set_seeds)
        self.seeds.setAccessibleName("How many seeds")
        self.low, self.high = (NumberBox(partial(self._set_end, end)) for end in (0, 1))
        self.low.setAccessibleName("The lowest η")
        self.high.setAccessibleName("The highest η")
        self._ends = holding(row(label("η from"), self.low, label("to"), self.high))
        self.start = button("Run", self._start, "primary")
        bar = holding(row(*self.modes.values(), None, self.seeds, self._ends, self.start))
        hide_when_presenting(state, bar)
        bar.setContentsMargins(8, 6, 8, 0)
        page = column(bar, self.picture, spacing=4)
        page.setStretchFactor(self.picture, 1)
        self.setLayout(page)
        for signal in (state.edited, state.options_changed):
            signal.connect(self._follow)
        state.jobs.changed.connect(self._present)
        state.look.changed.connect(self._size_controls)
        self._size_controls()

    @property
    def repeats(self) -> Repeats | None:
        kept = self._kept.get(self.plan.key) if self.plan else None
        return kept if kept and kept.plan == self.plan else None

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _size_controls(self) -> None:
        for control, width in ((self.seeds, 124), (self.low, 82), (self.high, 64)):
            control.setFixedWidth(self.state.look.px(width))

    def _set_seeds(self, seeds: str) -> None:
        self._seeds = int(seeds)
        self._follow()

    def _set_end(self, end: int, rate: float | str, gesture: Hashable) -> None:
        low, high = (rate, self._range[1]) if end == 0 else (self._range[0], rate)
        try:
            rates = Plan.over_rates(self.state.experiment, low, high).values
        except InputError as problem:
            self.state.notice.emit(str(problem))
            return
        self._range = rates[0], rates[-1]
        self._follow()

    def _follow(self) -> None:
        state = self.state
        if self.plan and not self.plan.covers(state.wanted):
            self.plan = None
            state.jobs.drop(REPEATING)
        ready = self.isVisible() and state.wanted == state.experiment
        if ready and (plan := self._wanted_plan()) != self.plan:
            self.plan = plan
            state.jobs.drop(REPEATING)
            if self.repeats is None and (state.presenting or self._is_quick(plan)):
                self._start()
        self._present()

    def _wanted_plan(self) -> Plan:
        experiment = self.state.experiment
        if RATES not in self.state.shown:
            return Plan.over_seeds(experiment, self._seeds)
        rate, (low, high) = experiment.training.learning_rate, self._range
        if rate != self._rate and not (low <= rate <= high and low < high):
            power = round(math.log10(rate))
            low, high = float(f"1e{power - 2}"), float(f"1e{power + 2}")
            self._range = max(low, SMALLEST_NUMBER), min(high, LARGEST_NUMBER)
        self._rate = rate
        return Plan.over_rates(experiment, *self._range)

    def _is_quick(self, plan: Plan) -> bool:
        run = self.state.run
        return len(plan.values) * (run.settings.epochs + MAKING_ROWS) * run.model.work < QUICK_WORK

    def _start(self) -> None:
        if self.plan:
            if self.start.hasFocus():
                self.picture.setFocus()  # the button is about to go
            work = partial(repeat, self.plan)
            self.state.jobs.start(REPEATING, work, self._keep, self.state.notice.emit)

    def _keep(self, repeats: Repeats) -> None:
        self._kept[repeats.plan.key] = repeats
        self._present()

    def _present(self) -> None:
        if not self.isVisible():
            return
        plan, repeats, by_rate = self.plan, self.repeats, RATES in self.state.shown
        for mode, control in self.modes.items():
            control.setChecked(mode == by_rate)
        self.seeds.setVisible(not by_rate)
        self.seeds.set_value(str(self._seeds))
        self._ends.setVisible(by_rate)
        self.low.set_value(self._range[0])
        self.high.set_value(self._range[1])
        if plan is None:
            self.start.hide()
            self.picture.present(None, "", "")
            return
        running = REPEATING in self.state.jobs.running
        self.start.setVisible(repeats is None and not running)
        press = "Leave the presentation and press" if self.state.presenting else "Press"
        waiting = f"Trying {plan.title}…" if running else f"{press} Run to try {plan.title}."
        self.picture.present(repeats, plan.about, waiting)
