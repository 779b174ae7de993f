"""How a matrix's cells are painted, in the grid and in exported figures."""

import math
from dataclasses import dataclass, field
from typing import TypeVar

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine import text
from engine.explain import outcome_of, place_in_fraction
from engine.metrics import METRICS
from engine.report import ModelReport

from .. import theme
from ..store import Selection
from .header import Align, Heading

T = TypeVar("T")

DEEPEST = 0.5  # text stays readable on this much of a colour
ROOMY = 44  # a cell this high has large digits


@dataclass(frozen=True)
class MatrixLook:
    """Rows and columns here are as shown, so in a flipped view a row is a predicted class."""

    report: ModelReport
    colours: theme.Theme
    selection: Selection = field(default_factory=Selection)

    @property
    def size(self) -> int:
        return len(self.report.classes)

    @property
    def extent(self) -> int:
        """With the totals, which shares do not have."""
        return self.size + (self.report.shares is None)

    @property
    def titles(self) -> tuple[str, str]:
        """Of the rows and of the columns."""
        return self.turned("Actual", "Predicted")

    @property
    def lights_fraction(self) -> bool:
        ref = self.selection.ref
        return ref is not None and ref.scope != "prevalence" and bool(METRICS[ref.key].above)

    def name(self, index: int) -> str:
        return self.report.classes[index] if index < self.size else "Total"

    def heading(self, index: int, across: bool) -> Heading:
        is_total = index == self.size
        align = Align.AlignHCenter if across and not is_total else Align.AlignRight
        return Heading(self.name(index), align, is_total, marked=index == self.selection.cls)

    def turned(self, first: T, second: T) -> tuple[T, T]:
        return self.report.settings.turned(first, second)

    def count(self, actual: int, predicted: int) -> float:
        t, size = self.report.tally, self.size
        if actual == size:
            return float(t.n if predicted == size else t.predicted[predicted])
        return float(
            t.actual[actual] if predicted == size else self.report.matrix[actual, predicted]
        )

    def _share(self, actual: int, predicted: int, of: str) -> float:
        whole = self.count(
            actual if of == "row" else self.size, predicted if of == "column" else self.size
        )
        return self.count(actual, predicted) / whole if whole else math.nan

    def text(self, row: int, column: int) -> str:
        actual, predicted = self.turned(row, column)
        value, shown_as = self.count(actual, predicted), self.report.settings.shown_as
        if self.report.is_empty:
            return ""
        if self.report.shares:
            return f"{value:.1%}"
        if shown_as == "counts":
            return text.count(value)
        share = self._share(actual, predicted, shown_as)
        return "–" if math.isnan(share) else f"{share:.1%}"

    def tag(self, row: int, column: int) -> str:
        cls = self.selection.cls
        if cls is None and self.report.is_binary:
            cls = self.report.positive
        return "" if cls is None else outcome_of(cls, *self.turned(row, column))

    def _fill(self, actual: int, predicted: int, tag: str, lit: bool) -> QColor:
        c = self.colours
        if not lit:
            return c.tint(c.quiet, 0.04)
        if self.selection.cls is not None:
            regions = {
                "TP": (c.accent, 0.45),
                "FN": (c.error, 0.42),
                "FP": (c.error, 0.2),
                "TN": (c.accent, 0.12),
            }
            return c.tint(*regions[tag])
        shown_as = self.report.shares or self.report.settings.shown_as
        share = self._share(actual, predicted, "column" if shown_as == "column" else "row")
        if not share > 0:
            return c.tint(c.quiet, 0.07)
        if actual == predicted:
            return c.tint(c.accent, 0.08 + (DEEPEST - 0.08) * share)
        return c.tint(c.error, 0.08 + (DEEPEST - 0.08) * math.sqrt(share))

    def paint(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        c, (actual, predicted) = self.colours, self.turned(row, column)
        is_total, roomy = max(row, column) == self.size, rect.height() >= ROOMY
        inside, lit, value = rect.adjusted(1, 1, -1, -1), True, self.count(actual, predicted)
        ink = c.quiet
        if not is_total:
            tag, bars = self.tag(row, column), (False, False)
            if self.selection.ref and self.lights_fraction:
                bars = place_in_fraction(self.report, self.selection.ref, actual, predicted)
                lit = any(bars)
            ink = c.text if lit and (value or self.selection.cls is not None) else c.quiet
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._fill(actual, predicted, tag, lit))
            painter.drawRoundedRect(QRectF(inside), 4, 4)
            for drawn, y in zip(bars, (inside.top() + 1, inside.bottom() - 2), strict=True):
                if drawn:
                    painter.fillRect(inside.left() + 5, y, inside.width() - 10, 2, QColor(c.text))
            if tag:
                painter.setFont(theme.font(0.85 if roomy else 0.7))
                painter.setPen(QColor(ink))
                where = Align.AlignLeft | (Align.AlignTop if roomy else Align.AlignVCenter)
                painter.drawText(inside.adjusted(7 if roomy else 3, 6 * roomy, 0, 0), where, tag)
        words, inside = self.text(row, column), inside.adjusted(3, 0, -7, 0)
        for scale in (1.5, 1.0, 0.8)[0 if roomy and not is_total else 1 :]:
            painter.setFont(theme.font(scale, actual == predicted and not is_total))
            if len(words) < 3 or painter.fontMetrics().horizontalAdvance(words) <= inside.width():
                break
        else:
            words = f"{value:.2g}"  # never a clipped number
        painter.setPen(QColor(ink))
        painter.drawText(inside, Align.AlignRight | Align.AlignVCenter, words)
