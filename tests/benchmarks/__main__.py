"""Measure the speed targets, each beside its peer in this one run. Prints Markdown tables."""

import argparse
import platform
from importlib import import_module

from tests.benchmarks.timing import Report

PARTS = ("training", "proofs", "files", "frames", "sizes", "launch")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(PARTS)} (default: all)")
    parser.add_argument("--peer-python", required=True, help="a Python that has nndesigndemos")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    import_module("perceptron_app")  # before NumPy, so that it runs as it does in the program
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for part in options.parts or PARTS:
        import_module(f"tests.benchmarks.{part}").measure(Report(part, options.peer_python))


main()
