"""An independent implementation gives the same weights, on data with no near ties."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron, SGDClassifier, SGDRegressor

from perceptron_core import Dataset, Settings, train

IN_ORDER = {"shuffle": False, "tol": None, "max_iter": 7, "eta0": 0.01, "penalty": None}
THEIRS = Settings(
    rule="sign", labels="-1/+1", tie="mistake", learning_rate=0.01, epochs=7, stop_early=False
)


def noisy(width, cuts=(0,)):
    draws = np.random.default_rng(width)
    points = draws.normal(size=(300, width))
    return points, np.digitize(points[:, 0] + draws.normal(0, 0.5, 300), cuts)


def weights_of(fitted):
    return np.column_stack([fitted.intercept_, np.atleast_2d(fitted.coef_)]).squeeze()


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("width", [1, 2, 5, 20])
def test_perceptron(width, bias):
    points, classes = noisy(width)
    run = train(Dataset.from_arrays(points, classes), THEIRS.changed(bias=bias))
    fitted = Perceptron(fit_intercept=bias, **IN_ORDER).fit(points, classes)
    assert run.weights == pytest.approx(weights_of(fitted)[not bias :])
    assert run.errors == (fitted.predict(points) != classes).sum()


def test_a_neuron_for_each_class():
    points, classes = noisy(4, cuts=(-0.5, 0.5))
    run = train(Dataset.from_arrays(points, classes), THEIRS)
    assert run.weights == pytest.approx(weights_of(Perceptron(**IN_ORDER).fit(points, classes)))


def test_averaged_weights():
    points, classes = noisy(3)
    theirs = SGDClassifier("perceptron", learning_rate="constant", average=True, **IN_ORDER)
    run = train(Dataset.from_arrays(points, classes), THEIRS)
    assert run.averaged_weights == pytest.approx(weights_of(theirs.fit(points, classes)))


@pytest.mark.parametrize("width", [1, 3, 20])
def test_delta_rule(width):
    points, classes = noisy(width)
    run = train(Dataset.from_arrays(points, classes), THEIRS.changed(rule="delta"))
    fitted = SGDRegressor(learning_rate="constant", **IN_ORDER).fit(points, 2 * classes - 1)
    assert run.weights == pytest.approx(weights_of(fitted), rel=1e-9)
