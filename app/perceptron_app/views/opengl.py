"""Whether this machine can draw in 3D."""

from functools import cache

from PySide6.QtGui import QGuiApplication, QOpenGLContext

NO_SCREEN = ("offscreen", "minimal")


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
