"""What the plots draw. Every point is exact; only the number of points is thinned."""

import math
from typing import Any, NamedTuple

import numpy as np

from .. import work
from ..data import Array
from ..metrics import Tally
from ..metrics.tally import ratio
from .ranking import Ranking, Sorted
from .thresholds import beyond

POINTS = 800  # for each class, so a drawn curve is never off by more than 1/800 of an axis


def _quantiles(side: Sorted, shares: Array, low: float, high: float) -> Array:
    start, stop = side.levels.searchsorted(low), side.levels.searchsorted(high, "right")
    if stop - start <= len(shares):
        return side.levels[start:stop]
    first, last = side.weight_before(start), side.weight_before(stop)
    weights = first + shares * (last - first)
    places = weights if side.cumulative is None else side.cumulative.searchsorted(weights) - 1
    return side.levels[np.clip(places.astype(np.intp), start, stop - 1)]


def sample_levels(
    ranking: Ranking, low: float = -math.inf, high: float = math.inf, points: int = POINTS
) -> Array:
    """Ascending levels to draw between two levels, ending where nothing is called positive."""
    work.spend(min(len(ranking), 50 * points))  # each point costs several searches
    # Precision swings among the very top scores, so those are sampled more densely.
    shares = np.concatenate([np.linspace(0, 1, points), 1 - np.geomspace(1e-7, 0.05, points // 4)])
    levels = np.unique(np.concatenate([_quantiles(s, shares, low, high) for s in ranking.sides]))
    # A large tie is one long straight line, which needs its other end: the next level up.
    after = np.full(len(levels), beyond(ranking))
    tied = np.zeros(len(levels), bool)
    for side in ranking.sides:
        places = side.levels.searchsorted(levels, "right")
        tied |= side.weight_before(places) - side.below(levels) > side.total / points / 2
        inside = places < len(side.levels)
        after[inside] = np.minimum(after[inside], side.levels[places[inside]])
    return np.unique(np.concatenate([levels, after[tied], [beyond(ranking)]]))


def outcomes_along(ranking: Ranking, levels: Array) -> Tally:
    """The outcomes at ascending levels, of which the last is above every case."""
    t = ranking.at(levels)
    if math.isinf(ranking.extent[1]):  # no level is above infinity, yet curves end there
        ends = (0.0, ranking.positives.total, 0.0, ranking.negatives.total)
        tp, fn, fp, tn = map(np.append, (t.tp, t.fn, t.fp, t.tn), ends)
        return Tally(tp, fn, fp, tn)
    return t


def finite_extent(ranking: Ranking) -> tuple[float, float]:
    """The range of scores that an axis should show."""
    if ranking.is_probability and ranking.extent[1] - ranking.extent[0] > 0.3:
        return 0.0, 1.0
    ends = (ranking.reaching(-math.inf, "right"), ranking.under(math.inf))
    low, high = sorted(ranking.sign * e if e is not None and math.isfinite(e) else 0 for e in ends)
    room = max(0.5, abs(low) / 100)
    return (low, high) if low < high else (low - room, high + room)


def histogram(ranking: Ranking, edges: Array) -> tuple[Array, Array]:
    """The share of the positives, and of the negatives, between ascending edges of the score."""
    levels = np.sort(ranking.sign * edges)
    shares = []
    for side in ranking.sides:
        below = np.append(side.below(levels[:-1]), side.below(levels[-1], "right"))
        shares.append(np.nan_to_num(ratio(np.diff(below), side.total))[:: int(ranking.sign)])
    return shares[0], shares[1]


class Calibration(NamedTuple):
    predicted: Array  # the mean probability in each group
    positives: Array
    cases: Array


def calibration(ranking: Ranking, groups: int = 10) -> Calibration:
    """Cases in groups of about equal size by probability. Equal scores stay together."""

    def compute() -> Calibration:
        work.spend(len(ranking) / 4)
        levels = sample_levels(ranking)
        t = ranking.at(levels)
        cuts = (t.fn + t.tn).searchsorted(np.linspace(0, ranking.total, groups + 1)[:-1])
        edges = np.append(np.unique(levels[np.minimum(cuts, len(levels) - 1)]), math.inf)
        sums, weights = np.zeros(len(edges) - 1), []
        for side in ranking.sides:
            places = side.levels.searchsorted(edges)
            weights.append(np.diff(side.weight_before(places)))
            each = (
                side.levels if side.cumulative is None else side.levels * np.diff(side.cumulative)
            )
            sums += [part.sum() for part in np.split(each, places)[1:-1]]
        cases = weights[0] + weights[1]
        used = cases > 0
        mean = ranking.probability(sums[used] / cases[used])
        return Calibration(mean, weights[0][used], cases[used])

    return ranking.remember(("calibration", groups), compute)


def net_benefit(t: Tally, probability: Any) -> Any:
    """Vickers and Elkin: true positives, less false ones at the odds of the threshold, per case."""
    return (t.tp - t.fp * ratio(probability, 1 - probability)) / (t.tp + t.fn + t.fp + t.tn)
