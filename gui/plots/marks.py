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
    spare: float = 0  # pixels to the right of a square plot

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
    label: str = ""  # in the legend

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
        painter.fillRect(QRectF(left - 1, top, width + 2, height), faded(colours.panel, 0.8))
        painter.setPen(QColor(self.colour))
        painter.drawText(QPointF(left, top + metrics.ascent()), words)


@dataclass(frozen=True)
class Legend:
    """It goes beside the plot if there is room, else where it covers the least of its lines."""

    lines: Sequence[Line]

    def _place(self, frame: Frame, width: float, height: float) -> tuple[float, float]:
        ink = []
        for line in (line for line in self.lines if len(line.x) > 1):
            x, y = np.nan_to_num(frame.pixels(line.x, line.y), nan=-1e6)
            along = np.r_[0, np.hypot(np.diff(x), np.diff(y)).clip(0, 2000).cumsum()]
            even = np.linspace(0, along[-1], 400)
            ink.append([np.interp(even, along, x), np.interp(even, along, y)])
        x, y = np.hstack(ink) if ink else np.zeros((2, 0))
        tops = (frame.height - height - 8, 18, (frame.height - height) / 2)
        places = [(left, top) for top in tops for left in (frame.width - width - 5, 5)]
        return min(
            places,
            key=lambda at: np.count_nonzero(
                (abs(x - at[0] - width / 2) < width / 2)
                & (abs(y - at[1] - height / 2) < height / 2)
            ),
        )

    def paint(self, painter: QPainter, frame: Frame, colours: theme.Theme) -> None:
        painter.setFont(theme.font(0.85))
        metrics, room = painter.fontMetrics(), int(max(frame.width, frame.spare - 8) - 44)
        lines = [line for line in self.lines if line.label][
            : int(frame.height * 0.7 / metrics.height())
        ]
        if not lines or room < 96:
            return

        def fitted(label: str) -> str:
            name, _, figures = label.rpartition("\t")  # a long name gives way to the figures
            name = metrics.elidedText(
                name, Qt.TextElideMode.ElideMiddle, room - metrics.horizontalAdvance(figures) - 8
            )
            return f"{name}  {figures}".strip()

        labels = [fitted(line.label) for line in lines]
        width, height = (
            max(map(metrics.horizontalAdvance, labels)) + 32,
            len(lines) * metrics.height() + 4,
        )
        beside = width + 8 <= frame.spare
        left, top = (frame.width + 8, 0) if beside else self._place(frame, width, height)
        if beside:
            painter.setClipping(False)  # a legend is the last mark of its layer
        painter.fillRect(QRectF(left, top, width, height), faded(colours.panel, 0.85))
        for index, (line, words) in enumerate(zip(lines, labels, strict=True)):
            y = top + 2 + (index + 0.5) * metrics.height()
            painter.setPen(line.pen())
            painter.drawLine(QPointF(left + 4, y), QPointF(left + 22, y))
            painter.setPen(QColor(colours.text))
            painter.drawText(QPointF(left + 28, y + metrics.ascent() - metrics.height() / 2), words)
