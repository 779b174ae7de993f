"""What a plot must say about itself. A new plot is one subclass, in one file."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMenu, QWidget

from engine import text
from engine.data import Array
from engine.metrics import METRICS, Tally
from engine.report import ModelReport, Report
from engine.scores.cut import Cut
from engine.scores.ranking import Ranking

from ..store import Selection, Store
from ..theme import PAPER, Theme
from .marks import PATTERNS, Frame, Handle, Line, Mark, Span

UNIT = (-0.03, 1.03)
Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class Scene:
    """The part of a plot that a drag does not change."""

    x_title: str
    y_title: str
    marks: Sequence[Mark]
    x: Span = UNIT
    y: Span = UNIT
    x_ticks: Ticks | None = None  # None for numbers
    y_ticks: Ticks | None = None
    extra: dict[str, object] = field(default_factory=dict)  # for the plot's own use

    @property
    def named_lines(self) -> list[Line]:
        """What the legend lists."""
        return [m for m in self.marks if isinstance(m, Line) and (m.name or m.figures)]


class Plot:
    title = ""
    square = False
    beside: "Plot | None" = None  # shares its tab

    def controls(self, store: Store, menus: Mapping[str, QMenu]) -> QWidget | None:
        """What goes above it on screen."""
        return None

    def comes_first(self, report: Report) -> bool:
        """Its tab opens when this becomes true."""
        return False

    def applies(self, report: Report) -> bool:
        return report.current.cut is not None

    def key(self, report: Report) -> object:
        """Whatever the scene is drawn from. It is drawn again when this changes."""
        curves = [
            (m.name, m.model.colour, m.cut and m.cut.ranking, m.positive_label)
            for m in report.models
        ]
        return curves, report.document.current, report.document.settings, report.current.classes

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        """This may run on a worker. Given a zoom, it adds detail there."""
        raise NotImplementedError

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        """What follows the threshold or the selection. It must be quick."""
        return []

    def threshold_at(self, cut: Cut, scene: Scene, frame: Frame, at: QPointF) -> float | None:
        """Where dragging to this pixel puts the threshold."""
        return None

    def cell_at(self, report: Report, frame: Frame, at: QPointF) -> tuple[int, int] | None:
        """The cell that a click selects."""
        return None

    def readout(self, report: Report, scene: Scene, frame: Frame, at: QPointF) -> str:
        cut = report.current.cut
        if cut is None or (threshold := self.threshold_at(cut, scene, frame, at)) is None:
            return ""
        t = cut.ranking.at(cut.ranking.sign * threshold)
        figures = (
            f"{METRICS[key].name} {text.rate(float(METRICS[key].compute(t)))}"
            for key in ("recall", "specificity", "precision")
        )
        return "\n".join(
            [
                f"Threshold {text.exact(threshold)}",
                *figures,
                *self.more_readout(report, t, threshold),
            ]
        )

    def more_readout(self, report: Report, t: Tally, threshold: float) -> list[str]:
        return []


class AlongScores(Plot):
    """A plot whose x axis is the threshold, which is drawn as a line."""

    def to_score(self, ranking: Ranking, x: float) -> float:
        """From the axis to the score's units, and back."""
        return x

    def threshold_at(self, cut: Cut, scene: Scene, frame: Frame, at: QPointF) -> float | None:
        pixel = (frame.x[1] - frame.x[0]) / frame.width
        x = min(max(frame.data(at)[0], scene.x[0]), scene.x[1])
        return round(self.to_score(cut.ranking, x), -math.floor(math.log10(pixel))) + 0.0

    def threshold_x(self, report: Report, scene: Scene) -> float | None:
        cut = report.current.cut
        if cut is None or cut.threshold is None:
            return None
        return min(max(self.to_score(cut.ranking, cut.threshold), scene.x[0]), scene.x[1])

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        if (x := self.threshold_x(report, scene)) is None:
            return []
        line = Line([x, x], frame.y, colours.text, 1.2)
        return (
            [line]
            if colours is PAPER
            else [line, Handle(x, frame.data(QPointF(0, 9))[1], colours.text)]
        )


class AlongProbabilities(AlongScores):
    """The x axis is the probability of the positive class."""

    def applies(self, report: Report) -> bool:
        return report.current.cut is not None and report.current.cut.ranking.is_probability

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        """These plots are about all thresholds, so a figure marks none."""
        return [] if colours is PAPER else super().overlay(report, colours, scene, frame, selection)

    def to_score(self, ranking: Ranking, x: float) -> float:
        return x if ranking.sign > 0 else 1 - x


def padded(low: float, high: float, share: float = 0.03) -> Span:
    room = (high - low) * share or 1
    return low - room, high + room


def scored(report: Report, probabilities: bool = False) -> list[tuple[ModelReport, Ranking]]:
    """The models whose curves are for the current model's positive class."""
    positive = report.current.positive_label
    found = [(m, m.cut.ranking) for m in report.models if m.cut and m.positive_label == positive]
    return [(m, ranking) for m, ranking in found if ranking.is_probability or not probabilities]


def model_line(
    report: Report, model: ModelReport, colours: Theme, x: Array, y: Array, figures: str
) -> Line:
    """In the model's steady colour, and bolder for the current one."""
    colour, several = model.model.colour, len(report.models) > 1
    dashes = PATTERNS[colour % len(PATTERNS)] if several else ()
    width = 2.2 if model is report.current or colours is PAPER else 1.4
    return Line(x, y, colours.of_series(colour), width, dashes, model.name * several, figures)
