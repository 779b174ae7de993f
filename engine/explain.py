"""Where a number comes from: a sentence, the formula with the real counts, and its cells."""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import text
from .document import INTERVAL_METHODS
from .inference.of_matrix import kappa_by_formula
from .inference.of_scores import delong_holds, variances
from .metrics import AVERAGES, METRICS, Metric, Ref, Tally
from .metrics.tally import OUTCOMES
from .report import ModelReport
from .scores import classes

MOST_TERMS = 8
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


def _fill(formula: str, terms: dict[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.sub(names, lambda found: terms[found[0]], formula) if terms else formula


def explain(report: ModelReport, ref: Ref) -> Explanation:
    metric, value = METRICS[ref.key], report.value(ref)
    if ref.scope in ("macro", "weighted"):
        sentence, formula, worked = _average(report, ref)
    elif ref.scope == "micro" and metric.interval == "own":
        sentence = "Every case is paired with every class's score, and one curve is drawn of all."
        formula = worked = ""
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
        metric.misleads,
    )


def _direct(report: ModelReport, ref: Ref, metric: Metric, value: float) -> tuple[str, str, str]:
    subject = _subject(report, ref, metric)
    if subject is None:
        return "", metric.formula, ""
    numbers = {name: term(subject) for name, term in metric.terms.items()}
    if isinstance(subject, Tally) and np.ndim(subject.tp) == 0:
        numbers |= {name: subject.total((name,)) for name in OUTCOMES} | {"β": subject.beta}
    terms = {name: _figure(float(number)) for name, number in numbers.items()}
    words = {"c": report.label(ref), "value": metric.show(value), "percent": f"{value:.1%}"}
    sentence = metric.sentence.format_map(terms | words)
    if ref.scope == "micro":
        sentence = (
            "Each class's counts against the rest are added up first, so every case counts alike."
        )
    elif ref.scope == "prevalence":
        share = text.percent(report.settings.prevalence or 0)
        sentence = f"Take 1,000 cases of which {share} are {report.label(ref)}. {sentence}"
    elif report.shares:
        sentence = metric.meaning
    return sentence, metric.formula, _fill(metric.formula, terms)


def _subject(report: ModelReport, ref: Ref, metric: Metric) -> Any:
    """What the metric's function was applied to."""
    data = report.predictions
    if ref.key == "auc_hand_till":
        return data and classes.class_areas(data)
    if ref.scope == "scores" or metric.interval == "own":
        if ref.cls is None or report.is_binary:
            return report.cut and report.cut.ranking
        return data and classes.one_against_rest(data, ref.cls, data.weights)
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
        sentence = f"The plain mean over {text.plural(len(used), 'class')}: each counts alike, whatever its size."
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
        return "Wilson with the delta-method variance"
    size = report.tally.actual[report.positive if ref.cls is None else ref.cls]
    holds = delong_holds(report.value(ref), min(size, report.n - size))
    if holds and report.cut and ref.cls is None:
        holds = variances(report.cut.ranking).auc > 0
    return "DeLong" if holds else "Newcombe's score method"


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
