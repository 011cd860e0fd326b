"""Opening and saving, through the real window and real files."""

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from perceptron_app.documents.kind import Kind
from perceptron_app.documents.recent import recent_files
from perceptron_core.cursor import Cursor
from perceptron_core.documents import read_document
from perceptron_core.opening import open_experiment, open_scene
from tests.app.files import answer, dialog, drop, name_file

PETS = "<b>a<b</b>;=1+1;size;pet\n1,5;2;s;cat\n2,5;;l;dog\n3,5;1;l;dog\n0,5;3;s;cat\n"


@pytest.fixture(autouse=True)
def _qts_own_file_dialog():
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


@pytest.fixture
def pets(tmp_path):
    (tmp_path / "pets.csv").write_text(PETS)
    return tmp_path / "pets.csv"


def test_a_table_is_previewed_opened_saved_and_reopened(lab, open_window, pets, tmp_path):
    lab.press("Ctrl+O")
    name_file(lab, pets)
    preview = dialog()
    assert (preview.target.currentText(), preview.positive.currentText()) == ("pet", "dog")
    assert "1 row dropped: 1 with no =1+1." in preview.outcome.text()
    assert "size: l = 0, s = 1" in preview.outcome.text()
    assert preview.cells.headerData(1, Qt.Orientation.Vertical) == "2 dropped"
    numbers = preview.grid.verticalHeader()
    assert numbers.width() > numbers.fontMetrics().horizontalAdvance("2 dropped")
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText for each in preview.findChildren(QLabel)
    )
    lab.click(preview.ticks["size"], (8, 9))
    lab.choose(preview.positive, "cat")
    answer(lab, "Open")
    assert lab.state.run.dataset.feature_names == ("<b>a<b</b>", "=1+1")
    assert lab.state.run.dataset.positive.tolist() == [True, False, True]
    assert lab.window.isWindowModified()

    lab.press("Right")
    lab.press("Ctrl+S")
    name_file(lab, pets.with_name("mine.csv"))
    saved = tmp_path / "mine.csv.toml"
    assert not lab.window.isWindowModified()
    assert recent_files() == [saved, pets]
    pets.unlink()

    other = open_window()
    other.window.documents.recent.aboutToShow.emit()
    other.window.documents.recent.actions()[0].trigger()
    other.settle()
    assert other.state.cursor == lab.state.cursor != Cursor()
    assert other.state.weights.tolist() == lab.state.weights.tolist()
    assert other.state.run.dataset.row_numbers.tolist() == [1, 3, 4]
    assert other.window.windowTitle().startswith("mine.csv.toml")


def test_a_refusal_is_shown_in_place_and_other_columns_mend_it(lab, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,label\n1,2,x\n2,oops,y\n3,4,x\n4,5,y\n")
    drop(lab, tmp_path / "a.csv")
    preview = dialog()
    assert "Row 2 of column 'b' has 'oops'" in preview.refusal.text()
    assert not preview.open_button.isEnabled()
    lab.click(preview.ticks["b"], (8, 9))
    assert not preview.refusal.isVisible()
    answer(lab, "Open")
    assert lab.state.run.dataset.points.tolist() == [[1], [2], [3], [4]]


def test_choosing_a_sheet_and_cancelling(lab, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"Notes": ["none"]}).to_excel(book, sheet_name="notes", index=False)
        for name in ("one", "two"):
            table = pd.DataFrame({name: [1.5, 2.5], "label": [0, 1]})
            table.to_excel(book, sheet_name=name, index=False)
    before = lab.state.experiment
    drop(lab, tmp_path / "a.xlsx")
    assert dialog().sheet.currentText() == "one"
    lab.choose(dialog().sheet, "notes")
    assert "no table in 'notes'" in dialog().refusal.text()
    lab.choose(dialog().sheet, "two")
    assert dialog().reading.features == ("two",)
    answer(lab, "Cancel")
    assert lab.state.experiment is before


def test_failures_leave_the_work_and_the_files_alone(lab, drawn, tmp_path):
    drop(lab, drawn)
    before = lab.state.scene
    for text, message in [
        ("format = 2", "newer Perceptron Lab"),
        ('format = 1\n[data]\nsource = "iris"\ntarget = "x"', "no column 'x'"),
    ]:
        (tmp_path / "bad.toml").write_text(text)
        drop(lab, tmp_path / "bad.toml")
        assert message in lab.window.notices.message
        assert (lab.state.scene, lab.window.documents.experiments.title) == (before, "drawn.toml")

    lab.state.edit(epochs=3)
    lab.settle()
    drawn.unlink()
    drawn.mkdir()
    lab.window.close()
    answer(lab, "Save")
    assert any("Could not write" in each.text() for each in dialog().findChildren(QLabel))
    answer(lab, "Cancel")
    assert lab.window.isVisible()
    assert lab.window.isWindowModified()


