import os
import re
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel, QLineEdit

from perceptron_app.cli import main
from perceptron_app.drawing.canvas import blank_image
from perceptron_app.drawing.paint import faded
from perceptron_app.export.formats import Sheet, pdf_of
from perceptron_app.look import LIGHT
from perceptron_core.cursor import Cursor

LESSON = """format = 1
[[slide]]
title = "Ask"
question = "Will it learn?"
answer = "In {{updates}} updates."
play = true
data = { source = "and" }
[[slide]]
title = "Tell"
caption = "It did."
"""


def export(*words):
    return main(["export", *map(str, words)])


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    flat = np.frombuffer(image.constBits(), np.uint8).astype(int)
    return flat.reshape(image.height(), image.width(), 4)


def dialog(lab, kind=QDialog):
    (shown,) = [each for each in lab.window.findChildren(kind) if each.isVisible()]
    return shown


def fill_in(lab, *texts):
    form = dialog(lab)
    boxes = form.findChildren(QLineEdit)
    for box, text in zip(boxes, texts, strict=False):
        box.selectAll()
        QTest.keyClicks(box, text)
    QTest.keyClick(boxes[0] if texts else form, Qt.Key.Key_Return)


def name_the_file(lab, path):
    chooser = dialog(lab, QFileDialog)
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def save(lab, command, path):
    lab.window.commands[command].trigger()
    name_the_file(lab, path)
    lab.settle()


def test_the_picture_is_the_one_on_screen_with_its_zoom(lab, tmp_path):
    lab.press("Right", 2)
    lab.press("Ctrl+Shift+C")
    at_home = QGuiApplication.clipboard().image()
    lab.drag(lab.view, (70, 300), (170, 250))
    save(lab, "png", tmp_path / "a.png")
    lab.press("Ctrl+Shift+C")
    saved = QImage(tmp_path / "a.png")
    assert (pixels(saved) == pixels(QGuiApplication.clipboard().image())).all()
    assert (pixels(saved) != pixels(at_home)).any()
    corner = lab.view.mapTo(lab.window.stage.picture, lab.view.rect().topLeft())
    corner -= lab.window.stage.toolbar.pos()
    small = pixels(saved)[::2, ::2][10 + corner.y() :, 10 + corner.x() :]
    screen = pixels(lab.view.grab().toImage())
    same = (small[: len(screen), : screen.shape[1]] == screen).all(axis=2)
    assert same.mean() > 0.85


@pytest.mark.parametrize("view", ["2d", "sums", "proof", "boolean", "table"])
def test_an_svg_is_all_shapes_and_looks_like_the_png(qapp, tmp_path, view):
    svg, png = tmp_path / "a.svg", tmp_path / "a.png"
    for path in (svg, png):
        assert export("xor", "-o", path, "--view", view, "--step", 5) == 0
    tags = {node.tag.split("}")[1] for node in ElementTree.parse(svg).iter()}
    assert not tags & {"image", "text"}
    wanted = QImage(png)
    drawn = QImage(wanted.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(svg)).render(painter)
    assert np.abs(pixels(drawn) - pixels(wanted)).mean() < 6


def test_an_svg_clips_each_part_where_it_stands(qapp, tmp_path):
    export("xor", "-o", tmp_path / "a.svg", "--cards")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    width = float(root.get("viewBox").split()[2])
    clips = {clip.get("id"): clip[0].get("d") for clip in root.findall(".//{*}clipPath")}
    for group in root.findall(".//{*}g[@clip-path]"):
        if group.find(".//{*}path") is not None:
            xs = [
                float(x) for x in re.findall(r"[ML]([^,]+),", clips[group.get("clip-path")[5:-1]])
            ]
            assert 0 <= min(xs) < max(xs) <= width


def test_the_edge_on_view_keeps_its_rows(qapp, tmp_path):
    export("and", "-o", tmp_path / "a.png", "--view", "sums")
    below_the_legend = np.array(Image.open(tmp_path / "a.png").convert("RGB"))[200:]
    assert (below_the_legend == (0, 0x72, 0xB2)).all(axis=2).sum() > 500


def test_a_gif_has_a_frame_for_each_update_and_leaves_the_cursor(lab, tmp_path):
    lab.load("and")
    lab.press("Right")
    lab.window.commands["gif"].trigger()
    fill_in(lab, "2", "99")
    assert any("0 (the start) to 11" in each.text() for each in dialog(lab).findChildren(QLabel))
    fill_in(lab, "2", "6")
    name_the_file(lab, tmp_path / "a.gif")
    lab.settle()
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [(f.info["duration"], f.convert("RGB")) for f in ImageSequence.Iterator(gif)]
    assert [duration for duration, _ in frames] == [900, 900, 900, 900, 2500]
    assert {frame.getpixel((0, 0)) for _, frame in frames} == {(255, 255, 255)}
    assert lab.state.cursor == Cursor(1)


