"""How wide a table's cells are and how they are painted: the estimate first, its interval quiet."""

import math
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from engine.metrics import METRICS
from engine.writing.table import Cell, Table

from .. import theme
from .header import PADDING, Align

SMALL = 0.85
TEXT = -1  # as a column's room for intervals: it holds no numbers
LEFT, RIGHT = Align.AlignLeft | Align.AlignVCenter, Align.AlignRight | Align.AlignVCenter


@lru_cache(4096)
def _advance(words: str, scale: float = 1.0) -> int:
    return QFontMetrics(theme.font(scale)).horizontalAdvance(words[:200])


def measure(table: Table, intervals: bool) -> tuple[list[int], list[int]]:
    """Each column's width and its room for intervals, judged by the first rows and the last."""
    rows = sorted({*range(min(table.height, 14)), *table.summary, *range(table.height)[-1:]})
    widths, spans = [], []
    for column, name in enumerate(table.columns[:40]):
        cells = [table.cell(row, column) for row in rows]
        span = max(
            (_advance(cell.span, SMALL) + PADDING for cell in cells if cell.interval), default=0
        )
        if (
            intervals
            and column
            and any(c.ref and METRICS[c.ref.key].interval != "none" for c in cells)
        ):
            span = max(span, _advance("0.000–0.000", SMALL) + PADDING)
        value = max((_advance(cell.text) + 16 * cell.best for cell in cells), default=0)
        widths.append(
            min(max(value + span, _advance(name) + 6), 560 if column else 300) + 2 * PADDING + 4
        )
        spans.append(span if any(cell.is_number for cell in cells) else TEXT)
    return widths, spans


def paint_cell(painter: QPainter, rect: QRect, cell: Cell, span: int, colours: theme.Theme) -> None:
    if not (words := cell.text):
        return
    inside = rect.adjusted(PADDING, 0, -PADDING, 0)
    undefined = isinstance(cell.value, float) and math.isnan(cell.value)
    painter.setFont(theme.font(bold=cell.best))
    painter.setPen(
        QColor(colours.quiet if undefined else colours.accent if cell.best else colours.text)
    )
    if not cell.is_number:
        words = " ".join(words[:400].split())
        painter.drawText(
            inside,
            LEFT,
            painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, inside.width()),
        )
        return
    painter.drawText(
        inside.adjusted(-PADDING, 0, -max(span, 0), 0), RIGHT, "● " * cell.best + words
    )
    if cell.interval:
        painter.setFont(theme.font(SMALL))
        painter.setPen(QColor(colours.quiet))
        painter.drawText(
            inside.adjusted(inside.width() - span + PADDING, 1, PADDING, 0), LEFT, cell.span
        )
