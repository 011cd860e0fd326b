"""From starting the process to the first painted frame of the main window."""

import os
import subprocess
import sys
import tempfile

from tests.benchmarks.timing import side_by_side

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

        def start(script):
            command = [sys.executable, "-c", STOP_AT_FIRST_FRAME + script]
            subprocess.run(command, check=True, env={**os.environ, "XDG_CONFIG_HOME": folder})

        timings = side_by_side(lambda: start(OURS), lambda: start(BARE), times=7)
    report.costs("Launch, against pandas and an empty pyqtgraph window", *timings, 2)
