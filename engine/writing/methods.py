"""Every choice behind the numbers: as a list of settings, and as a paragraph for a paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from .. import text
from ..document import INTERVAL_METHODS
from ..explain import DELTA, RESAMPLED, interval_method
from ..inference.of_scores.areas import DELONG, LOGIT
from ..inference.resampling import DRAWS
from ..metrics import AVERAGES, METRICS, Ref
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


def _of_sample(report: ModelReport) -> str:
    skipped, positive = report.model.source.rows_skipped, report.positive_label
    size = (
        "a matrix of shares (n unknown)" if report.shares else f"n = {text.count(report.n)} cases"
    )
    words = f"evaluated on {size} in {len(report.classes):,} classes"
    words += f", after excluding {text.plural(skipped, 'unusable row')}." if skipped else "."
    if not report.shares:
        positive += f" (n = {text.count(float(report.tally.actual[report.positive]))})"
    return f"{words} The positive class was {positive}." if report.is_binary else words


def _of_threshold(report: ModelReport, named: bool) -> str:
    cut = report.cut
    if cut is None:
        return ""
    subject = f"For {report.name}, " * named
    if not report.is_binary:
        subject += f"with {report.positive_label} against the rest, "
    if cut.threshold is None:
        words = f"{subject}predicted labels were taken as given."
    else:
        words = f"{subject}a case was called {cut.spelled(report.positive_label)}; "
        words += f"the threshold was {cut.how}{', which none reached' * (not cut.reached)}."
    words += " The full matrix used the predicted labels." * (not report.is_binary)
    return words[0].upper() + words[1:]


def _of_models(models: Sequence[ModelReport]) -> Iterator[str]:
    """Models that were judged on samples alike share a sentence."""
    by_sample: dict[str, list[ModelReport]] = defaultdict(list)
    for model in models:
        by_sample[_of_sample(model)].append(model)
    for sample, alike in by_sample.items():
        names = text.listed([model.name for model in alike], len(alike))
        yield f"Predictions {f'of {names} ' * (len(models) > 1)}were {sample}"
        yield from (_of_threshold(model, len(models) > 1) for model in alike)


_GROUPS = {"proportion": "proportions", "log": "likelihood and odds ratios", "kappa": "kappa"}
_METHODS = {
    "Wilson": "Wilson's method",
    "Clopper-Pearson": "the Clopper-Pearson method",
    "log method": "the log method",
    "Fleiss-Cohen-Everitt": "the Fleiss-Cohen-Everitt variance",
    DELONG: "DeLong's method",
    LOGIT: "DeLong's method on the logit scale",
    DELTA: "Wilson's method with the delta-method variance",
    RESAMPLED: f"{DRAWS:,} seeded Bayesian bootstrap resamples of the matrix's cells",
}


def _covered(report: ModelReport, scope: str, key: str) -> str | None:
    """What the paragraph calls a number. None where another name already covers it."""
    metric = METRICS[key]
    if scope == "prevalence":
        return "values at another prevalence"
    if scope in AVERAGES and key == "auc":
        return None if report.is_binary else "averaged AUC"
    if scope in AVERAGES:
        return None if scope == "weighted" and key in ("recall", "fnr") else f"{scope} averages"
    proper = not metric.name[1:].islower() or key in ("youden", "fbeta", "f1_of_macro_means")
    return _GROUPS.get(metric.interval) or (metric.name if proper else metric.name.lower())


def _of_intervals(report: Report) -> str:
    by_method: dict[str, dict[str, None]] = defaultdict(dict)
    for model in report.models:
        for scope, key in model.intervals:
            if what := _covered(model, scope, key):
                # Only the method of an AUC depends on the class.
                each = range(len(model.classes)) if key == "auc" else [model.positive]
                for cls in each if scope == "class" else [None]:
                    ref = Ref(scope, key, cls)
                    if model.interval(ref):
                        by_method[interval_method(model, ref)][what] = None
    if not by_method:
        return ""
    if len(by_method.get(RESAMPLED, ())) > 3:  # too many to list, so it comes last
        del by_method[RESAMPLED]
        by_method[RESAMPLED] = {"all others": None}
    parts = [f"{_METHODS.get(m, m)} for {text.listed(what, 12)}" for m, what in by_method.items()]
    level = text.percent(report.document.settings.confidence)
    return f"The {level} confidence intervals used {'; '.join(parts)}."


def methods(report: Report) -> str:
    """A paragraph that is ready to paste."""
    settings, several = report.document.settings, len(report.models) > 1
    parts = list(_of_models(report.models))
    parts.append(
        "Macro F1 is the mean of the classes' F1, and undefined values were "
        + ("left out of averages." if settings.exclude_undefined else "counted as 0 in averages.")
    )
    if settings.prevalence is not None:
        share = text.percent(settings.prevalence)
        parts.append(f"Predictive values at a prevalence of {share} follow Bayes' rule.")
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
