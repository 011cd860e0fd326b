"""Markdown with formulas, from a stranger: no HTML, no images, nothing fetched from anywhere."""

import re
import threading
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QByteArray, QRectF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPalette,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtSvg import QSvgRenderer

from perceptron_app.drawing.fonts import font
from perceptron_app.drawing.paint import Paint
from perceptron_app.guarded import Guarded

FORMULA = re.compile(r"(?<!\\)\$(?=\S)([^$\n]{1,300}?)(?<=\S)\$(?!\d)")
MARK = "\ue000"  # holds a formula's place while the Markdown is read
MOST_FORMULAS = 30
SET_AT = 20  # the size at which ziamath sets a formula; it is scaled from there
SHARPNESS = 4  # pixels for each unit
_SETTING = threading.Lock()  # ziamath reads glyphs from one open font, whichever thread asks


@lru_cache(maxsize=512)
def formula_svg(latex: str) -> bytes | None:
    """None if it is not LaTeX that we can set. Slow, so lessons ask for theirs ahead of time."""
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only the older SVG
    try:
        with _SETTING:
            return str(ziamath.Latex(latex, size=SET_AT, inline=True).svg()).encode()
    except Exception:  # it has no one exception for bad LaTeX
        return None


def formulas_in(text: str) -> list[str]:
    return FORMULA.findall(text)[:MOST_FORMULAS]


class _SealedDocument(Guarded, QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:  # noqa: N802
        """Only asked for what we did not add ourselves. Given nothing, Qt would try the disk."""
        return QImage(1, 1, QImage.Format.Format_Alpha8)


class Typeset:
    def __init__(self, markdown: str, size: int, weight: int, colour: str, width: float) -> None:
        self._colour = colour
        self.document = document = _SealedDocument()
        document.setDefaultFont(font(size, weight, steady=False))
        document.setDocumentMargin(0)
        document.setIndentWidth(1.2 * size)
        document.setUseDesignMetrics(True)
        markdown = markdown.replace(MARK, "").replace("![", "!\\[").replace("η = ", "η\xa0=\xa0")
        features = QTextDocument.MarkdownFeature
        marked = FORMULA.sub(MARK, markdown, MOST_FORMULAS)
        document.setMarkdown(marked, features.MarkdownDialectCommonMark | features.MarkdownNoHTML)
        self.plain = document.toPlainText()  # for a screen reader
        for number, latex in enumerate(formulas_in(markdown)):
            self.plain = self.plain.replace(MARK, latex, 1)
            self._insert_formula(document.find(MARK), f"formula{number}", latex, size)
        self._space_paragraphs(size)
        document.setTextWidth(width)
        self.height = document.size().height()

    def draw(self, paint: Paint, x: float, y: float) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(self._colour))
        context.palette = palette
        paint.painter.save()
        paint.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paint.painter.translate(x, y)
        self.document.documentLayout().draw(paint.painter, context)
        paint.painter.restore()

    def _space_paragraphs(self, size: int) -> None:
        block = self.document.begin()
        while block.isValid():
            spacing = block.blockFormat()
            spacing.setTopMargin(
                0 if block.position() == 0 else size * (0.3 if block.textList() else 0.6)
            )
            spacing.setBottomMargin(0)
            spacing.setLineHeight(1.36 * size, QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
            QTextCursor(block).setBlockFormat(spacing)
            block = block.next()

    def _insert_formula(self, place: QTextCursor, name: str, latex: str, size: int) -> None:
        if place.isNull():
            return
        image = _formula_image(latex, size, self._colour)
        if image is None:
            place.insertText(latex)
            return
        self.document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        picture = QTextImageFormat()
        picture.setName(name)
        picture.setWidth(image.width() / SHARPNESS)
        picture.setHeight(image.height() / SHARPNESS)
        picture.setFont(font(size))
        picture.setVerticalAlignment(QTextImageFormat.VerticalAlignment.AlignMiddle)
        place.insertImage(picture)


@lru_cache(maxsize=256)
def _formula_image(latex: str, size: int, colour: str) -> QImage | None:
    svg = formula_svg(latex)
    if svg is None:
        return None
    renderer = QSvgRenderer(QByteArray(svg))
    box, scale = renderer.viewBoxF(), 1.14 * size / SET_AT  # its letters are smaller than Inter's
    if not (0 < box.width() < 100 * SET_AT and 0 < box.height() < 20 * SET_AT):
        return None
    # Qt centres an image half an x above the baseline; padding makes the baselines meet.
    middle = QFontMetricsF(font(size)).xHeight() / 2
    above, below = -box.top() * scale - middle, box.bottom() * scale + middle
    half = max(above, below)
    width, height = round(box.width() * scale) * SHARPNESS, round(2 * half) * SHARPNESS
    image = QImage(max(width, 1), max(height, 1), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(SHARPNESS, SHARPNESS)
        renderer.render(painter, QRectF(0, half - above, box.width() * scale, above + below))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(colour))
    return image
