"""The scores of the positives and of the negatives, each sorted once.

After that, a threshold is two binary searches, whatever the number of rows. Inside a Ranking a
higher *level* is always more positive: the level is the score, negated if lower is positive.
"""

import math
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from .. import work
from ..data import Array, Predictions
from ..metrics import Tally
from ..metrics.tally import ratio

BLOCK = 1 << 16  # sums run over blocks that stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Sorted:
    """One class's levels in ascending order."""

    levels: Array
    cumulative: Array | None = None  # the weight before each position; None if all weigh 1

    @classmethod
    def of(cls, scores: Array, chosen: Array, weights: Array | None, sign: float) -> "Sorted":
        if weights is not None:
            chosen = chosen & (weights > 0)
        levels = _compress(scores, chosen)
        if sign < 0:
            np.negative(levels, out=levels)
        if weights is None:
            levels.sort()
            return cls(levels)
        order = levels.argsort()
        cumulative = np.zeros(len(levels) + 1)
        _compress(weights, chosen).take(order, out=cumulative[1:], mode="clip")
        np.cumsum(cumulative, out=cumulative)
        return cls(levels[order], cumulative)

    @property
    def total(self) -> float:
        return float(self.weight_before(len(self.levels)))

    def weight_before(self, positions: Any) -> Any:
        return positions * 1.0 if self.cumulative is None else self.cumulative[positions]

    def below(self, levels: Any, side: Literal["left", "right"] = "left") -> Any:
        return self.weight_before(self.levels.searchsorted(levels, side))

    def around(self, levels: Array) -> tuple[Array, Array]:
        """The weight below, and the weight at or below, each of some ascending levels."""
        if not len(levels) or not len(self.levels):
            return np.zeros(len(levels)), np.zeros(len(levels))
        start = self.levels.searchsorted(levels[0])
        near = self.levels[start : self.levels.searchsorted(levels[-1], "right") + 1]
        if 2 * len(near) < len(levels):  # it is quicker to look for the few among the many

            def passed(places: Array) -> Array:
                runs = np.diff(places, prepend=0, append=len(levels))
                return np.repeat(self.weight_before(np.arange(start, start + len(runs))), runs)

            left, right = _places(near, levels)
            below = passed(right)
            return below, below if left is right else passed(left)
        left, right = _places(levels, near)
        below = self.weight_before(left + start)
        return below, below if left is right else self.weight_before(right + start)

    def share_below(self, levels: Array) -> Array:
        """The share of the weight below each of some ascending levels. A tie counts half."""
        below, through = self.around(levels)
        return (below + through) / (2 * self.total or 1)

    def blocks(self) -> list[tuple[int, int]]:
        """Ranges of positions that part no tie."""
        cuts = self.levels.searchsorted(self.levels[::BLOCK]).tolist()
        edges = sorted({*cuts, len(self.levels)})
        return list(pairwise(edges))


def _places(levels: Array, among: Array) -> tuple[Array, Array]:
    """searchsorted from the left and from the right: one array twice, if there is no tie."""
    left = among.searchsorted(levels)
    tied = np.flatnonzero(among.take(left, mode="clip") == levels)
    if not len(tied):
        return left, left
    right = left.copy()
    right[tied] = among.searchsorted(levels[tied], "right")
    return left, right


def _compress(values: Array, chosen: Array) -> Array:
    """values[chosen], several times as fast, and with no index as long as the input."""
    out = np.empty(np.count_nonzero(chosen))
    filled = 0
    for start in range(0, len(values), BLOCK):
        found = np.flatnonzero(chosen[start : start + BLOCK])
        values[start : start + BLOCK].take(
            found, out=out[filled : filled + len(found)], mode="clip"
        )
        filled += len(found)
    return out


class Areas(NamedTuple):
    wins: float  # pairs in which the positive scores higher
    ties: float
    precisions: float  # summed over the positives

    def auc(self, positives: float, negatives: float) -> float:
        return float(np.minimum(ratio(self.wins + self.ties / 2, positives * negatives), 1))


class Steps(NamedTuple):
    """The curve's corners: one entry for each distinct level of a positive, ascending."""

    levels: Array
    weight: Array  # of the positives at the level
    tp: Array  # with the threshold at the level
    below: Array  # the weight of the negatives under the level
    through: Array  # the same with those tied at it

    def areas(self, negatives: float) -> Areas:
        tied = self.through is not self.below
        wins = np.einsum("i,i", self.weight, self.below)
        ties = np.einsum("i,i", self.weight, self.through - self.below) if tied else 0
        called = np.maximum(self.tp + (negatives - self.below), 1e-300)
        return Areas(wins, ties, np.einsum("i,i", self.weight, self.tp / called))


class Losses(NamedTuple):
    squares: float
    surprise: float


