"""The scores of the positives above the axis, and of the negatives below it."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF

from engine import text
from engine.data import Array
from engine.report import Report
from engine.scores.curves import finite_extent, histogram

from ..store import Selection
from ..theme import Theme, advance
from .marks import Area, Dots, Frame, Label, Line, Mark
from .plot import AlongScores, Scene, padded

FEW = 150  # cases, which are then shown one by one
HEIGHT = 0.72


class Distribution(AlongScores):
    title = "Scores"

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        model, cut = report.current, report.current.cut
        assert cut is not None
        ranking, extent = cut.ranking, finite_extent(cut.ranking)
        low, high = zoom.x if zoom else extent
        extra: dict[str, object] = {}
        if len(ranking) <= FEW and all(side.cumulative is None for side in ranking.sides):
            scores = [
                np.clip(np.sort(ranking.sign * side.levels), *extent) for side in ranking.sides
            ]
            piles = [_piled(own, (high - low) / 40) for own in scores]
            step = min(0.07, HEIGHT / max(pile.max(initial=1) for pile in piles))
            extra["dots"] = [(own, pile * step) for own, pile in zip(scores, piles, strict=True)]
        else:
            edges = np.linspace(low, high, 1 + min(80, max(20, round(len(ranking) ** 0.5))))
            shares = histogram(ranking, edges)  # each class is scaled to its own size
            tallest = max(own.max() for own in shares) or 1
            extra["bars"] = (
                np.repeat(edges, 2),
                [np.r_[0, np.repeat(own, 2), 0] * HEIGHT / tallest for own in shares],
            )
        rest = model.classes[1 - model.positive] if model.is_binary else "the rest"
        ticks = [(0.5, model.positive_label), (-0.5, rest)]
        return Scene(
            cut.score.name,
            "Actual",
            [Line(padded(*extent), [0, 0], colours.quiet, 1)],
            padded(*extent),
            (-1, 1),
            None,
            ticks,
            extra,
        )

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        cut, at = report.current.cut, self.threshold_x(report, scene)
        assert cut is not None
        marks: list[Mark] = []
        labels: list[Mark] = []
        extra: Any = scene.extra
        longest = advance(f"FN {text.count(cut.ranking.total)}", 0.9)
        has_room = 2 * (longest + 8) < frame.width
        for index, (up, outcomes) in enumerate(((1, ("TP", "FN")), (-1, ("FP", "TN")))):
            for called, outcome in zip((True, False), outcomes, strict=True):
                right = called != cut.lower  # of the line
                colour = (
                    colours.quiet
                    if at is None
                    else colours.accent
                    if outcome[0] == "T"
                    else colours.error
                )
                line = frame.x[0] if at is None else at
                if "dots" in extra:
                    x, y = extra["dots"][index]
                    inside = (x <= line if cut.lower else x >= line) == called
                    marks.append(
                        Dots(
                            x[inside],
                            up * y[inside],
                            colour,
                            3,
                            hollow=outcome[0] == "F" and at is not None,
                        )
                    )
                else:
                    x, heights = extra["bars"]
                    marks.append(
                        Area(
                            (np.maximum if right else np.minimum)(x, line),
                            up * heights[index],
                            colour,
                            0.7,
                        )
                    )
                if at is not None:
                    count = text.count(float(cut.outcomes.total((outcome,))))
                    words = f"{outcome} {count}" if has_room else outcome
                    corner = frame.data(
                        QPointF(frame.width * right, 15 if up > 0 else frame.height)
                    )
                    labels.append(Label(*corner, words, colours.text, (-1 if right else 1, up)))
        return marks + super().overlay(report, colours, scene, frame, selection) + labels


def _piled(scores: Array, width: float) -> Array:
    """The height of each of some sorted scores, from 1, when near neighbours are stacked."""
    bins = np.floor(scores / width)
    return np.arange(len(bins)) - bins.searchsorted(bins) + 1.0
