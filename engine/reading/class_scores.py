"""What a model's scores mean: the class that each speaks for, or a confidence in the prediction."""

import math
from collections.abc import Sequence

import numpy as np

from .. import labels, text
from ..data import Array, Score
from ..errors import InputError
from .ingredients import Column
from .score_columns import separation
from .score_names import column_key, differing


def owners_of(columns: Sequence[Column], names: list[str], remarks: list[str]) -> list[str | None]:
    """The class that each score column is for. It may be one that no row has."""
    known = {column_key(name): name for name in names} | {name: name for name in names}
    owners = [c.cls and (known.get(c.cls) or known.get(column_key(c.cls))) for c in columns]
    if len(columns) <= 1:
        return owners
    given = [column.cls or "" for column in columns]
    if not any(owners):  # churn_1 and churn_0
        given = differing(given)
        owners = [known.get(column_key(cls)) for cls in given]
    whole = all(name.isdecimal() for name in names)
    numbered = all(cls.isdecimal() or not cls for cls in given)
    shifted = numbered and whole and not set(names) <= set(given)  # p1 to p3 for classes 0 to 2
    if any(owners) and not shifted:
        return [owner or labels.spelling(cls) for owner, cls in zip(owners, given, strict=True)]
    yes = [labels.positive_by_name(own) if len(own) == 2 else None for own in (given, names)]
    order: list[str | None]
    if None not in yes and (not numbered or set(given) == {"0", "1"}):  # 1 and 2 only count
        order = [*names] if yes[0] == yes[1] else [*names[::-1]]
    elif len(names) == len(columns) and (whole or numbered):
        order = [*names]
    elif whole and int(names[-1]) < len(columns):
        order = [str(i) for i in range(len(columns))]
    else:
        raise InputError(
            f"The {len(columns)} scores ({text.listed((c.name for c in columns), 4)}) cannot be "
            f"matched to the {len(names)} classes ({text.listed(names, 4)}). "
            "Put each class's name in its column's."
        )
    if any(given) or not whole:
        pairs = text.listed(
            (f"{c.name} for {name}" for c, name in zip(columns, order, strict=True)), 3
        )
        remarks.append(f"Scores are matched to classes in order: {pairs}.")
    return order


def of_all_classes(
    scores: list[Score], predicted: Array | None, size: int
) -> tuple[list[Score], Array | None]:
    """With no predicted labels, the largest score wins."""
    scores = sorted(scores, key=lambda score: score.of or 0)
    if len({score.of for score in scores}) < len(scores):
        raise InputError("Two score columns are for the same class. Choose the scores (--score).")
    if size == 2 and all(s.values.min() >= 0 and s.values.max() <= 1 for s in scores):
        return scores, predicted  # the threshold decides
    if predicted is None:
        best = scores[0].values.copy()
        predicted = np.full(len(best), scores[0].of, np.int16)
        for score in scores[1:]:
            predicted[score.values > best] = score.of
            np.maximum(best, score.values, out=best)
    if size == 2:  # one logit says nothing without the other
        with np.errstate(invalid="ignore"):
            lead = np.nan_to_num(scores[1].values - scores[0].values, posinf=np.inf, neginf=-np.inf)
        a, b = scores[0].name, scores[1].name
        scores = [Score(f"{a} − {b}", -lead, 0), Score(f"{b} − {a}", lead, 1)]
    return scores, predicted


def _scale(score: Score) -> float:
    return 1.0 if score.values.max() <= 1 else 100.0


def is_confidence(score: Score, predicted: Array, size: int, chosen: str | None) -> bool:
    """A confidence is high for both predictions, and only its conversion explains the labels."""
    if chosen is not None or size > 2:
        return chosen != "score"
    low, high, scale = score.values.min(), score.values.max(), _scale(score)
    if low < 0 or high > 100 or (low == high and low == scale / 2):
        return False
    if low < scale / 2 and sum(_lowest(score.values[:1000], predicted[:1000])) < 0.99 * scale:
        return False  # the first rows already show it
    lowest = _lowest(score.values, predicted)
    if math.isinf(max(lowest)):  # with one prediction, high scores for a "no" are confidences
        return bool(low >= scale / 2 and predicted[0] == 0)
    if separation(score.values, predicted == 1):
        return bool(low >= scale / 2 and "conf" in score.name.lower())
    return bool(sum(lowest) >= scale * (1 - 1e-9))


def _lowest(values: Array, predicted: Array) -> list[float]:
    return [values.compress(predicted == cls).min(initial=np.inf) for cls in (0, 1)]


def from_confidence(score: Score, predicted: Array, names: list[str]) -> list[Score]:
    if len(names) > 2:
        return []  # it says nothing of the other classes
    sure = score.values / _scale(score)
    return [
        Score(f"P({name})", np.where(predicted == cls, sure, 1 - sure), cls)
        for cls, name in enumerate(names)
    ]


def with_its_class(score: Score, predicted: Array) -> Score:
    """A lone score of two classes speaks for the one that is predicted when it is high."""
    side = separation(score.values, predicted == 1)
    return Score(score.name, score.values, {1: 1, -1: 0, 0: None}[side])
