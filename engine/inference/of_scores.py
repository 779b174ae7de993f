"""Intervals of AUC and average precision, the ROC band, and how stable a best threshold is."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .. import work
from ..data import Array, Predictions
from ..metrics import Tally, Values
from ..metrics.tally import ratio
from ..scores import classes
from ..scores.curves import outcomes_along, sample_levels
from ..scores.ranking import Ranking
from ..scores.rules import Rule, candidates
from ..scores.thresholds import threshold_at
from .formulas import wilson, z_for
from .resampling import SEED, central

NO_INTERVAL = np.array([math.nan, math.nan])


class Variances(NamedTuple):
    auc: float  # DeLong's
    average_precision: float  # by the delta method


def variances(ranking: Ranking) -> Variances:
    """One pass over the curve's corners. The negatives between two corners all count alike."""

    def compute() -> Variances:
        p, n = ranking.positives.total, ranking.negatives.total
        if min(p, n) < 2:
            return Variances(math.nan, math.nan)
        auc, ap = ranking.auc, ranking.average_precision
        by_positive = by_negative = by_case = passed = gain = loss = 0.0
        for s in ranking.all_steps():
            tied = s.through - s.below
            between = s.below - np.concatenate([[passed], s.through[:-1]])
            by_positive += s.weight @ ((s.below + tied / 2) / n - auc) ** 2
            by_negative += between @ (s.tp / p - auc) ** 2
            by_negative += tied @ ((s.tp - s.weight / 2) / p - auc) ** 2
            # A case changes the precision at every positive that scores no higher.
            called = s.tp + (n - s.below)
            precision, share = s.tp / called, s.weight / called
            lost = share * precision
            gains, losses = gain + np.cumsum(share - lost), loss + np.cumsum(lost)
            by_case += s.weight @ (precision - ap + gains) ** 2
            by_case += between @ (losses - lost) ** 2 + tied @ losses**2
            passed, gain, loss = s.through[-1], gains[-1], losses[-1]
        by_negative += (n - passed) * auc**2
        by_case += (n - passed) * loss**2
        return Variances(by_positive / (p * (p - 1)) + by_negative / (n * (n - 1)), by_case / p**2)

    return ranking.remember("variances", compute)


def delong_holds(auc: float, smaller_class: float) -> bool:
    """DeLong's interval covers too seldom with a small class, or with an AUC close to 0 or 1."""
    return smaller_class >= 20 and smaller_class * min(auc, 1 - auc) >= 3


def _normal(estimate: float, variance: float, confidence: float) -> Array:
    return np.clip(estimate + z_for(confidence) * math.sqrt(variance) * np.array([-1, 1]), 0, 1)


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
    if delong_holds(auc, min(p, n)) and variances(ranking).auc > 0:
        return _normal(auc, variances(ranking).auc, confidence)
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


def placements(
    ranking: Ranking, scores: Array, positive: Array, order: Array | None = None
) -> Array:
    """For each case, the share of the other class that it is ranked rightly against."""
    levels = ranking.sign * scores
    order = levels.argsort() if order is None else order
    out, is_positive = np.empty(len(levels)), positive[order]
    for side, other in ((is_positive, ranking.negatives), (~is_positive, ranking.positives)):
        cases = order.compress(side)
        below, through = other.around(levels[cases])
        share = (below + through) / (2 * other.total or 1)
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


