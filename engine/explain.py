"""Where a number comes from: a sentence, the formula with the real counts, and its cells."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import text
from .document import INTERVAL_METHODS
from .inference.of_matrix import kappa_by_formula
from .inference.of_scores.areas import auc_method, variances
from .metrics import AVERAGES, METRICS, Metric, Ref, Tally
from .metrics.tally import OUTCOMES
from .report import ModelReport
from .scores import classes

MOST_TERMS = 8
AVERAGE_MISLEADS = {
    "macro": "A tiny class moves it as much as a large one.",
    "weighted": "The large classes decide it, so it can hide a small class that fails.",
    "micro": "The large classes decide it. Micro precision, recall and F1 all equal accuracy.",
}
DELTA = "Wilson with the delta-method variance"
RESAMPLED = "resampling of the cells"


@dataclass(frozen=True)
class Explanation:
    title: str
    name: str  # the title without the class
    sentence: str
    formula: str
    worked: str  # the formula with the numbers in it; empty where there are none to give
    result: str
    aliases: tuple[str, ...]
    misleads: str


def _figure(value: float) -> str:
    if math.isnan(value):
        return text.UNDEFINED
    return text.count(value) if value == round(value) or abs(value) >= 1000 else f"{value:.4g}"


class _Term(str):
    """A figure that words can agree with: "{TP:was|were}" gives "1 was" or "2 were"."""

    def __format__(self, words: str) -> str:
        return f"{self!s} {words.split('|')[self != '1']}" if words else str(self)


def _fill(formula: str, terms: Mapping[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.sub(names, lambda found: terms[found[0]], formula) if terms else formula


def explain(report: ModelReport, ref: Ref) -> Explanation:
    metric, value = METRICS[ref.key], report.value(ref)
    if ref.scope in ("macro", "weighted"):
        sentence, formula, worked = _average(report, ref)
    else:
        sentence, formula, worked = _direct(report, ref, metric, value)
    if math.isnan(value):
        sentence = f"It is undefined, because {report.why_undefined(ref)}."
        worked = "" if report.shares or text.UNDEFINED in worked else worked
    return Explanation(
        report.title(ref),
        report.title(ref) if ref.scope in AVERAGES else report.metric_name(ref.key),
        sentence,
        formula,
        worked,
        metric.show(value),
        metric.aliases,
        AVERAGE_MISLEADS.get(ref.scope, metric.misleads),
    )


def _direct(report: ModelReport, ref: Ref, metric: Metric, value: float) -> tuple[str, str, str]:
    subject = _subject(report, ref, metric)
    if subject is None:
        return "", metric.formula, ""
    numbers = {name: term(subject) for name, term in metric.terms.items()}
    formula = metric.formula
    if report.is_binary and metric.fourfold_formula:
        formula, subject = metric.fourfold_formula, report.tally.pick(report.positive)
    if isinstance(subject, Tally) and np.ndim(subject.tp) == 0:
        numbers |= {name: subject.total((name,)) for name in OUTCOMES} | {"β": subject.beta}
    terms = {name: _Term(_figure(float(number))) for name, number in numbers.items()}
    words = {"c": report.label(ref), "value": _Term(metric.show(value)), "percent": f"{value:.1%}"}
    sentence = metric.sentence.format_map(words | terms)
    if ref[:2] == ("micro", "auc"):
        sentence = "Every case is paired with every class's score, and one curve is drawn of all."
    elif ref.scope == "micro":
        sentence = (
            "Each class's counts against the rest are added up first, so every case counts alike."
        )
    elif ref.scope == "prevalence":
        share = text.percent(report.settings.prevalence or 0)
        sentence = f"Take 1,000 cases of which {share} are {report.label(ref)}. {sentence}"
    elif report.shares:
        sentence = metric.meaning
    if "Σa" in formula:
        sentence += " Below, a and p are each class's actual and predicted totals."
    return sentence, formula, _fill(formula, terms)


def _subject(report: ModelReport, ref: Ref, metric: Metric) -> Any:
    """What the metric's function was applied to."""
    data = report.predictions
    if ref.key == "auc_hand_till":
        return data and classes.class_areas(data)
    if ref[:2] == ("micro", "auc"):
        return data and classes.class_areas(data).micro_sums
    if ref.scope == "scores" or metric.interval == "own":
        if ref.cls is None or report.is_binary:
            return report.cut and report.cut.ranking
        return data and classes.class_areas(data).class_sums.get(ref.cls)
    if ref.scope == "prevalence":
        t = per_thousand(report)
        return t.both_classes() if ref.key == "accuracy" else t
    if ref.scope == "micro":
        return report.tally.pooled()
    return report.tally if ref.cls is None else report.tally.pick(ref.cls)


