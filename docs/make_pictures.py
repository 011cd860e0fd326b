"""Make the README's pictures from the real program. Run it with `.venv`'s Python.

It needs OpenGL, and so a display. On a Linux server, put `xvfb-run -a` before the command.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from perceptron_app.export.formats import gif_of, image_of, png_of
from perceptron_app.export.pictures import still
from perceptron_app.export.slides import slide_sheet
from perceptron_app.export.work import Pieces, drawn_now, make_now, settled
from perceptron_app.lessons.offstage import dismiss, hidden_stage
from perceptron_app.stage import Stage
from perceptron_app.views.solid.opengl import why_no_3d
from perceptron_app.window import Window
from perceptron_core.cursor import Cursor
from perceptron_core.lessons.lesson import read_lesson, shipped_lessons
from perceptron_core.opening import first_screen, open_experiment
from perceptron_core.saving import write_bytes
from perceptron_core.scene import Scene

FOLDER = Path(__file__).parent / "pictures"
GIF_SCALE = 0.875
BEAT_MS, END_MS, PLAY_MS, PLAY_FRAMES = 650, 2400, 200, 12


def xor_lesson() -> bytes:
    """The rule cycles, the proof says why, and a third feature gets round it."""
    lesson = read_lesson(shipped_lessons()["why-xor-fails"])
    views = [slide.scene.view for slide in lesson.slides]
    stepped = next(k for k, slide in enumerate(lesson.slides) if slide.script.moves)
    chosen = stepped, views.index("proof"), views.index("3d")
    stage = hidden_stage(lesson.slides[0].scene.experiment, "light", GIF_SCALE)
    stage.guide.lesson = lesson
    content = gif_of(frame for index in chosen for frame in drawn_now(_beats(stage, index)))
    dismiss(stage)
    return content


def _beats(stage: Stage, index: int) -> Pieces[tuple[QImage, int]]:
    stage.guide.go_to(index)
    assert stage.guide.slide
    script, state = stage.guide.slide.script, stage.state
    for beat in range(script.last_beat + 1):
        stage.guide.go_to(index, beat)
        yield from settled(stage)
        yield _frame(stage), END_MS if beat == script.last_beat else BEAT_MS * (2 - bool(beat))
        if script.play and beat == script.moves:
            for part in range(1, PLAY_FRAMES):
                state.go_to(Cursor(state.run.steps * part // PLAY_FRAMES))
                yield _frame(stage), PLAY_MS


def _frame(stage: Stage) -> QImage:
    return image_of(slide_sheet(stage), GIF_SCALE)


def workbench() -> bytes:
    window = Window(first_screen())
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.state.look.motion = False
    window.state.look.set_theme("light")
    window.setFixedSize(1280, 720)
    window.show()
    window.state.restore(window.state.scene)  # this asks for the verdict at once
    window.state.move(3)
    list(drawn_now(settled(window.stage)))
    content = png_of([window.grab().toImage()])
    window.state.jobs.close()
    return content


def view(source: str, name: str, share: float = 1.0) -> bytes:
    """With its cards, at the last update before `share` of the run is over."""
    experiment = open_experiment(source)
    stage = hidden_stage(experiment, "light", presenting=False)
    stage.state.restore(Scene(experiment, view=name))
    stage.state.move(round(share * stage.state.run.updates))
    list(drawn_now(settled(stage)))
    stage.state.set_reveal(stage.stack.reveals)
    content = make_now(still(stage, ".png", cards=True))
    dismiss(stage)
    return content


PICTURES: dict[str, Callable[[], bytes]] = {
    "xor.gif": xor_lesson,
    "workbench.png": workbench,
    "proof.png": lambda: view("xor", "proof"),
    "plane.png": lambda: view("plane", "3d", 0.85),
    "digits.png": lambda: view("digits", "layer"),
}


def main() -> None:
    os.environ |= {"QT_ENABLE_HIGHDPI_SCALING": "0", "QT_SCALE_FACTOR": "2"}  # alike on any screen
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    QApplication([]).setStyle("Fusion")
    if reason := why_no_3d():
        sys.exit(f"The pictures need 3D, and {reason}.")
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as blank:  # so that nobody's preferences show, or change
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, blank)
        for name, make in PICTURES.items():
            write_bytes(FOLDER / name, content := make())
            print(f"{name}: {len(content) // 1000:,} kB")


if __name__ == "__main__":
    main()