def class_area_intervals(data: Predictions, values: Values, confidence: float) -> Values:
    """DeLong's method carried over to averages: a case's placements in all classes add up."""

    def compute() -> Values:
        balanced, pooled = classes.balanced_weights(data), classes.pooled_ranking(data)
        support, size = data.support, len(data.classes)
        defined = ~np.isnan(values["class", "auc"])

        def parts(cls: int) -> tuple[Array, Array, Array]:
            work.progress(cls / size)
            score, terms = data.score_for(cls), np.zeros((4, len(data)))
            plain = classes.one_against_rest(data, cls, data.weights)
            even = classes.one_against_rest(data, cls, balanced)
            if score is None or plain is None or even is None:
                return NO_INTERVAL, NO_INTERVAL, terms
            positive, order = data.actual == cls, score.values.argsort()

            def term(ranking: Ranking) -> Array:
                totals = np.where(positive, ranking.positives.total, ranking.negatives.total)
                return placements(ranking, score.values, positive, order) / np.maximum(totals, 1)

            terms[3] = term(pooled)
            if defined[cls]:
                terms[:2] = np.outer([1 / defined.sum(), support[cls] / support.sum()], term(plain))
                terms[2] = term(even) / np.maximum(support, 1)[data.actual] / defined.sum()
            return (
                auc_interval(plain, confidence),
                average_precision_interval(plain, confidence),
                terms,
            )

        aucs, precisions, sums = [], [], np.zeros((4, len(data)))
        for auc, precision, terms in work.parallel(parts, range(size), len(data) * size):
            aucs.append(auc)
            precisions.append(precision)
            sums += terms
        found: Values = {("class", "auc"): np.array(aucs)}
        found["class", "average_precision"] = np.array(precisions)
        keys = (
            ("macro", "auc"),
            ("weighted", "auc"),
            ("overall", "auc_hand_till"),
            ("micro", "auc"),
        )
        for key, terms in zip(keys, sums, strict=True):
            variance = variance_within(terms, data.actual, data.weights)
            found[key] = _wilson_like(float(values[key]), variance, support.sum(), confidence)
        return found

    return data.remember(("class area intervals", confidence), compute)


def roc_band(ranking: Ranking, confidence: float) -> tuple[Array, Array]:
    """False positive rates, and the pointwise interval of the true positive rate at each."""

    def compute() -> tuple[Array, Array]:
        work.spend(1_000_000)
        t = outcomes_along(ranking, sample_levels(ranking, points=150))
        rng, rates = np.random.default_rng(SEED), np.linspace(0, 1, 201)

        def curves(called: Array) -> Array:
            # Half a case beyond each end keeps a small sample's band from collapsing.
            cells = np.concatenate([[0.5], np.diff(called[::-1]), [0.5]])
            drawn = rng.standard_gamma(cells, (1000, len(cells))).cumsum(axis=1)
            return drawn / drawn[:, -1:]

        heights = [np.interp(rates, x, y) for x, y in zip(curves(t.fp), curves(t.tp), strict=True)]
        return rates, central(np.array(heights).T, confidence)

    return ranking.remember(("band", confidence), compute)


class Stability(NamedTuple):
    low: float
    high: float
    sensitivity: float  # the mean over resamples, on the cases that each left out
    specificity: float
    draws: int


MOST_CANDIDATES = 10_000


def stability(ranking: Ranking, rule: Rule, confidence: float, draws: int = 500) -> Stability:
    """Choose the threshold again in Poisson resamples, and judge it on the cases left out."""

    def compute() -> Stability:
        work.spend(1e7)
        levels = np.concatenate([levels for levels, _ in candidates(ranking, rule)])
        levels = levels[:: math.ceil(len(levels) / MOST_CANDIDATES)]
        rng = np.random.default_rng(SEED)
        times = np.arange(12)
        chances = np.exp(-1) / np.cumprod(np.maximum(times, 1))
        groups = [
            np.rint(np.diff(side.below(levels), prepend=0, append=side.total)).astype(np.int64)
            for side in ranking.sides
        ]

        def outcomes(cases: Iterable[Array]) -> Tally:
            fn, tn = (np.cumsum(each, dtype=np.float64) for each in cases)
            return Tally(fn[-1] - fn[:-1], fn[:-1], tn[-1] - tn[:-1], tn[:-1])

        found = np.empty((draws, 3))
        for draw in range(draws):
            work.progress(draw / draws)
            drawn = [rng.multinomial(group, chances) for group in groups]
            with np.errstate(invalid="ignore"):
                goal = rule.goal(outcomes(each @ times for each in drawn))
            best = len(goal) - 1 - int(goal[::-1].argmax())
            t = outcomes(each[:, 0] for each in drawn).pick(best)
            found[draw] = levels[best], ratio(t.tp, t.tp + t.fn), ratio(t.tn, t.tn + t.fp)
        low, high = sorted(threshold_at(ranking, end) for end in central(found[:, 0], confidence))
        judged = found[:, 1:]
        means = ratio(np.nansum(judged, axis=0), (~np.isnan(judged)).sum(axis=0))
        return Stability(low, high, float(means[0]), float(means[1]), draws)

    return ranking.remember(("stability", rule, confidence, draws), compute)
