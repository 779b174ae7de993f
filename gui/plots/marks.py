"""What plots are made of. Marks hold data coordinates, and paint themselves in pixels.

Painting in pixels, with no scaled pens, is what makes an SVG look the same outside Qt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from pyqtgraph import functions
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from engine.data import Array

from .. import theme

Span = tuple[float, float]


class Frame(NamedTuple):
    """The part of the data that is in view, and its size in pixels. Y runs from bottom to top."""

    x: Span
    y: Span
    width: float
    height: float

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        across = (np.asarray(x, float) - self.x[0]) * (self.width / (self.x[1] - self.x[0]))
        down = (self.y[1] - np.asarray(y, float)) * (self.height / (self.y[1] - self.y[0]))
        return np.clip(across, -1e6, 1e6), np.clip(down, -1e6, 1e6)

    def data(self, at: QPointF) -> tuple[float, float]:
        x = self.x[0] + at.x() / self.width * (self.x[1] - self.x[0])
        return x, self.y[1] - at.y() / self.height * (self.y[1] - self.y[0])

    def polygon(self, x: Any, y: Any) -> QPolygonF:
        across, down = self.pixels(x, y)
        known = ~np.isnan(across + down)
        polygon = functions.create_qpolygonf(int(known.sum()))
        if known.any():
            functions.ndarray_from_qpolygonf(polygon)[:] = np.column_stack(
                [across[known], down[known]]
            )
        return polygon


class Mark(Protocol):
    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None: ...


def faded(colour: str, opacity: float) -> QColor:
    return QColor(*theme.rgb(colour), round(255 * opacity))


@dataclass(frozen=True)
class Line:
    x: Sequence[float] | Array
    y: Sequence[float] | Array
    colour: str
    width: float = 2.0
    dashes: tuple[float, ...] = ()
    name: str = ""  # in the legend, where a long one is shortened
    figures: str = ""  # after the name

    def pen(self) -> QPen:
        pen = QPen(QColor(self.colour), self.width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if self.dashes:
            pen.setDashPattern(self.dashes)
        return pen

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        painter.setPen(self.pen())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline(frame.polygon(self.x, self.y))


DASHED = (4.0, 3.0)
PATTERNS = ((), (4.0, 1.5), (1.0, 1.0), (5.0, 1.0, 1.0, 1.0))  # so colour is not the only signal


@dataclass(frozen=True)
class Area:
    x: Sequence[float] | Array
    y: Sequence[float] | Array
    colour: str
    opacity: float

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(self.colour, self.opacity))
        painter.drawPolygon(frame.polygon(self.x, self.y))


@dataclass(frozen=True)
class Dots:
    x: Sequence[float] | Array
    y: Sequence[float] | Array
    colour: str
    radius: float = 4.0
    hollow: bool = False

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        painter.setPen(QPen(QColor(self.colour), 1.5) if self.hollow else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.panel if self.hollow else self.colour))
        for x, y in zip(*(axis.tolist() for axis in frame.pixels(self.x, self.y)), strict=True):
            if x == x and y == y:
                painter.drawEllipse(QPointF(x, y), self.radius, self.radius)


@dataclass(frozen=True)
class Handle:
    """What the mouse takes hold of. Figures show only its point."""

    x: float
    y: float
    colour: str

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        if colours is not theme.PAPER:
            Dots([self.x], [self.y], self.colour, 7.5, hollow=True).paint(painter, frame, colours)
        Dots([self.x], [self.y], self.colour, 4).paint(painter, frame, colours)


@dataclass(frozen=True)
class Label:
    """Text beside a point, kept inside the plot. The side is -1, 0 or 1 on each axis."""

    x: float
    y: float
    words: str
    colour: str
    side: tuple[int, int] = (1, 1)
    gap: float = 6

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        x, y = map(float, frame.pixels(self.x, self.y))
        if not (-1 <= x <= frame.width + 1 and -1 <= y <= frame.height + 1):
            return
        painter.setFont(theme.font(0.9))
        metrics = painter.fontMetrics()
        words = metrics.elidedText(self.words, Qt.TextElideMode.ElideMiddle, int(frame.width * 0.7))
        width, height = metrics.horizontalAdvance(words), metrics.height()
        left = x + self.side[0] * self.gap + (self.side[0] - 1) * width / 2
        top = y + self.side[1] * self.gap / 2 + (self.side[1] - 1) * height / 2
        left, top = (
            min(max(left, 2), frame.width - width - 2),
            min(max(top, 0), frame.height - height),
        )
        painter.fillRect(QRectF(left - 1, top, width + 2, height), faded(colours.panel, 0.92))
        painter.setPen(QColor(self.colour))
        painter.drawText(QPointF(left, top + metrics.ascent()), words)


@dataclass(frozen=True)
class Names:
    """A name by each point, in the nearest free place. One that finds none is left out."""

    x: Array
    y: Array
    names: Sequence[str]
    clear_of: Sequence[Dots]

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        painter.setFont(theme.font(0.9))
        metrics, whole = painter.fontMetrics(), QRectF(0, 0, frame.width, frame.height)

        def points(mark: "Names | Dots") -> list[QPointF]:
            return [QPointF(x, y) for x, y in zip(*frame.pixels(mark.x, mark.y), strict=True)]

        named = [(p, n) for p, n in zip(points(self), self.names, strict=True) if whole.contains(p)]
        dots = (p for each in self.clear_of for p in points(each) if whole.contains(p))
        taken = [QRectF(point.x() - 6, point.y() - 6, 12, 12) for point in dots]
        for point, name in sorted(named, key=lambda each: each[0].y()):
            room = int(min(frame.width * 0.55, 170))
            words = metrics.elidedText(" ".join(name.split()), Qt.TextElideMode.ElideMiddle, room)
            width, height = metrics.horizontalAdvance(words) + 2, metrics.height()
            places = (
                QRectF(point.x() + across, point.y() + (down - 0.5) * height + 1, width, height)
                for far, down in _BESIDE
                for across in (far, -far - width)
            )
            free = (p for p in places if whole.contains(p) and not any(map(p.intersects, taken)))
            if (place := next(free, None)) is None:
                continue
            taken.append(place)
            near = QPointF(min(max(point.x(), place.left()), place.right()), place.center().y())
            if (near - point).manhattanLength() > 20:
                painter.setPen(QPen(QColor(colours.quiet), 0.7))
                painter.drawLine(point, near)
            painter.fillRect(place, faded(colours.panel, 0.8))
            painter.setPen(QColor(colours.text))
            painter.drawText(place.topLeft() + QPointF(1, metrics.ascent()), words)


# Pixels across and lines down from a point, the nearest first. Level with it is its whisker.
_BESIDE = sorted(
    ((far, down / 2) for far in (8, 24, 48) for down in range(-4, 17)),
    key=lambda step: np.hypot(step[0], 15 * (step[1] - 0.5)),
)
