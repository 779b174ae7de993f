"""Tests between models: DeLong's for AUC, McNemar's for accuracy, and Holm's correction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .. import work
from ..data import Array, Predictions
from ..document import Model
from ..scores.cut import Cut
from ..scores.ranking import Ranking
from .formulas import z_for
from .of_scores.areas import placements, variance_within, variances
from .pairing import pair_cases, some

NAN = math.nan


class Judged(NamedTuple):
    model: Model
    cut: Cut | None


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    note: str
    paired: bool = False
    auc_difference: float = NAN  # a - b
    auc_difference_interval: tuple[float, float] = (NAN, NAN)
    delong_p: float = NAN
    delong_p_holm: float = NAN
    only_a_right: float = NAN
    only_b_right: float = NAN
    mcnemar_p: float = NAN
    mcnemar_p_holm: float = NAN


def compare(models: Sequence[Judged], confidence: float) -> list[Pair]:
    wanted = list(combinations(models, 2))
    work.spend(len(wanted) * 5_000)
    pairs: list[Pair] = []
    for a, b in wanted:
        work.progress(len(pairs) / len(wanted))
        pairs.append(_compare(a, b, confidence))
    delong, mcnemar = holm([p.delong_p for p in pairs]), holm([p.mcnemar_p for p in pairs])
    return [
        replace(pair, delong_p_holm=d, mcnemar_p_holm=m)
        for pair, d, m in zip(pairs, delong, mcnemar, strict=True)
    ]


def holm(p_values: Sequence[float]) -> list[float]:
    p = np.array(p_values, np.float64)
    order = p.argsort()[: np.count_nonzero(~np.isnan(p))]
    p[order] = np.minimum(np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)), 1)
    return p.tolist()


def mcnemar(only_a: float, only_b: float) -> float:
    """Exact and two-sided: a fair coin decides which model is right where they disagree."""
    from scipy.special import betainc

    fewer, more = sorted((only_a, only_b))
    return 1.0 if more == 0 else min(1.0, 2 * float(betainc(more, fewer + 1, 0.5)))


def _compare(a: Judged, b: Judged, confidence: float) -> Pair:
    names, first, second = (a.model.name, b.model.name), a.model.data, b.model.data
    if not (isinstance(first, Predictions) and isinstance(second, Predictions)):
        return Pair(*names, "No test: a matrix does not say which cases each model got right.")
    if not (first.whole_weights and second.whole_weights):
        return Pair(*names, "No test: the weights are not whole numbers of cases.")
    cases, why = pair_cases(a.model, b.model)
    pair = Pair(*names, f"{'Paired' if cases else 'Unpaired'}: {why}.", paired=cases is not None)
    if cases:
        work.spend(len(first) / 5)
        right_a, right_b = some(_right(a), cases[0]), some(_right(b), cases[1])
        weights = None if first.weights is None else some(first.weights, cases[0])
        only_a, only_b = (
            float(np.count_nonzero(only) if weights is None else weights @ only)
            for only in (right_a > right_b, right_b > right_a)
        )
        pair = replace(pair, only_a_right=only_a, only_b_right=only_b)
        pair = replace(pair, mcnemar_p=mcnemar(only_a, only_b))
    if a.cut is None or b.cut is None:
        return replace(pair, note=f"{pair.note} DeLong's test needs scores from both.")
    if first.classes[a.model.positive_index] != second.classes[b.model.positive_index]:
        return replace(pair, note=f"{pair.note} No DeLong test: the positive classes differ.")
    if cases:
        key = ("delong", second.token, b.model.positive_index, b.cut.lower)
        difference, variance = a.cut.ranking.remember(key, lambda: _paired_delong(a, b, cases))
        freedom = math.inf
    else:
        difference, variance, freedom = _unpaired_delong(a.cut.ranking, b.cut.ranking)
    return _tested(pair, difference, variance, freedom, confidence)


def _right(judged: Judged) -> Array:
    model, cut = judged
    data = model.data
    assert isinstance(data, Predictions)
    if cut is not None and model.follows(cut):
        return cut.calls() == (data.actual == model.positive_index)
    assert data.predicted is not None
    return data.predicted == data.actual


def _paired_delong(
    a: Judged, b: Judged, cases: tuple[Array | None, Array | None]
) -> tuple[float, float]:
    data = a.model.data
    assert isinstance(data, Predictions)
    work.spend(len(data) * 5)
    positive = some(data.actual, cases[0]) == a.model.positive_index
    weights = None if data.weights is None else some(data.weights, cases[0])

    def place(part: tuple[Judged, Array | None]) -> tuple[Ranking, Array]:
        cut, chosen = part[0].cut, part[1]
        assert cut is not None
        ranking, scores = cut.ranking, some(cut.score.values, chosen)
        if chosen is None:  # the same against every other model
            return ranking, ranking.remember(
                "places", lambda: placements(ranking, scores, positive)
            )
        ranking = Ranking.of(positive, scores, weights, cut.lower)
        return ranking, placements(ranking, scores, positive)

    (first, of_a), (second, of_b) = work.parallel(place, zip((a, b), cases, strict=True), len(data))
    sizes = np.array([first.negatives.total, first.positives.total])
    if sizes.min() < 2:
        return first.auc - second.auc, NAN
    groups = positive.astype(np.intp)
    return first.auc - second.auc, variance_within((of_a - of_b) / sizes[groups], groups, weights)


def _unpaired_delong(a: Ranking, b: Ranking) -> tuple[float, float, float]:
    """With Welch's degrees of freedom, as pROC does."""
    of_a, of_b = variances(a).auc, variances(b).auc
    if not of_a + of_b > 0:
        return a.auc - b.auc, of_a + of_b, math.inf
    freedom = (of_a + of_b) ** 2 / (of_a**2 / (a.total - 1) + of_b**2 / (b.total - 1))
    return a.auc - b.auc, of_a + of_b, freedom


def _tested(
    pair: Pair, difference: float, variance: float, freedom: float, confidence: float
) -> Pair:
    pair = replace(pair, auc_difference=difference)
    if math.isnan(variance):
        return replace(pair, note=f"{pair.note} DeLong's test needs two cases of each class.")
    if variance < 1e-28:
        if abs(difference) > 1e-14:
            return replace(pair, note=f"{pair.note} No DeLong test: the AUCs show no variance.")
        return replace(pair, auc_difference_interval=(0.0, 0.0), delong_p=1.0)
    error = math.sqrt(variance)
    if math.isinf(freedom):
        reach, p = z_for(confidence), math.erfc(abs(difference) / error / math.sqrt(2))
    else:
        from scipy.special import stdtr, stdtrit

        reach = float(stdtrit(freedom, (1 + confidence) / 2))
        p = 2 * float(stdtr(freedom, -abs(difference) / error))
    ends = (max(difference - reach * error, -1.0), min(difference + reach * error, 1.0))
    return replace(pair, auc_difference_interval=ends, delong_p=p)
