"""Columns of labels and scores as Predictions. Files and the Python API both end here."""

import math
from dataclasses import dataclass
from itertools import compress

import numpy as np

from .. import labels, text
from ..data import MAX_CLASSES, Array, Predictions, Score, tally
from ..document import Skipped
from ..errors import InputError
from ..numbers import is_number
from . import class_scores
from .columns import too_many_classes
from .ingredients import Ingredients
from .skipping import usable_rows
from .spellings import Classes, natural_order, recode, unify


@dataclass
class Built:
    data: Predictions
    skipped: tuple[Skipped, ...]
    remarks: list[str]


def build(parts: Ingredients) -> Built:
    named = [parts.actual, *filter(None, [parts.predicted])]
    classes = unify([coded for _, coded in named], [name for name, _ in named])
    kept, skipped = usable_rows(parts, classes)

    def some(values: Array) -> Array:
        return values if kept is None else values[kept]

    if kept is not None:
        classes = _only_rows(classes, kept)
    _check_classes(classes, parts.actual[0])
    owners = class_scores.owners_of(parts.scores, classes.names, classes.remarks)
    classes = _with_absent_classes(classes, owners)

    place = {name: i for i, name in enumerate(classes.names)}
    scores = [
        Score(column.name, some(column.values), None if owner is None else place[owner])
        for column, owner in zip(parts.scores, owners, strict=True)
    ]
    predicted, scores, confidence = _outputs(classes, scores, parts.score_is)
    weights = None if parts.weight is None else some(parts.weight.values)
    if weights is not None and not weights.any():
        raise InputError("Every weight is 0, so there are no cases.")
    names, actual = tuple(classes.names), classes.codes[0]
    data = Predictions(
        names, actual, predicted, tuple(scores), weights, confidence, parts.records, kept
    )
    return Built(data, skipped, classes.remarks)


def _only_rows(classes: Classes, kept: Array) -> Classes:
    """Without the other rows, and without any class that was only in those."""
    codes = [own[kept] for own in classes.codes]
    occurs = np.any([tally(own, len(classes.names)) for own in codes], axis=0)
    codes = [recode(own, (np.cumsum(occurs) - 1).tolist()) for own in codes]
    return Classes(list(compress(classes.names, occurs)), codes, classes.remarks)


def _check_classes(classes: Classes, heading: str) -> None:
    """Refuse too many classes, and numbers that are many, far apart and seldom predicted."""
    names, (actual, *predicted) = classes.names, classes.codes
    if len(names) > MAX_CLASSES:
        raise too_many_classes(heading)
    if len(names) <= max(30, len(actual) / 2) or not all(map(is_number, names)):
        return
    whole = names[0].isdecimal() and names[-1].isdecimal()
    span = float(names[-1]) - float(names[0]) if whole else math.inf
    if span > 2 * len(names) and all(np.mean(actual == own) < 0.1 for own in predicted):
        raise InputError(
            f"Column {text.quoted(heading)} holds {len(names):,} different numbers in "
            f"{len(actual):,} rows. Continuous values are not classes."
        )


def _with_absent_classes(classes: Classes, owners: list[str | None]) -> Classes:
    """Add the classes that only a score names, and the opposite of a lone class."""
    names, remarks = list(dict.fromkeys([*classes.names, *filter(None, owners)])), classes.remarks
    if len(names) == 1:
        names.append(labels.opposite(names[0]))
        if owners and labels.positive_by_name(names) is None:
            remarks = [*remarks, f"Every case is {names[0]}, which is taken as the negative class."]
    if len(names) == len(classes.names):
        return classes
    names = natural_order(names)
    places = [names.index(name) for name in classes.names]
    return Classes(names, [recode(own, places) for own in classes.codes], remarks)


def _outputs(
    classes: Classes, scores: list[Score], score_is: str | None
) -> tuple[Array | None, list[Score], Array | None]:
    """The predicted classes, the scores, and the confidence in each prediction."""
    names, predicted = classes.names, classes.codes[1] if len(classes.codes) > 1 else None
    if len(scores) > 1:
        scores, predicted = class_scores.of_all_classes(scores, predicted, len(names))
    elif scores and scores[0].of is None and predicted is not None:
        (lone,) = scores
        if class_scores.is_confidence(lone, predicted, len(names), score_is):
            classes.remarks.append(
                f"{text.quoted(lone.name)} is read as the confidence in the predicted class."
            )
            return predicted, class_scores.from_confidence(lone, predicted, names), lone.values
        if len(names) == 2 and labels.positive_by_name(names) is None:
            scores = [class_scores.with_its_class(lone, predicted)]
    return predicted, scores, None
