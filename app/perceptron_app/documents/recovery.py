"""Bring back what a crashed window was showing."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from perceptron_app.documents.drafts import claim_orphan, set_orphans_aside
from perceptron_app.documents.keeper import Keeper
from perceptron_app.documents.kind import Held, Work
from perceptron_app.documents.recent import note_recent
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.notation import count


def recover(keeper: Keeper[Work], state: State) -> None:
    if (draft := claim_orphan(keeper.kind.suffix)) is None:
        return
    origin, name = draft.origin(), keeper.kind.name
    others = set_orphans_aside(keeper.kind.suffix)
    for path in others:
        note_recent(path)

    def give_up(reason: str) -> None:
        kept = draft.set_aside()
        state.notice.emit(f"The last {name} was not recovered. {reason} It is in {kept}")

    def recovered() -> None:
        keeper.autosave.replaces = draft
        message = f"Recovered the {name} that was open last time."
        if others:
            message += f" File › Open recent has {count(len(others), 'more unsaved one')}."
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
