import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from perceptron_app.lessons.notes import NotesWindow
from perceptron_app.lessons.picker import Picker
from perceptron_app.lessons.typeset import Typeset, formula_svg, formulas_in
from perceptron_core.cursor import Cursor
from perceptron_core.documents import write_document
from perceptron_core.lessons.figures import NONE
from perceptron_core.lessons.lesson import lesson_to_document, read_lesson, shipped_lessons


def begin(lab, name, slide=0):
    lab.window.lessons.open(shipped_lessons()[name])
    lab.settle()
    guide = lab.window.stage.guide
    guide.go_to(slide)
    lab.settle()
    return guide


def present(lab):
    lab.press("F5")
    lab.qtbot.waitUntil(lab.window.isActiveWindow)
    assert lab.state.presenting


def screen(lab):
    guide, state = lab.window.stage.guide, lab.state
    words = [block.text for block in guide.blocks if block.beat <= guide.beat]
    return guide.index, state.scene, state.weights.tolist(), state.pinned is None, words


@pytest.mark.parametrize("name", shipped_lessons())
def test_a_clicker_walks_every_slide_forwards_and_exactly_back(lab, name):
    guide = begin(lab, name)
    present(lab)
    screens = [screen(lab)]
    while guide.next_slide or guide.beat < guide.slide.script.last_beat:
        lab.press("PgDown")
        screens.append(screen(lab))
        script, asked = guide.slide.script, guide.slide.scene.view
        assert screens[-1] != screens[-2], f"a press did nothing on “{script.title}”"
        assert asked in ("", lab.state.view)
        assert lab.window.notices.message == ""
        assert "{{" not in script.title
        for block in guide.blocks:
            assert "{{" not in block.text
            assert NONE not in block.text
            assert all(map(formula_svg, formulas_in(block.text)))
        if script.moves and lab.window.stack.reveals:
            assert script.moves == lab.window.stack.reveals
    for earlier in reversed(screens[:-1]):
        lab.press("PgUp")
        assert screen(lab) == earlier
    lab.press("Esc")
    assert lab.window.close(), "taking a lesson leaves nothing to save"


def test_the_picker_starts_a_lesson_in_the_ordinary_window(lab, qtbot):
    lab.click(lab.window.lessons_button)
    picker = lab.window.findChild(Picker)
    lab.click(picker.tiles[3])
    panel = lab.window.lessons.panel
    assert panel.isVisible()
    assert panel.title.text() == "Four rows. How hard can it be?"
    lab.click(panel.next)
    assert panel.title.text() == "Three is easy"
    lab.click(panel.leave)
    assert lab.window.form.isVisible()


def test_figures_follow_a_live_edit_and_one_key_restores_the_slide(lab):
    guide = begin(lab, "learning-rule", 7)
    present(lab)
    assert "η = 10," in guide.blocks[0].text
    lab.press("-")
    assert "η = 7," in guide.blocks[0].text
    lab.press("R")
    assert lab.state.run.settings.learning_rate == 10


def test_a_challenge_ticks_itself_off(lab):
    guide = begin(lab, "neuron", 6)
    assert not guide.challenge_met
    axes = lab.view.axes
    lab.drag(lab.view, axes.place((0.375, 0.5)), axes.place((0.6, 0.5)), axes.place((1.0, 0.5)))
    assert lab.state.errors == 0
    assert guide.challenge_met


def test_presenting_needs_no_lesson_and_can_be_blanked_and_left(lab):
    present(lab)
    assert not lab.window.form.isVisible()
    lab.press("Down")
    assert lab.state.cursor.step == 2
    for key in ("B", "."):
        lab.press(key)
        assert lab.window.grab().toImage().pixelColor(400, 300).name() == "#000000"
        lab.press("PgDown")
        assert (lab.window.presenter.blind.isVisible(), lab.state.cursor.step) == (False, 2)
    lab.press("Esc")
    assert lab.window.form.isVisible()
    assert not lab.window.isFullScreen()


def test_the_notes_screen_previews_the_next_slide_and_can_be_lost(lab, qtbot):
    guide = begin(lab, "why-xor-fails", 2)
    present(lab)
    presenter, only = lab.window.presenter, QGuiApplication.primaryScreen()
    presenter.show_on(only, only)
    notes = presenter.notes
    assert isinstance(notes, NotesWindow)
    qtbot.waitUntil(lambda: not notes.preview.isNull(), timeout=30_000)
    lab.press("PgDown")
    before = screen(lab)
    QGuiApplication.instance().screenRemoved.emit(only)
    lab.settle()
    assert (presenter.notes, screen(lab), guide.beat) == (None, before, 1)
    assert lab.state.presenting


def test_an_open_question_gives_nothing_away(lab):
    """Two runs that differ only in the answer must look alike."""
    pictures = []
    for start in ((1, 1, 1), (-1, 1, 1)):
        lab.load("and", start=start)
        lab.press("Q")
        assert lab.view.prompt.text == "Will it fire?"
        assert lab.window.stack.offered == ["predict"]
        assert lab.card.numbers.z == "?"
        assert re.fullmatch(r"Weigh the inputs: z = [^=]+ = \?", lab.card.accessibleDescription())
        assert not lab.window.transport.isVisible()
        pictures.append(lab.window.stage.picture.grab().toImage())
        lab.press("Q")
    assert pictures[0] == pictures[1]


