"""Which columns are scores, and which of them belong together as one score a class."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from .. import labels
from ..data import Array
from . import words
from .columns import number_list
from .header import Table
from .score_names import by_words, column_key, differing, parts_of, shared_stem


@dataclass(frozen=True)
class ScoreColumns:
    """One model's scores."""

    name: str
    columns: tuple[int, ...]
    classes: tuple[str, ...] = ()  # what each column's name says that it is for, if it does
    is_list: bool = False


def is_list(table: Table, column: int) -> bool:
    filled = table.filled(column)
    first = number_list(filled[0]) if filled else []
    if len(first) == 1:  # [0.9] is a score, and [1] a label
        return any(value % 1 for cell in filled[:50] for value in number_list(cell))
    return bool(first)


def _sum_to_one(table: Table, columns: list[int]) -> bool:
    values = np.array([table.values(c) for c in columns])
    values = values[:, np.isfinite(values).all(axis=0)]
    if not values.size or values.min() < 0:
        return False
    sums = values.sum(axis=0)
    slack = min(0.2, 0.011 + 0.005 * len(columns))  # they may be rounded to two places
    return bool(np.allclose(sums, 1, atol=slack) or np.allclose(sums, 100, atol=100 * slack))


def _families(table: Table, columns: list[int], actual: int) -> list[ScoreColumns]:
    """Columns with the same score words, which name classes or add up to 1."""
    classes = set(map(column_key, table.keys(actual)))
    by_stem: dict[str, list[int]] = defaultdict(list)
    rests = {}
    for column, parts in zip(
        columns, parts_of([table.names[c] for c in columns], classes), strict=True
    ):
        by_stem[parts.stem].append(column)
        rests[column] = parts.rest
    families = []
    for stem, members in by_stem.items():
        named = [c for c in members if column_key(rests[c]) in classes]
        if not stem and named:  # bare class names: the classes not seen yet are beside them
            members = next(
                (
                    run
                    for run in _runs(table, members)
                    if named[0] in run and _sum_to_one(table, run)
                ),
                named,
            )
        if len(members) < 2 or not (stem or named):
            continue
        if not _sum_to_one(table, members):
            in_unit = all(
                np.nanmin(table.values(c)) >= 0 and np.nanmax(table.values(c)) <= 1 for c in members
            )
            numbered = all(
                rests[c].isdecimal() for c in members
            )  # score_1 and score_2 may be models
            if len(named) < min(2, len(classes)) or (
                numbered and len(classes) <= 2 and (in_unit or len(members) > 2)
            ):
                continue
        name = re.sub(r"^[\W_]+|[\W_]+$", "", stem) or "probability"
        families.append(ScoreColumns(name, tuple(members), tuple(rests[c] for c in members)))
    return families


def _runs(table: Table, columns: list[int]) -> list[list[int]]:
    """Neighbouring columns with values between 0 and 1."""
    unit = [
        c for c in columns if np.nanmin(table.values(c)) >= 0 and np.nanmax(table.values(c)) <= 1
    ]
    return [[c for _, c in run] for _, run in groupby(enumerate(unit), lambda p: p[1] - p[0])]


def _by_model(table: Table, columns: list[int], actual: int) -> list[ScoreColumns]:
    """Neighbours that add up to 1 and share part of their names: rf_cat and rf_dog."""
    classes, families = set(map(column_key, table.keys(actual))), []
    for run in _runs(table, columns):
        start = 0
        while start < len(run) - 1:
            sums = np.nanmean([table.values(c) for c in run[start:]], axis=1).cumsum()
            members = run[start : start + int(np.abs(sums - 1).argmin()) + 1]
            names = [table.names[c] for c in members]
            stem = shared_stem(names)
            rests = tuple(name[len(stem) :] for name in names)
            unnamed = all(re.fullmatch(r"Column \d+", name) for name in names[1:])
            counted = [re.fullmatch(r"(\D*)(\d+)", name) for name in names]
            if is_numbered := all(counted) and len({found and found[1] for found in counted}) == 1:
                rests = tuple(found[2] for found in counted if found)
            elif classes.isdisjoint(map(column_key, rests)):
                rests = tuple(differing(names))
            names_classes = not classes.isdisjoint(map(column_key, rests))
            are_dummies = not any(map(table.is_fractional, members))
            fits = words.mentions(names[0], words.SCORE) or (
                (is_numbered or names_classes or not table.has_header) and not are_dummies
            )
            if len(members) > 1 and fits and _sum_to_one(table, members):
                name = stem.strip(" _.(") if stem and not unnamed else "probability"
                families.append(ScoreColumns(name, tuple(members), () if unnamed else rests))
                start += len(members)
            else:
                start += 1
    return families


