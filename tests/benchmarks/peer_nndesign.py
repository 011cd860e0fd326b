"""Time the steps of nndesigndemos' perceptron demo. Run with the peer environment's Python.

Prints a JSON list: the milliseconds that each step took.
"""

# Only the peer's environment has nndesigndemos and PyQt6.
# mypy: disable-error-code="import-not-found"

import argparse
import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

WARM_UP_STEPS = 3
# The demo's axes are fixed at ±3.
VISIBLE_EXTENT = 2.9


def load_examples(path: Path) -> list[tuple[float, float, int]]:
    """Return rows as the demo holds them, with every point in view as it is in our window."""
    table: NDArray[np.float64]
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            table = np.column_stack([arrays["points"], arrays["targets"]])
    else:
        table = np.load(path)
    if table.ndim != 2 or table.shape[1] != 3 or set(table[:, 2]) != {0, 1}:
        raise ValueError("expected 2D points with targets of both classes, 0 and 1")
    low, high = table[:, :2].min(axis=0), table[:, :2].max(axis=0)
    half_range = np.where(high > low, (high - low) / 2, 1)
    points = (table[:, :2] - (low + high) / 2) / half_range * VISIBLE_EXTENT
    return [(x, y, int(t)) for (x, y), t in zip(points.tolist(), table[:, 2], strict=True)]


def restart_if_converged(demo: Any) -> None:
    """With no errors left the demo skips its work, so a step would no longer be a step."""
    while demo.total_error == 0:
        demo.initialize_weights()
        demo.animate_init()


def time_steps(examples: list[tuple[float, float, int]], steps: int) -> list[float]:
    from nndesigndemos.book1.chapter4.Perceptron_rule import PerceptronRule
    from PyQt6.QtTest import QTest
    from PyQt6.QtWidgets import QApplication

    os.environ["NNDESIGNDEMOS_PLAY_SOUND"] = "0"  # Its own launcher sets this; the demo needs it.
    application = QApplication([])
    np.random.seed(0)  # The demo draws new weights from the global generator.
    demo = PerceptronRule(1, 1, 96)
    demo.data = examples
    demo.animate_init()
    demo.show()
    # show() embeds the demo in a resizable window, and that is the one on screen.
    if not QTest.qWaitForWindowExposed(demo._scaler):
        sys.exit("the demo's window did not appear")

    milliseconds = []
    for step in range(WARM_UP_STEPS + steps):
        restart_if_converged(demo)
        # Even frames only highlight an example; odd frames learn from it.
        frame = 2 * (step % len(examples)) + 1
        start = time.perf_counter()
        demo.on_animate(frame)
        demo.canvas.draw()
        milliseconds.append((time.perf_counter() - start) * 1000)
        # Painting the window is left off the clock, in the peer's favour.
        application.processEvents()
    return milliseconds[WARM_UP_STEPS:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "examples",
        type=Path,
        help='a .npy of rows (x1, x2, target), or a .npz of "points" and "targets"',
    )
    parser.add_argument("steps", type=int)
    arguments = parser.parse_args()
    try:
        examples = load_examples(arguments.examples)
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"{arguments.examples}: {error}")
    print(json.dumps(time_steps(examples, arguments.steps)))


if __name__ == "__main__":
    main()
