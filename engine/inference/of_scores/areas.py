"""Intervals of AUC and average precision."""

import math
from typing import NamedTuple

import numpy as np

from ... import work
from ...data import Array, Predictions, Score
from ...metrics import Values
from ...metrics.tally import ratio
from ...scores import classes
from ...scores.ranking import Ranking, Steps
from ..formulas import wilson, z_for

NO_INTERVAL = np.array([math.nan, math.nan])


class Variances(NamedTuple):
    auc: float  # DeLong's
    average_precision: float  # by the delta method


def _squares(weights: Array, values: Array) -> float:
    return float(np.einsum("i,i,i", weights, values, values))


def variances(ranking: Ranking) -> Variances:
    """One pass over the curve's corners. The negatives between two corners all count alike."""

    def compute() -> Variances:
        p, n = ranking.positives.total, ranking.negatives.total
        if min(p, n) < 2:
            return Variances(math.nan, math.nan)
        auc, ap = ranking.auc, ranking.average_precision
        by_positive = by_negative = by_case = passed = gain = loss = 0.0

        def corners(block: tuple[int, int]) -> tuple[Steps, Array, Array, Array, Array]:
            s = ranking.steps(block)
            # A case changes the precision at every positive that scores no higher.
            called = s.tp + (n - s.below)
            precision, share = s.tp / called, s.weight / called
            lost = share * precision
            return s, precision - ap + np.cumsum(share - lost), lost, np.cumsum(lost), precision

        size = len(ranking.positives.levels)
        work.spend(size)
        for s, gains, lost, losses, precision in work.parallel(
            corners, ranking.positives.blocks(), size
        ):
            between = s.below - np.concatenate([[passed], s.through[:-1]])
            gains += gain
            losses += loss
            middle = s.below
            if s.through is not s.below:
                tied = s.through - s.below
                middle = s.below + tied / 2
                by_negative += _squares(tied, s.tp - s.weight / 2 - auc * p) / p**2
                by_case += _squares(tied, losses)
            by_positive += _squares(s.weight, middle - auc * n) / n**2
            by_negative += _squares(between, s.tp - auc * p) / p**2
            by_case += _squares(s.weight, gains) + _squares(between, losses - lost)
            passed, gain, loss = s.through[-1], gains[-1] - precision[-1] + ap, losses[-1]
        by_negative += (n - passed) * auc**2
        by_case += (n - passed) * loss**2
        return Variances(by_positive / (p * (p - 1)) + by_negative / (n * (n - 1)), by_case / p**2)

    return ranking.remember("variances", compute)


DELONG, LOGIT, NEWCOMBE = "DeLong", "DeLong on the logit scale", "Newcombe's score method"


def auc_method(auc: float, smaller_class: float, varies: bool = True) -> str:
    """DeLong's plain interval covers too seldom with a small class, or an AUC close to 0 or 1."""
    misranked = smaller_class * min(auc, 1 - auc)
    if not (smaller_class >= 20 and misranked >= 0.25 and varies):
        return NEWCOMBE
    return DELONG if misranked >= 3 else LOGIT


def _normal(estimate: float, variance: float, confidence: float) -> Array:
    return np.clip(estimate + z_for(confidence) * math.sqrt(variance) * np.array([-1, 1]), 0, 1)


def _logit(estimate: float, variance: float, confidence: float) -> Array:
    reach = z_for(confidence) * math.sqrt(variance) / (estimate * (1 - estimate))
    return 1 / (1 + (1 - estimate) / estimate * np.exp([reach, -reach]))


def _newcombe(auc: float, p: float, n: float, confidence: float) -> Array:
    """Newcombe's score interval: every AUC that the estimate is within z standard errors of."""
    z, size = z_for(confidence), (p + n) / 2 - 1

    def end(outside: float) -> float:
        inside = auc
        for _ in range(40):
            a = (inside + outside) / 2
            variance = a * (1 - a) * (1 + size * ((1 - a) / (2 - a) + a / (1 + a))) / (p * n)
            inside, outside = (a, outside) if (a - auc) ** 2 <= z * z * variance else (inside, a)
        return inside

    return np.array([end(0.0), end(1.0)])


def auc_interval(ranking: Ranking, confidence: float) -> Array:
    p, n, auc = ranking.positives.total, ranking.negatives.total, ranking.auc
    if math.isnan(auc):
        return NO_INTERVAL
    variance = variances(ranking).auc
    method = auc_method(auc, min(p, n), variance > 0)
    if method != NEWCOMBE:
        return (_normal if method == DELONG else _logit)(auc, variance, confidence)
    return ranking.remember(("newcombe", confidence), lambda: _newcombe(auc, p, n, confidence))


