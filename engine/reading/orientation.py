"""Whether a block's rows are actual or predicted, by the words around it."""

import re

from . import words
from .blocks import Block
from .words import Role

_SLASH = re.compile(r"\s*(?:[\\/|↓→×]+|\bvs\b\.?)\s*")
_STATEMENT = re.compile(r"\b(rows?|col(?:umn)?s?|행|열)\W*(?:are|is|the|\s)*(\w+)", re.I)
# A column of recalls shows that each row is an actual class.
_RATES_OF: dict[Role, frozenset[str]] = {
    "actual": frozenset({"recall", "producer", "support", "sensitivity"}),
    "predicted": frozenset({"precision", "user"}),
}
# The labels of a diagnostic 2 × 2 table, which by custom has the test in its rows.
_LABELS_OF: dict[Role, frozenset[str]] = {
    "actual": frozenset({"disease", "diseased", "condition", "sick", "healthy", "질병", "질환"}),
    "predicted": frozenset({"test", "screen", "screening", "검사"}),
}


def stated_rows(
    block: Block, row_role: Role | None, column_role: Role | None, rate_columns: list[str]
) -> Role | None:
    """What the rows are. None if the headings are silent, or contradict each other."""
    of_rows, of_columns = _headings(block)
    votes = set(filter(None, [row_role, *map(words.axis_role, of_rows)]))
    votes.update(
        map(words.other_role, filter(None, [column_role, *map(words.axis_role, of_columns)]))
    )
    rates = " ".join(rate_columns)
    votes = votes or {role for role, hints in _RATES_OF.items() if words.mentions(rates, hints)}
    if not votes and block.rows and block.columns:
        votes = _diagnostic(block.rows) | set(map(words.other_role, _diagnostic(block.columns)))
    return votes.pop() if len(votes) == 1 else None


def _diagnostic(names: list[str]) -> set[Role]:
    return {
        role
        for role, hints in _LABELS_OF.items()
        if 2 * sum(words.mentions(name, hints) for name in names) > len(names)
    }


def _headings(block: Block) -> tuple[list[str], list[str]]:
    """The texts that may name the rows, and those that may name the columns."""
    of_rows, of_columns = [block.beside, block.under], [block.over]
    halves = [half for half in _SLASH.split(block.corner) if half]
    if len(halves) == 2:
        of_rows.append(halves[0])
        of_columns.append(halves[1])
    elif (block.under or words.axis_role(block.beside)) and not words.axis_role(block.over):
        of_columns.append(block.corner)  # as pandas prints it: the rows have their own heading
    else:
        of_rows.append(block.corner)
    for line in (*block.context, block.corner):
        for axis, said in _STATEMENT.findall(line):
            (of_rows if axis.lower().startswith(("r", "행")) else of_columns).append(said)
    return of_rows, of_columns
