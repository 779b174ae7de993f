"""The ROC curve of scores, or each class's point in ROC space for a matrix alone."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF

from engine import text
from engine.data import Predictions
from engine.inference.of_scores import auc_interval, roc_band
from engine.metrics import Ref
from engine.report import ModelReport, Report
from engine.scores.classes import has_class_scores, one_against_rest

from ..store import Selection
from ..theme import PAPER, Theme
from ..widgets.tabs import has_many_classes
from .curve import Curve, shows_interval, with_interval
from .marks import DASHED, PATTERNS, Area, Dots, Frame, Line, Mark, Names
from .plot import Scene, model_line, scored

MOST_CLASS_CURVES = 10
MOST_NAMED_POINTS = 8


class Roc(Curve):
    title = "ROC"
    keys = ("fpr", "recall")

    def applies(self, report: Report) -> bool:
        return not report.document.is_blank

    def comes_first(self, report: Report) -> bool:
        return not has_many_classes(report)

    def scene(self, report: Report, colours: Theme, zoom: Frame | None) -> Scene:
        current = report.current
        marks: list[Mark] = [Line([0, 1], [0, 1], colours.quiet, 1, DASHED)]
        lines, extra = self._other_classes(report, colours), {}
        for model, ranking in scored(report):
            _, x, y = trace = self.trace(ranking, zoom)
            level = model.settings.confidence
            figures = with_interval(
                "AUC",
                ranking.auc,
                auc_interval(ranking, level) if shows_interval(model, colours) else None,
            )
            line = model_line(report, model, colours, x, y, figures)
            name = line.name or model.positive_label * (not model.is_binary)
            lines.append(replace(line, name=name))
            if model is current:
                extra["trace"] = trace
                if model.settings.roc_band and model.has_intervals and not math.isnan(ranking.auc):
                    rates, band = roc_band(ranking, level)
                    marks.append(
                        Area(
                            np.r_[rates, rates[::-1]],
                            np.r_[band[:, 0], band[::-1, 1]],
                            line.colour,
                            0.16,
                        )
                    )
        if len(report.models) > 1:
            typed = (m for m in report.models if m.cut is None)
            lines += [
                Line([], [], colours.of_series(m.model.colour), 5, name=m.name) for m in typed
            ]
        marks += [*lines, *self.whisker_key(report, colours)]
        return Scene("1 − specificity", "Sensitivity", marks, extra=dict(extra))

    def _other_classes(self, report: Report, colours: Theme) -> list[Line]:
        model, data = report.current, report.current.predictions
        if (
            len(report.models) > 1
            or not data
            or not has_class_scores(data)
            or len(data.classes) > MOST_CLASS_CURVES
        ):
            return []

        def line(data: Predictions, cls: int) -> Line:
            def trace() -> Any:
                ranking = one_against_rest(data, cls, data.weights)
                return self.trace(ranking, None)[1:] if ranking else ([], [])

            x, y = data.remember(("roc", cls), trace)
            auc = text.rate(model.value(Ref("class", "auc", cls)))
            colour = colours.of_series(model.model.colour + 1 + cls % (len(colours.series) - 1))
            return Line(x, y, colour, 1.3, PATTERNS[1 + cls % 3], data.classes[cls], f"AUC {auc}")

        return [line(data, cls) for cls in range(len(data.classes)) if cls != model.positive]

    def _points(self, report: Report, model: ModelReport) -> tuple[list[int], Any, Any]:
        """The classes to show of a matrix alone, with their x and y."""
        lone = model.is_binary and len(report.models) > 1
        classes = [model.positive] if lone else list(range(len(model.classes)))
        return (
            classes,
            model.values["class", "fpr"][classes],
            model.values["class", "recall"][classes],
        )

    def overlay(
        self, report: Report, colours: Theme, scene: Scene, frame: Frame, selection: Selection
    ) -> list[Mark]:
        marks: list[Mark] = []
        names: list[Mark] = []
        dots: list[Dots] = []  # of every model, by the time that the names are painted
        for model in (m for m in report.models if m.cut is None):
            (classes, x, y), colour = (
                self._points(report, model),
                colours.of_series(model.model.colour),
            )
            is_current, few = (
                model is report.current or colours is PAPER,
                len(classes) <= MOST_NAMED_POINTS,
            )
            if model.is_binary:
                marks += self.whiskers(model, colour)
            radius = 5 if few else 4 if len(classes) < 50 else 2
            marks.append(own := Dots(x, y, colour, radius, hollow=not is_current))
            if few:
                dots.append(own)
            if model is report.current and few:
                names = [Names(x, y, [model.classes[cls] for cls in classes], dots)]
            if model is report.current and selection.cls is not None:
                at = [model.value(Ref("class", key, selection.cls)) for key in self.keys]
                marks.append(Dots(at[:1], at[1:], colours.text, 3))
        return marks + names + super().overlay(report, colours, scene, frame, selection)

    def readout(self, report: Report, scene: Scene, frame: Frame, at: QPointF) -> str:
        model = report.current
        if model.cut is not None:
            return super().readout(report, scene, frame, at)
        classes, x, y = self._points(report, model)
        across, down = frame.pixels(x, y)
        distances = np.nan_to_num(np.hypot(across - at.x(), down - at.y()), nan=np.inf)
        if distances[nearest := int(distances.argmin())] > 14:
            return (
                "A matrix alone has points here, and no curve.\nOpen a file of scores to get one."
            )
        recall, specificity = text.rate(y[nearest]), text.rate(1 - x[nearest])
        return f"{model.classes[classes[nearest]]}\nRecall {recall}\nSpecificity {specificity}"
