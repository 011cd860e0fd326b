import numpy as np
import pytest
from PySide6.QtTest import QTest

from perceptron_app.views.results.wrong_rows import LINE, TOP
from tests.app.driver import LEFT, PLAIN


def open_page(lab, name):
    view = lab.show_view("Results")
    lab.click(view.tabs[name])
    return view.page


def test_the_matrix_follows_the_cursor_and_one_click_holds_out_a_quarter(lab):
    lab.load("titanic")
    page = open_page(lab, "confusion")
    assert page.grids[0][1].tolist() == [[0, 424], [0, 290]]
    lab.press("End")
    grid, counts = page.grids[0]
    assert counts.tolist() == [[334, 90], [135, 155]]
    lab.hover(page, (grid.right() - 9, grid.top() + 9))
    assert page.reading == "target died, predicted survived (90 rows)"
    lab.click(lab.view.offer)
    assert [counts.sum() for _, counts in page.grids] == [536, 178]
    assert not lab.view.offer.isVisible()


def test_a_change_of_features_made_before_the_view_was_opened_is_compared(lab):
    lab.load("titanic")
    lab.state.edit(features=("fare", "age", "sex"))
    lab.settle()
    page = open_page(lab, "features")
    assert page.gain.change == "adding sex"
    assert page.gain.scores["at the end"] == ((225, 714), (lab.state.run.errors, 714))
    lab.press("End")
    assert page.bars == dict(
        zip(("bias", "fare", "age", "sex"), lab.state.run.weights, strict=True)
    )
    lab.click(lab.view.offer)
    assert lab.state.experiment.data.scaling == "standard"
    lab.press("Ctrl+Z")
    lab.press("Ctrl+Z")
    assert page.gain is None


def test_wrong_rows_are_named_and_lit_by_mouse_and_keys(lab):
    lab.load("titanic")
    page = open_page(lab, "wrong rows")
    wrong = np.flatnonzero(lab.state.wrong).tolist()
    assert page.lines[0][0] == "Braund, Mr. Owen Harris (row 1)"
    lab.hover(page, (100, TOP + 1.5 * LINE))
    assert lab.state.lit == (wrong[1],)
    lab.press("Down", 20)
    assert lab.state.lit == (wrong[21],)
    assert page.bar.value() == 22 - page.room
    lab.press("Return")
    assert (lab.state.view, lab.state.lit) == ("2d", (wrong[21],))


def test_the_planes_last_wrong_rows_light_up_in_3d(lab):
    lab.load("plane")
    lab.press("End")
    page = open_page(lab, "wrong rows")
    wrong = tuple(np.flatnonzero(lab.state.wrong).tolist())
    lab.click(lab.view.offer)
    assert (lab.state.view, lab.state.lit) == ("3d", wrong)
    lab.hover(lab.view, (5, 5))
    assert lab.state.lit == wrong
    lab.show_view("Results")
    QTest.mouseDClick(page, LEFT, PLAIN, lab.point(page, (100, TOP + 9)))
    assert (lab.state.view, lab.state.lit) == ("3d", wrong[:1])


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        ("and", {"bias": False, "tie": "mistake", "holdout": 0.9}),
        ("digits", {"holdout": 0.25, "epochs": 1}),
        ("moons", {"rule": "backprop", "holdout": 0.25}),
        ("titanic", {"rule": "batch"}),
    ],
)
def test_every_page_agrees_with_the_score_for_any_model(lab, source, keys):
    lab.load(source, **keys)
    lab.press("End")
    counts = open_page(lab, "confusion").grids[0][1]
    assert counts.sum() - counts.trace() == lab.state.errors
    assert bool(open_page(lab, "features").bars) == (source in ("and", "titanic"))
    page = open_page(lab, "wrong rows")
    assert len(page.lines) == min(lab.state.errors, page.room)
