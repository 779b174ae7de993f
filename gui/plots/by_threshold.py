"""Chosen metrics against the threshold, and the expected cost."""

from collections.abc import Callable, Sequence

import numpy as np

from engine import text
from engine.data import Array
from engine.metrics import METRICS, Tally
from engine.report import Report
from engine.scores.curves import finite_extent, sample_levels
from engine.scores.ranking import Ranking
from engine.scores.rules import expected_cost

from ..store import Selection
from ..theme import Theme
from .marks import DASHED, PATTERNS, Dots, Frame, Label, Legend, Line, Mark, Span
from .plot import UNIT, AlongScores, Scene, padded

OFFERED = ("recall", "fpr", "specificity", "precision", "npv", "f1", "youden", "accuracy", "mcc")
USUAL = ("recall", "fpr")
NAMES = {"recall": "TPR (recall)"}


def _steps(ranking: Ranking, zoom: Frame | None) -> tuple[Span, Array, Tally]:
    """The axis, and each step's ends with the outcomes there. A value holds up to a score."""
    span = padded(*finite_extent(ranking))
    low, high = sorted(ranking.sign * end for end in (zoom.x if zoom else span))
    levels = np.union1d(
        np.clip(sample_levels(ranking, low, high), low, high), np.linspace(low, high, 400)
    )
    return span, ranking.sign * np.repeat(levels, 2)[:-1], ranking.at(np.repeat(levels, 2)[1:])


def _value(key: str, t: Tally) -> Array:
    return METRICS[key].compute(t.both_classes() if key in ("accuracy", "mcc") else t)


class ByThreshold(AlongScores):
    title = "By threshold"

    def __init__(self, chosen: Callable[[], Sequence[str]]) -> None:
        self.chosen = chosen
        self.keys = self._chosen_keys()  # a worker draws these, and must not read preferences

    def _chosen_keys(self) -> list[str]:
        chosen = self.chosen()
        return [key for key in OFFERED if key in chosen]

    def key(self, report: Report) -> object:
        self.keys = self._chosen_keys()
        return super().key(report), self.keys

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        cut = report.current.cut
        assert cut is not None
        span, x, t = _steps(cut.ranking, zoom)
        lines = [
            Line(
                x,
                _value(key, t),
                colours.of_series(OFFERED.index(key)),
                2,
                PATTERNS[i % 4],
                NAMES.get(key, METRICS[key].name),
            )
            for i, key in enumerate(self.keys)
        ]
        lowest = min((float(np.nan_to_num(line.y).min()) for line in lines), default=0)
        y = (min(lowest, 0) + UNIT[0], UNIT[1])
        return Scene(f"Threshold on {cut.score.name}", "", [*lines, Legend(lines)], span, y)

    def more_readout(self, report: Report, t: Tally, threshold: float) -> list[str]:
        keys = (key for key in self.keys if key not in ("recall", "specificity", "precision"))
        return [f"{METRICS[key].name} {text.rate(float(_value(key, t)))}" for key in keys]


class Cost(AlongScores):
    title = "Cost"

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        cut, costs = report.current.cut, report.document.settings.costs
        assert cut is not None
        ranking = cut.ranking
        span, x, t = _steps(ranking, zoom)
        cost = expected_cost(t, costs)
        yes, no = (
            costs[0] * ranking.negatives.total / ranking.total,
            costs[1] * ranking.positives.total / ranking.total,
        )
        lines = [
            Line(x, cost, colours.accent, label="With the threshold"),
            Line(span, [yes, yes], colours.error, 1.2, DASHED, f"Always yes\t{text.rate(yes)}"),
            Line(span, [no, no], colours.quiet, 1.2, PATTERNS[3], f"Always no\t{text.rate(no)}"),
        ]
        y = padded(0, 1.1 * max(yes, no, float(cost.max())))
        title = f"Cost per case (FP {text.count(costs[0])}, FN {text.count(costs[1])})"
        return Scene(f"Threshold on {cut.score.name}", title, [*lines, Legend(lines)], span, y)

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        marks = super().overlay(report, colours, scene, frame, selection)
        if (x := self.threshold_x(report, scene)) is None:
            return marks
        cost = float(expected_cost(report.current.fourfold, report.document.settings.costs))
        return [
            *marks,
            Dots([x], [cost], colours.accent),
            Label(x, cost, text.rate(cost), colours.text, gap=8),
        ]

    def more_readout(self, report: Report, t: Tally, threshold: float) -> list[str]:
        return [
            f"Cost per case {text.rate(float(expected_cost(t, report.document.settings.costs)))}"
        ]
