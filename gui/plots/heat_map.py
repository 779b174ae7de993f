"""The whole matrix at a glance, however many classes it has."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from engine import text, work
from engine.data import Array
from engine.metrics.tally import ratio
from engine.report import Report

from ..store import Selection
from ..theme import PAPER, Theme, rgb
from ..widgets.tabs import has_many_classes
from .marks import Area, Frame, Line, Mark
from .plot import Plot, Scene

MANY = 6
MOST_NAMES = 40  # on an axis, which shows as many of them as it has room for


@dataclass(frozen=True)
class _Picture:
    colours: Array  # rows of RGB
    x: tuple[int, int]
    y: tuple[int, int]

    def paint(self, painter: QPainter, frame: Frame, colours: Theme) -> None:
        scale = max(
            1, 600 // max(self.colours.shape[:2])
        )  # viewers blur a tiny image as they enlarge it
        pixels = np.ascontiguousarray(self.colours.repeat(scale, 0).repeat(scale, 1))
        height, width, _ = pixels.shape
        image = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
        (left, right), (top, bottom) = frame.pixels(self.x, self.y)
        painter.drawImage(QRectF(left, top, right - left, bottom - top), image)


class HeatMap(Plot):
    title = "Heat map"
    square = True

    def applies(self, report: Report) -> bool:
        return len(report.current.classes) > MANY and not report.current.is_empty

    def comes_first(self, report: Report) -> bool:
        return has_many_classes(report)

    def key(self, report: Report) -> object:
        return report.current.model.data, report.document.settings.flipped_view

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        model, size = report.current, len(report.current.classes)
        turned = model.settings.turned
        x, y = (
            (max(0, math.floor(min(s))), min(size, math.ceil(max(s))))
            for s in ((zoom.x, zoom.y) if zoom else [(0, size)] * 2)
        )
        actual, predicted = turned(slice(*y), slice(*x))
        counts = model.matrix[actual, predicted]
        work.spend(counts.size / 4)
        # Cells that share a pixel show the largest of them, so that no confusion drops out.
        stride = math.ceil(max(counts.shape) / 250)
        rows, columns = np.nonzero(counts)
        shares = ratio(counts[rows, columns], model.tally.actual[actual][rows])
        correct = rows + actual.start == columns + predicted.start
        picture = np.empty(
            (-(-counts.shape[0] // stride), -(-counts.shape[1] // stride), 3), np.uint8
        )
        picture[:] = ground = np.array(rgb(colours.panel))
        for chosen, colour in ((~correct, colours.error), (correct, colours.accent)):
            depth = np.zeros(picture.shape[:2])
            strength = (
                shares[chosen]
                if colour == colours.accent
                else np.sqrt(shares[chosen] / shares[chosen].max(initial=1e-300))
            )
            np.maximum.at(
                depth, (rows[chosen] // stride, columns[chosen] // stride), 0.08 + 0.92 * strength
            )
            picture[depth > 0] = ground + (np.array(rgb(colour)) - ground) * depth[depth > 0, None]
        picture = picture.transpose(*turned(0, 1), 2)
        mark = _Picture(
            picture,
            (x[0], x[0] + stride * picture.shape[1]),
            (y[0], y[0] + stride * picture.shape[0]),
        )

        def ticks(span: tuple[int, int]) -> list[tuple[float, str]]:
            return [
                (i + 0.5, model.classes[i])
                for i in range(*span, math.ceil((span[1] - span[0]) / MOST_NAMES))
            ]

        titles = turned("Predicted", "Actual")
        return Scene(*titles, [mark], (0, size), (size, 0), ticks(x), ticks(y))

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        if colours is PAPER:
            return []
        row, column = report.document.settings.turned(*selection.cell)
        reach = max(0.5, 4 * (frame.x[1] - frame.x[0]) / frame.width)
        box = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * reach + 0.5
        marks: list[Mark] = [Line(column + box[0], row + box[1], colours.text, 1.2)]
        if selection.cls is not None:
            band, whole = selection.cls + box[0], np.array([0, 0, 1, 1, 0]) * scene.x[1]
            marks += [Area(band, whole, colours.quiet, 0.2), Area(whole, band, colours.quiet, 0.2)]
        return marks

    def cell_at(self, report: Report, frame: Frame, at: QPointF) -> tuple[int, int] | None:
        """Where cells are smaller than the pointer, the largest one near it."""
        model = report.current
        matrix = model.matrix.transpose(model.settings.turned(0, 1))
        (x, y), reach = frame.data(at), int(3 * (frame.x[1] - frame.x[0]) / frame.width)
        if not (0 <= x < len(matrix) and 0 <= y < len(matrix)):
            return None
        top, left = max(int(y) - reach, 0), max(int(x) - reach, 0)
        near = matrix[top : int(y) + reach + 1, left : int(x) + reach + 1]
        down, across = divmod(int(near.argmax()), near.shape[1])
        row, column = (top + down, left + across) if near.any() else (int(y), int(x))
        return model.settings.turned(row, column)

    def readout(self, report: Report, scene: Scene, frame: Frame, at: QPointF) -> str:
        if (cell := self.cell_at(report, frame, at)) is None:
            return ""
        model = report.current
        actual, predicted = (model.classes[cls] for cls in cell)
        return f"Actual: {actual}\nPredicted: {predicted}\n{text.count(float(model.matrix[cell]))}"
