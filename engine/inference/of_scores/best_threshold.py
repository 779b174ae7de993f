"""How much a best threshold owes to the sample that it was chosen on."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ... import work
from ...data import Array
from ...metrics import Tally
from ...metrics.tally import ratio
from ...scores.ranking import Ranking
from ...scores.rules import Rule, candidates
from ...scores.thresholds import threshold_at
from ..resampling import SEED, central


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
            in_bag = [each @ times for each in drawn]
            with np.errstate(invalid="ignore"):
                goal = rule.goal(outcomes(in_bag))
            # A positive that was left out must not place the threshold that then judges it.
            goal[:-1][in_bag[0][1:-1] == 0] = -np.inf
            best = np.flatnonzero(goal == goal.max())[rule.among_ties]
            t = outcomes(each[:, 0] for each in drawn).pick(best)
            found[draw] = levels[best], ratio(t.tp, t.tp + t.fn), ratio(t.tn, t.tn + t.fp)
        low, high = sorted(threshold_at(ranking, end) for end in central(found[:, 0], confidence))
        judged = found[:, 1:]
        means = ratio(np.nansum(judged, axis=0), (~np.isnan(judged)).sum(axis=0))
        return Stability(low, high, float(means[0]), float(means[1]), draws)

    return ranking.remember(("stability", rule, confidence, draws), compute)
