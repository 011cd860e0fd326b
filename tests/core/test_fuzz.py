"""Any file loads or is refused. FUZZ_INPUTS and FUZZ_SEED ask for another run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("resource", reason="the cap on memory needs it")
INPUTS, SEED = os.environ.get("FUZZ_INPUTS", "300"), os.environ.get("FUZZ_SEED", "0")


@pytest.mark.parametrize("kind", ["table", "experiment", "lesson"])
def test_each_input_loads_or_is_refused(kind, tmp_path):
    command = [sys.executable, Path(__file__).with_name("fuzzing.py"), kind, SEED, INPUTS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"The input is in {tmp_path}.\n{done.stderr}"
    loaded, refused, failed = map(int, done.stdout.split())
    assert not failed, f"The inputs are in {tmp_path}.\n{done.stderr}"
    assert min(loaded, refused) > int(INPUTS) / 20  # or the inputs would prove little
