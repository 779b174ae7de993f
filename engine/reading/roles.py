"""What each column of a table is, from its name and its values."""

import re
from dataclasses import dataclass, field

import numpy as np

from .. import labels, text
from ..document import Choices
from ..errors import InputError
from . import words
from .header import Table
from .score_columns import ScoreColumns, group_scores, guess_scores, is_list
from .sheet import shortened

_ID = re.compile(
    "(patient|sample|subject|case|image|row|record|uu)?id|file|filename|image|path|row(index)?|번호"
)


@dataclass
class Roles:
    actual: int | None = None
    predicted: list[int] = field(default_factory=list)
    scores: list[ScoreColumns] = field(default_factory=list)
    weight: int | None = None
    model: int | None = None
    id: int | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def taken(self) -> set[int | None]:
        scores = (column for group in self.scores for column in group.columns)
        return {self.actual, *self.predicted, *scores, self.weight, self.model, self.id}


def has_role_names(table: Table) -> bool:
    """Whether the header alone shows that this is a table of predictions."""
    names = table.names if table.has_header else []
    outputs = [n for n in names if words.mentions(n, words.PREDICTED | words.SCORE)]
    return bool(outputs) and any(n not in outputs and _rank_as_actual(n) for n in names)


def guess_roles(table: Table, choices: Choices) -> Roles:
    def chosen(name: str | None) -> int | None:
        return table.find(name) if name else None

    roles = Roles(
        chosen(choices.actual), weight=chosen(choices.weight), model=chosen(choices.model)
    )
    roles.predicted = [table.find(name) for name in choices.predicted or () if name]
    given = [table.find(name) for name in choices.scores or () if name]
    free = [
        c for c in range(len(table.names)) if c not in {*roles.taken, *given} and table.filled(c)
    ]
    if choices.model is None:
        roles.model = next((c for c in free if _is_model(table, c)), None)
    roles.id = next((c for c in free if _is_id(table.names[c])), None)
    free = [c for c in free if c not in roles.taken]

    if choices.predicted is None:
        roles.predicted = _named_predicted(table, free)
    if choices.actual is None:
        roles.actual = _guess_actual(table, [c for c in free if c not in roles.predicted], roles)
    if roles.actual is None:
        return roles
    if choices.predicted is None:
        named = roles.predicted or _with_fractional_labels(table, free, roles.actual)
        roles.predicted = _fitting_predicted(table, roles.actual, named)
    free = [c for c in free if c not in roles.taken]
    if choices.weight is None:
        classes = table.keys(roles.actual)  # of "y" and "n", a fraction under "n" is a score
        scores = [
            c for c in free if labels.key(table.names[c]) in classes and table.is_fractional(c)
        ]
        roles.weight = next((c for c in free if c not in scores and _is_count(table, c)), None)
    free = [c for c in free if c not in roles.taken and not _only_numbers_rows(table, c)]
    maybe_weight = [
        c for c in free if words.is_just(table.names[c], words.WEIGHT) and table.is_numeric(c)
    ]

    others = [c for c in free if c not in maybe_weight]
    if choices.scores is not None:
        roles.scores = group_scores(table, given, roles.actual)
    else:
        roles.scores = guess_scores(table, others, roles.actual, roles.predicted)
        _remark_on_unnamed_scores(table, roles)
    if choices.predicted is None and not roles.predicted:
        _unnamed_predicted(table, others, roles)
    if choices.weight is None and roles.weight is None:
        unused = [c for c in others if c not in roles.taken]
        if maybe_weight:
            _plain_weight(table, maybe_weight[0], unused, roles)
        elif len(unused) == 1 and _counts_pairs(table, unused[0], roles):
            roles.weight = unused[0]
    return roles


def check_roles(table: Table, roles: Roles) -> None:
    """Ask for what could not be guessed, and refuse what cannot be classes."""
    columns = range(len(table.names))
    if not table.sample_size:
        raise InputError("The table has a header but no rows.")
    if roles.actual is None:
        names = [table.names[c] for c in columns if _could_be_classes(table, c)] or table.names
        candidates = text.listed(names, 12).replace(" and ", " or ")
        raise InputError(
            f"Which column holds the actual class? It could be {candidates}. Choose it (--actual)."
        )
    if _is_shortened(table, roles.actual):
        raise shortened()
    for column in (roles.actual, *roles.predicted):
        if table.is_fractional(column) and len(table.keys(column)) > min(20, table.sample_size / 2):
            raise InputError(
                f"Column {text.quoted(table.names[column])} holds continuous values, such as "
                f"{table.filled(column)[0]}, and those are not classes. "
                "Fourfold judges classifiers, not regressions."
            )
    if not roles.predicted and not roles.scores:
        others = [
            table.names[c] + ("" if table.filled(c) else " (empty)")
            for c in columns
            if c != roles.actual
        ]
        raise InputError(
            "Which column holds the predictions or the scores? "
            f"The others are {text.listed(others, 12)}. Choose one (--predicted or --score)."
        )


