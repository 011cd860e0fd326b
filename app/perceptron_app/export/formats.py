"""PNG, SVG, PDF and GIF, from anything that can be painted."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_app.drawing.paint import Paint
from perceptron_app.export.painters import PdfPainter, SvgPainter
from perceptron_app.export.palette import Palette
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
        with SvgPainter(svg) as painter:
            sheet.paint_on(painter, 1)
    return bytes(buffer.data().data())


def pdf_of(sheets: Iterable[Sheet | None], title: str) -> Pieces[bytes]:
    """An empty piece for each page, and then the file. The pages all have the size of the first."""
    with _buffer() as buffer:
        pdf, painter = QPdfWriter(buffer), PdfPainter()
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
    with _buffer() as buffer:
        QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def gif_of(frames: Iterable[tuple[QImage, int]]) -> bytes:
    """Each frame comes with its milliseconds."""
    from PIL import Image

    def reduced() -> Iterator[Image.Image]:
        palette = Palette()
        for image, milliseconds in frames:
            whole = image.convertToFormat(QImage.Format.Format_RGB32)
            places = palette.places_of(np.frombuffer(whole.constBits(), np.int32) & 0xFFFFFF)
            frame = Image.frombytes("P", (whole.width(), whole.height()), places.tobytes())
            frame.putpalette(np.array(palette.colours, np.uint8).tobytes())
            frame.info["duration"] = milliseconds
            yield frame

    images, file = reduced(), io.BytesIO()
    next(images).save(file, "GIF", save_all=True, append_images=images, loop=0)
    return file.getvalue()
