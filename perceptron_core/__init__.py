"""Data, learning rules, recorded runs and geometry. No Qt.

>>> run = train(Dataset.from_arrays([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]))
>>> run.weights.tolist()
[-3.0, 2.0, 1.0]
"""

from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.step import Step
from perceptron_core.training import train

__all__ = ["Dataset", "InputError", "Run", "Settings", "Step", "train"]
