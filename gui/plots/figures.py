"""Plots and the matrix as figures for a journal: on white, with no handles."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from engine.report import Report

from .. import theme
from ..store import Selection
from ..widgets.header import Align, paint_heading
from ..widgets.matrix_look import MatrixLook
from .chart import Chart
from .legend import legend_within
from .plot import Plot, Scene

DPI = 96  # of a figure's own units
PRINT_DPI = 300
LARGEST_GRID = 30  # classes; a larger matrix is drawn as its heat map


class Figure(NamedTuple):
    title: str
    size: QSize
    paint: Callable[[QPainter], None]


def plot_figure(plot: Plot, report: Report, scene: Scene) -> Figure:
    size = QSize(400, 390) if plot.square else QSize(520, 340)
    size += QSize(0, legend_within(scene.named_lines, size - QSize(70, 200)).height)

    def paint(painter: QPainter) -> None:
        chart = Chart(plot.square, cached=False)
        chart.resize(size)
        chart.show_scene(scene, theme.PAPER)
        chart.show_overlay(plot.overlay(report, theme.PAPER, scene, chart.frame, Selection()))
        whole = QRectF(0, 0, size.width(), size.height())
        painter.fillRect(whole, QColor(theme.PAPER.panel))
        chart.paint_on(painter)
        chart.deleteLater()

    return Figure(plot.title, size, paint)


def matrix_figure(report: Report) -> Figure:
    look, metrics = MatrixLook(report.current, theme.PAPER), QFontMetrics(theme.font(bold=True))
    every = range(look.extent)
    longest = min(max(metrics.horizontalAdvance(look.name(i)) for i in every), 280)
    digits = max(metrics.horizontalAdvance(look.text(r, c)) for r in every for c in every)
    width, height = (max(digits + 24, 96), 60) if look.size <= 3 else (max(digits + 16, 48), 32)
    upright = longest > 1.6 * width  # such names would stretch the columns, so they are turned
    width = width if upright else max(width, longest + 10)
    left, top = longest + 46, longest + 46 if upright else 54
    size = QSize(left + width * look.extent + 8, top + height * look.extent + 8)

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRect(0, 0, size.width(), size.height()), QColor(look.colours.panel))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for i in every:
            painter.save()
            heading, place = look.heading(i, True), QRect(left + i * width, 28, width, 26)
            if upright:
                painter.rotate(-90)
                heading, place = (
                    heading._replace(align=Align.AlignLeft),
                    QRect(-top, place.x(), top - 26, width),
                )
            paint_heading(painter, place, heading, look.colours)
            painter.restore()
            paint_heading(
                painter,
                QRect(26, top + i * height, left - 26, height),
                look.heading(i, False),
                look.colours,
            )
            for j in every:
                look.paint(painter, QRect(left + j * width, top + i * height, width, height), i, j)
        painter.save()
        painter.setFont(theme.font(bold=True))
        painter.setPen(QColor(look.colours.text))
        painter.drawText(
            QRect(left, 4, width * look.size, 24), Qt.AlignmentFlag.AlignCenter, look.titles[1]
        )
        painter.rotate(-90)
        painter.drawText(
            QRect(-top - height * look.size, 2, height * look.size, 24),
            Qt.AlignmentFlag.AlignCenter,
            look.titles[0],
        )
        painter.restore()

    return Figure("Confusion matrix", size, paint)


def as_image(figure: Figure) -> QImage:
    image = QImage(figure.size * (PRINT_DPI / DPI), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    image.setDevicePixelRatio(PRINT_DPI / DPI)
    with QPainter(image) as painter:
        figure.paint(painter)
    image.setDevicePixelRatio(1)
    image.setDotsPerMeterX(round(PRINT_DPI / 0.0254))
    image.setDotsPerMeterY(round(PRINT_DPI / 0.0254))
    return image


def pdf_writer(out: QBuffer, page: QPageSize, title: str) -> QPdfWriter:
    writer = QPdfWriter(out)
    writer.setResolution(DPI)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Fourfold")
    return writer


def encoder(figure: Figure, extension: str) -> Callable[[], bytes]:
    """Paints now, and returns what is left to do, which a worker may."""
    out = QBuffer()
    out.open(QBuffer.OpenModeFlag.WriteOnly)
    device: QSvgGenerator | QPdfWriter
    if extension == ".png":
        return partial(_png, as_image(figure))
    if extension == ".svg":
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
        device.setOutputDevice(out)
        device.setResolution(DPI)
        device.setSize(figure.size)
        device.setViewBox(QRect(0, 0, figure.size.width(), figure.size.height()))
        device.setTitle(figure.title)
        device.setDescription("")
    else:
        page = QPageSize(
            QSizeF(figure.size) / DPI, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch
        )
        device = pdf_writer(out, page, figure.title)
    with QPainter(device) as painter:
        figure.paint(painter)
    return partial(bytes, bytes(out.data().data()))


def _png(image: QImage) -> bytes:
    out = QBuffer()
    image.save(out, "PNG")  # type: ignore[call-overload]
    return bytes(out.data().data())
