"""Precision against recall, by steps, with the prevalence as the line of chance."""

import numpy as np

from engine import text
from engine.inference.of_scores import average_precision_interval
from engine.report import Report

from ..theme import Theme
from .curve import Curve, shows_interval, with_interval
from .marks import DASHED, Frame, Line
from .plot import Scene, model_line, scored


class PrecisionRecall(Curve):
    title = "Precision-recall"
    keys = ("recall", "precision")

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        lines, extra, prevalence = [], {}, 0.0
        for model, ranking in scored(report):
            _, recall, precision = trace = self.trace(ranking, zoom)
            interval = (
                average_precision_interval(ranking, model.settings.confidence)
                if shows_interval(model, colours)
                else None
            )
            # Each precision holds back to the recall before it, so the area is average precision.
            x, y = np.repeat(recall, 2)[1:], np.repeat(precision, 2)[:-1]
            lines.append(
                model_line(
                    report,
                    model,
                    colours,
                    x,
                    y,
                    with_interval("AP", ranking.average_precision, interval),
                )
            )
            if model is report.current:
                extra["trace"], prevalence = trace, ranking.positives.total / ranking.total
        lines.append(
            Line(
                [0, 1],
                [prevalence] * 2,
                colours.quiet,
                1,
                DASHED,
                "Prevalence",
                text.rate(prevalence),
            )
        )
        lines += self.whisker_key(report, colours)
        return Scene("Recall", "Precision", lines, extra=dict(extra))
