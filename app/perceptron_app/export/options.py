"""What to ask before an animation or a worksheet is made."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QLayout, QWidget

from perceptron_app.dialogs import open_dialog
from perceptron_app.export.pictures import MOST_FRAMES, steps_of
from perceptron_app.panels.controls import Choice, NumberBox, button, column, holding, label, row
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.notation import count
from perceptron_core.run import Run
from perceptron_core.worksheet import why_no_worksheet

PAGES = {
    "Worksheets, then their answer keys": [False, True],
    "Worksheets only": [False],
    "Answer keys only": [True],
}


def ask_for_updates(parent: QWidget, state: State, chosen: Callable[[int, int], None]) -> None:
    run = state.run
    first, last = _box("First update", 0), _box("Last update", run.updates)

    def read() -> Callable[[], None]:
        ends = _whole(first), _whole(last)
        steps_of(run, *ends)
        return lambda: chosen(*ends)

    note = f"This run has {count(run.updates, 'update')}; 0 is the start."
    if run.updates >= MOST_FRAMES:
        note += f" A long range is thinned evenly to {MOST_FRAMES} frames."
    ends = row(label("From update"), first, label("to"), last, None)
    _show(parent, "Updates as a GIF", column(ends, label(note, "note", True), spacing=10), read)


def ask_for_worksheets(
    parent: QWidget, run: Run, chosen: Callable[[int | None, list[bool]], None]
) -> None:
    needs, amount = why_no_worksheet(run), _box("How many variants", 20)
    how_many = holding(row(label("How many"), amount, None))
    sources = {} if needs else {"own": "This experiment"}
    sources["variants"] = "Variants: a different one for each student"
    source = Choice(sources, lambda name: how_many.setVisible(name == "variants"))
    source.setAccessibleName("Made from")
    if not needs:
        how_many.hide()
    pages = Choice({name: name for name in PAGES}, lambda name: None)
    pages.setAccessibleName("Pages")

    def read() -> Callable[[], None]:
        number = _whole(amount, least=1) if source.currentData() == "variants" else None
        keys = PAGES[pages.currentText()]
        return lambda: chosen(number, keys)

    note = (
        "Variants have four rows of small whole numbers, and this experiment’s labels, tie and "
        "bias. The same seed gives the same variants."
    )
    if needs:
        note = f"A worksheet of this experiment would need {needs}. {note}"
    content = column(source, how_many, pages, label(note, "note", True), spacing=10)
    _show(parent, "Worksheets", content, read)


def _box(name: str, value: int) -> NumberBox:
    box = NumberBox(None, whole=True)
    box.setAccessibleName(name)
    box.set_value(value)
    return box


def _whole(box: NumberBox, least: int = 0) -> int:
    if not isinstance(value := box.typed(), int) or value < least:
        raise InputError(f"{box.accessibleName()}: type a whole number, {least} or more.")
    return value


def _show(
    parent: QWidget, title: str, content: QLayout, read: Callable[[], Callable[[], None]]
) -> None:
    """`read` refuses what was typed, or returns what to do once the dialog has closed."""
    dialog, fault = QDialog(parent), label(wrap=True)

    def accept() -> None:
        try:
            go_on = read()
        except InputError as problem:
            fault.setText(str(problem))
            fault.show()
        else:
            dialog.accept()
            go_on()

    save = button("Save…", accept, "primary")
    save.setDefault(True)
    buttons = row(None, button("Cancel", dialog.reject), save)
    layout = column(label(title, "title"), content, fault, buttons, spacing=12)
    layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
    layout.addStrut(27 * parent.fontMetrics().height())
    fault.hide()
    open_dialog(dialog, title, layout)
