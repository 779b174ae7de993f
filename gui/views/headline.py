"""The few numbers that most people came for."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from engine.metrics import METRICS
from engine.writing.table import Cell, figure
from engine.writing.tables import headline

from .. import theme
from ..store import Store
from ..widgets.view import View, row, tooltip

MOST = 7
NAMES = {"recall": "Recall (sensitivity)", "precision": "Precision (PPV)"}


class Face(NamedTuple):
    name: str = ""
    cell: Cell = Cell()
    chosen: bool = False
    empty: bool = True
    colours: theme.Theme = theme.LIGHT


class Tile(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.face = Face()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(120, round(theme.font().pixelSize() * 4.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        name, cell, chosen, empty, c = self.face
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(c.tint(c.accent, 0.12 if chosen else 0.05 * self.underMouse()))
            painter.setPen(QPen(QColor(c.accent if chosen or self.hasFocus() else c.line), 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            painter.setFont(theme.font())
            painter.setPen(QColor(c.quiet))
            name = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, self.width() - 18
            )
            painter.drawText(12, 7 + painter.fontMetrics().ascent(), name)
            words, baseline = "–" if empty else cell.text, self.height() - 10
            painter.setFont(theme.font(1.3) if cell.why else theme.font(1.75, bold=True))
            painter.setPen(QColor(c.quiet if cell.why else c.text))
            painter.drawText(12, baseline, words)
            after = 19 + painter.fontMetrics().horizontalAdvance(words)
            painter.setFont(theme.font(0.85))
            if after + painter.fontMetrics().horizontalAdvance(cell.span) < self.width() - 2:
                painter.setPen(QColor(c.quiet))
                painter.drawText(after, baseline, cell.span)


class Headline(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tiles = [Tile() for _ in range(MOST)]
        for tile in self.tiles:
            tile.clicked.connect(
                lambda _=False, tile=tile: store.select_number(
                    None if tile.face.chosen else tile.face.cell.ref
                )
            )
        self.setLayout(row(*self.tiles, spacing=8))
        self.setFocusProxy(self.tiles[0])

    def refresh(self) -> None:
        report = self.store.shown
        refs = headline(report)
        for tile, ref in zip(self.tiles, refs, strict=False):
            cell = figure(report, ref)
            name = (
                NAMES.get(ref.key, METRICS[ref.key].name)
                if ref.scope == "class"
                else report.title(ref)
            )
            face = Face(
                name, cell, ref == self.store.selection.ref, report.is_empty, theme.current()
            )
            if face != tile.face:
                tile.face = face
                about = f"Undefined, because {cell.why}." if cell.why else METRICS[ref.key].meaning
                tile.setToolTip(tooltip(f"{report.title(ref)}\n{about}"))
                tile.setAccessibleName(f"{report.title(ref)}: {cell.text}")
                tile.update()
        for index, tile in enumerate(self.tiles):
            tile.setVisible(index < len(refs))
