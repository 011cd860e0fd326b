"""Bring back what a crashed window was showing."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from perceptron_app.documents.drafts import claim_orphans
from perceptron_app.documents.keeper import Keeper
from perceptron_app.documents.kind import Held, Work
from perceptron_app.documents.recent import note_recent
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.notation import count


def recover(keeper: Keeper[Work], state: State) -> None:
    if not (orphans := claim_orphans(keeper.kind.suffix)):
        return
    draft, *older = orphans
    origin, name = draft.origin(), keeper.kind.name
    unsaved = [each for each in older if each.origin().modified]
    for each in older:
        if each in unsaved:
            note_recent(each.set_aside())
        else:
            each.discard()

    def give_up(reason: str) -> None:
        kept = draft.set_aside()
        state.notice.emit(f"The last {name} was not recovered. {reason} It is in {kept}")

    def recovered() -> None:
        keeper.autosave.replaces = draft
        message = f"Recovered the {name} that was open last time."
        if unsaved:
            message += f" File › Open recent has {count(len(unsaved), 'more unsaved one')}."
        # Later, because a new run clears the notices.
        QTimer.singleShot(0, keeper, partial(state.notice.emit, message))

    def arrive(work: Work) -> None:
        path = Path(str(origin.path)) if origin.path else None
        keeper.adopt(Held(work, path, None if origin.modified else work), recovered)

    if origin.tried:
        give_up("The last try did not finish.")
        return
    with suppress(InputError):  # a full disk is no reason to hold work back
        draft.set_origin(replace(origin, tried=True))
    keeper.read(draft.path, arrive, give_up, f"Recovering the {name}")