def _is_shortened(table: Table, actual: int) -> bool:
    """Outside a printout "..." may be a class, so it takes one whole row of them to tell."""
    rows = [at for at, cell in enumerate(table.sample[actual]) if cell in words.ELLIPSES]
    if table.sheet.loose or len(rows) != 1:
        return table.sheet.loose and bool(rows)
    is_whole_row = all(cells[rows[0]] in words.ELLIPSES for cells in table.sample)
    return is_whole_row and table.sheet.separator != ","


def _remark_on_unnamed_scores(table: Table, roles: Roles) -> None:
    lone = (table.names[group.columns[0]] for group in roles.scores if len(group.columns) == 1)
    names = [n for n in lone if not words.mentions(n, words.SCORE | words.PREDICTED)]
    if names and len(roles.scores) == 1:  # several are models, which bear their names
        roles.remarks.append(f"The score is taken from {text.listed(map(text.quoted, names))}.")


def _rank_as_actual(name: str) -> int:
    if words.mentions(name, words.PREDICTED | words.SCORE):
        return 0
    if words.is_just(name, words.ACTUAL):
        return 6
    if words.mentions(name, words.ACTUAL):
        return 5
    for rank, likely in zip((4, 3, 2), words.MAYBE_ACTUAL, strict=True):
        if words.is_just(name, likely):
            return rank
    return int(words.mentions(name, frozenset({"label", "target", "outcome"})))


def _could_be_classes(table: Table, column: int) -> bool:
    distinct = len(table.keys(column))
    few = distinct <= max(2, table.sample_size / 2)
    return bool(distinct) and few and not table.is_fractional(column) and not is_list(table, column)


def _is_id(name: str) -> bool:
    tokens = words.tokens(name)
    if not tokens or words.mentions(
        name, words.ACTUAL.union(words.PREDICTED, {"label", "class", "target"})
    ):
        return False
    return bool(_ID.fullmatch(tokens[-1]))


def _only_numbers_rows(table: Table, column: int) -> bool:
    name = table.names[column]
    if words.mentions(name, words.SCORE | words.PREDICTED):
        return False
    unnamed = table.has_header and name == "Column 1"
    housekeeping = frozenset({"index", "unnamed", "inst", "fold", "split", "resample", "repeat"})
    return (
        unnamed
        or _is_id(name)
        or words.mentions(name, housekeeping)
        or (table.is_index(column) and table.sample_size > 12)
    )


def _is_model(table: Table, column: int) -> bool:
    name = table.names[column]
    named = words.is_just(name, words.MODEL) and not words.mentions(
        name, words.FILLER - {"name", "id"}
    )
    return named and not table.is_fractional(column)


def _is_count(table: Table, column: int) -> bool:
    name, values = table.names[column], table.values(column)
    if not table.is_numeric(column):
        return False
    if words.mentions(name, words.WEIGHT) and words.mentions(
        name, frozenset({"sample", "case", "instance"})
    ):
        return True
    just_count = words.is_just(name, words.COUNT, frozenset({"1", "cases", "rows"}))
    return (
        just_count
        and np.nanmin(values) >= 0
        and not (table.is_index(column) and table.sample_size > 9)
    )


def _counts_pairs(table: Table, column: int, roles: Roles) -> bool:
    """Whether a column under any name is the count of a matrix in long form: no pair repeats."""
    if roles.actual is None or len(roles.predicted) != 1 or roles.scores:
        return False
    keys = (table.sample[c] for c in (roles.actual, *roles.predicted, roles.model) if c is not None)
    distinct = len(set(zip(*keys, strict=True)))
    beyond_chance = distinct > min(20, len(table.keys(roles.actual)) ** 2 / 2)
    are_counts = bool(np.all(table.values(column) >= 0)) and not table.is_fractional(column)
    is_long_form = distinct == table.sample_size and beyond_chance
    return is_long_form and are_counts and not table.is_index(column)


def _plain_weight(table: Table, column: int, features: list[int], roles: Roles) -> None:
    """A column named only "weight" is as often a patient's as a case's."""
    if not features and np.nanmin(table.values(column)) < 10:
        roles.weight = column
    else:
        roles.remarks.append(
            f"{text.quoted(table.names[column])} is taken as a feature, not as a case's weight."
        )


