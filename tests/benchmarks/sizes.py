"""Every view, action, export and command, on five sizes of data and one wide table."""

import contextlib
import io
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from perceptron_app.cli import main
from perceptron_core.opening import open_experiment
from tests.benchmarks.bench_window import Bench
from tests.benchmarks.files import write_table
from tests.benchmarks.holds import Tour
from tests.benchmarks.timing import milliseconds, short

SHAPES = ((4, 2), (700, 2), (5000, 2), (100_000, 2), (1_000_000, 2), (100_000, 50))
COLUMNS = tuple(f"{rows:,} × {features}" for rows, features in SHAPES)
SIX_FRAMES = 100
COMMANDS = (
    "train",
    "check",
    "luck --seeds 10",
    "export -o x.png",
    "export -o x.svg",
    "export -o x.pdf",
    "export -o x.gif --updates 1 2",
    "export -o x.tex",
    "export -o x.csv",
    "export -o x.pdf --variants 5",
)


def measure(report):
    with tempfile.TemporaryDirectory() as name, Bench() as bench:
        folder = Path(name)
        tables = [write_table(folder / f"{rows}x{d}.csv", rows, d) for rows, d in SHAPES]
        Tour(bench, tables[1], folder).take()  # the first time, modules are imported
        idle = _idle_share(bench)
        holds = [Tour(bench, table, folder).take() for table in tables]
        for action in holds[0]:
            cells = [_marked(each[action]) if action in each else "" for each in holds]
            report.row(("Longest hold of the GUI thread, ms", *COLUMNS), action, *cells)
        with contextlib.chdir(folder):
            _commands(report, list(map(_one_epoch_of, tables)))
    long_run = open_experiment("titanic").edited(epochs=14_006)
    peak = _megabytes(lambda: long_run.run().error_curve())
    columns = ("Also", "Measured", "Target")
    report.row(columns, "CPU used while idle", f"{idle:.2%}", "none")
    report.row(columns, "Memory of 10 million steps", f"{peak:.0f} MB", "< 100 MB")


def _marked(taken):
    return short(taken) if taken <= SIX_FRAMES else f"**{short(taken)}**"


def _idle_share(bench):
    bench.load("xor")
    for seconds in (15, 3):  # the first wait lets dropped work and the autosave finish
        loop, began = QEventLoop(), time.process_time()
        QTimer.singleShot(1000 * seconds, loop.quit)
        loop.exec()
    return (time.process_time() - began) / seconds


def _one_epoch_of(table):
    path = table.with_suffix(".toml")
    path.write_text(f'format = 1\n[data]\nsource = "{table.name}"\n[training]\nepochs = 1\n')
    return path


def _commands(report, experiments):
    for words in COMMANDS:
        runs = [partial(_command, words, experiment) for experiment in experiments]
        runs[0]()
        times = [short(milliseconds(run)) for run in runs]
        peaks = " → ".join(short(_megabytes(run)) for run in runs[3:5])
        columns = ("Command, ms", *COLUMNS, "MB, 100,000 → 1,000,000")
        report.row(columns, f"`{words}`", *times, peaks)


def _command(words, experiment):
    command, *options = words.split()
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        code = main([command, str(experiment), *options])
    assert code == 0 or "LaTeX table holds" in said.getvalue(), said.getvalue()


def _megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