@dataclass(frozen=True, eq=False)
class Ranking(work.Memo):
    positives: Sorted
    negatives: Sorted
    sign: float = 1.0

    @classmethod
    def of(
        cls, positive: Array, scores: Array, weights: Array | None = None, lower: bool = False
    ) -> "Ranking":
        work.spend(len(scores) * (1 if weights is None else 3))
        sign = -1.0 if lower else 1.0
        positives, negatives = work.parallel(
            lambda wanted: Sorted.of(scores, positive if wanted else ~positive, weights, sign),
            (True, False),
            len(scores),
        )
        return cls(positives, negatives, sign)

    def __len__(self) -> int:
        return len(self.positives.levels) + len(self.negatives.levels)

    @property
    def sides(self) -> tuple[Sorted, Sorted]:
        return self.positives, self.negatives

    @property
    def sizes(self) -> tuple[float, float]:
        return self.positives.total, self.negatives.total

    @property
    def total(self) -> float:
        return self.positives.total + self.negatives.total

    @work.cached
    def extent(self) -> tuple[float, float]:
        """The lowest and the highest level."""
        ends = [float(side.levels[i]) for side in self.sides if len(side.levels) for i in (0, -1)]
        return min(ends, default=0.0), max(ends, default=0.0)

    @property
    def is_probability(self) -> bool:
        return all(0 <= self.sign * level <= 1 for level in self.extent)

    def at(self, levels: Any) -> Tally:
        """The outcomes when cases at or above a level are called positive."""
        fn, tn = self.positives.below(levels), self.negatives.below(levels)
        return Tally(self.positives.total - fn, fn, self.negatives.total - tn, tn)

    def under(self, level: float) -> float | None:
        """The highest level of a case that is strictly lower."""
        found = [(side.levels, side.levels.searchsorted(level)) for side in self.sides]
        return max((float(levels[i - 1]) for levels, i in found if i), default=None)

    def reaching(self, level: float, side: Literal["left", "right"] = "left") -> float | None:
        """The lowest level of a case that is at least as high, or with "right", strictly higher."""
        found = [(own.levels, own.levels.searchsorted(level, side)) for own in self.sides]
        return min((float(levels[i]) for levels, i in found if i < len(levels)), default=None)

    def steps(self, block: tuple[int, int]) -> Steps:
        start, stop = block
        levels = self.positives.levels[start:stop]
        changes = levels[1:] != levels[:-1]
        if changes.all():
            edges = np.arange(start, stop + 1)
        else:
            edges = np.concatenate([[0], np.flatnonzero(changes) + 1, [len(levels)]]) + start
            levels = self.positives.levels[edges[:-1]]
        before = self.positives.weight_before(edges)
        tp = self.positives.total - before[:-1]
        around = self.remember(block, lambda: self.negatives.around(levels))  # the costly part
        return Steps(levels, before[1:] - before[:-1], tp, *around)

    def all_steps(self) -> Iterator[Steps]:
        work.spend(len(self.positives.levels))
        return work.parallel(self.steps, self.positives.blocks(), len(self.positives.levels))

    @work.cached
    def areas(self) -> Areas:
        def sums(block: tuple[int, int]) -> Array:
            return np.array(self.steps(block).areas(self.negatives.total))

        size = len(self.positives.levels)
        work.spend(size)
        return Areas(*sum(work.parallel(sums, self.positives.blocks(), size), np.zeros(3)))

    @property
    def auc(self) -> float:
        return self.areas.auc(*self.sizes)

    @property
    def average_precision(self) -> float:
        return float(np.minimum(ratio(self.areas.precisions, self.positives.total), 1))

    def probability(self, levels: Any) -> Any:
        """The probability of the positive class that a level stands for."""
        return levels if self.sign > 0 else 1 + levels

    @work.cached
    def losses(self) -> Losses:
        if not self.is_probability:
            return Losses(math.nan, math.nan)

        def sums(part: tuple[Sorted, int]) -> Array:
            side, start = part
            right = self.probability(side.levels[start : start + BLOCK])
            right = right if side is self.positives else 1 - right
            errors, logs = (1 - right) ** 2, np.log(np.maximum(right, 2.0**-52))
            if side.cumulative is not None:
                weights = np.diff(side.cumulative[start : start + BLOCK + 1])
                errors, logs = errors * weights, logs * weights
            return np.array([errors.sum(), -logs.sum()])

        work.spend(len(self) / 4)
        parts = [(side, i) for side in self.sides for i in range(0, len(side.levels), BLOCK)]
        return Losses(*sum(work.parallel(sums, parts, len(self)), np.zeros(2)))

    @work.cached
    def distinct(self) -> Array:
        """Every distinct level, ascending."""
        work.spend(len(self))
        levels = np.concatenate([side.levels for side in self.sides])
        levels.sort()
        return levels[np.concatenate([[True], levels[1:] != levels[:-1]])]


def ranking_for(data: Predictions, positive: int, lower: bool) -> Ranking:
    """A class's ranking, shared for as long as some report holds it."""
    known = data.memo.setdefault("rankings", weakref.WeakValueDictionary())
    if (ranking := known.get((positive, lower))) is None:
        score = data.score_for(positive)
        assert score is not None
        work.spend(len(data) / 10)
        ranking = Ranking.of(data.actual == positive, score.values, data.weights, lower)
        known[positive, lower] = ranking
    return ranking
