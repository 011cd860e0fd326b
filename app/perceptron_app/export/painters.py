"""QPainter, with the faults of Qt's SVG and PDF writers made good."""

from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF
from PySide6.QtSvg import QSvgGenerator


class PdfPainter(QPainter):
    """Skips empty shapes, which Qt would write as syntax errors, and keeps images opaque."""

    def drawImage(self, *place_and_image: Any) -> None:  # noqa: N802
        self.save()
        self.setBrush(Qt.GlobalColor.black)  # or it would be as see-through as the last fill
        super().drawImage(*place_and_image)
        self.restore()

    def drawLine(self, line: QLineF) -> None:  # type: ignore[override]  # noqa: N802
        if not line.isNull():
            super().drawLine(line)

    def drawPolygon(self, corners: QPolygonF) -> None:  # type: ignore[override]  # noqa: N802
        if not corners.isEmpty():
            super().drawPolygon(corners)


class SvgPainter(QPainter):
    """Keeps its own clips: after `restore`, Qt's writer scales and moves them a second time."""

    def __init__(self, svg: QSvgGenerator) -> None:
        super().__init__(svg)
        self._clips = [svg.viewBoxF()]  # one for each `save`, in the file's coordinates

    def drawText(self, at: QPointF, text: str) -> None:  # type: ignore[override]  # noqa: N802
        """As shapes, so that it looks the same where the typeface is not installed."""
        if text.strip():
            outline = QPainterPath()
            outline.setFillRule(Qt.FillRule.WindingFill)
            outline.addText(at, self.font(), text)
            self.fillPath(outline, self.pen().color())

    def setClipRect(self, area: QRect | QRectF, *_: Any) -> None:  # type: ignore[override]  # noqa: N802
        self._clips[-1] = self._clips[-1].intersected(self.transform().mapRect(QRectF(area)))
        self._clip()

    def save(self) -> None:
        super().save()
        self._clips.append(self._clips[-1])

    def restore(self) -> None:
        super().restore()
        self._clips.pop()
        self._clip()

    def _clip(self) -> None:
        transform, outline = self.transform(), QPainterPath()
        outline.addRect(self._clips[-1])
        self.resetTransform()
        self.setClipPath(outline)
        self.setTransform(transform)
