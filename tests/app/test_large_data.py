"""With many rows, slow parts of a picture come from jobs. They must end up the same."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from perceptron_core.opening import open_experiment
from perceptron_core.proofs import hull
from tests.app.files import dialog_button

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


@pytest.fixture
def saving(lab, tmp_path, qtbot):
    """Part of the way through saving a table over an older file, which is returned."""
    cells = np.random.default_rng(0).normal(size=(ROWS, 12)).round(3)
    pd.DataFrame(cells).add_prefix("f").assign(label=cells[:, 0] > 0).to_csv(tmp_path / "a.csv")
    lab.state.load(open_experiment(tmp_path / "a.csv"))
    lab.settle()
    path = lab.window.documents.experiments.held.path = tmp_path / "a.toml"
    path.write_text("old")
    QTest.keyClick(lab.window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    job = lab.state.jobs.running["Saving a.toml"]
    qtbot.waitUntil(lambda: job.done > 0, timeout=60_000)
    yield path
    lab.window.documents.experiments.close()


def test_a_cancelled_save_stops_and_leaves_the_old_file(lab, saving, qtbot):
    job = lab.state.jobs.running["Saving a.toml"]
    lab.window.notices.button.click()
    qtbot.waitUntil(job.future.done, timeout=60_000)
    assert job.done < 1
    assert saving.read_text() == "old"
    assert not list(saving.parent.glob(".*.part"))
    assert lab.window.documents.experiments.modified


def test_undoing_an_edit_leaves_a_save_to_finish(lab, saving):
    lab.state.edit(learning_rate=0.3)
    lab.press("Ctrl+Z")
    assert lab.state.wanted.training.learning_rate != 0.3
    assert len(open_experiment(saving).dataset()) == ROWS


def test_closing_waits_for_a_file_that_is_being_written(lab, saving, qtbot):
    lab.window.close()
    assert lab.window.isVisible()
    qtbot.waitUntil(lab.window.isHidden, timeout=60_000)
    assert len(open_experiment(saving).dataset()) == ROWS


def test_keeping_the_window_open_lets_the_save_finish(lab, saving, qtbot):
    lab.window.close()
    dialog_button("Keep open").click()
    lab.settle()
    qtbot.wait(150)
    assert lab.window.isVisible()
    assert len(open_experiment(saving).dataset()) == ROWS


def test_stopping_the_save_instead_still_asks_about_the_work(lab, saving):
    lab.window.close()
    dialog_button("Stop saving").click()
    dialog_button("Don’t save").click()
    assert lab.window.isHidden()
    assert saving.read_text() == "old"


def test_a_discarded_draft_is_not_written_to_its_end(lab, saving, qtbot):
    lab.state.cancel()
    autosave = lab.window.documents.experiments.autosave
    folder = autosave._draft.folder
    qtbot.waitUntil(lambda: any(folder.glob(".*.part")), timeout=60_000)
    autosave.discard()
    qtbot.waitUntil(lambda: not folder.exists(), timeout=60_000)
    assert autosave._seconds == 0  # no write has ever finished
