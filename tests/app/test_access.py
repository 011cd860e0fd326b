import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from perceptron_app.look import DARK, LIGHT


def luminance(colour):
    parts = [value / 255 for value in bytes.fromhex(colour[1:])]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    low, high = sorted(map(luminance, (first, second)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=lambda colours: colours.name)
def test_text_meets_wcag_aa(colours):
    inks = [colours.text, colours.muted, colours.now, colours.good, colours.pinned]
    inks += [colours.averaged, colours.held_out, colours.truth, *colours.class_text[:2]]
    grounds = [colours.card, colours.window, colours.now_wash, *colours.class_wash[:2]]
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [(colours.on_now, colours.now), (colours.good, colours.good_wash)]
    pairs += zip(colours.class_text, colours.class_wash, strict=True)
    pairs += zip(colours.on_class, colours.classes, strict=True)
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def tab_order(lab):
    lab.window.setFocus()
    stops = []
    while True:
        lab.window.focusNextChild()
        if (stop := QApplication.focusWidget()) in stops:
            return stops
        stops.append(stop)


def controls_of(window):
    takes_tab = Qt.FocusPolicy.TabFocus.value
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and each.isEnabled()
        and (each.focusPolicy().value & takes_tab or isinstance(each, QAbstractButton))
    ]


@pytest.mark.parametrize("source", ["xor", "plane", "iris"])
def test_every_control_of_every_view_is_named_and_in_reach_of_tab(lab, source):
    lab.load(source, **({"size": 200} if source == "plane" else {}))
    for fold in ("Data options", "Refine from here", "Set one by one"):
        lab.control(fold).click()
    for view in lab.window.stack.offered:
        lab.state.set_view(view)
        lab.settle()
        controls, reached = controls_of(lab.window), tab_order(lab)
        names = {each: each.accessibleName() or getattr(each, "text", str)() for each in controls}
        assert [(view, each) for each, name in names.items() if not name] == []
        assert [(view, names[each]) for each in controls if each not in reached] == []


def test_a_weight_can_be_tried_without_a_mouse(lab):
    lab.load("and", start=(0, 1, 1))
    lab.card.setFocus()
    lab.press("Return")
    lab.type(lab.card.editor.box, "-2")
    assert lab.state.errors == 0


def test_the_sheet_of_keys_lists_every_key(lab):
    lab.press("F1")
    sheet = QApplication.activeModalWidget()
    listed = " ".join(each.text() for each in sheet.findChildren(QLabel))
    sheet.close()
    for words in ("Next", "Space", "F5", "Blank the screen", "Turn the 3D picture"):
        assert words in listed


def test_text_can_be_made_larger_and_smaller(lab):
    lab.press("Ctrl+B")
    lab.press("Ctrl+=", 2)
    assert lab.state.look.scale > 1.15
    lab.press("Ctrl+-", 4)
    assert lab.state.look.scale < 0.85


def test_in_a_small_window_the_parameters_make_room_for_larger_text(lab):
    lab.press("Ctrl+=")
    assert lab.state.look.scale > 1
    assert not lab.window.form.isVisible()
    lab.press("Ctrl+-")
    assert (lab.window.form.isVisible(), lab.state.look.scale) == (True, 1)
    assert not lab.window.notices.isVisible()


@pytest.fixture
def heard(lab):
    """What a screen reader on Linux is given, from the widget that has the focus."""
    QAccessible.setActive(True)
    yield lambda: (QApplication.focusWidget() or lab.window).accessibleDescription()
    QAccessible.setActive(False)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is an announcement")
def test_steps_phases_and_notices_reach_a_screen_reader(lab, heard):
    for keys, words in (
        ("Right", "Row 2 fired and should not have"),
        ("Shift+Right", "Weigh the inputs: z = "),
        ("Ctrl+=", "The parameters made room"),
    ):
        lab.press(keys)
        lab.qtbot.waitUntil(lambda words=words: words in heard())