def _named_predicted(table: Table, free: list[int]) -> list[int]:
    named = [
        c
        for c in free
        if words.mentions(table.names[c], words.PREDICTED)
        and not words.mentions(table.names[c], words.SCORE - {"scored"})
        and not table.is_fractional(c)
        and not is_list(table, c)
    ]
    scored = [c for c in free if words.tokens(table.names[c]) == ("scored", "labels")]
    return named or scored or _label_from_score(table, free)


def _label_from_score(table: Table, free: list[int]) -> list[int]:
    """PyCaret 2 appends the prediction as "Label", with the "Score" that it was made from."""
    label, score = len(table.names) - 2, len(table.names) - 1
    if [name.lower() for name in table.names[-2:]] != ["label", "score"] or label not in free:
        return []
    classes, values = table.keys(label), table.values(score)
    if not table.is_numeric(score) or np.nanmax(values) > 1:
        return []
    is_confidence = np.nanmin(values) >= 1 / max(len(classes), 2)
    pairs = zip(values, table.sample[label], strict=True)
    sides = {(value > 0.5, cell) for value, cell in pairs if value != 0.5}
    is_cut_at_half = len(sides) == len(classes) == 2 and table.sample_size >= 20
    has_truth = any(
        table.keys(c) >= classes and _could_be_classes(table, c) for c in free if c < label
    )
    return [label] if (is_confidence or is_cut_at_half) and has_truth else []


def _guess_actual(table: Table, free: list[int], roles: Roles) -> int | None:
    for column in roles.predicted:  # "Prediction (status)" names it
        inside = re.search(r"\((.+)\)", table.names[column])
        if inside and (found := labels.find(inside[1], table.names)) in free:
            return found
    ranks = {c: _rank_as_actual(table.names[c]) for c in free}
    for c, rank in ranks.items():
        certain = rank in (6, 4, 3) and not (table.is_index(c) and table.sample_size > 12)
        ranks[c] = rank if certain or _could_be_classes(table, c) else 0
    likely = [c for c in free if ranks[c] == max(ranks.values()) > 0]
    if len(likely) == 1:
        return likely[0]
    likely = likely or [c for c in free if _could_be_classes(table, c)]
    if roles.predicted:
        called = table.keys(roles.predicted[0])
        likely = [c for c in likely if 2 * len(table.keys(c) & called) > len(called)]
        before = roles.predicted[0] - 1  # PyCaret 3 moves the target to just before its prediction
        if before in likely and table.names[before + 1] == "prediction_label":
            likely = [before]
    if len(likely) != 1:
        return None
    roles.remarks.append(f"{text.quoted(table.names[likely[0]])} is taken as the actual class.")
    return likely[0]


def _with_fractional_labels(table: Table, free: list[int], actual: int) -> list[int]:
    """A prediction with fractions is a score, unless they are the classes, as half stars are."""
    named = (c for c in free if c != actual and words.is_just(table.names[c], words.PREDICTED))
    return [c for c in named if table.keys(c) <= table.keys(actual)]


def _fitting_predicted(table: Table, actual: int, named: list[int]) -> list[int]:
    """Of the columns named like predictions, those that hold classes."""
    classes = table.keys(actual)

    def is_score(column: int) -> bool:
        return table.is_numeric(column) and len(table.keys(column)) > max(10, 3 * len(classes))

    named = [c for c in named if not is_score(c)]
    sharing = [c for c in named if table.keys(c) & classes]
    exact = [c for c in sharing or named if words.is_just(table.names[c], words.PREDICTED)]
    return exact[:1] or sharing


def _unnamed_predicted(table: Table, free: list[int], roles: Roles) -> None:
    """Columns with the actual column's labels. Beside scores, one is likelier a feature."""
    assert roles.actual is not None
    classes = table.keys(roles.actual)
    sharing = [
        c
        for c in free
        if c not in roles.taken
        and _could_be_classes(table, c)
        and 2 * len(table.keys(c) & classes) > len(table.keys(c))
    ]
    if (
        not sharing
        and len(free) == 1
        and labels.positive_by_name(sorted(table.keys(free[0]))) is not None
    ):
        sharing = free  # "disease" of yes and no, "test" of positive and negative
    if sharing and not roles.scores:
        roles.predicted = sharing
        names = text.listed(text.quoted(table.names[c]) for c in sharing)
        roles.remarks.append(f"The predicted class is taken from {names}.")