def test_saving_never_replaces_the_imported_table(lab, pets):
    lab.load(pets)
    lab.press("Ctrl+Shift+S")
    dialog().setOption(QFileDialog.Option.DontConfirmOverwrite)  # as if the user said yes
    name_file(lab, pets)
    assert pets.read_text() == PETS
    assert open_experiment(f"{pets}.toml").source.title == "pets.csv"


def test_playing_with_built_in_data_never_prompts(lab):
    lab.load("xor", learning_rate=0.3)
    lab.press("Right", 2)
    assert not lab.window.isWindowModified()
    assert lab.window.close()


def test_a_changed_file_prompts_on_closing(lab, drawn):
    drop(lab, drawn)
    assert lab.state.cursor == Cursor(3)
    lab.press("Right")
    assert not lab.window.isWindowModified()
    lab.type("Epochs", "7")
    assert lab.window.isWindowModified()
    lab.press("Ctrl+Q")
    answer(lab, "Cancel")
    assert lab.window.isVisible()
    lab.press("Ctrl+Q")
    answer(lab, "Save")
    assert not lab.window.isVisible()
    assert open_experiment(drawn).training.epochs == 7


def test_another_dataset_neither_takes_the_file_nor_loses_its_changes(lab, drawn):
    keeper = lab.window.documents.experiments
    drop(lab, drawn)
    lab.state.edit(epochs=7)
    lab.settle()
    lab.choose("Dataset", "XOR")
    assert (keeper.title, keeper.held.path, keeper.modified) == ("XOR", None, False)
    lab.press("Ctrl+Z")
    assert (keeper.held.path, keeper.modified) == (drawn, True)
    lab.choose("Dataset", "AND")
    lab.window.close()
    answer(lab, "Don’t save")
    assert not lab.window.isVisible()
    assert open_experiment(drawn).training.epochs == 20


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+Shift+V"])
def test_new_data_does_not_take_the_file_of_the_old(lab, drawn, keys):
    before = drawn.read_bytes()
    drop(lab, drawn)
    QApplication.clipboard().setText("a,b,t\n1,2,x\n3,1,y")
    lab.press(keys)
    lab.press("Ctrl+S")
    assert isinstance(dialog(), QFileDialog)
    dialog().reject()
    assert drawn.read_bytes() == before


def test_the_command_line_opens_at_the_saved_step(open_window, drawn):
    lab = open_window(open_experiment(drawn))
    lab.window.documents.start(str(drawn), {})
    lab.settle()
    assert (lab.state.cursor, lab.window.isWindowModified()) == (Cursor(3), False)
    assert not lab.state.history.can_go(-1)


def test_a_table_on_the_command_line_is_previewed_and_asked_about_once(open_window, pets):
    lab = open_window(open_experiment(pets))
    lab.window.documents.start(str(pets), {})
    lab.settle()
    answer(lab, "Open")
    assert len(lab.window.documents.experiments.unsaved()) == 1


def test_points_that_are_kept_elsewhere_prompt_only_once_moved(lab, drawn):
    keeper, slide = lab.window.documents.experiments, open_scene(drawn)
    lab.window.documents.expect_kept(slide)
    lab.state.restore(slide, undoable=False)
    lab.state.edit(learning_rate=0.3)
    lab.settle()
    assert not keeper.unsaved()
    lab.state.edit(targets=[1, 0, 0])
    lab.settle()
    assert keeper.modified


def test_other_kinds_are_passed_on_and_kept(lab, tmp_path):
    notes = ["first"]
    kind = Kind(
        "note",
        ".note",
        current=lambda: notes[-1],
        adopt=notes.append,
        to_document=lambda text: {"text": text},
        from_document=lambda document, folder: document["text"],
        title=lambda text: "Note",
        size=lambda text: "a line",
        is_own=lambda text: False,
    )
    keeper = lab.window.documents.keep(kind)
    (tmp_path / "a.NOTE").write_text('format = 1\ntext = "second"')
    drop(lab, tmp_path / "a.NOTE")
    assert (notes[-1], keeper.modified) == ("second", False)
    notes.append("third")
    keeper.refresh()
    lab.window.close()
    answer(lab, "Save")
    assert read_document(tmp_path / "a.NOTE") == {"text": "third"}


def test_editing_a_saved_table_never_saves_the_smaller_copy_over_it(lab, pets, tmp_path):
    drop(lab, pets)
    answer(lab, "Open")
    lab.press("Ctrl+S")
    name_file(lab, saved := tmp_path / "pets.toml")
    whole = saved.read_text(encoding="utf-8")
    lab.press("Ctrl+T")
    lab.view.grid.rows.setData(lab.view.grid.rows.index(0, 0), "7")
    lab.settle()
    lab.press("Ctrl+S")
    name_file(lab, tmp_path / "copy.toml")
    assert saved.read_text(encoding="utf-8") == whole
    assert open_experiment(tmp_path / "copy.toml").dataset().points[0, 0] == 7
