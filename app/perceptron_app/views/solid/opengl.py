"""Whether this machine can draw in 3D, and what to show if not."""

from functools import cache

from PySide6.QtGui import QGuiApplication, QOpenGLContext
from PySide6.QtWidgets import QWidget

from perceptron_app.panels.controls import column, holding, label
from perceptron_app.state import State
from perceptron_app.views.sums import SumsView

NO_SCREEN = ("offscreen", "minimal")


def space_view(state: State) -> QWidget:
    if reason := why_no_3d():
        note = label(f"3D is off: {reason}. This is the same picture, seen edge-on.", "note", True)
        sums = SumsView(state)
        layout = column(note, sums)
        layout.setStretchFactor(sums, 1)
        return holding(layout)
    from perceptron_app.views.solid.space import SpaceView

    return SpaceView(state)


@cache
def why_no_3d() -> str | None:
    context = QOpenGLContext()
    if QGuiApplication.platformName() in NO_SCREEN or not context.create():
        return "this computer offers no OpenGL"
    if context.format().version() < (2, 1) and not context.isOpenGLES():
        return "this computer's OpenGL is older than 2.1"
    try:
        import pyqtgraph.opengl  # noqa: F401
    except Exception as problem:  # PyOpenGL fails in many ways when a system library is missing
        return f"OpenGL could not be loaded ({problem})"
    return None
