"""From starting the process to the first painted frame of the main window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import copytree, ignore_patterns

import perceptron_core
from perceptron_app.warm_up import compile_all
from perceptron_core.compiled import cache_folder
from tests.benchmarks.timing import in_turns, milliseconds, side_by_side

STOP_AT_FIRST_FRAME = """
import os
from PySide6.QtWidgets import QApplication

def first_frame(application=None):
    (window,) = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    window.repaint()
    os._exit(0)

QApplication.exec = first_frame
"""
OURS = "from perceptron_app.cli import main; main([])"
BARE = """
import pandas, pyqtgraph
application = pyqtgraph.mkQApp()
window = pyqtgraph.PlotWidget()
window.show()
application.exec()
"""


def measure(report):
    with tempfile.TemporaryDirectory() as folder:

        def start(script, place=None):
            command = [sys.executable, "-c", STOP_AT_FIRST_FRAME + script]
            variables = {**os.environ, "XDG_CONFIG_HOME": folder}
            subprocess.run(command, check=True, env=variables, cwd=place)

        compile_all(cache_folder())
        timings = side_by_side(lambda: start(OURS), lambda: start(BARE), times=7)
        report.costs("Launch, against pandas and an empty pyqtgraph window", *timings, 2)

        def first():
            """From a copy of the core that has no compiled loops."""
            with tempfile.TemporaryDirectory() as place:
                core, loops = (
                    Path(perceptron_core.__file__).parent,
                    ignore_patterns("[0-9a-f]" * 12),
                )
                copytree(core, Path(place, core.name), ignore=loops)
                return milliseconds(lambda: start(OURS, place))

        timings = in_turns(first, lambda: milliseconds(lambda: start(BARE)))
        report.costs("The very first launch, against the same", *timings, 2)
