"""With many rows, slow parts of a picture come from jobs. They must end up the same."""

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from perceptron_core.proofs import hull

ROWS = 60_000


@pytest.fixture
def large(lab):
    lab.load("clusters", size=ROWS, start=[0, 1, 1])
    assert lab.state.has_large_data
    return lab


def shown(lab, title):
    view = lab.show_view(title)
    lab.settle()  # painting is what asks for the work
    return view


def test_the_hulls_are_those_of_every_row(large):
    view, dataset = shown(large, "Separable?"), large.state.run.dataset
    for kind, outline in enumerate(view.hulls):
        points = dataset.points[dataset.classes == kind]
        assert outline.tolist() == points[hull(points)].tolist()
    assert len(view.hulls) == 2


@pytest.mark.parametrize(
    ("noise", "remark"), [(0, ""), (0.1, "No region without errors at this bias, or at any other")]
)
def test_weight_space_knows_whether_there_is_a_region(large, noise, remark):
    large.state.edit(noise=noise)
    large.settle()
    assert shown(large, "Weight space").remark == remark


def test_typed_weights_follow_an_added_feature(large):
    large.state.edit(lift="product")
    large.settle()
    assert large.state.run.model.start.tolist() == [0, 1, 1, 0]


def test_the_offer_to_standardise_arrives(large):
    large.state.edit(lift="radius")
    large.settle()
    large.state.show("features", True)
    offer = shown(large, "Results").offer
    assert (offer.isVisible(), offer.text()) == (True, "Standardise")


def test_every_row_is_copied(large):
    shown(large, "Data")
    large.press("Ctrl+C")
    _, *lines = QGuiApplication.clipboard().text().splitlines()
    copied = np.array([line.split("\t") for line in lines], float)
    assert copied[:, :2].tolist() == large.state.run.dataset.points.tolist()


def test_the_table_opens_on_the_last_step_of_a_long_run(large):
    large.state.edit(noise=0.1)
    large.settle()
    large.press("End")
    table = shown(large, "Table")
    assert table.currentIndex().row() == large.state.run.steps
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()))


def test_counting_that_was_cancelled_is_taken_up_by_a_click(large, qtbot):
    chart = large.window.transport.chart
    with qtbot.waitSignal(large.state.run_changed, timeout=60_000):
        large.state.edit(noise=0.1)
    large.state.cancel()
    assert chart.is_uncounted
    large.click(chart)
    assert large.state.curve.errors[-1] == large.state.run.errors
