"""The interval of every metric of a matrix, each by the method that its record names."""

from dataclasses import replace
from operator import call

import numpy as np

from .. import work
from ..data import Array
from ..document import Settings
from ..metrics import CLASS_METRICS, OVERALL_METRICS, Tally, Values, measure
from . import formulas
from .resampling import (
    DRAWS,
    SEPARATE_CELLS,
    central,
    mean_of,
    resample_classes,
    resample_matrix,
    without_bias,
)

RATES = tuple(metric for metric in CLASS_METRICS if metric.kind == "rate")
FEW = 10  # with fewer errors, or fewer cases of a class, kappa's formula covers too seldom


def kappa_by_formula(t: Tally) -> bool:
    pooled = len(t.tp) ** 2 > SEPARATE_CELLS  # such resamples blur how far off the errors are
    return bool(t.fn.sum() >= FEW and (pooled or t.actual[t.actual > 0].min() >= FEW))


def matrix_intervals(
    matrix: Array, t: Tally, values: Values, settings: Settings, draws: int = DRAWS
) -> Values:
    size = len(matrix)
    work.spend(size * draws * 10 + min(size**2, SEPARATE_CELLS) * draws)
    # Two classes have one table between them, so what is equal for both gets equal intervals.
    shared = resample_classes(t.pick(0), draws).both_classes() if size == 2 else None

    def of_classes() -> Values:
        return _of_classes(t, shared or resample_classes(t, draws), settings)

    def of_whole() -> Values:
        tables = shared if shared and t.actual.all() else resample_matrix(matrix, t, draws)
        return _of_whole(matrix, t, tables, values, settings)

    each, whole = work.parallel(call, (of_classes, of_whole), size * draws)
    return each | whole


def _of_classes(t: Tally, tables: Tally, settings: Settings) -> Values:
    level, proportion = settings.confidence, formulas.PROPORTION_METHODS[settings.intervals]
    intervals: Values = {}
    for metric in CLASS_METRICS:
        work.spend(0)
        if metric.interval == "proportion":
            found = proportion(t.total(metric.above), t.total(metric.below), level)
        elif metric.interval == "log":
            found = formulas.log_method(metric, t, level)
        elif metric.interval == "resampled":
            found = central(metric.compute(tables), level)
        else:
            continue
        intervals["class", metric.key] = found
    return intervals


def _of_whole(matrix: Array, t: Tally, tables: Tally, values: Values, settings: Settings) -> Values:
    """The averages and the overall metrics."""
    work.spend(0)
    level, proportion = settings.confidence, formulas.PROPORTION_METHODS[settings.intervals]
    intervals: Values = {}
    by_formula = ("kappa",) if kappa_by_formula(t) else ()
    resampled = [
        m for m in OVERALL_METRICS if m.interval not in ("none", "proportion", *by_formula)
    ]
    drawn = measure(tables, RATES, resampled, means_only=True)
    if len(matrix) == 2:
        intervals |= zip(drawn, central(np.array(list(drawn.values())), level), strict=True)
    else:
        centres = measure(mean_of(tables), RATES, resampled, means_only=True)
        intervals |= {key: without_bias(drawn[key], centres[key], level) for key in drawn}
    for metric in OVERALL_METRICS:
        if metric.interval == "proportion":
            cases = np.rint(values["overall", metric.key] * t.n)  # a share of all the cases
            intervals["overall", metric.key] = proportion(cases, t.n, level)
        elif metric.interval in by_formula:
            work.spend(0)
            kappa = values["overall", metric.key]
            found = formulas.fleiss_cohen_everitt(matrix, kappa, metric.kappa_power, level)
            intervals["overall", metric.key] = found

    # Weighted recall is accuracy, and every micro average is a monotone function of it.
    accuracy = intervals["weighted", "recall"] = intervals["overall", "accuracy"]
    intervals["weighted", "fnr"] = 1 - accuracy[::-1]
    rest = accuracy + max(t.present.sum(), 2) - 2
    pooled = replace(t, tp=accuracy, fn=1 - accuracy, fp=1 - accuracy, tn=rest)
    for metric in RATES:
        intervals["micro", metric.key] = np.sort(metric.compute(pooled))
    return intervals
