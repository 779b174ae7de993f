"""Columns of labels and scores as Predictions. Files and the Python API both end here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .. import labels, text
from ..data import MAX_CLASSES, Array, Predictions, Records, Score, check_counts, tally
from ..document import Skipped
from ..errors import InputError
from ..numbers import is_number
from .columns import too_many_classes
from .score_columns import class_key, separation
from .sheet import Coded
from .spellings import ABSENT, natural_order, recode, unify
from .words import TOTAL, is_just


@dataclass
class Column:
    name: str
    values: Array
    cls: str | None = None  # the class that its name gives
    unreadable: dict[int, str] = field(default_factory=dict)


@dataclass
class Ingredients:
    actual: tuple[str, Coded]
    predicted: tuple[str, Coded] | None = None
    scores: Sequence[Column] = ()
    weight: Column | None = None
    score_is: str | None = None
    wanted: Array | None = None  # which rows belong to this model; None for all
    first_row: int = 1
    records: Records | None = None


@dataclass
class Built:
    data: Predictions
    skipped: tuple[Skipped, ...]
    remarks: list[str]
    is_confidence: bool = False


def build(parts: Ingredients) -> Built:
    named = [parts.actual, *filter(None, [parts.predicted])]
    classes = unify([coded for _, coded in named], [name for name, _ in named])
    kept, skipped = _usable_rows(parts, classes.codes, classes.names)

    def some(values: Array) -> Array:
        return values if kept is None else values[kept]

    codes, names = [some(own) for own in classes.codes], classes.names
    if kept is not None:  # a class may have been only in the rows that went
        occurring = sum(tally(own, len(names)) for own in codes) > 0
        codes = [recode(own, (np.cumsum(occurring) - 1).tolist()) for own in codes]
        names = [name for name, occurs in zip(names, occurring, strict=True) if occurs]  # type: ignore[arg-type]
    _check_classes(names, codes, parts.actual[0])

    remarks = classes.remarks
    owners = _owners(parts.scores, names, remarks)
    everyone = [*names, *(c for c in dict.fromkeys(owners) if c is not None and c not in names)]
    if len(everyone) == 1:
        everyone.append(labels.opposite(everyone[0]))
        if labels.positive_by_name(everyone) is None and parts.scores:
            remarks.append(f"Every case is {names[0]}, which is taken as the negative class.")
    if len(everyone) > len(names):
        everyone = natural_order(everyone)
        codes = [recode(own, [everyone.index(name) for name in names]) for own in codes]
    place = {name: i for i, name in enumerate(everyone)}
    scores = [
        Score(column.name, some(column.values), None if owner is None else place[owner])
        for column, owner in zip(parts.scores, owners, strict=True)
    ]
    predicted = codes[1] if parts.predicted else None
    confidence, is_confidence = None, False
    if len(scores) > 1:
        scores, predicted = _of_all_classes(scores, predicted, len(everyone))
    elif scores and scores[0].of is None and predicted is not None:
        is_confidence = _is_confidence(scores[0], predicted, len(everyone), parts.score_is)
        if is_confidence:
            remarks.append(
                f"{text.quoted(scores[0].name)} is read as the confidence in the predicted class."
            )
            confidence, scores = scores[0].values, _from_confidence(scores[0], predicted, everyone)
        elif len(everyone) == 2 and labels.positive_by_name(everyone) is None:
            side = separation(
                scores[0].values, predicted == 1
            )  # the labels show what it speaks for
            scores = [Score(scores[0].name, scores[0].values, {1: 1, -1: 0, 0: None}[side])]
    weights = None if parts.weight is None else some(parts.weight.values)
    data = Predictions(
        tuple(everyone),
        codes[0],
        predicted,
        tuple(scores),
        weights,
        confidence,
        parts.records,
        kept,
    )
    if weights is not None and not weights.any():
        raise InputError("Every weight is 0, so there are no cases.")
    return Built(data, skipped, remarks, is_confidence)


def _usable_rows(
    parts: Ingredients, codes: list[Array], names: list[str]
) -> tuple[Array | None, tuple[Skipped, ...]]:
    """The positions of the rows to use, or None for all, and why each other row is not used."""
    keep, skipped = parts.wanted, []

    def skip(rows: Array, reason: str) -> None:
        nonlocal keep
        rows = rows if keep is None else rows[keep[rows]]
        if len(rows):
            keep = np.ones(len(codes[0]), bool) if keep is None else keep.copy()
            keep[rows] = False
            skipped.append(Skipped(reason, rows + parts.first_row))

    if (heading := labels.find(parts.actual[0], names)) is not None and _repeats_header(
        parts, heading, codes
    ):
        skip(np.flatnonzero(codes[0] == heading), "the header is repeated")
    if _ends_in_total(parts, codes[0], names):
        skip(np.flatnonzero(codes[0] != ABSENT)[-1:], "the row holds totals")
    for own, role in zip(codes, ("actual", "predicted"), strict=False):
        if own.min() == ABSENT:
            skip(np.flatnonzero(own == ABSENT), f"the {role} class is missing")
    for column in (*parts.scores, *filter(None, [parts.weight])):
        what = (
            "a score"
            if column is not parts.weight and len(parts.scores) > 1
            else text.quoted(column.name)
        )
        if column.unreadable:
            row, cell = next(iter(column.unreadable.items()))
            if len(column.unreadable) > len(column.values) / 2:
                raise InputError(
                    f"Column {text.quoted(column.name)} does not hold numbers: row "
                    f"{row + parts.first_row:,} has {text.quoted(cell)}."
                )
            skip(
                np.array([*column.unreadable]),
                f"{what} is not a number, such as {text.quoted(cell)}",
            )
        if math.isnan(column.values.min()):
            skip(np.flatnonzero(np.isnan(column.values)), f"{what} is missing")
    kept = None if keep is None else np.flatnonzero(keep)
    if kept is not None and not len(kept):
        why = f": in each, {' or '.join(group.reason for group in skipped)}" if skipped else ""
        raise InputError(f"No row can be used{why}.")
    if parts.weight is not None:
        _check_weights(parts.weight, kept, parts.first_row)
    by_reason: dict[str, list[Array]] = {}
    for group in skipped:
        by_reason.setdefault(group.reason, []).append(group.rows)
    return kept, tuple(
        Skipped(why, np.sort(np.concatenate(rows))) for why, rows in by_reason.items()
    )


def _check_weights(weight: Column, kept: Array | None, first_row: int) -> None:
    values = weight.values if kept is None else weight.values[kept]
    try:
        check_counts(values)
    except InputError as error:
        at = int(values.argmin() if values.min() < 0 else values.argmax())
        row = first_row + (at if kept is None else int(kept[at]))
        raise InputError(f"Row {row:,}, column {text.quoted(weight.name)}: {error}") from error


def _repeats_header(parts: Ingredients, heading: int, codes: list[Array]) -> bool:
    """Files that were joined end to end have the other headings in those rows too."""
    row = int(np.argmax(codes[0] == heading))
    if parts.predicted:
        name, coded = parts.predicted
        return labels.key(coded.names[coded.codes[row]]) == labels.key(name)
    return row in parts.scores[0].unreadable


def _ends_in_total(parts: Ingredients, actual: Array, names: list[str]) -> bool:
    """A last label that no other row has, and that says "total" or is the sum of the others."""
    tail = actual[-100:][actual[-100:] != ABSENT]
    if (
        len(actual) < 4
        or not len(tail)
        or len(names) < 3
        or np.count_nonzero(actual == tail[-1]) > 1
    ):
        return False
    last = names[tail[-1]]
    if is_just(last, TOTAL | {"average", "mean"}, frozenset({"grand"})):
        return True
    if not all(name.isdecimal() for name in names):
        return False
    total = tally(actual[actual != ABSENT], len(names)) @ np.array(names, np.float64)
    return bool(total == 2 * float(last) and float(last) > 2 + sorted(map(float, names))[-2])


def _check_classes(names: list[str], codes: list[Array], heading: str) -> None:
    if len(names) > MAX_CLASSES:
        raise too_many_classes(heading)
    scattered = len(names) > max(30, len(codes[0]) / 2) and all(map(is_number, names))
    if (
        scattered
        and (len(codes) == 1 or np.mean(codes[0] == codes[1]) < 0.1)
        and max(map(len, names)) > 1
    ):
        span = (
            float(names[-1]) - float(names[0])
            if names[-1].isdecimal() and names[0].isdecimal()
            else math.inf
        )
        if span > 2 * len(names):
            raise InputError(
                f"Column {text.quoted(heading)} holds {len(names):,} different numbers in "
                f"{len(codes[0]):,} rows. Continuous values are not classes."
            )


def _owners(columns: Sequence[Column], names: list[str], remarks: list[str]) -> list[str | None]:
    """The class that each score column is for. It may be one that no row has."""
    known = {class_key(name): name for name in names} | {name: name for name in names}
    owners = [c.cls and (known.get(c.cls) or known.get(class_key(c.cls))) for c in columns]
    if len(columns) <= 1:
        return owners
    given = [column.cls or "" for column in columns]
    whole = all(name.isdecimal() for name in names)
    numbered = all(cls.isdecimal() or not cls for cls in given)
    shifted = numbered and whole and not set(names) <= set(given)  # p1 to p3 for classes 0 to 2
    if any(owners) and not shifted:
        return [owner or labels.spelling(cls) for owner, cls in zip(owners, given, strict=True)]
    yes = [labels.positive_by_name(own) if len(own) == 2 else None for own in (given, names)]
    order: list[str | None]
    if None not in yes:
        order = [*names] if yes[0] == yes[1] else [*names[::-1]]
    elif len(names) == len(columns) and (whole or numbered):
        order = [*names]
    elif whole and int(names[-1]) < len(columns):
        order = [str(i) for i in range(len(columns))]
    else:
        raise InputError(
            f"The {len(columns)} scores ({text.listed((c.name for c in columns), 4)}) cannot be matched "
            f"to the {len(names)} classes ({text.listed(names, 4)}). Put each class's name in its column's."
        )
    if any(given) or not whole:
        pairs = text.listed(
            (f"{c.name} for {name}" for c, name in zip(columns, order, strict=True)), 3
        )
        remarks.append(f"Scores are matched to classes in order: {pairs}.")
    return order


def _of_all_classes(
    scores: list[Score], predicted: Array | None, size: int
) -> tuple[list[Score], Array | None]:
    """With no predicted labels, the largest score wins."""
    scores = sorted(scores, key=lambda score: score.of or 0)
    if len({score.of for score in scores}) < len(scores):
        raise InputError("Two score columns are for the same class. Choose the scores (--score).")
    if size == 2 and all(s.values.min() >= 0 and s.values.max() <= 1 for s in scores):
        return scores, predicted  # the threshold decides
    if predicted is None:
        best, predicted = (
            scores[0].values.copy(),
            np.full(len(scores[0].values), scores[0].of, np.int16),
        )
        for score in scores[1:]:
            predicted[score.values > best] = score.of
            np.maximum(best, score.values, out=best)
    if size == 2:  # one logit says nothing without the other
        with np.errstate(invalid="ignore"):
            lead = np.nan_to_num(scores[1].values - scores[0].values, posinf=np.inf, neginf=-np.inf)
        a, b = scores[0].name, scores[1].name
        scores = [Score(f"{b} − {a}", lead, 1), Score(f"{a} − {b}", -lead, 0)][::-1]
    return scores, predicted


def _scale(score: Score) -> float:
    return 1.0 if score.values.max() <= 1 else 100.0


def _is_confidence(score: Score, predicted: Array, size: int, chosen: str | None) -> bool:
    """A confidence is high for both predictions, and only its conversion explains the labels."""
    if chosen is not None or size > 2:
        return chosen != "score"
    low, high, scale = score.values.min(), score.values.max(), _scale(score)
    if low < 0 or high > 100 or (low == high and low == scale / 2):
        return False
    lowest = [score.values.compress(predicted == cls).min(initial=np.inf) for cls in (0, 1)]
    if math.isinf(max(lowest)):  # with one prediction, high scores for a "no" are confidences
        return bool(low >= scale / 2 and predicted[0] == 0)
    if separation(score.values, predicted == 1):
        return bool(low >= scale / 2 and "conf" in score.name.lower())
    return bool(sum(lowest) >= scale * (1 - 1e-9))


def _from_confidence(score: Score, predicted: Array, names: list[str]) -> list[Score]:
    if len(names) > 2:
        return []  # it says nothing of the other classes
    sure = score.values / _scale(score)
    return [
        Score(f"P({name})", np.where(predicted == cls, sure, 1 - sure), cls)
        for cls, name in enumerate(names)
    ]
