"""Chosen metrics against the threshold."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from engine import text
from engine.data import Array
from engine.metrics import METRICS, Tally
from engine.report import Report
from engine.scores.curves import finite_extent, sample_levels
from engine.scores.ranking import Ranking

from ..store import Store
from ..theme import Theme
from ..widgets.view import button, row
from .marks import PATTERNS, Frame, Line, Span
from .plot import UNIT, AlongScores, Scene, padded

OFFERED = ("recall", "fpr", "specificity", "precision", "npv", "f1", "youden", "accuracy", "mcc")
USUAL = ("recall", "fpr")
NAMES = {"recall": "TPR (recall)"}


def steps_along(ranking: Ranking, zoom: Frame | None) -> tuple[Span, Array, Tally]:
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

    def controls(self, store: Store, menus: Mapping[str, QMenu]) -> QWidget:
        box = QWidget()
        box.setLayout(row(button("Curves", menus["curves"], "Metrics to plot"), None))
        return box

    def _chosen_keys(self) -> list[str]:
        chosen = self.chosen()
        return [key for key in OFFERED if key in chosen]

    def key(self, report: Report) -> object:
        self.keys = self._chosen_keys()
        return super().key(report), self.keys

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        cut = report.current.cut
        assert cut is not None
        span, x, t = steps_along(cut.ranking, zoom)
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
        return Scene(f"Threshold on {cut.score.name}", "", lines, span, y)

    def more_readout(self, report: Report, t: Tally, threshold: float) -> list[str]:
        keys = (key for key in self.keys if key not in ("recall", "specificity", "precision"))
        return [f"{METRICS[key].name} {text.rate(float(_value(key, t)))}" for key in keys]
