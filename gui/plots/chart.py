"""Axes and two layers of marks, in pyqtgraph. The screen and the figures both draw with this."""

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem

from .. import theme
from .marks import Frame, Mark
from .plot import Scene, Ticks


class _Layer(pg.GraphicsObject):
    def __init__(self, chart: "Chart", ruled: bool) -> None:
        super().__init__()
        self.chart, self.ruled = chart, ruled
        self.marks: Sequence[Mark] = ()
        self.rect = QRectF()

    def boundingRect(self) -> QRectF:
        return self.rect.adjusted(0, 0, self.chart.spare, 0)

    def paint(self, painter: QPainter, *_: object) -> None:
        chart, frame = self.chart, self.chart.frame
        painter.save()
        painter.setClipRect(self.rect)
        if self.ruled:
            painter.setPen(QPen(chart.colours.tint(chart.colours.line, 0.55), 1))
            for x in frame.pixels(chart.bottom.numeric_ticks(frame.width), 0)[0]:
                painter.drawLine(QPointF(x, 0), QPointF(x, frame.height))
            for y in frame.pixels(0, chart.left.numeric_ticks(frame.height))[1]:
                painter.drawLine(QPointF(0, y), QPointF(frame.width, y))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            mark.paint(painter, frame, chart.colours)
        painter.restore()


class _Axis(pg.AxisItem):
    """Its title is painted, not set as a label, since pyqtgraph's labels are HTML."""

    def __init__(self, side: str, box: Any) -> None:
        super().__init__(side, maxTickLength=4, linkView=box)
        self.title, self.named, self.ink = "", False, QColor()
        self.enableAutoSIPrefix(False)
        self.setStyle(
            tickFont=theme.font(0.85),
            maxTickLevel=0,
            maxTextLevel=0,
            tickAlpha=255,
            hideOverlappingLabels=False,
        )

    def describe(self, title: str, ticks: Ticks | None, colours: theme.Theme, room: int) -> int:
        """Returns how much room the ticks' labels need across a vertical axis."""
        metrics = QFontMetrics(theme.font(0.85))
        self.title, self.named, self.ink = title, ticks is not None, QColor(colours.quiet)
        ticks = ticks and [
            (at, metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room)) for at, name in ticks
        ]
        self.setTicks(None if ticks is None else [ticks])
        self.setPen(colours.tint(colours.quiet, 0.6))
        self.setTextPen(colours.quiet)
        return (
            max((metrics.horizontalAdvance(name) for _, name in ticks or [(0, "0.000")]), default=0)
            + 10
        )

    def numeric_ticks(self, length: float) -> list[float]:
        levels = [] if self.named else self.tickValues(*sorted(self.range), length)
        return list(levels[0][1]) if levels else []

    def paint(self, painter: QPainter, *options: object) -> None:
        painter.save()
        painter.setFont(theme.font(0.85))
        if specs := self.generateDrawSpecs(painter):  # not through a QPicture, which SVG garbles
            line, ticks, texts = specs
            painter.setPen(QPen(line[0].color(), 1))
            for _, start, end in (line, *ticks):
                painter.drawLine(start, end)
            painter.setPen(self.ink)
            for rect, flags, words in texts:
                painter.drawText(rect, int(flags), words)
        painter.restore()
        if not self.title:
            return
        size, upright = self.size(), self.orientation == "left"
        length = size.height() if upright else size.width()
        painter.save()
        painter.setFont(theme.font(0.9))
        painter.setPen(self.ink)
        metrics = painter.fontMetrics()
        title = metrics.elidedText(self.title, Qt.TextElideMode.ElideMiddle, int(length))
        start = (length - metrics.horizontalAdvance(title)) / 2
        if upright:
            painter.rotate(-90)
        painter.drawText(
            QPointF(start - length, metrics.ascent())
            if upright
            else QPointF(start, size.height() - metrics.descent() - 1),
            title,
        )
        painter.restore()


class Chart(pg.GraphicsView):
    def __init__(self, square: bool, cached: bool) -> None:
        super().__init__()
        self.square, self.colours = square, theme.current()
        self.content, self.spare = Scene("", "", []), 0
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.left, self.bottom = _Axis("left", self.box), _Axis("bottom", self.box)
        self.still, self.moving = _Layer(self, ruled=True), _Layer(self, ruled=False)
        self._margin = 40
        for item in (self.box, self.left, self.bottom, self.still, self.moving):
            self.scene().addItem(item)
        self.moving.setZValue(1)
        if cached:  # a drag then repaints only the few marks that move
            for item in (self.left, self.bottom, self.still):
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    @property
    def frame(self) -> Frame:
        x, y = self.box.viewRange()
        y = y[::-1] if self.box.yInverted() else y
        return Frame(
            (x[0], x[1]),
            (y[0], y[1]),
            max(self.still.rect.width(), 1),
            max(self.still.rect.height(), 1),
            self.spare,
        )

    def show_scene(self, scene: Scene, colours: theme.Theme) -> None:
        rescaled = (scene.x, scene.y) != (self.content.x, self.content.y) or not self.content.marks
        self.content, self.colours = scene, colours
        self.setBackground(colours.panel)
        line = QFontMetrics(theme.font(0.9)).height()
        self._margin = self.left.describe(scene.y_title, scene.y_ticks, colours, 70) + line * bool(
            scene.y_title
        )
        self._arrange()
        if rescaled:
            self.look_at(scene.x, scene.y)
        across = scene.x_ticks
        if across:  # as many names as fit
            longest = max(
                QFontMetrics(theme.font(0.85)).horizontalAdvance(name) for _, name in across
            )
            across = across[:: 1 + int((min(longest, 70) + 8) * len(across) / self.frame.width)]
        self.bottom.describe(scene.x_title, across, colours, 70)
        self.still.marks = scene.marks
        self.still.update()

    def show_overlay(self, marks: Sequence[Mark]) -> None:
        self.moving.marks = marks
        self.moving.update()

    def paint_on(self, painter: QPainter) -> None:
        """The axes come first, since Qt's SVG keeps a clip in force after it is lifted."""
        for item in (self.left, self.bottom, self.still, self.moving):
            painter.save()
            painter.translate(item.pos())
            item.paint(painter)
            painter.restore()

    def look_at(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.box.invertY(y[0] > y[1])
        self.box.setRange(xRange=x, yRange=sorted(y), padding=0)
        self.still.update()

    def _arrange(self) -> None:
        below = 2 * QFontMetrics(theme.font(0.9)).height() + 8
        width, height = (
            max(self.width() - self._margin - 10, 10),
            max(self.height() - below - 8, 10),
        )
        left, top = self._margin, 8
        if self.square:
            side = min(width, height)
            left, top, width, height = (
                left + (width - side) // 2,
                top + (height - side) // 2,
                side,
                side,
            )
        self.left.setTickDensity(1.5 if height > 130 else 0.4)
        self.bottom.setTickDensity(1.5 if width > 160 else 0.4)
        self.left.setWidth(self._margin)
        self.bottom.setHeight(below)
        self.box.setGeometry(left, top, width, height)
        self.left.setGeometry(left - self._margin, top, self._margin, height)
        self.bottom.setGeometry(left, top + height, width, below)
        for layer in (self.still, self.moving):
            layer.prepareGeometryChange()
            layer.rect, self.spare = (
                QRectF(0, 0, width, height),
                max(self.width() - left - width, 0),
            )
            layer.setPos(left, top)
            layer.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "moving" in self.__dict__:  # pyqtgraph calls this while it is being built
            self._arrange()
