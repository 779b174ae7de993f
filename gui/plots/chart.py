"""Axes and two layers of marks, in pyqtgraph. The screen and the figures both draw with this."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem

from .. import theme
from .axis import Axis
from .legend import GAP, Legend, legend_within
from .marks import Frame, Mark
from .plot import Scene

TOP, RIGHT = 8, 12  # pixels around the plot


class _Item(pg.GraphicsObject):
    def __init__(self, chart: "Chart") -> None:
        super().__init__()
        self.chart, self.rect = chart, QRectF()

    def boundingRect(self) -> QRectF:
        return self.rect

    def place(self, left: int, top: int, width: int, height: int) -> None:
        self.prepareGeometryChange()
        self.rect = QRectF(0, 0, width, height)
        self.setPos(left, top)
        self.update()


class _Layer(_Item):
    marks: Sequence[Mark] = ()

    def paint(self, painter: QPainter, *_: object) -> None:
        chart, frame = self.chart, self.chart.frame
        painter.save()
        painter.setClipRect(self.rect)
        if self is chart.still:
            painter.setPen(QPen(chart.colours.tint(chart.colours.line, 0.55), 1))
            for x, _name in () if chart.bottom.names else chart.bottom.ticks():
                painter.drawLine(QPointF(x, 0), QPointF(x, frame.height))
            for y, _name in () if chart.left.names else chart.left.ticks():
                painter.drawLine(QPointF(0, y), QPointF(frame.width, y))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            mark.paint(painter, frame, chart.colours)
        painter.restore()


class _Key(_Item):
    legend = Legend()

    def paint(self, painter: QPainter, *_: object) -> None:
        self.legend.paint(painter, self.chart.colours)


class Chart(pg.GraphicsView):
    def __init__(self, square: bool, cached: bool) -> None:
        super().__init__()
        self.square, self.colours = square, theme.current()
        self.content = Scene("", "", [])
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.left, self.bottom = Axis("left", self.box), Axis("bottom", self.box)
        self.key, self.still, self.moving = _Key(self), _Layer(self), _Layer(self)
        # The axes come first, since Qt's SVG keeps a clip in force after it is lifted.
        self.parts = (self.left, self.bottom, self.key, self.still, self.moving)
        for item in (self.box, *self.parts):
            self.scene().addItem(item)
        self.moving.setZValue(1)
        if cached:  # a drag then repaints only the few marks that move
            for item in self.parts[:-1]:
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
        )

    def show_scene(self, scene: Scene, colours: theme.Theme) -> None:
        rescaled = (scene.x, scene.y) != (self.content.x, self.content.y) or not self.content.marks
        self.content, self.colours = scene, colours
        self.setBackground(colours.panel)
        self.left.describe(scene.y_title, scene.y_ticks, colours)
        self.bottom.describe(scene.x_title, scene.x_ticks, colours)
        self.still.marks = scene.marks
        self._arrange()
        if rescaled:
            self.look_at(scene.x, scene.y)

    def show_overlay(self, marks: Sequence[Mark]) -> None:
        self.moving.marks = marks
        self.moving.update()

    def paint_on(self, painter: QPainter) -> None:
        for item in self.parts:
            painter.save()
            painter.translate(item.pos())
            item.paint(painter)
            painter.restore()

    def look_at(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.box.invertY(y[0] > y[1])
        self.box.setRange(xRange=x, yRange=sorted(y), padding=0)
        self.still.update()

    def _arrange(self) -> None:
        """The legend goes above the plot, or beside a square one if that leaves it as large."""
        left, below, lines = self.left.thickness, self.bottom.thickness, self.content.named_lines
        width = max(self.width() - left - RIGHT, 10)
        height = max(self.height() - below - TOP, 10)
        legend = legend_within(lines, QSize(width, height // 3))
        above, beside = legend.height, 0
        if self.square and lines:
            spare = width - (height - above) - GAP
            stacked = legend_within(lines, QSize(spare, height), stacked=True)
            whole = legend_within(lines, self.size(), stacked=True)
            if stacked.height and spare >= min(whole.width, 150):
                legend, above, beside = stacked, 0, stacked.width + GAP
        top, room, height = TOP + above, width - beside, height - above
        width = room
        if self.square:
            width = height = min(room, height)
            shift = (room - width) // 2
            left, top = left + shift, top + (self.height() - below - top - height) // 2
        self.key.legend = legend
        start = left + width + GAP if beside else min(left, self.width() - RIGHT - legend.width)
        self.key.place(
            start, top - (above + TOP // 2) * (not beside), legend.width + 1, legend.height
        )
        for axis, reach in (
            (self.left, (top if start >= left else TOP // 2, below // 2)),
            (self.bottom, (left, self.width() - left - width)),
        ):
            axis.prepareGeometryChange()
            axis.reach = reach
        self.left.setWidth(self.left.thickness)
        self.bottom.setHeight(below)
        self.box.setGeometry(left, top, width, height)
        self.left.setGeometry(left - self.left.thickness, top, self.left.thickness, height)
        self.bottom.setGeometry(left, top + height, width, below)
        for layer in (self.still, self.moving):
            layer.place(left, top, width, height)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "parts" in self.__dict__:  # pyqtgraph calls this while it is being built
            self._arrange()
