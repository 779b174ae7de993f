"""AUC with more than two classes, from one score a class."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import work
from ..data import Array, Predictions
from ..metrics.tally import ratio
from .ranking import Areas, Ranking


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


def pooled_ranking(data: Predictions) -> Ranking:
    """Every case with every class's score, for the micro average."""
    work.spend(len(data) * len(data.scores) / 10)
    positive = np.concatenate([data.actual == score.of for score in data.scores])
    scores = np.concatenate([score.values for score in data.scores])
    weights = None if data.weights is None else np.tile(data.weights, len(data.scores))
    return Ranking.of(positive, scores, weights)


def class_areas(data: Predictions) -> ClassAreas:
    def compute() -> ClassAreas:
        size, balanced = len(data.classes), balanced_weights(data)
        sums: dict[int, Sums] = {}

        def areas(cls: int) -> tuple[float, float, float]:
            work.progress(cls / size)
            plain = one_against_rest(data, cls, data.weights)
            even = one_against_rest(data, cls, balanced)
            if plain is None or even is None:
                return math.nan, math.nan, math.nan
            sums[cls] = Sums(plain.areas, plain.sizes)
            return plain.auc, plain.average_precision, even.auc

        auc, precision, even = np.array(list(work.parallel(areas, range(size), len(data) * size))).T
        occurring = data.support > 0
        pairs = math.comb(int(occurring.sum()), 2)
        hand_till, pooled = float(even[occurring].mean()), pooled_ranking(data)
        micro_sums = Sums(pooled.areas, pooled.sizes)
        return ClassAreas(auc, precision, hand_till, pairs, pooled.auc, sums, micro_sums)

    return data.remember("class areas", compute)
