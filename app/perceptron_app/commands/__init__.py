"""The commands that need no display. Each module has `add_arguments` and `run`."""

import sys


def show_progress(done: float) -> None:
    if sys.stderr.isatty():
        print(f"{done:4.0%}" if done < 1 else "    ", end="\r", file=sys.stderr)
