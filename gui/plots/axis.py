"""An axis whose labels never collide. It paints them itself, since pyqtgraph's are HTML."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from .. import theme
from ..widgets.view import shortened
from .plot import Ticks

TICK = 4
LONGEST_NAME = 76  # pixels


class Axis(pg.AxisItem):
    def __init__(self, side: str, box: Any) -> None:
        self.upright = side == "left"
        super().__init__(side, linkView=box)
        self.title, self.colours = "", theme.current()
        self.names: Ticks | None = None
        self.reach = (0.0, 0.0)  # how far words may go before its start and after its end

    def describe(self, title: str, names: Ticks | None, colours: theme.Theme) -> None:
        metrics, middle = QFontMetrics(theme.font(0.85)), Qt.TextElideMode.ElideMiddle
        self.title, self.colours = title, colours
        self.names = names and [
            (at, metrics.elidedText(" ".join(name.split()), middle, LONGEST_NAME))
            for at, name in names
        ]
        self.update()

    @property
    def thickness(self) -> int:
        metrics, line = QFontMetrics(theme.font(0.85)), QFontMetrics(theme.font(0.9)).height()
        labels = [name for _, name in self.names or [(0, "0.000")]]
        across = max(map(metrics.horizontalAdvance, labels)) if self.upright else metrics.height()
        return across + TICK + 5 + (line + 2 * self.upright) * bool(self.title)

    @property
    def length(self) -> float:
        return float(self.size().height() if self.upright else self.size().width())

    def ticks(self) -> Ticks:
        """Each label that there is room for, with its pixel along the axis."""
        low, high = sorted(self.range)
        for density in (2.0, 1.2, 0.6):
            ticks = [
                tick for tick in self.names or self._numbers(density) if low <= tick[0] <= high
            ]
            if (stride := self._stride(ticks)) == 1:
                break
        backwards = self.upright and not self.linkedView().yInverted()
        return [
            (self.length * ((high - at) if backwards else (at - low)) / (high - low), name)
            for at, name in ticks[::stride]
        ]

    def _stride(self, ticks: Ticks) -> int:
        """Every how many of these labels there is room for."""
        if len(ticks) < 2:
            return 1
        (low, high), metrics = sorted(self.range), QFontMetrics(theme.font(0.85))
        widest = max(metrics.horizontalAdvance(name) for _, name in ticks) + 10
        gap = abs(ticks[1][0] - ticks[0][0]) / (high - low) * max(self.length, 1)
        return math.ceil((metrics.height() if self.upright else widest) / gap)

    def _numbers(self, density: float) -> Ticks:
        low, high = sorted(self.range)
        most = max(density * 2.5 * math.sqrt(self.length / 100), 1)
        power = 10.0 ** math.floor(math.log10((high - low) / most))
        spacing = next(
            s for s in (power, 2 * power, 5 * power, 10 * power) if s * most >= high - low
        )
        values = [
            spacing * n for n in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)
        ]
        last, first = (
            math.floor(math.log10(n) + 1e-9) for n in (spacing, max(abs(low), abs(high)))
        )
        plain = last > -7 and first < 7
        spell = f"{{:z,.{max(-last, 0)}f}}" if plain else f"{{:z.{max(first - last, 0) + 1}g}}"
        return [(value, spell.format(value).replace("-", "−")) for value in values]

    def boundingRect(self) -> QRectF:
        (before, after), own = self.reach, QRectF(QPointF(), self.size())
        return (
            own.adjusted(0, -before, 0, after)
            if self.upright
            else own.adjusted(-before, 0, after, 0)
        )

    def paint(self, painter: QPainter, *_: object) -> None:
        width, length, ink = self.size().width(), self.length, QColor(self.colours.quiet)
        ticks, (before, after) = self.ticks(), self.reach

        def point(along: float, out: float) -> QPointF:
            return QPointF(width - out, along) if self.upright else QPointF(along, out)

        painter.save()
        painter.setPen(QPen(self.colours.tint(self.colours.quiet, 0.6), 1))
        painter.drawLine(point(0, 1), point(length, 1))
        for at, _name in ticks:
            painter.drawLine(point(at, 1), point(at, 1 + TICK))
        painter.setPen(ink)
        painter.setFont(theme.font(0.85))
        metrics = painter.fontMetrics()
        for at, name in ticks:
            wide = metrics.horizontalAdvance(name)
            if self.upright:
                baseline = at + metrics.ascent() - metrics.height() / 2
                painter.drawText(point(baseline, TICK + 4 + wide), name)
            elif -before <= at - wide / 2 and at + wide / 2 <= length + after:
                painter.drawText(point(at - wide / 2, TICK + 2 + metrics.ascent()), name)
        painter.setFont(theme.font(0.9))
        metrics = painter.fontMetrics()
        room = int(before + length + after)
        title = shortened(metrics, self.title, room)
        wide = metrics.horizontalAdvance(title)
        start = max(min((length - wide) / 2, length + after - wide), -before)
        if self.upright:
            painter.rotate(-90)
            painter.drawText(QPointF(-start - wide, metrics.ascent()), title)
        else:
            painter.drawText(QPointF(start, self.size().height() - metrics.descent() - 1), title)
        painter.restore()