@pytest.mark.parametrize("interruption", ["cancel", "edit"])
def test_an_interrupted_gif_leaves_the_old_file(lab, tmp_path, interruption):
    folder = tmp_path / "out"
    folder.mkdir()
    (old := folder / "a.gif").write_bytes(b"old")
    lab.load("titanic")
    lab.window.commands["gif"].trigger()
    fill_in(lab)
    name_the_file(lab, old)
    notices = lab.window.notices
    lab.qtbot.waitUntil(lambda: notices.isVisible() and notices.bar.value() > 0, timeout=60_000)
    if interruption == "cancel":
        lab.click(notices.button)
        assert lab.state.cursor == Cursor()
    else:
        lab.state.edit(epochs=2)
        lab.settle()
        assert "no GIF was made" in notices.message
    assert [path.read_bytes() for path in folder.iterdir()] == [b"old"]


def test_worksheets_and_latex_from_the_window(lab, tmp_path):
    lab.load("titanic")
    lab.window.commands["worksheet"].trigger()
    fill_in(lab, "3")
    name_the_file(lab, tmp_path / "a.pdf")
    lab.settle()
    assert pages(tmp_path / "a.pdf") == 6
    save(lab, "latex", tmp_path / "a.tex")
    assert "the first 1,000 of 14,280 steps" in lab.window.notices.message
    save(lab, "pdf", tmp_path / "work.toml")
    assert not (tmp_path / "work.toml").exists()


def test_a_question_gets_a_page_before_and_after_its_answer(lab, tmp_path):
    (lesson := tmp_path / "a.lesson").write_text(LESSON)
    assert not lab.window.commands["slides"].isEnabled()
    lab.window.documents.open(lesson)
    lab.settle()
    save(lab, "slides", tmp_path / "a.pdf")
    assert pages(tmp_path / "a.pdf") == 3
    # The table from glyphs to characters: private-use ones would make its digits unsearchable.
    tables = re.findall(rb"beginbfrange(.*?)endbfrange", (tmp_path / "a.pdf").read_bytes(), re.S)
    assert tables
    assert not re.search(rb"<E[0-9A-F]{3}>", b"".join(tables))
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()
    assert (lab.window.stage.guide.index, lab.state.cursor) == (0, Cursor())


def test_a_range_of_updates_as_csv(tmp_path):
    assert export("xor", "-o", tmp_path / "a.csv", "--updates", 2, 3) == 0
    assert (tmp_path / "a.csv").read_text().splitlines()[1:] == [
        "3,1,3,0,1,1,0,0,1",
        "4,1,4,1,1,0,-1,-1,0",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("xor -o a.bmp", "should end in"),
        ("xor -o a.png --step 81", "steps 0 to 80"),
        ("xor -o a.png --view 3d", "does not suit"),
        ("xor -o a.png --view prof", "proof"),
        ("xor -o a.gif --view proof", "does not change"),
        ("xor -o a.gif --updates 5 2", "no range"),
        ("xor -o a.csv --step 1", "--step does not apply"),
        ("xor -o a.pdf --variants 0", "1 or more"),
        ("titanic -o a.pdf --worksheet", "Make variants"),
        ("why-xor-fails -o a.png", "--slide"),
        ("why-xor-fails -o a.png --slide 99", "no slide 99"),
        ("xor -o missing/a.png", "Could not write"),
        ("data.csv -o data.csv", "is the input"),
    ],
)
def test_refusals(qapp, tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    (data := tmp_path / "data.csv").write_text(table := "a,b,c\n1,2,0\n2,1,1\n")
    assert export(*words.split()) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [data]
    assert data.read_text() == table


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_2d_works_and_3d_says_what_to_do(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}

    def run(*words):
        command = [sys.executable, "-m", "perceptron_app", "export", *words]
        return subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True)

    flat, solid = run("xor", "-o", "a.pdf"), run("plane", "-o", "b.png")
    assert (flat.returncode, flat.stderr, pages(tmp_path / "a.pdf")) == (0, "", 1)
    assert solid.returncode == 2
    assert "--view sums" in solid.stderr


def test_an_image_in_a_pdf_is_not_as_faint_as_the_fill_before_it(qapp):
    def draw(paint):
        paint.box(QRectF(0, 0, 9, 9), faded("#000000", 0.1))
        paint.painter.drawImage(QRectF(0, 0, 9, 9), blank_image(2, 2))

    *_, pdf = pdf_of([Sheet(QSizeF(9, 9), LIGHT, draw)], "")
    streams = re.findall(rb"stream\n(x.*?)\nendstream", pdf, re.S)
    (page,) = [text for text in map(zlib.decompress, streams) if b" Do" in text]
    states = re.findall(rb"/(GState\d+|GSa) gs", page[: page.index(b" Do")])
    assert states[-1] == b"GSa"  # Qt's name for the opaque state


def test_slides_with_many_rows_hold_them_as_an_image(qapp, tmp_path):
    lesson = tmp_path / "a.lesson"
    lesson.write_text(LESSON.replace('source = "and"', 'source = "clusters", size = 9000'))
    assert export(lesson, "-o", tmp_path / "a.pdf") == 0
    assert b"/Subtype /Image" in (tmp_path / "a.pdf").read_bytes()
