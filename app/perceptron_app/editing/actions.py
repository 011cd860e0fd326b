"""Menu entries for data of one's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication

from perceptron_app.action import Action
from perceptron_app.state import State
from perceptron_app.views.registry import is_flat
from perceptron_core.data.editing import started_afresh
from perceptron_core.errors import InputError
from perceptron_core.report import describe_rows


def editing_actions(state: State, focus_picture: Callable[[], None]) -> list[Action | None]:
    def paste() -> None:
        getattr(QApplication.focusWidget(), "paste", partial(paste_table, state))()

    def is_editing() -> bool:
        return "editing" in state.shown and state.view == "2d"

    def edit_points(on: bool) -> None:
        state.show("editing", on)
        if is_flat(state):
            state.set_view("2d")

    def new_canvas() -> None:
        state.start_afresh(started_afresh(state.experiment))
        edit_points(True)

    def edit_table() -> None:
        state.set_view("data")
        focus_picture()

    return [
        Action("paste", "&Paste", paste, ("Ctrl+V",)),
        Action("paste table", "Paste as new d&ata", partial(paste_table, state), ("Ctrl+Shift+V",)),
        None,
        Action("new canvas", "&New empty canvas", new_canvas, ("Ctrl+N",)),
        Action(
            "edit points",
            "&Edit points",
            lambda: edit_points(not is_editing()),
            ("Ctrl+D",),
            is_editing,
            partial(is_flat, state),
        ),
        Action("edit table", "Edit as a &table", edit_table, ("Ctrl+T",)),
    ]


def paste_table(state: State) -> None:
    """The clipboard's table takes the place of the data."""
    from perceptron_app.editing.cells import read_whole_table  # it imports pandas

    try:
        dataset, remarks = read_whole_table(QApplication.clipboard().text(), state.run.dataset)
        state.start_afresh(started_afresh(state.experiment, dataset))
    except InputError as problem:
        state.notice.emit(f"Nothing was pasted. {problem}")
    else:
        target = dataset.columns.target if dataset.columns else ""
        pasted = f"Pasted, with {target} as the target: {describe_rows(dataset, '; ')}."
        state.notice.emit(" ".join([pasted, *remarks]))
