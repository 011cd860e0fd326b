"""Compile every loop once, at the first launch, so that no lecture waits for one."""

import multiprocessing
from importlib import import_module
from pathlib import Path

from perceptron_app.drawing.stamps import compile_stamping
from perceptron_app.editing_state import ready_run
from perceptron_app.state import State
from perceptron_core.compiled import cache_folder, interpret
from perceptron_core.curve import curve_of
from perceptron_core.opening import first_screen, open_experiment
from perceptron_core.proofs import best_line
from perceptron_core.rules import RULES
from perceptron_core.run import Run

DONE = "warmed-up"  # a file among the compiled loops, once they are all there


def is_warm() -> bool:
    folder = cache_folder()
    return folder is not None and Path(folder, DONE).exists()


def load_first_loops() -> None:
    """Those that the first screen needs."""
    compile_stamping()
    curve_of(ready_run(first_screen()))


def first_run_uncompiled() -> Run:
    import_module("scipy.linalg")  # or the compiler and the verdict would race to import it
    interpret(True)
    try:
        run = ready_run(first_screen())
        curve_of(run)
    finally:
        interpret(False)
    return run


def warm_up_behind(state: State) -> None:
    """The window runs its loops as plain Python until the first of them are compiled."""

    def go_on(_: object) -> None:
        interpret(False)
        # In a process of its own: in a thread, the compiler makes the window stutter.
        if folder := cache_folder():
            spawning = multiprocessing.get_context("spawn")
            spawning.Process(target=compile_all, args=[folder], daemon=True).start()

    state.jobs.start("Compiling", lambda _: load_first_loops(), go_on, go_on, quiet=True)


def compile_all(folder: str) -> None:
    """Closing the window cuts this short. Until it ends, each launch takes it up again."""
    moons = open_experiment("moons")
    for experiment in (*map(moons.with_rule, RULES), open_experiment("iris")):
        curve_of(ready_run(experiment.edited(epochs=1)))
    best_line(moons.dataset().points, moons.dataset().positive)
    Path(folder, DONE).touch()
