"""The key to a plot's lines. It has room of its own, so it never covers one."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from .. import theme
from .marks import Line

SAMPLE = 24  # pixels for the piece of line before the words
GAP = 12


class Legend(NamedTuple):
    entries: Sequence[tuple[QPointF, Line | None, str]] = ()
    width: int = 0
    height: int = 0

    def paint(self, painter: QPainter, colours: theme.Theme) -> None:
        painter.setFont(theme.font(0.85))
        metrics = painter.fontMetrics()
        for at, line, words in self.entries:
            if line is not None:
                painter.setPen(line.pen())
                middle = at + QPointF(0, metrics.height() / 2)
                painter.drawLine(middle, middle + QPointF(SAMPLE - 6, 0))
            painter.setPen(QColor(colours.quiet if line is None else colours.text))
            painter.drawText(at + QPointF(SAMPLE * (line is not None), metrics.ascent()), words)


def legend_within(lines: Sequence[Line], room: QSize, stacked: bool = False) -> Legend:
    """In rows, or one above the other. Long names shorten first, and then the thinnest lines go."""
    metrics = QFontMetrics(theme.font(0.85))
    height = max(room.height(), metrics.height())
    boldest = sorted(range(len(lines)), key=lambda i: -lines[i].width)
    narrowest = 1 if stacked else max(room.width() // 130, 1)
    tries = [(len(lines), columns) for columns in range(1, narrowest + 1)]
    tries += [(count, narrowest) for count in range(min(len(lines), 40) - 1, 0, -1)]
    for count, columns in tries:
        most = (room.width() + GAP) // columns - GAP - SAMPLE
        entries: list[tuple[Line | None, str]] = [
            (lines[i], _fitted(lines[i], metrics, most)) for i in sorted(boldest[:count])
        ]
        entries += [(None, f"and {len(lines) - count} more")] * (count < len(lines))
        legend = _in_rows(entries, metrics, 0 if stacked else room.width())
        if legend.height <= height and legend.width <= room.width():
            return legend
    return Legend()


def _fitted(line: Line, metrics: QFontMetrics, width: int) -> str:
    """A long name gives way to the figures, until it could no longer be told from the others."""
    room = width - metrics.horizontalAdvance(f"  {line.figures}" * bool(line.figures))
    figures = line.figures if room >= min(metrics.horizontalAdvance(line.name), 60) else ""
    name = metrics.elidedText(
        line.name or line.figures * (not figures),
        Qt.TextElideMode.ElideMiddle,
        room if figures else width,
    )
    return f"{name}  {figures}".strip()


def _in_rows(
    entries: Sequence[tuple[Line | None, str]], metrics: QFontMetrics, width: int
) -> Legend:
    placed, x, y, right = [], 0, 0, 0
    for line, words in entries:
        length = SAMPLE * (line is not None) + metrics.horizontalAdvance(words)
        if x and x + length > width:
            x, y = 0, y + metrics.height()
        placed.append((QPointF(x, y), line, words))
        right, x = max(right, x + length), x + length + GAP
    return Legend(placed, right, (y + metrics.height()) * bool(placed))
