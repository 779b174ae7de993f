"""Every metric of a tally at once: per class, averaged and overall."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from ..data import Shares
from .overall import OVERALL_METRICS
from .per_class import CLASS_METRICS
from .record import Metric
from .tally import Tally

AVERAGES = ("macro", "weighted", "micro")

Values = dict[tuple[str, str], Any]  # by scope and metric key


def measure(
    tally: Tally,
    class_metrics: Iterable[Metric] = CLASS_METRICS,
    overall_metrics: Iterable[Metric] = OVERALL_METRICS,
    means_only: bool = False,
) -> Values:
    """Rates have all three averages. Counts have only their sums, and ratios have none.

    `means_only` leaves out the micro averages, and the classes' own values, which can be large.
    """
    values: Values = {}
    pooled = None if means_only else tally.pooled()
    for metric in class_metrics:
        each = metric.compute(tally)
        if not means_only:
            values["class", metric.key] = each
        if metric.kind == "rate":
            values["macro", metric.key] = tally.mean(each, tally.present)
            values["weighted", metric.key] = tally.mean(each, tally.actual)
        if pooled and metric.kind != "ratio":
            values["micro", metric.key] = metric.compute(pooled)
    for metric in overall_metrics:
        values["overall", metric.key] = metric.compute(tally)
    return values


@cache
def determined_by_shares(shares: Shares, two_classes: bool) -> frozenset[tuple[str, str]]:
    """What a matrix of shares can give: whatever does not change with the unknown totals."""
    size = 2 if two_classes else 3
    cells = np.sqrt(np.arange(2.0, 2 + size * size)).reshape(size, size)
    totals = np.array([7.0, 2.0, 13.0])[:size]
    scale: Any = {"row": totals[:, None], "column": totals, "all": 7.0}[shares]
    before, after = measure(Tally.of(cells)), measure(Tally.of(cells * scale))
    return frozenset(key for key in before if np.allclose(before[key], after[key], rtol=1e-9))