def per_thousand(report: ModelReport) -> Tally:
    """The outcomes among 1,000 cases at the document's prevalence."""
    t = report.fourfold.at_prevalence(report.settings.prevalence or math.nan)
    return Tally(t.tp * 1000, t.fn * 1000, t.fp * 1000, t.tn * 1000)


def _average(report: ModelReport, ref: Ref) -> tuple[str, str, str]:
    t, each = report.tally, report.values["class", ref.key]
    name = report.metric_name(ref.key)
    undefined = np.isnan(each) & t.present
    left_out = t.exclude_undefined or METRICS[ref.key].interval == "own"
    weights = (t.present if ref.scope == "macro" else t.actual) * ~(undefined & left_out)
    used = np.flatnonzero(weights)
    values = np.nan_to_num(each)
    if ref.scope == "macro":
        sentence = f"The plain mean over {text.plural(len(used), 'class')}, whatever their sizes."
        formula, terms = f"Σ {name} / classes", [_figure(values[i]) for i in used[:MOST_TERMS]]
    else:
        sentence = "The mean over the classes, each weighed by its number of actual cases."
        formula = f"Σ (support × {name}) / n"
        terms = [f"{_figure(weights[i])} × {_figure(values[i])}" for i in used[:MOST_TERMS]]
    sentence += f" The terms are for {text.listed([report.classes[i] for i in used], MOST_TERMS)}."
    if len(used) > MOST_TERMS:
        terms.append(_figure(float(values[used[MOST_TERMS:]] @ weights[used[MOST_TERMS:]])))
    if undefined.any():
        sentence += " Undefined values " + ("are left out." if left_out else "count as 0.")
    return sentence, formula, f"({' + '.join(terms) or 0}) / {_figure(float(weights.sum()))}"


def interval_method(report: ModelReport, ref: Ref) -> str:
    """The name of the method behind a number's interval."""
    metric, proportion = METRICS[ref.key], INTERVAL_METHODS[report.settings.intervals]
    if metric.interval == "own":
        return _area_method(report, ref)
    if ref.scope == "micro" or ref[:2] in (("weighted", "recall"), ("weighted", "fnr")):
        return proportion
    if ref.scope not in ("class", "overall"):
        return RESAMPLED
    if metric.interval == "kappa" and kappa_by_formula(report.tally):
        return "Fleiss-Cohen-Everitt"
    return {"proportion": proportion, "log": "log method"}.get(metric.interval, RESAMPLED)


def _area_method(report: ModelReport, ref: Ref) -> str:
    if ref.key == "average_precision" or not (report.is_binary or ref.scope in ("class", "scores")):
        return DELTA
    size = report.tally.actual[report.positive if ref.cls is None else ref.cls]
    cut = report.cut if report.is_binary or ref.cls is None else None
    varies = cut is None or variances(cut.ranking).auc > 0
    return auc_method(report.value(ref), min(size, report.n - size), varies)


def outcome_of(cls: int, actual: int, predicted: int) -> str:
    return OUTCOMES[2 * (actual != cls) + (predicted != cls)]


def place_in_fraction(
    report: ModelReport, ref: Ref, actual: int, predicted: int
) -> tuple[bool, bool]:
    """Whether a cell is above, and whether it is below, a number's fraction bar."""
    metric = METRICS[ref.key]
    if ref.scope == "overall":
        parts = {"correct" if actual == predicted else "wrong"}
        if actual == report.tally.actual.argmax():
            parts.add("largest")
    elif ref.scope == "class":
        parts = {outcome_of(ref.cls or 0, actual, predicted)}
    elif ref.scope in ("scores", "prevalence"):
        parts = set()
    else:  # an average uses the cell as whatever it is for any class
        parts = (
            {"TP", "TN"}
            if actual == predicted
            else {"FN", "FP", *(["TN"] * (not report.is_binary))}
        )
    return not parts.isdisjoint(metric.above), not parts.isdisjoint(metric.below)