def group_scores(table: Table, columns: list[int], actual: int) -> list[ScoreColumns]:
    numeric = [c for c in columns if table.is_numeric(c) and not is_list(table, c)]
    groups = _families(table, numeric, actual)
    grouped = {c for group in groups for c in group.columns}
    groups += _by_model(table, [c for c in numeric if c not in grouped][:500], actual)
    grouped = {c for group in groups for c in group.columns}
    classes = set(map(column_key, table.keys(actual)))
    for column in (c for c in dict.fromkeys(columns) if c not in grouped):
        name = table.names[column]
        (parts,) = parts_of([name], classes)
        if not parts.before and words.is_just(name, words.SCORE | words.PREDICTED):
            parts = by_words(name)  # y_prob does not name a class "y"
        stem, rest = parts.stem, parts.rest
        groups.append(
            ScoreColumns(name, (column,), (rest,) if stem else (), is_list(table, column))
        )
    return sorted(groups, key=lambda group: columns.index(group.columns[0]))


def guess_scores(
    table: Table, free: list[int], actual: int, predicted: list[int]
) -> list[ScoreColumns]:
    """A column is a score by its name or by agreeing with the predictions, never by its range."""
    numeric = [c for c in free if table.is_numeric(c) or is_list(table, c)]
    groups = group_scores(table, numeric, actual)
    classes = set(map(column_key, table.keys(actual)))

    def rank(group: ScoreColumns) -> int:
        name = table.names[group.columns[0]]
        says_score = words.mentions(name, words.SCORE | words.PREDICTED)
        probability = words.mentions(name, words.PROBABILITY)
        only_numbered = bool(group.classes) and all(map(str.isdecimal, group.classes))
        if (
            len(group.columns) > 1
            and only_numbered
            and not says_score
            and set(group.classes) != classes
        ):
            return 2 * all(_largest_wins(table, group, column) for column in predicted)  # X1, X2
        if len(group.columns) > 1 or (group.is_list and says_score):
            return 6 + (probability or _sum_to_one(table, list(group.columns)))
        names_class = (
            group.classes
            and column_key(group.classes[0]) in classes
            and not group.classes[0].isdecimal()
        )
        if (
            words.is_just(name, words.SCORE | words.PREDICTED, frozenset({"model", "1"}))
            or names_class
        ):
            return 4 + (probability and bool(predicted))
        if predicted:
            agrees = any(_agrees(table, group.columns[0], column) for column in predicted)
            strong = words.mentions(name, words.PROBABILITY - {"p", "pr"}) or (
                words.mentions(name, words.PREDICTED) and "confidence" in words.tokens(name)
            )
            return 3 if says_score and (agrees or strong) else 0
        varied = len(table.keys(group.columns[0])) > len(classes) or table.is_fractional(
            group.columns[0]
        )
        return 3 if says_score else int(varied or group.is_list)

    ranks = [rank(group) for group in groups]
    best = max(ranks, default=0)
    stems = {
        by_words(table.names[g.columns[0]]).stem
        for g, r in zip(groups, ranks, strict=True)
        if r == best
    }
    return [
        group
        for group, own in zip(groups, ranks, strict=True)
        if own
        and (own == best or (best == 4 and own == 3 and by_words(group.name).stem in stems - {""}))
    ]


def _agrees(table: Table, score: int, predicted: int) -> bool:
    """Whether one threshold on the score gives the predicted labels."""
    values, called = table.values(score), np.array([*map(labels.key, table.sample[predicted])])
    usable = ~np.isnan(values) & (called != "")
    return usable.any() and bool(separation(values[usable], called[usable] == called[usable][0]))


def _largest_wins(table: Table, group: ScoreColumns, predicted: int) -> bool:
    largest = np.argmax([table.values(c) for c in group.columns], axis=0).tolist()
    return len(set(zip(largest, table.sample[predicted], strict=True))) == len(set(largest))


def separation(values: Array, called: Array) -> int:
    """1 if the called cases all score higher than the others, -1 if all lower, else 0."""
    inside, outside = values.compress(called), values.compress(~called)
    if not len(inside) or not len(outside):
        return 0
    return int(inside.min() > outside.max()) - int(inside.max() < outside.min())
