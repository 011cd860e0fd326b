"""PNG, SVG, PDF and GIF, from anything that can be painted."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPainterPath, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_app.drawing.paint import Paint
from perceptron_app.export.work import Pieces
from perceptron_app.look import Colours


@dataclass(frozen=True)
class Sheet:
    """Something to paint. In a PDF, a unit is a point."""

    size: QSizeF
    colours: Colours
    draw: Callable[[Paint], None]

    def paint_on(self, painter: QPainter, zoom: float) -> None:
        painter.save()
        try:
            painter.scale(zoom, zoom)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self.draw(Paint(painter, self.colours))
        finally:
            painter.restore()


class _Outliner(QPainter):
    """Writes text as shapes, so that it looks the same where the typeface is not installed."""

    def drawText(self, at: QPointF, text: str) -> None:  # type: ignore[override]  # noqa: N802
        outline = QPainterPath()
        outline.addText(at, self.font(), text)
        self.fillPath(outline, self.pen().color())


@contextmanager
def _buffer() -> Iterator[QBuffer]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    yield buffer
    buffer.close()


def image_of(sheet: Sheet, zoom: float) -> QImage:
    image = QImage((sheet.size * zoom).toSize(), QImage.Format.Format_RGB32)
    image.fill(sheet.colours.card)
    with QPainter(image) as painter:
        sheet.paint_on(painter, zoom)
    return image


def svg_of(sheet: Sheet, title: str) -> bytes:
    with _buffer() as buffer:
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the older one cannot clip
        svg.setOutputDevice(buffer)
        svg.setResolution(96)
        svg.setSize(sheet.size.toSize())
        svg.setViewBox(QRectF(QPointF(), sheet.size))
        svg.setTitle("".join(filter(str.isprintable, title)))  # Qt escapes the rest
        svg.setDescription("Made with Perceptron Lab")
        with _Outliner(svg) as painter:
            sheet.paint_on(painter, 1)
    return bytes(buffer.data().data())


def pdf_of(sheets: Iterable[Sheet | None], title: str) -> Pieces[bytes]:
    """An empty piece for each page, and then the file. The pages all have the size of the first."""
    with _buffer() as buffer:
        pdf, painter = QPdfWriter(buffer), QPainter()
        pdf.setTitle(title)
        pdf.setCreator("Perceptron Lab")
        pdf.setResolution(720)
        try:
            for sheet in sheets:
                if sheet and painter.isActive():
                    pdf.newPage()
                elif sheet:
                    exactly = QPageSize.SizeMatchPolicy.ExactMatch
                    pdf.setPageSize(QPageSize(sheet.size, QPageSize.Unit.Point, "", exactly))
                    pdf.setPageMargins(QMarginsF())
                    painter.begin(pdf)
                if sheet:
                    sheet.paint_on(painter, pdf.resolution() / 72)
                yield b"" if sheet else None
        finally:
            if painter.isActive():
                painter.end()
    yield bytes(buffer.data().data())


def png_of(images: Iterable[QImage]) -> bytes:
    (image,) = images
    file = io.BytesIO()
    _for_pillow(image).save(file, "PNG")
    return file.getvalue()


def gif_of(frames: Iterable[tuple[QImage, int]]) -> bytes:
    """Each frame comes with its milliseconds."""
    from PIL import Image

    def reduced() -> Iterator[Image.Image]:
        for image, milliseconds in frames:
            # Unlike the quicker methods, this one leaves a white background white.
            frame = _for_pillow(image).quantize(255, Image.Quantize.MEDIANCUT)
            frame.info["duration"] = milliseconds
            yield frame

    images, file = reduced(), io.BytesIO()
    next(images).save(file, "GIF", save_all=True, append_images=images, loop=0)
    return file.getvalue()


def _for_pillow(image: QImage) -> Any:
    from PIL import Image

    image = image.convertToFormat(QImage.Format.Format_RGB888)
    size, pixels = (image.width(), image.height()), bytes(image.constBits())
    return Image.frombytes("RGB", size, pixels, "raw", "RGB", image.bytesPerLine())
