"""The parts of the 3D view that need depth: points and planes, drawn by pyqtgraph's OpenGL items.

The scene is never shown as a widget; the view asks it for a picture. A GL widget in the window
would send every 2D frame through OpenGL too, which is slow on machines without a graphics card.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph.opengl as gl
from OpenGL import GL
from OpenGL.GL import shaders
from PySide6.QtCore import QCoreApplication, QSize
from PySide6.QtGui import QColor, QImage, QMatrix4x4, QOpenGLContext, QResizeEvent, QSurfaceFormat

from perceptron_app.guarded import Guarded
from perceptron_core.arrays import Floats

# Carried in a point's alpha, for the shader.
CIRCLE, RING, SQUARE, HOLLOW_SQUARE = 1.0, 0.75, 0.5, 0.25
BLENDING = {
    GL.GL_DEPTH_TEST: True,
    GL.GL_BLEND: True,
    GL.GL_CULL_FACE: False,
    # Leaves premultiplied alpha, so the picture can be laid over the painted axes.
    "glBlendFuncSeparate": (
        GL.GL_SRC_ALPHA,
        GL.GL_ONE_MINUS_SRC_ALPHA,
        GL.GL_ONE,
        GL.GL_ONE_MINUS_SRC_ALPHA,
    ),
}
VERTEX = """
uniform mat4 u_mvp;
attribute vec4 a_position;
attribute vec4 a_color;
attribute float a_size;
varying vec4 colour;
varying float size;
void main() {
    gl_Position = u_mvp * a_position;
    gl_PointSize = a_size;
    colour = a_color;
    size = a_size;
}"""
FRAGMENT = """
varying vec4 colour;
varying float size;
void main() {
    vec2 p = abs(gl_PointCoord - 0.5) * size;
    float inside = colour.a > 0.6 ? 0.5 * size - length(p) : 0.44 * size - max(p.x, p.y);
    if (mod(colour.a + 0.1, 0.5) > 0.25) inside = min(inside, 1.6 + 0.05 * size - inside);
    if (inside < 0.1) discard;
    gl_FragColor = vec4(colour.rgb, min(inside, 1.0));
}"""


def rgba(colour: str, alpha: float) -> tuple[float, float, float, float]:
    parsed = QColor(colour)
    return parsed.redF(), parsed.greenF(), parsed.blueF(), alpha


class Markers(gl.GLScatterPlotItem):  # type: ignore[misc]
    """pyqtgraph's points are all round; classes must differ in shape too."""

    @staticmethod
    @cache
    def getShaderProgram() -> Any:  # noqa: N802
        embedded = QOpenGLContext.currentContext().isOpenGLES()
        head = "#version 100\nprecision highp float;\n" if embedded else "#version 120\n"
        program = shaders.compileProgram(
            shaders.compileShader(head + VERTEX, GL.GL_VERTEX_SHADER),
            shaders.compileShader(head + FRAGMENT, GL.GL_FRAGMENT_SHADER),
        )
        for place, name in enumerate(("a_position", "a_color", "a_size")):
            GL.glBindAttribLocation(program, place, name)
        GL.glLinkProgram(program)
        return program


class GLScene(Guarded, gl.GLViewWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        surface = QSurfaceFormat()
        surface.setAlphaBufferSize(8)
        self.setFormat(surface)
        self.setBackgroundColor((0, 0, 0, 0))
        self._matrix = QMatrix4x4()
        self._markers = Markers(glOptions=BLENDING)
        self._planes = gl.GLMeshItem(smooth=False, computeNormals=False, glOptions=BLENDING)
        self._planes.setDepthValue(1)  # see-through, so drawn last
        self.addItem(self._markers)
        self.addItem(self._planes)

    def projectionMatrix(self, region: object, viewport: object) -> QMatrix4x4:  # noqa: N802
        return self._matrix

    def viewMatrix(self) -> QMatrix4x4:  # noqa: N802
        return QMatrix4x4()

    def set_markers(self, points: Floats, colours: Floats, sizes: Floats) -> None:
        """Give the furthest first, so that their soft edges blend rightly."""
        self._markers.setData(pos=points, color=colours, size=sizes)

    def set_planes(self, planes: list[tuple[Floats, tuple[float, ...]]]) -> None:
        """Each is a convex polygon and its colour."""
        fans = [
            (corners[[0, k, k + 1]], colour)
            for corners, colour in planes
            for k in range(1, len(corners) - 1)
        ]
        self._planes.setVisible(bool(fans))
        if fans:
            self._planes.setMeshData(
                vertexes=np.array([triangle for triangle, _ in fans], np.float32),
                vertexColors=np.array([[colour] * 3 for _, colour in fans], np.float32),
            )

    def warm_ups(self) -> list[Callable[[], object]]:
        """Starting OpenGL, and compiling each shader. A picture after each one carries it out."""
        return [
            lambda: self.set_planes([]),
            lambda: self.set_markers(np.zeros((1, 3)), np.ones((1, 4)), np.ones(1)),
            lambda: self.set_planes([(np.eye(3), (1.0, 1.0, 1.0, 0.5))]),
        ]

    def picture(self, size: QSize, matrix: Floats) -> QImage:
        """`matrix` takes the cube to OpenGL's own space, which runs from −1 to 1."""
        self._matrix = QMatrix4x4(*matrix.ravel().tolist())
        if size != self.size():
            before = self.size()
            self.resize(size)
            # Qt does not tell a hidden widget, which would go on with its old frame buffer.
            QCoreApplication.sendEvent(self, QResizeEvent(size, before))
        image: QImage = self.grabFramebuffer()
        image.setDevicePixelRatio(1)
        return image
