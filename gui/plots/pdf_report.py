"""The whole report as a PDF: figures, tables, notes and methods."""

from collections.abc import Callable, Iterator
from html import escape

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QTextDocument

from engine.report import Report
from engine.writing.markup import MARKUPS, sections

from .. import theme
from .figures import Figure, pdf_writer

MARGIN = 56
ROWS = 36  # in one block, which fits on a page
STYLE = "th { border-bottom: 1px solid #444; } td, th { white-space: nowrap; padding: 2px 8px; }"


def blocks(report: Report) -> list[str]:
    """HTML in pieces that each stay on one page. This needs no Qt, so a worker can do it."""
    return ["".join(section) for section in sections(report, MARKUPS["html"], ROWS)]


def write_pages(out: QBuffer, title: str, html: list[str], figures: list[Figure]) -> Iterator[None]:
    """Yields after each piece, so that the window can go on between them."""
    writer = pdf_writer(out, QPageSize(QPageSize.PageSizeId.A4), title)
    width, bottom = writer.width() - 2 * MARGIN, writer.height() - MARGIN
    with QPainter(writer) as painter:
        y = float(MARGIN)

        def place(height: float) -> float:
            nonlocal y
            if y + height > bottom and y > MARGIN:
                writer.newPage()
                y = MARGIN
            y += height + 8
            return y - height - 8

        def draw(x: float, top: float, scale: float, paint: Callable[[QPainter], object]) -> None:
            painter.save()
            painter.translate(x, top)
            painter.scale(scale, scale)
            paint(painter)
            painter.restore()

        def text(piece: str) -> None:
            page = QTextDocument()
            page.setDefaultFont(theme.font(0.9))
            page.setDefaultStyleSheet(STYLE)
            page.setDocumentMargin(0)
            page.setHtml(f'<body style="color: black">{piece}</body>')
            page.setTextWidth(width)
            scale = min(1, width / page.size().width(), (bottom - MARGIN) / page.size().height())
            draw(MARGIN, place(page.size().height() * scale), scale, page.drawContents)

        text(f"<h1>{escape(title)}</h1>")
        half = (width - 16) / 2
        for pair in (figures[i : i + 2] for i in range(0, len(figures), 2)):
            scales = [min(1, half / figure.size.width()) for figure in pair]
            top = place(30 + max(f.size.height() * s for f, s in zip(pair, scales, strict=True)))
            for x, figure, scale in zip((MARGIN, MARGIN + half + 16), pair, scales, strict=False):
                painter.setFont(theme.font(0.9, bold=True))
                painter.setPen(QColor(theme.PAPER.text))
                painter.drawText(
                    QRectF(x, top + 6, half, 20), Qt.AlignmentFlag.AlignLeft, figure.title
                )
                draw(x, top + 26, scale, figure.paint)
                yield
        for piece in html:
            text(piece)
            yield
