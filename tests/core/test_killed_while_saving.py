"""Wherever a save is cut short, the file is wholly the old one or wholly the new."""

import os
import subprocess
import sys

import pytest

from perceptron_core.documents import read_document

# Each child is killed one call further into the save, until one lives to finish it.
SAVE_AND_DIE = """
import itertools, os, signal, sys
from pathlib import Path
from perceptron_core.documents import write_document

ON_DISK = {"open", "chmod", "write", "flush", "fsync", "close", "__exit__", "replace", "unlink"}

def die(frame, event, function):
    global calls
    if event == "c_return" and function.__name__ in ON_DISK and (calls := calls - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)

for calls in itertools.count():
    path = Path(f"{calls:03}.toml")
    write_document(path, {"rows": "old " * 5000})
    if not os.fork():
        sys.setprofile(die)
        write_document(path, {"rows": "new " * 9000})
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks a process for each kill")
def test_a_kill_at_any_point_of_a_save_loses_nothing(tmp_path):
    subprocess.run([sys.executable, "-c", SAVE_AND_DIE], cwd=tmp_path, check=True)
    *killed, finished = [read_document(path)["rows"] for path in sorted(tmp_path.glob("*.toml"))]
    assert finished == "new " * 9000
    assert set(killed) == {"old " * 5000, finished}
    assert any(draft.stat().st_size for draft in tmp_path.glob(".*.part"))  # some died mid-write
