"""The interval of every metric of a matrix, each by the method that its record names."""

from dataclasses import replace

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
    size, level = len(matrix), settings.confidence
    work.spend(size * draws * 10 + min(size**2, SEPARATE_CELLS) * draws)
    proportion = formulas.PROPORTION_METHODS[settings.intervals]
    intervals: Values = {}

    # Two classes have one table between them, so what is equal for both gets equal intervals.
    by_class = resample_classes(t.pick(0) if size == 2 else t, draws)
    by_class = by_class.both_classes() if size == 2 else by_class
    for metric in CLASS_METRICS:
        if metric.interval == "proportion":
            found = proportion(t.total(metric.above), t.total(metric.below), level)
        elif metric.interval == "log":
            found = formulas.log_method(metric, t, level)
        elif metric.interval == "resampled":
            found = central(metric.compute(by_class), level)
        else:
            continue
        intervals["class", metric.key] = found
    work.spend(0)

    by_formula = ("kappa",) if kappa_by_formula(t) else ()
    resampled = [
        m for m in OVERALL_METRICS if m.interval not in ("none", "proportion", *by_formula)
    ]
    tables = by_class if size == 2 and t.actual.all() else resample_matrix(matrix, t, draws)
    drawn = {
        key: draws
        for key, draws in measure(tables, RATES, resampled, micro=False).items()
        if key[0] != "class"
    }
    if size == 2:
        intervals |= zip(drawn, central(np.array(list(drawn.values())), level), strict=True)
    else:
        centres = measure(mean_of(tables), RATES, resampled, micro=False)
        intervals |= {key: without_bias(drawn[key], centres[key], level) for key in drawn}
    for metric in OVERALL_METRICS:
        if metric.interval in by_formula:
            work.spend(0)
            kappa = values["overall", metric.key]
            found = formulas.fleiss_cohen_everitt(matrix, kappa, metric.kappa_power, level)
            intervals["overall", metric.key] = found

    # Weighted recall is accuracy, and every micro average is a monotone function of it.
    accuracy = proportion(t.tp.sum(), t.n, level)
    intervals["overall", "accuracy"] = intervals["weighted", "recall"] = accuracy
    intervals["weighted", "fnr"] = 1 - accuracy[::-1]
    rest = accuracy + max(t.present.sum(), 2) - 2
    pooled = replace(t, tp=accuracy, fn=1 - accuracy, fp=1 - accuracy, tn=rest)
    for metric in RATES:
        intervals["micro", metric.key] = np.sort(metric.compute(pooled))
    return intervals
