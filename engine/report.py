"""evaluate(Document) -> Report: every number that the window, the exports and the CLI show."""

import math
from dataclasses import dataclass, replace

import numpy as np

from . import text, work
from .data import Array, Counts, Predictions, Shares, is_whole, read_only
from .document import Document, Model, Settings
from .inference import of_scores
from .inference.comparison import Judged, Pair, compare
from .inference.formulas import PROPORTION_METHODS
from .inference.of_matrix import matrix_intervals
from .inference.resampling import central, resample_classes
from .metrics import AVERAGES, METRICS, Ref, Tally, Values, determined_by_shares, measure
from .scores.classes import class_areas, has_class_scores
from .scores.cut import Cut

SCORE_KEYS = ("auc", "average_precision", "brier", "log_loss")
Interval = tuple[float, float]


@dataclass(frozen=True, eq=False)
class ModelReport:
    model: Model
    settings: Settings
    classes: tuple[str, ...]
    matrix: Array  # rows actual
    positive: int
    cut: Cut | None
    tally: Tally

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def shares(self) -> Shares | None:
        return self.model.data.shares if isinstance(self.model.data, Counts) else None

    @property
    def predictions(self) -> Predictions | None:
        return self.model.data if isinstance(self.model.data, Predictions) else None

    @property
    def n(self) -> float:
        return math.nan if self.shares else float(self.tally.n)

    @property
    def is_empty(self) -> bool:
        return not self.tally.n

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def positive_label(self) -> str:
        return self.classes[self.positive]

    @work.cached
    def fourfold(self) -> Tally:
        """The positive class against the rest: at the threshold if there is one."""
        if self.cut is None:
            return self.tally.pick(self.positive)
        return replace(self.cut.outcomes, beta=self.settings.beta)

    @work.cached
    def values(self) -> Values:
        values = measure(self.tally)
        if self.shares:
            known = determined_by_shares(self.shares, self.is_binary)
            values = {k: v if k in known else v * np.nan for k, v in values.items()}
        if self.settings.prevalence is not None:
            has_rates = self.shares is None or ("class", "specificity") in known
            for key, value in _at_prevalence(self.fourfold, self.settings.prevalence).items():
                values[key] = value if has_rates else np.nan
        return values | self._score_values()

    def _score_values(self) -> Values:
        values: Values = {}
        if self.cut is not None:
            values |= {("scores", k): METRICS[k].compute(self.cut.ranking) for k in SCORE_KEYS}
        if self.cut is not None and self.is_binary:
            values["class", "auc"] = np.full(2, values["scores", "auc"])
            values["macro", "auc"] = values["weighted", "auc"] = values["scores", "auc"]
        elif self.predictions and has_class_scores(self.predictions):
            areas = class_areas(self.predictions)
            # A class with no cases has no curve, and 0 would be a verdict, so it is left out.
            mean = replace(self.tally, exclude_undefined=True).mean
            values["class", "auc"] = areas.auc
            values["class", "average_precision"] = areas.average_precision
            values["macro", "auc"] = mean(areas.auc, self.tally.present)
            values["weighted", "auc"] = mean(areas.auc, self.tally.actual)
            values["micro", "auc"] = areas.micro
            values["overall", "auc_hand_till"] = METRICS["auc_hand_till"].compute(areas)
        return values

    @work.cached
    def why_no_intervals(self) -> str:
        """Empty if there can be intervals."""
        if self.shares:
            return "shares do not say how many cases there were"
        if self.predictions and not self.predictions.whole_weights:
            return "the weights are not whole numbers of cases"
        if not self.predictions and not is_whole(self.matrix):
            return "the counts are not whole numbers of cases"
        return "the matrix is empty" if self.is_empty else ""

    @property
    def has_intervals(self) -> bool:
        return self.settings.intervals != "none" and not self.why_no_intervals

    @work.cached
    def intervals(self) -> Values:
        """Like `values`, with low and high along a last axis. This can take seconds."""
        if not self.has_intervals:
            return {}
        level, data = self.settings.confidence, self.predictions

        def of_matrix() -> Values:
            return matrix_intervals(self.matrix, self.tally, self.values, self.settings)

        if data and not (self.cut and self.model.follows(self.cut)):  # no drag changes these
            s = self.settings
            key = ("intervals", s.intervals, level, s.beta, s.exclude_undefined)
            found = dict(
                data.memo[key] if key in data.memo else data.memo.setdefault(key, of_matrix())
            )
        else:
            found = of_matrix()
        if self.settings.prevalence is not None:
            drawn = _at_prevalence(resample_classes(self.fourfold), self.settings.prevalence)
            found |= {key: central(draws, level) for key, draws in drawn.items()}
        if self.cut is not None:
            ranking = self.cut.ranking
            auc = found["scores", "auc"] = of_scores.auc_interval(ranking, level)
            found["scores", "average_precision"] = of_scores.average_precision_interval(
                ranking, level
            )
            if self.is_binary:
                found["class", "auc"] = np.array([auc, auc])
                found["macro", "auc"] = found["weighted", "auc"] = auc
        if data and not self.is_binary and has_class_scores(data):
            found |= of_scores.class_area_intervals(data, self.values, level)
        return {key: _holding(ends, self.values[key]) for key, ends in found.items()}

    def has(self, ref: Ref) -> bool:
        return ref[:2] in self.values and (ref.cls is None or ref.cls < len(self.classes))

    def value(self, ref: Ref) -> float:
        """NaN if undefined."""
        found = self.values.get(ref[:2], math.nan)
        return float(found[ref.cls] if np.ndim(found) else found)

    def interval(self, ref: Ref) -> Interval | None:
        """None if there is none, or if `intervals` has not been computed yet."""
        found = self.__dict__.get("intervals", {}).get(ref[:2])
        if found is None:
            return None
        low, high = (found if ref.cls is None else found[ref.cls]).tolist()
        return None if math.isnan(low) or math.isnan(high) else (low, high)

    def operating_interval(self, key: str) -> Interval | None:
        """The interval of a proportion of `fourfold`. Unlike `intervals`, it is instant."""
        if not self.has_intervals:
            return None
        metric, t = METRICS[key], self.fourfold
        method = PROPORTION_METHODS[self.settings.intervals]
        low, high = method(t.total(metric.above), t.total(metric.below), self.settings.confidence)
        return (float(low), float(high)) if t.total(metric.below) else None

    def label(self, ref: Ref) -> str:
        """The class that a number is about."""
        return self.classes[self.positive if ref.cls is None else ref.cls]

    def metric_name(self, key: str) -> str:
        return f"F-beta ({self.settings.beta:g})" if key == "fbeta" else METRICS[key].name

    def title(self, ref: Ref) -> str:
        name = self.metric_name(ref.key)
        if ref.scope in AVERAGES:
            common = name[1:].islower() and ref.key not in ("jaccard", "youden", "fbeta")
            return f"{ref.scope.title()} {name.lower() if common else name}"
        if ref.scope == "prevalence":
            return f"{name} at {text.percent(self.settings.prevalence or 0)} prevalence"
        if ref.scope == "class" or (ref.scope == "scores" and not self.is_binary):
            return f"{name} of {self.label(ref)}"
        return name

    def why_undefined(self, ref: Ref) -> str:
        if self.is_empty:
            return "the matrix is empty"
        if self.shares and ref[:2] not in determined_by_shares(self.shares, self.is_binary):
            whole = "the whole" if self.shares == "all" else f"each {self.shares}"
            return f"shares of {whole} do not give it without the totals"
        if ref.scope in AVERAGES:
            return "it is undefined for every class"
        if ref.scope == "prevalence":
            return "it needs a sensitivity and a specificity, and some case with that prediction"
        return METRICS[ref.key].undefined.format(c=self.label(ref))


