"""AUC with more than two classes, from one score a class."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import work
from ..data import Array, Predictions, Score, tally
from ..metrics.tally import ratio
from .ranking import Areas, Ranking, Sorted, Steps


class Sums(NamedTuple):
    """What explains a Ranking's areas, kept so that an explanation need not sort again."""

    areas: Areas
    sizes: tuple[float, float]


@dataclass(frozen=True)
class ClassAreas:
    auc: Array  # each class against the rest
    average_precision: Array
    hand_till: float
    pairs: int
    micro: float
    class_sums: dict[int, Sums]
    micro_sums: Sums
    micro_placements: Array  # for each case, the share of the pooled negatives that it beats


def has_class_scores(data: Predictions) -> bool:
    return len(data.classes) > 2 and len(data.scores) > 1


def one_against_rest(data: Predictions, cls: int, weights: Array | None) -> Ranking | None:
    score = data.score_for(cls)
    return None if score is None else Ranking.of(data.actual == cls, score.values, weights)


def balanced_weights(data: Predictions) -> Array:
    """Weights under which every class weighs 1.

    One class's AUC against the rest is then its mean AUC against each other class, and the mean
    of those is Hand and Till's measure.
    """
    weights = np.nan_to_num(ratio(1, data.support))[data.actual]
    return weights if data.weights is None else weights * data.weights


class Side(NamedTuple):
    """Some cases in the order of a score, so that one sort serves any weights."""

    cases: Array
    levels: Array

    def weighing(self, weights: Array | None) -> Sorted:
        if weights is None:
            return Sorted(self.levels)
        return Sorted(self.levels, np.cumulative_sum(weights[self.cases], include_initial=True))


class Split(NamedTuple):
    """The cases of a score's class, and the rest."""

    positives: Side
    negatives: Side

    @classmethod
    def of(cls, data: Predictions, score: Score) -> "Split":
        def side(chosen: Array) -> Side:
            cases = np.flatnonzero(chosen if data.weights is None else chosen & (data.weights > 0))
            cases = cases[score.values[cases].argsort()]
            return Side(cases, score.values[cases])

        work.spend(len(data) * 3)
        return cls(side(data.actual == score.of), side(data.actual != score.of))

    def ranking(self, weights: Array | None) -> Ranking:
        return Ranking(self.positives.weighing(weights), self.negatives.weighing(weights))


def own_scores(data: Predictions) -> tuple[Sorted, Array, Array]:
    """The positives of the micro average: each case's score for its actual class.

    Gives their distinct levels, the cases that have such a score, and the position of each one's.
    """
    work.spend(len(data) * (3 + len(data.scores) / 100))
    own = np.full(len(data), math.nan)
    for score in data.scores:
        cases = np.flatnonzero(data.actual == score.of)
        own[cases] = score.values[cases]
    cases = np.flatnonzero(~np.isnan(own))
    levels, places = np.unique(own[cases], return_inverse=True)
    weight = tally(places, len(levels), None if data.weights is None else data.weights[cases])
    return Sorted(levels, np.cumulative_sum(weight, include_initial=True)), cases, places


def class_areas(data: Predictions) -> ClassAreas:
    """The micro average's negatives are counted a class at a time, and never sorted as one."""

    def compute() -> ClassAreas:
        size, balanced = len(data.classes), balanced_weights(data)
        own, cases, places = own_scores(data)
        auc, precision, even = np.full((3, size), math.nan)
        sums: dict[int, Sums] = {}

        def judge(score: Score) -> tuple[Array, Array]:
            """Fills in the class's areas. Gives its negatives' part in the micro average."""
            cls = score.of
            assert cls is not None
            work.progress(cls / size)
            split = Split.of(data, score)
            even[cls], plain = split.ranking(balanced).auc, split.ranking(data.weights)
            auc[cls], precision[cls] = plain.auc, plain.average_precision
            sums[cls] = Sums(plain.areas, plain.sizes)
            work.spend(len(own.levels))
            return plain.negatives.around(own.levels)

        below, through = np.zeros((2, len(own.levels)))
        for found in work.parallel(judge, data.scores, len(data) * size):
            below += found[0]
            through += found[1]
        sizes = own.total, math.fsum(each.sizes[1] for each in sums.values())
        before = own.cumulative
        assert before is not None
        steps = Steps(own.levels, np.diff(before), own.total - before[:-1], below, through)
        micro = Sums(steps.areas(sizes[1]), sizes)
        placements = np.zeros(len(data))
        placements[cases] = ((below + through) / (2 * sizes[1] or 1))[places]

        occurring = data.support > 0
        hand_till, pairs = float(even[occurring].mean()), math.comb(int(occurring.sum()), 2)
        return ClassAreas(
            auc, precision, hand_till, pairs, micro.areas.auc(*sizes), sums, micro, placements
        )

    return data.remember("class areas", compute)
