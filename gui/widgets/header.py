"""A table header that paints itself.

Qt's own asks the model about every cell of a selected column, which is slow at millions of rows.
"""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from .. import theme
from .view import tooltip

Align = Qt.AlignmentFlag
PADDING = 8


class Heading(NamedTuple):
    text: str
    align: Align = Align.AlignLeft
    quiet: bool = False
    marked: bool = False
    rule: str = ""  # "top" or "bottom"
    inset: int = 0  # from the right


def paint_heading(painter: QPainter, rect: QRect, heading: Heading, colours: theme.Theme) -> None:
    if heading.marked:
        painter.fillRect(rect, colours.tint(colours.accent, 0.14))
    if heading.rule:
        y = rect.top() if heading.rule == "top" else rect.bottom()
        painter.fillRect(rect.left(), y, rect.width(), 1, QColor(colours.line))
    painter.setFont(theme.font())
    painter.setPen(QColor(colours.quiet if heading.quiet else colours.text))
    padding = 2 if heading.align == Align.AlignHCenter else PADDING
    inside = rect.adjusted(padding if heading.align == Align.AlignLeft else 2, 0, -padding, 0)
    metrics = painter.fontMetrics()
    words = metrics.elidedText(heading.text, Qt.TextElideMode.ElideMiddle, inside.width())
    inset = min(heading.inset, inside.width() - metrics.horizontalAdvance(words))
    painter.drawText(inside.adjusted(0, 0, -inset, 0), heading.align | Align.AlignVCenter, words)


class Header(QHeaderView):
    def __init__(self, view: QTableView, across: bool, heading: Callable[[int], Heading]) -> None:
        super().__init__(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical, view)
        self.across, self.heading, self.thickness = across, heading, 26
        (view.setHorizontalHeader if across else view.setVerticalHeader)(self)
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(8)
        self.sectionPressed.disconnect()  # from selecting the whole row or column
        self.sectionEntered.disconnect()

    def set_thickness(self, thickness: int) -> None:
        if thickness != self.thickness:
            self.thickness = thickness
            self.geometriesChanged.emit()

    def sizeHint(self) -> QSize:
        return QSize(self.thickness, self.thickness)

    def in_view(self) -> range:
        first = max(self.visualIndexAt(0), 0)
        last = self.visualIndexAt(self.width() if self.across else self.height())
        return range(first, min(self.count(), first + 200) if last < 0 else last + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, whole = theme.current(), self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(whole, QColor(colours.panel))
            for section in self.in_view():
                start, size = self.sectionViewportPosition(section), self.sectionSize(section)
                rect = (
                    QRect(start, 0, size, whole.height())
                    if self.across
                    else QRect(0, start, whole.width(), size)
                )
                paint_heading(painter, rect, self.heading(section), colours)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (section := self.logicalIndexAt(event.pos())) >= 0:
            QToolTip.showText(event.globalPos(), tooltip(self.heading(section).text), self)
            return True
        return super().viewportEvent(event)
