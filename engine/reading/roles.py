"""What each column of a table is, from its name and its values."""

from dataclasses import dataclass, field

import numpy as np

from .. import labels, text
from ..document import Choices
from ..errors import InputError
from . import words
from .actual_column import guess_actual, rank_as_actual
from .column_kinds import (
    are_too_many,
    could_be_classes,
    is_id,
    is_model,
    is_verdict,
    mostly_among,
    only_numbers_rows,
    usable_columns,
)
from .header import Table
from .score_columns import ScoreColumns, group_scores, guess_scores, is_list
from .sheet import shortened
from .weight_column import count_of_pairs, named_count, plain_weight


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
    def keys(self) -> list[int]:
        return [c for c in (self.actual, *self.predicted, self.model) if c is not None]

    @property
    def taken(self) -> set[int | None]:
        scores = (column for group in self.scores for column in group.columns)
        return {self.actual, *self.predicted, *scores, self.weight, self.model, self.id}


def has_role_names(table: Table) -> bool:
    """Whether the header alone shows that this is a table of predictions."""
    names = table.names if table.has_header else []
    outputs = [n for n in names if words.mentions(n, words.PREDICTED | words.SCORE)]
    return bool(outputs) and any(n not in outputs and rank_as_actual(n) for n in names)


def guess_roles(table: Table, choices: Choices) -> Roles:
    def chosen(name: str | None) -> int | None:
        return table.find(name) if name else None

    roles = Roles(
        chosen(choices.actual), weight=chosen(choices.weight), model=chosen(choices.model)
    )
    roles.predicted = [table.find(name) for name in choices.predicted or () if name]
    given = [table.find(name) for name in choices.scores or () if name]
    free = [c for c in usable_columns(table) if c not in {*roles.taken, *given}]
    if choices.model is None:
        roles.model = next((c for c in free if is_model(table, c)), None)
    roles.id = next((c for c in free if is_id(table.names[c])), None)
    free = [c for c in free if c not in roles.taken]

    if choices.predicted is None:
        roles.predicted = _named_predicted(table, free)
    if choices.actual is None:
        roles.actual = guess_actual(
            table, [c for c in free if c not in roles.predicted], roles.predicted, roles.remarks
        )
    if roles.actual is None:
        return roles
    if choices.predicted is None:
        named = roles.predicted or _with_fractional_labels(table, free, roles.actual)
        roles.predicted = _fitting_predicted(table, roles.actual, named)
    free = [c for c in free if c not in roles.taken]
    if choices.weight is None:
        roles.weight = named_count(table, free, roles.keys, roles.remarks)
    free = [c for c in free if c not in roles.taken and not only_numbers_rows(table, c)]
    maybe_weight = [
        c for c in free if words.is_just(table.names[c], words.WEIGHT) and table.is_numeric(c)
    ]

    verdicts = [c for c in free if is_verdict(table, c) and len(table.keys(c)) <= 2]
    others = [c for c in free if c not in maybe_weight + verdicts]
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
            roles.weight = plain_weight(table, maybe_weight[0], unused, roles.remarks)
        elif len(roles.predicted) == 1 and not roles.scores:
            roles.weight = count_of_pairs(table, unused, roles.keys)
    return roles


def check_roles(table: Table, roles: Roles) -> None:
    """Ask for what could not be guessed, and refuse what cannot be classes."""
    columns = range(len(table.names))
    if not table.sample_size:
        raise InputError("The table has a header but no rows.")
    if roles.actual is None:
        likely = (c for c in columns if could_be_classes(table, c) and c not in roles.predicted)
        names = [table.names[c] for c in likely] or table.names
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


def _named_predicted(table: Table, free: list[int]) -> list[int]:
    named = [
        c
        for c in free
        if words.mentions(table.names[c], words.PREDICTED)
        and not words.mentions(table.names[c], words.SCORE - {"scored"})
        and not table.is_fractional(c)
        and not is_list(table, c)
        and not is_verdict(table, c)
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
        table.keys(c) >= classes and could_be_classes(table, c) for c in free if c < label
    )
    return [label] if (is_confidence or is_cut_at_half) and has_truth else []


def _with_fractional_labels(table: Table, free: list[int], actual: int) -> list[int]:
    """A prediction with fractions is a score, unless they are the classes, as half stars are."""
    named = (c for c in free if c != actual and words.is_just(table.names[c], words.PREDICTED))
    return [c for c in named if table.keys(c) <= table.keys(actual)]


def _fitting_predicted(table: Table, actual: int, named: list[int]) -> list[int]:
    """Of the columns named like predictions, those that hold classes."""
    classes = table.keys(actual)

    def is_score(column: int) -> bool:
        return table.is_numeric(column) and are_too_many(table.keys(column), classes)

    named = [c for c in named if not is_score(c)]
    sharing = [c for c in named if table.keys(c) & classes]
    exact = [c for c in sharing or named if words.is_just(table.names[c], words.PREDICTED)]
    if not exact:
        return sharing
    first = set(words.tokens(table.names[exact[0]]))  # y_pred_tuned is a model, y_pred_label is not
    others = (c for c in sharing if c not in exact and table.keys(c) <= classes)
    return [exact[0], *(c for c in others if first < set(words.tokens(table.names[c])))]


def _unnamed_predicted(table: Table, free: list[int], roles: Roles) -> None:
    """Columns with the actual column's labels. Beside scores, only their namesakes."""
    assert roles.actual is not None
    classes = table.keys(roles.actual)
    is_sorted = len(classes) == 1 and table.sheet.height > len(table.sheet.head)  # by class
    sharing = [
        c
        for c in free
        if c not in roles.taken
        and could_be_classes(table, c)
        and (mostly_among(table.keys(c), classes) or (is_sorted and classes < table.keys(c)))
    ]
    if (
        not sharing
        and len(free) == 1
        and labels.positive_by_name(sorted(table.keys(free[0]))) is not None
    ):
        sharing = free  # "disease" of yes and no, "test" of positive and negative
    if roles.scores:
        scores = [set(words.tokens(table.names[group.columns[0]])) for group in roles.scores]
        named = [c for c in sharing if any(set(words.tokens(table.names[c])) < s for s in scores)]
        sharing = named if len(named) == len(scores) else []
    if sharing:
        roles.predicted = sharing
        names = text.listed(text.quoted(table.names[c]) for c in sharing)
        roles.remarks.append(f"The predicted class is taken from {names}.")
