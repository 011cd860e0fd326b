"""Go on at another rate, keeping the run so far."""

from collections.abc import Hashable

from perceptron_app.panels.controls import NumberBox, button, row
from perceptron_app.panels.form import Form
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.notation import count, number

SLOWER = 20  # the rate offered is this many times smaller


def suggestion(state: State) -> tuple[float, int]:
    """A rate, and how many more epochs."""
    settings = state.run.settings
    first_stage = state.run.epoch_of(min(settings.stages()[0][0], state.run.steps))
    return float(f"{settings.rate_at(state.run.steps + 1) / SLOWER:.3g}"), max(first_stage, 1)


def refine(state: State, step: int, rate: float | str, epochs: float | str) -> None:
    try:
        checked = state.experiment.training.changed(learning_rate=rate, epochs=epochs)
        refined = state.experiment.refined(step, checked.learning_rate, checked.epochs)
    except InputError as problem:
        state.notice.emit(str(problem))
    else:
        state.load(refined, keep_place=True)


def refine_from_the_end(state: State) -> None:
    refine(state, state.run.steps, *suggestion(state))


def add_refining(form: Form) -> None:
    state = form.state
    typed: dict[int, float | str] = {}  # what the user put in place of the suggestion

    def values() -> list[float | str]:
        return [typed.get(place, value) for place, value in enumerate(suggestion(state))]

    def add_box(title: str, tip: str, place: int) -> None:
        def keep(value: float | str, gesture: Hashable) -> None:
            if not isinstance(value, str):
                typed[place] = value
                form.refresh()

        box = NumberBox(keep, whole=place == 1)
        form.field(title, tip, box, lambda: box.set_value(float(values()[place])))

    def describe() -> str:
        changes = form.value("rate_changes")
        return "\n".join(f"After step {step:,}: η = {number(rate)}" for step, rate in changes)

    def offer() -> None:
        rate, epochs = suggestion(state)
        quick.setText(f"Refine at η = {number(rate)}")
        quick.setToolTip(f"Keep this run, and add {count(epochs, 'epoch')} at the smaller rate.")

    def is_worth_it() -> bool:
        """Where the truth is known, there is something to home in on."""
        known = state.run.dataset.true_weights is not None
        return known and state.run.errors > 0 and not form.value("rate_changes")

    quick = form.controls["Refine"] = button("", lambda: refine_from_the_end(state))
    form.add(quick, offer, is_worth_it)
    form.note(describe, lambda: bool(form.value("rate_changes")))
    form.fold("Refine from here")
    add_box("New rate η", "The rate from the present step on.", 0)
    add_box("More epochs", "How many epochs to go on for, after the present one.", 1)
    tip = "Keep the run up to the cursor, and go on from there at the new rate."
    go = button("Go on", lambda: refine(state, state.cursor.finished_steps, *values()), tip=tip)
    clear = button("One rate again", lambda: state.edit(rate_changes=()), "narrow")
    form.controls["Go on"] = go
    form.add(row(go, clear), lambda: clear.setVisible(bool(form.value("rate_changes"))))