def _wilson_like(estimate: float, variance: float, cases: float, confidence: float) -> Array:
    """Wilson's interval with the number of trials that would give this variance.

    A variance from a handful of cases is often far too small, so the trials are pulled towards
    the number of cases, which counts for as much as three errors.
    """
    if math.isnan(estimate):
        return NO_INTERVAL
    spread = estimate * (1 - estimate)
    per_trial = variance / spread if spread > 0 and variance > 0 else 1 / cases
    errors = cases * min(estimate, 1 - estimate)
    trials = (errors + 3) / (errors * per_trial + 3 / cases)
    return wilson(estimate * trials, trials, confidence)


def average_precision_interval(ranking: Ranking, confidence: float) -> Array:
    variance = variances(ranking).average_precision
    return _wilson_like(ranking.average_precision, variance, ranking.positives.total, confidence)


def placements(ranking: Ranking, scores: Array, positive: Array) -> Array:
    """For each case, the share of the other class that it is ranked rightly against."""
    levels = ranking.sign * scores
    order = levels.argsort()
    out, is_positive = np.empty(len(levels)), positive[order]
    for side, other in ((is_positive, ranking.negatives), (~is_positive, ranking.positives)):
        cases = order.compress(side)
        share = other.share_below(levels[cases])
        out[cases] = share if other is ranking.negatives else 1 - share
    return out


def variance_within(terms: Array, groups: Array, weights: Array | None) -> float:
    """The variance of a sum of the cases' terms, when each group is sampled on its own."""
    sizes = np.bincount(groups, weights)
    means = np.nan_to_num(ratio(np.bincount(groups, _weighted(terms, weights)), sizes))
    squares = np.bincount(groups, _weighted((terms - means[groups]) ** 2, weights))
    return float(np.nansum(squares * ratio(sizes, sizes - 1)))


def _weighted(values: Array, weights: Array | None) -> Array:
    return values if weights is None else values * weights


def _varies(terms: Array, groups: Array, weights: Array | None) -> bool:
    """Whether the terms within any group differ by more than rounding."""
    if weights is not None:
        terms, groups = terms[weights > 0], groups[weights > 0]
    one_of = np.zeros(int(groups.max()) + 1)
    one_of[groups] = terms
    return bool(np.abs(terms - one_of[groups]).max() > 1e-13 * terms.max())


def class_area_intervals(data: Predictions, values: Values, confidence: float) -> Values:
    """DeLong's method carried over to averages: a case's placements in all classes add up."""

    def compute() -> Values:
        areas, balanced = classes.class_areas(data), classes.balanced_weights(data)
        own, support, size = classes.own_scores(data)[0], data.support, len(data.classes)
        defined = ~np.isnan(areas.auc)
        aucs, precisions = np.full((2, size, 2), math.nan)

        def terms_of(score: Score) -> Array:
            """The cases' terms in this class's AUC, in its balanced AUC and in the micro AUC."""
            cls, terms = score.of, np.zeros((3, len(data)))
            assert cls is not None
            work.progress(cls / size)
            split = classes.Split.of(data, score)
            plain, even = split.ranking(data.weights), split.ranking(balanced)
            aucs[cls] = auc_interval(plain, confidence)
            precisions[cls] = average_precision_interval(plain, confidence)
            if defined[cls]:
                for row, (p, n) in zip(terms[:2], (plain.sides, even.sides), strict=True):
                    row[split.positives.cases] = n.share_below(p.levels) / p.total
                    row[split.negatives.cases] = (1 - p.share_below(n.levels)) / n.total
            work.spend(len(data))
            terms[2][split.negatives.cases] = 1 - own.share_below(split.negatives.levels)
            return terms

        macro, weighted, hand_till, micro = sums = np.zeros((4, len(data)))
        each = work.parallel(terms_of, data.scores, len(data) * size)
        for score, (plain, even, pooled) in zip(data.scores, each, strict=True):
            macro += plain
            weighted += plain * (support[score.of] / support.sum())
            hand_till += even
            micro += pooled
        positives, negatives = np.maximum(areas.micro_sums.sizes, 1)
        macro /= max(defined.sum(), 1)
        hand_till /= max(defined.sum(), 1) * np.maximum(support, 1)[data.actual]
        micro[:] = micro / negatives + areas.micro_placements / positives
        found: Values = {("class", "auc"): aucs, ("class", "average_precision"): precisions}
        keys = (
            ("macro", "auc"),
            ("weighted", "auc"),
            ("overall", "auc_hand_till"),
            ("micro", "auc"),
        )
        for key, terms in zip(keys, sums, strict=True):
            cases = terms, data.actual, data.weights
            variance = variance_within(*cases) if _varies(*cases) else 0.0
            found[key] = _wilson_like(float(values[key]), variance, support.sum(), confidence)
        return found

    return data.remember(("class area intervals", confidence), compute)
