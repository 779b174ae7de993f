"""Every choice behind the numbers: as a list of settings, and as a paragraph for a paper."""

from collections import defaultdict

from .. import text
from ..document import INTERVAL_METHODS
from ..explain import RESAMPLED, interval_method
from ..inference.resampling import DRAWS
from ..metrics import METRICS, Ref
from ..report import ModelReport, Report
from ..version import VERSION


def settings_of(report: ModelReport) -> dict[str, str | float]:
    settings, cut = report.settings, report.cut
    found: dict[str, str | float] = {
        "n": report.n,
        "rows_skipped": report.model.source.rows_skipped,
        "orientation": "rows are actual, columns predicted",
        "cells": f"shares of {report.shares}" if report.shares else "counts",
    }
    if report.is_binary or cut or settings.prevalence:
        found["positive"] = f"class {report.positive_label}"
    if cut:
        found |= {
            "score": cut.score.name,
            "direction": f"{'lower' if cut.lower else 'higher'} is positive",
        }
        found |= {} if cut.threshold is None else {"threshold": cut.threshold}
        found |= {"rule": cut.spelled(report.positive_label), "threshold_was": cut.how}
    found["beta"] = settings.beta
    found["undefined_in_averages"] = "left out" if settings.exclude_undefined else "counted as 0"
    found["intervals"] = INTERVAL_METHODS[settings.intervals]
    found |= {} if settings.intervals == "none" else {"confidence": settings.confidence}
    found |= {} if settings.prevalence is None else {"prevalence": settings.prevalence}
    return found | {"software": f"Fourfold {VERSION}"}


def _of_model(report: ModelReport, subject: str) -> str:
    cut, skipped = report.cut, report.model.source.rows_skipped
    size = (
        "a matrix of shares (n unknown)" if report.shares else f"n = {text.count(report.n)} cases"
    )
    words = f"{subject} evaluated on {size} in {len(report.classes):,} classes"
    words += (
        f", after {text.plural(skipped, 'unusable row')} had been excluded." if skipped else "."
    )
    if report.is_binary or cut:
        support = (
            ""
            if report.shares
            else f" (n = {text.count(float(report.tally.actual[report.positive]))})"
        )
        words += f" The positive class was {report.positive_label}{support}."
    if cut and cut.threshold is None:
        words += " Predicted labels were taken as given."
    elif cut:
        words += (
            f" A case was called {cut.spelled(report.positive_label)}; the threshold was {cut.how}"
        )
        words += "." if cut.reached else ", which no threshold reached."
    if cut and not report.is_binary:
        words += " That threshold applied to the class against the rest; the full matrix used the predicted labels."
    return words


def _of_intervals(report: Report) -> str:
    by_method: dict[str, dict[str, None]] = defaultdict(dict)
    for model in report.models:
        for scope, key in model.intervals:
            ref = Ref(scope, key, model.positive if scope == "class" else None)
            metric = METRICS[key]
            if scope in ("macro", "weighted", "micro"):
                what = "averaged AUC" if key == "auc" else f"{scope} averages"
                if (key == "auc" and model.is_binary) or (
                    scope == "weighted" and key in ("recall", "fnr")
                ):
                    continue
            elif scope == "prevalence":
                what = "predictive values at another prevalence"
            else:
                kinds = {
                    "proportion": "proportions",
                    "log": "likelihood and odds ratios",
                    "kappa": "kappa",
                }
                proper = not metric.name[1:].islower() or key in (
                    "youden",
                    "fbeta",
                    "f1_of_macro_means",
                )
                what = kinds.get(metric.interval) or (
                    metric.name if proper else metric.name.lower()
                )
            by_method[interval_method(model, ref)][what] = None
    if not by_method:
        return ""
    spelled = {RESAMPLED: f"{DRAWS:,} seeded Bayesian bootstrap resamples of the matrix's cells"}
    parts = [
        f"{spelled.get(method, method)} for {text.listed(what, 12)}"
        for method, what in by_method.items()
    ]
    level = text.percent(report.document.settings.confidence)
    return f"The {level} confidence intervals used {'; '.join(parts)}."


def methods(report: Report) -> str:
    """A paragraph that is ready to paste."""
    settings, several = report.document.settings, len(report.models) > 1
    parts = [
        _of_model(m, f"{m.name} was" if several else "Predictions were") for m in report.models
    ]
    parts.append(
        "Macro F1 is the mean of the classes' F1, and undefined values were "
        + ("left out of averages." if settings.exclude_undefined else "counted as 0 in averages.")
    )
    if settings.prevalence is not None:
        parts.append(
            f"Predictive values at a prevalence of {text.percent(settings.prevalence)} follow Bayes' rule."
        )
    parts.append(_of_intervals(report))
    pairs = report.pairs if several else []
    tested = {"paired" if pair.paired else "unpaired": None for pair in pairs if pair.delong_p >= 0}
    if tested:
        parts.append(f"AUCs were compared with the {' or '.join(tested)} DeLong test.")
    if matched := any(pair.mcnemar_p >= 0 for pair in pairs):
        parts.append("Accuracy on the same cases was compared with the exact McNemar test.")
    if len(pairs) > 1 and (tested or matched):
        parts.append("P values are given raw and with Holm's correction.")
    return " ".join([*filter(None, parts), f"Analyses used Fourfold {VERSION}."])
