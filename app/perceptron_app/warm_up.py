"""Compile every loop once, after the first launch, so that no lecture waits for one."""

import multiprocessing
from pathlib import Path
from typing import Any, cast

from perceptron_app.editing_state import ready_run
from perceptron_core.curve import curve_of
from perceptron_core.opening import open_experiment
from perceptron_core.proofs import best_line
from perceptron_core.rules import RULES


def warm_up_if_new() -> None:
    """In a process of its own: in a thread, the compiler would make the window stutter."""
    stats = cast(Any, RULES["perceptron"].loop).stats
    if stats.cache_path is None:  # nowhere to keep the result
        return
    done = Path(stats.cache_path) / "warmed-up"
    if stats.cache_misses or not done.exists():
        multiprocessing.get_context("spawn").Process(
            target=warm_up, args=[done], daemon=True
        ).start()


def warm_up(done: Path) -> None:
    """Closing the window cuts this short. Until `done` exists, each launch takes it up again."""
    done.unlink(missing_ok=True)
    moons = open_experiment("moons")
    for experiment in (*map(moons.with_rule, RULES), open_experiment("iris")):
        curve_of(ready_run(experiment.edited(epochs=1)))
    best_line(moons.dataset().points, moons.dataset().positive)
    done.touch()
