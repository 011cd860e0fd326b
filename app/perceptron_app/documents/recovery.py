"""Bring back what a crashed window was showing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from perceptron_app.documents.drafts import Draft, claim_orphans
from perceptron_app.documents.keeper import Keeper
from perceptron_app.documents.kind import Held, Work
from perceptron_app.documents.recent import note_recent
from perceptron_app.editing_state import TRAINING
from perceptron_app.state import State
from perceptron_core.errors import InputError
from perceptron_core.notation import count


def recover(keepers: list[Keeper[Any]], state: State, only_unsaved: bool = False) -> None:
    """One at a time, from the last: a lesson's first slide must not hide an unsaved experiment."""
    if keepers and TRAINING in state.jobs.running:  # overtaken, the slide would get no words
        QTimer.singleShot(20, keepers[0], partial(recover, keepers, state, only_unsaved))
    elif keepers:
        _recover(keepers[-1], state, only_unsaved, partial(recover, keepers[:-1], state))


def _recover(
    keeper: Keeper[Work], state: State, only_unsaved: bool, then: Callable[[bool], None]
) -> None:
    """`then` is told whether anything came back."""
    orphans: list[Draft] = []
    for age, each in enumerate(claim_orphans(keeper.kind.suffix)):
        if each.origin().modified or (age == 0 and not only_unsaved):
            orphans.append(each)
        else:
            each.discard()
    if not orphans:
        then(False)
        return
    draft, *unsaved = orphans
    origin, name = draft.origin(), keeper.kind.name
    for each in unsaved:
        note_recent(each.set_aside())

    def give_up(reason: str) -> None:
        kept = draft.set_aside()
        state.notice.emit(f"The last {name} was not recovered. {reason} It is in {kept}")
        then(False)

    def recovered() -> None:
        keeper.autosave.replaces = draft
        message = f"Recovered the {name} that was open last time."
        if unsaved:
            message += f" File › Open recent has {count(len(unsaved), 'more unsaved one')}."
        # Later, because a new run clears the notices.
        QTimer.singleShot(0, keeper, partial(state.notice.emit, message))
        then(True)

    def arrive(work: Work) -> None:
        path = Path(str(origin.path)) if origin.path else None
        keeper.adopt(Held(work, path, None if origin.modified else work), recovered)

    if origin.tried:
        give_up("The last try did not finish.")
        return
    with suppress(InputError):  # a full disk is no reason to hold work back
        draft.set_origin(replace(origin, tried=True))
    keeper.read(draft.path, arrive, give_up, f"Recovering the {name}")
