"""Random use of the real window. ENDURANCE_ACTIONS and ENDURANCE_SEED ask for another run."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test
from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from tests.app.endurance import screen
from tests.app.endurance.machine import Journal, Session

ACTIONS = int(os.environ.get("ENDURANCE_ACTIONS", "300"))
SEED = int(os.environ.get("ENDURANCE_SEED", "0"))
OUTSIDE = "occurs outside target window"  # from QTest itself, and a drag may well go there
ROUND = settings(
    max_examples=2,
    stateful_step_count=min(ACTIONS // 2, 300),
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def test_whatever_the_user_does_the_screen_agrees_with_the_core(qapp, tmp_path, monkeypatch):
    files = list(
        shutil.copytree(Path(__file__).parents[1] / "fixtures", tmp_path / "own").iterdir()
    )
    files.append(tmp_path / "own" / "pets.csv")
    files[-1].write_text("size,legs,coat,pet\n1,4,fur,cat\n3,4,fur,dog\n,2,down,hen\n2,4,fur,cat")
    monkeypatch.chdir(tmp_path)
    screen.watch_painting(monkeypatch)
    with (tmp_path / "journal.txt").open("w", encoding="utf-8") as file:
        journal = Journal(file)

        def complain(kind, context, text):
            if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and OUTSIDE not in text:
                journal.blame(text[:40], f"Qt warns: {text}")

        monkeypatch.setattr(sys, "excepthook", journal.fault)
        before = qInstallMessageHandler(complain)
        for number in count(SEED):
            journal.note("Seed", number)
            dice = Random(number)
            machine = seed(number)(lambda dice=dice: Session(journal, sorted(files), dice))
            run_state_machine_as_test(machine, settings=ROUND)
            if journal.actions >= ACTIONS:
                break
        qInstallMessageHandler(before)
    assert not journal.faults, "\n\n".join(journal.faults.values())