def _at_prevalence(t: Tally, prevalence: float) -> Values:
    t = t.at_prevalence(prevalence)
    return {
        ("prevalence", "precision"): METRICS["precision"].compute(t),
        ("prevalence", "npv"): METRICS["npv"].compute(t),
        ("prevalence", "accuracy"): METRICS["accuracy"].compute(t.both_classes()),
    }


def _holding(ends: Array, value: Array) -> Array:
    """The interval stretched to hold its estimate, as at 10 out of 10. NaN if that is undefined."""
    held = np.empty_like(ends)
    np.minimum(ends[..., 0], value, out=held[..., 0])
    np.maximum(ends[..., 1], value, out=held[..., 1])
    return held


def evaluate_model(model: Model, settings: Settings) -> ModelReport:
    cut = model.cut()
    work.spend(len(model.data.classes) ** 2 / 20)
    classes, matrix, positive = model.counts(cut)

    def sums() -> Tally:
        return Tally.of(matrix)

    data = model.data
    fixed = isinstance(data, Predictions) and not (cut and model.follows(cut))
    tally = data.remember("tally", sums) if isinstance(data, Predictions) and fixed else sums()
    tally = replace(tally, beta=settings.beta, exclude_undefined=settings.exclude_undefined)
    report = ModelReport(model, settings, classes, read_only(matrix), positive, cut, tally)
    _ = report.values
    return report


@dataclass(frozen=True, eq=False)
class Report:
    document: Document
    models: tuple[ModelReport, ...]

    @property
    def current(self) -> ModelReport:
        return self.models[self.document.current]

    @work.cached
    def pairs(self) -> list[Pair]:
        """The tests between every two models. This can take seconds."""
        judged = [Judged(report.model, report.cut) for report in self.models]
        return compare(judged, self.document.settings.confidence)

    def with_intervals(self) -> "Report":
        for report in (self.current, *self.models):
            _ = report.intervals
        return self


def evaluate(document: Document, previous: Report | None = None) -> Report:
    """Given the previous report, models that have not changed are not evaluated again."""
    unchanged = previous is not None and previous.document.settings == document.settings
    known = {report.model: report for report in previous.models} if previous and unchanged else {}
    reports = (known.get(m) or evaluate_model(m, document.settings) for m in document.models)
    return Report(document, tuple(reports))
