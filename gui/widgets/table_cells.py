"""How wide a table's cells are and how they are painted: the estimate first, its interval quiet."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter

from engine.metrics import METRICS
from engine.writing.table import NUMBER, Cell, Table

from .. import theme
from .header import PADDING, Align

SMALL = 0.85
TEXT = -1  # as a column's room for intervals: it holds no numbers
SHORTEST_TEXT = 112  # pixels to which words may be shortened to bring the numbers into view
LEFT, RIGHT = Align.AlignLeft | Align.AlignVCenter, Align.AlignRight | Align.AlignVCenter


class Column(NamedTuple):
    width: int
    least: int  # its width with the words shortened, but no number
    span: int  # its room for intervals


def measure(table: Table, intervals: bool) -> list[Column]:
    """Judged by the first rows and the last."""
    rows = sorted(
        {
            *range(table.height if table.height <= 24 else 14),
            *table.summary,
            *range(table.height)[-1:],
        }
    )
    columns = []
    for index, name in enumerate(table.columns[:40]):
        cells = [table.cell(row, index) for row in rows]
        spans = [cell.span for cell in cells if cell.interval]
        if (
            intervals
            and index
            and any(c.ref and METRICS[c.ref.key].interval != "none" for c in cells)
        ):
            spans.append("0.000–0.000")
        span = max((theme.advance(words, SMALL) + PADDING for words in spans), default=0)
        widths = [(theme.advance(cell.text) + 16 * cell.best, cell.is_number) for cell in cells]
        numbers = [width + span for width, is_number in widths if is_number]
        words = max(
            [theme.advance(name) + 6, *(width for width, is_number in widths if not is_number)]
        )
        width, least = (
            max([min(words, most), *numbers]) + 2 * PADDING + 4
            for most in (560 if index else 300, SHORTEST_TEXT)
        )
        columns.append(Column(width, least, span if numbers or _are_numbers(cells) else TEXT))
    return columns


def _are_numbers(cells: Sequence[Cell]) -> bool:
    """A file's own cells stay text, but those that spell numbers line up as numbers do."""
    filled = [cell.text for cell in cells if cell.text.strip()]
    return bool(filled) and all(re.match(NUMBER, words) for words in filled)


def fitted(columns: Sequence[Column], room: int) -> list[int]:
    """Spare room is shared out. Where it is short, the longest words give way first."""
    spare = (room - sum(column.width for column in columns)) // max(len(columns) - 1, 1)
    if spare >= 0:
        return [column.width + min(spare, 28) * bool(i) for i, column in enumerate(columns)]
    for most in range(560, 0, -4):
        widths = [max(min(column.width, most), column.least) for column in columns]
        if sum(widths) <= room:
            return widths
    if (over := sum(widths) - room) <= PADDING // 2 * len(widths):  # the spare pixels of each
        return [width - math.ceil(over / len(widths)) for width in widths]
    return [max(min(column.width, room // 4), column.least) for column in columns]  # it scrolls


def paint_cell(painter: QPainter, rect: QRect, cell: Cell, span: int, colours: theme.Theme) -> None:
    if not (words := cell.text):
        return
    inside = rect.adjusted(PADDING, 0, -PADDING, 0)
    undefined = isinstance(cell.value, float) and math.isnan(cell.value)
    painter.setFont(theme.font(bold=cell.best))
    painter.setPen(QColor(colours.quiet if undefined else colours.text))
    if not cell.is_number:
        words = " ".join(words[:400].split())
        painter.drawText(
            inside,
            LEFT if span == TEXT else RIGHT,
            painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, inside.width()),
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
