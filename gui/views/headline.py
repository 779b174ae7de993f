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
from ..widgets.view import View, row, shortened, tooltip

MOST, GAP = 7, 7
SIZES = ((1.75, 0.85), (1.25, 0.85), (1.25, 0.7))
USUAL = ("0.000", "0.000–0.000")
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
        self.face, self.compact = Face(), False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(120, round(theme.font().pixelSize() * (3.2 if self.compact else 4.6)))

    def paintEvent(self, event: QPaintEvent) -> None:
        name, cell, chosen, empty, c = self.face
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(c.tint(c.accent, 0.12 if chosen else 0.05 * self.underMouse()))
            painter.setPen(QPen(QColor(c.accent if chosen or self.hasFocus() else c.line), 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            inset, small = (8, 0.85) if self.compact else (12, 1.0)
            painter.setFont(theme.font(small))
            painter.setPen(QColor(c.quiet))
            metrics, room = painter.fontMetrics(), self.width() - inset - 4
            painter.drawText(inset, inset - 5 + metrics.ascent(), shortened(metrics, name, room))
            words, baseline = "–" if empty else cell.text, self.height() - inset + 2
            large, fine = self._sizes(room)
            painter.setFont(theme.font(0.75 * large) if cell.why else theme.font(large, bold=True))
            painter.setPen(QColor(c.quiet if cell.why else c.text))
            painter.drawText(inset, baseline, words)
            if fine:
                after = inset + GAP + painter.fontMetrics().horizontalAdvance(words)
                painter.setFont(theme.font(fine))
                painter.setPen(QColor(c.quiet))
                painter.drawText(after, baseline, cell.span)

    def _sizes(self, room: int) -> tuple[float, float | None]:
        """Of the number and its interval. The usual pair decides, so that the tiles agree."""

        def fits(size: tuple[float, float], number: str, span: str) -> bool:
            return (
                theme.advance(number, size[0], bold=True) + GAP + theme.advance(span, size[1])
                < room
            )

        cell, sizes = self.face.cell, SIZES[self.compact :]
        if not fits(SIZES[1], *USUAL):
            return sizes[0][0], None
        fitting = (s for s in sizes if fits(s, *USUAL) and fits(s, cell.text, cell.span))
        return next(fitting, (SIZES[-1][0], None))


class Headline(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tiles = [Tile() for _ in range(MOST)]
        for tile in self.tiles:
            tile.clicked.connect(lambda _=False, tile=tile: self._explain(tile.face))
        self.setLayout(row(*self.tiles, spacing=8))

    def _explain(self, face: Face) -> None:
        self.store.select_number(None if face.chosen else face.cell.ref)
        if not face.chosen:
            self.store.ask("show notes")

    def set_compact(self, compact: bool) -> None:
        for tile in self.tiles:
            tile.compact = compact
            tile.updateGeometry()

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
