"""A plot in which each threshold is a point on a curve, and the handle slides along it."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF

from engine import text
from engine.data import Array
from engine.metrics import METRICS, Tally
from engine.report import ModelReport, Report
from engine.scores.curves import outcomes_along, sample_levels
from engine.scores.cut import Cut
from engine.scores.ranking import Ranking
from engine.scores.thresholds import threshold_at, threshold_within

from ..store import Selection
from ..theme import PAPER, Theme
from .distribution import Distribution
from .marks import Dots, Frame, Handle, Label, Line, Mark
from .plot import Plot, Scene, scored


class Curve(Plot):
    square = True
    beside = Distribution()
    keys = ("", "")  # of the metrics on the two axes

    def point(self, t: Tally) -> tuple[Any, Any]:
        return METRICS[self.keys[0]].compute(t), METRICS[self.keys[1]].compute(t)

    def trace(self, ranking: Ranking, zoom: Frame | None) -> tuple[Array, Array, Array]:
        """Ascending levels with their x and y."""
        levels = sample_levels(ranking)
        if zoom is not None:
            x, y = self.point(ranking.at(levels))
            # The stretches that cross the view get as many points again.
            crossing = np.ones(len(levels) - 1, bool)
            for axis, (low, high) in ((x, zoom.x), (y, zoom.y)):
                crossing &= (np.fmax(axis[1:], axis[:-1]) >= low) & (
                    np.fmin(axis[1:], axis[:-1]) <= high
                )
            if len(inside := np.flatnonzero(crossing)):
                levels = np.union1d(
                    levels, sample_levels(ranking, levels[inside[0]], levels[inside[-1] + 1])
                )
        return levels, *self.point(outcomes_along(ranking, levels))

    def threshold_at(self, cut: Cut, scene: Scene, frame: Frame, at: QPointF) -> float | None:
        trace: Any = scene.extra.get("trace")
        if trace is None:
            return None
        levels, x, y = trace
        across, down = frame.pixels(x[: len(levels)], y[: len(levels)])
        distances = np.hypot(across - at.x(), down - at.y())
        if np.isnan(distances).all():
            return None
        nearest = int(np.nanargmin(distances))
        if nearest == 0:
            return threshold_at(cut.ranking, float(levels[0]))
        return threshold_within(cut.ranking, float(levels[nearest - 1]), float(levels[nearest]))

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        marks: list[Mark] = []
        for model, _ in scored(report):
            if model is not report.current:
                x, y = map(float, self.point(model.fourfold))
                colour = colours.of_series(model.model.colour)
                marks += self.whiskers(model, colour) if colours is PAPER else []
                marks.append(Dots([x], [y], colour, 3.5))
        if report.current.cut is None:
            return marks
        colour = colours.of_series(report.current.model.colour)
        x, y = map(float, self.point(report.current.fourfold))
        if math.isnan(report.current.cut.ranking.auc):
            return [Label(0.5, 0.5, "A curve needs both classes.", colours.quiet, (0, 0))]
        return [
            *marks,
            *self.whiskers(report.current, colour),
            Handle(x, 1.0 if math.isnan(y) else y, colour),
        ]

    def whiskers(self, model: ModelReport, colour: str) -> list[Mark]:
        """The intervals of the operating point."""
        x, y = map(float, self.point(model.fourfold))
        across, up = map(model.operating_interval, self.keys)
        return (
            [Line(across, [y, y], colour, 1), Line([x, x], up, colour, 1)] if across and up else []
        )

    def whisker_key(self, report: Report, colours: Theme) -> list[Line]:
        """A figure has to say what its crosses are."""
        model = report.current
        has_point = model.cut or model.is_binary
        if colours is not PAPER or not (has_point and self.whiskers(model, colours.text)):
            return []
        words = f"Cross: {text.percent(model.settings.confidence)} intervals of the point"
        return [Line([], [], colours.quiet, 1, name=words)]


def shows_interval(model: ModelReport, colours: Theme) -> bool:
    """Only a figure's legend has intervals. On screen they are in the tables, and room is short."""
    return model.has_intervals and colours is PAPER


def with_interval(name: str, value: float, interval: Array | None) -> str:
    known = interval is not None and not math.isnan(interval[0])
    return f"{name} {text.rate(value)}" + (
        f" ({text.span(*interval)})" if known and interval is not None else ""
    )
