import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_core.data.editing import raw_rows

XOR = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]


@pytest.fixture
def table(lab):
    lab.load("xor")
    lab.press("Ctrl+T")
    lab.notices = []
    lab.state.notice.connect(lab.notices.append)
    click_cell(lab, 0, 0)
    return lab


def click_cell(lab, row, column):
    grid = lab.view.grid
    place = grid.visualRect(grid.rows.index(row, column)).center()
    lab.click(grid.viewport(), place.toTuple())


def rows(lab):
    raw = raw_rows(lab.state.experiment)
    return [(*point, kind) for point, kind in zip(raw.points.tolist(), raw.classes, strict=True)]


def enter(lab, text):
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)
    lab.press("Return")


def paste(lab, text, keys="Ctrl+V"):
    QApplication.clipboard().setText(text)
    lab.press(keys)


def test_a_whole_table_can_be_typed_with_tab_alone(lab):
    lab.press("Ctrl+N")
    lab.press("Ctrl+T")
    for key in "1\t2\t1\t-1\t1/2\t0\t":
        QTest.keyClick(QApplication.focusWidget(), key)
        lab.settle()
    rows = lab.state.run.dataset
    assert (rows.points.tolist(), rows.classes.tolist()) == ([[1, 2], [-1, 0.5]], [1, 0])


def test_editing_by_keyboard_alone(table):
    enter(table, "-2,5")
    table.press("End")
    enter(table, "+1")
    table.press("Down")
    table.press("Space")
    table.press("Alt+Down", 3)
    assert rows(table) == [(-2.5, 0, 1), (1, 0, 1), (1, 1, 0), (0, 1, 0)]
    table.press("Up")
    table.press("Del")
    table.press("Ins")
    table.press("Right")
    enter(table, "7")
    assert rows(table) == [(-2.5, 0, 1), (1, 0, 1), (0, 1, 0), (0, 7, 0)]
    assert table.state.cursor.step == 0
    table.press("Ctrl+Z", 8)
    assert rows(table) == XOR
    table.press("Esc")
    assert not table.view.grid.hasFocus()


def test_buttons_reorder_a_block(table):
    table.press("Shift+Down")
    table.click(table.view.buttons["Down"])
    assert rows(table) == [XOR[2], XOR[0], XOR[1], XOR[3]]


@pytest.mark.parametrize("text", ["abc", "nan", "1e99", "1,234"])
def test_a_bad_cell_gets_a_message_and_changes_nothing(table, text):
    original = table.state.experiment
    enter(table, text)
    assert table.state.experiment is original
    assert len(table.notices) == 1
    assert "Row 1" in table.notices[0]


def test_a_block_pastes_over_the_selection_or_not_at_all(table):
    click_cell(table, 3, 0)
    paste(table, "1,5\t2\t1\r\n3\t4\t0\r\n")
    assert rows(table) == [*XOR[:3], (1.5, 2, 1), (3, 4, 0)]
    paste(table, "8\t8\t1\n9\t9\tcat\n")
    assert rows(table)[3] == (1.5, 2, 1)
    assert "'cat'" in table.notices[0]
    table.press("Shift+Down")
    paste(table, "6\n")
    assert rows(table)[3:] == [(6, 2, 1), (6, 4, 0)]


def test_a_table_with_a_header_replaces_the_data_and_copies_back_as_text(table):
    paste(table, "=1+1\t<b>b\tc\tlabel\n1\t2\t3\tyes\n4\t5\t6.25\tno\n")
    assert rows(table) == [(1, 2, 3, 1), (4, 5, 6.25, 0)]
    table.press("Ctrl+A")
    table.press("Ctrl+C")
    copied = QApplication.clipboard().text()
    assert copied == "'=1+1\t<b>b\tc\ttarget\n1\t2\t3\tyes\n4\t5\t6.25\tno\n"
    table.load("xor")
    paste(table, copied, "Ctrl+Shift+V")
    assert table.state.run.dataset.feature_names == ("=1+1", "<b>b", "c")


def test_a_table_without_a_header_pastes_onto_the_picture(lab):
    paste(lab, "3\t3\t1\n4\t3\t1\n1\t1\t-1\n")
    assert rows(lab) == [(3, 3, 1), (4, 3, 1), (1, 1, 0)]
    paste(lab, "no table here")
    assert len(rows(lab)) == 3


def test_deleting_every_row_and_starting_again(table):
    table.press("Ctrl+A")
    table.press("Del")
    assert "No rows yet" in table.view.note.text()
    table.click(table.view.buttons["Add row"])
    table.view.features.actions()[0].trigger()
    table.settle()
    assert rows(table) == [(0, 0, 0, 1)]


def test_a_large_table_is_shown_but_not_edited(table):
    table.load("moons", size=200_000, epochs=1)
    table.press("Ctrl+A")
    table.press("Del")
    assert table.view.grid.rows.rowCount() == 200_000
    assert "too many to edit" in table.notices[0]