def test_a_student_is_told_which_part_went_wrong(lab):
    lab.press("Ctrl+2")
    lab.press("Right")
    lab.press("Q")
    view = lab.view
    lab.click(view.no)
    assert view.prompt.marking == (False, "Not so. The sum z is 0.75.")
    lab.click(view.yes)
    lab.click(view.yes)
    assert view.prompt.text == "What are the new weights?"
    for typed, told in [
        (("0.5", "2", "-1.25"), "sign"),
        (("-1", "2", "1"), "η is missing"),
        (("0", "2", "0.25"), "bias"),
        (("-0.5", "2", "0.25"), "Right"),
    ]:
        for box, text in zip(view.boxes, typed, strict=False):
            box.setText(text)
        lab.click(view.check)
        assert told in view.prompt.marking[1]
    assert lab.state.cursor == Cursor(2)


def test_a_lesson_is_written_reordered_undone_and_read_back(lab, tmp_path):
    lessons = lab.window.lessons
    lab.press("Right")
    lab.press("Ctrl+M")
    editor = lessons.editor
    QTest.keyClicks(editor.texts["caption"], "Now {{errors}} wrong")
    lab.load("xor")
    lab.click(editor.buttons["Add the screen as a slide"])
    lab.click(editor.buttons["Up"])
    lab.click(editor.buttons["Delete"])
    lab.click(editor.buttons["Undo"])
    assert [editor.list.item(k).text() for k in range(2)] == ["1. XOR", "2. Two clusters"]
    assert lessons.keeper.modified

    path = tmp_path / "mine.lesson"
    write_document(path, lesson_to_document(lessons.draft.lesson))
    for written, read in zip(lessons.draft.lesson.slides, read_lesson(path).slides, strict=True):
        assert (written.script, written.scene) == (read.script, read.scene)
    editor.list.setCurrentRow(1)
    lab.settle()
    assert lab.window.stage.guide.blocks[0].text == "Now 1 wrong"


def test_an_unknown_figure_is_named_as_it_is_typed(lab):
    lab.press("Ctrl+M")
    editor = lab.window.lessons.editor
    QTest.keyClicks(editor.texts["caption"], "{{erors}} and more")
    QTest.keyClick(editor.texts["caption"], Qt.Key.Key_Tab)
    assert 'Did you mean "errors"' in editor.problem.text()
    lab.settle()
    assert lab.window.stage.guide.blocks[0].text == "{{erors}} and more"


@pytest.mark.parametrize("key", ["R", "PgDown"])
def test_a_stray_pan_does_not_outlive_its_slide(lab, key):
    lab.window.lessons.open(shipped_lessons()["why-xor-fails"])
    lab.settle()
    lab.drag(lab.view, (90, 40), (200, 120))
    assert not lab.view.is_home
    lab.press(key)
    assert lab.view.is_home


def test_the_flat_picture_of_a_prediction_goes_as_soon_as_the_data_is_not_flat(lab):
    lab.press("Q")
    picture, seen = lab.view.picture, []
    lab.state.run_changed.connect(lambda: seen.append(picture.isVisible()))
    lab.load("digits")
    assert seen == [False]


def test_a_prediction_can_be_made_by_keyboard_and_space_gives_nothing_away(lab):
    lab.press("Q")
    lab.press("Space")
    assert (lab.window.player.playing, lab.state.cursor) == (False, Cursor(1, 1))
    lab.press("Y")
    lab.qtbot.waitUntil(lambda: lab.state.cursor == Cursor(1, 2))
    lab.press("Esc")
    assert not lab.state.predicting()


def test_predicting_in_the_middle_of_a_lesson_takes_the_arrow_key(lab):
    lab.window.lessons.open(shipped_lessons()["why-xor-fails"])
    lab.settle()
    lab.press("Q")
    lab.press("Right")
    assert (lab.window.stage.guide.index, lab.state.cursor) == (0, Cursor(1, 2))


def test_a_strangers_caption_loads_nothing_and_stays_text(qapp, tmp_path):
    picture = tmp_path / "secret.png"
    qapp.primaryScreen().grabWindow(0, 0, 0, 300, 300).save(str(picture))
    caption = f'![x]({picture}) <img src="{picture}"> <b>a<b</b> $\\frac{{$ costs $5 or $6'
    words = Typeset(caption, 16, 400, "#000000", 5000)
    assert words.height < 60
    assert f'<img src="{picture}"> <b>a<b</b>' in words.document.toPlainText()
    assert words.document.toPlainText().endswith("costs $5 or $6")


def test_leaving_a_lesson_brings_back_the_usual_overlays(lab):
    usual = set(lab.state.shown)
    begin(lab, "why-xor-fails")
    assert lab.state.shown != usual
    lab.click(lab.window.lessons.panel.leave)
    assert lab.state.shown == usual


@pytest.mark.parametrize("start", ["uniform", (1, 2, 3)])
def test_a_run_pinned_with_other_features_travels_with_its_slide(lab, tmp_path, start):
    lab.load("titanic", start=start)
    pinned = lab.state.run
    lab.press("P")
    lab.state.edit(features=["fare", "sex"], learning_rate=0.5)
    lab.settle()
    lab.press("Ctrl+M")
    write_document(tmp_path / "a.lesson", lesson_to_document(lab.window.lessons.draft.lesson))
    lab.window.stage.guide.begin(read_lesson(tmp_path / "a.lesson"))
    lab.settle()
    assert lab.state.pinned.run is not pinned
    assert lab.state.pinned.run.weights.tolist() == pinned.weights.tolist()
