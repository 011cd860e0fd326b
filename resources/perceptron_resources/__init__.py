"""Datasets, fonts and icons that ship with Perceptron Lab. CREDITS.md says whose they are."""

from pathlib import Path

FOLDER = Path(__file__).parent
