"""Whether a block's rows are actual or predicted, by the words around it."""

import re
from collections.abc import Iterable

from . import words
from .blocks import Block
from .words import Role

_SLASH = re.compile(r"\s*(?:[\\/|↓→×]+|\bvs\b\.?)\s*")
_STATEMENT = re.compile(r"\b(rows?|col(?:umn)?s?|행|열)\W*(?:are|is|the|\s)*(\w+)", re.I)
# A column of recalls shows that each row is an actual class.
_RATES_OF: dict[Role, frozenset[str]] = {
    "actual": frozenset({"recall", "producer", "support", "sensitivity"}),
    "predicted": frozenset({"precision", "user", "u"}),
}
_VARIABLES_OF: dict[Role, frozenset[str]] = {
    "actual": frozenset({"actual", "actuals", "true", "truth", "obs", "observed"}),
    "predicted": frozenset({"pred", "preds", "predict", "predicted", "prediction", "predictions"}),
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
    votes = _votes([row_role, *map(_role, of_rows)], [column_role, *map(_role, of_columns)])
    if not votes and block.corner:  # without a corner, a word above may be a title
        votes = _votes(map(_variable_role, of_rows), map(_variable_role, of_columns))
    rates = " ".join(rate_columns)
    votes = votes or {role for role, hints in _RATES_OF.items() if words.mentions(rates, hints)}
    if not votes and block.rows and block.columns:
        votes = _votes(_diagnostic(block.rows), _diagnostic(block.columns))
    return votes.pop() if len(votes) == 1 else None


def _votes(of_rows: Iterable[Role | None], of_columns: Iterable[Role | None]) -> set[Role]:
    return {*filter(None, of_rows), *map(words.other_role, filter(None, of_columns))}


def _role(heading: str) -> Role | None:
    """The heading of the totals may share its line or its column."""
    return words.axis_role(re.sub(r" Total$", "", heading))


def _variable_role(heading: str) -> Role | None:
    """R heads an axis with its variable, such as glm.pred or test$actual."""
    roles = [role for role, hints in _VARIABLES_OF.items() if words.mentions(heading, hints)]
    return roles[0] if len(roles) == 1 and re.fullmatch(r"[\w.$]+", heading) else None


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
    if len(halves) == 1 and not any(map(_role, of_rows + of_columns)):
        halves = _joined_names(block.corner) or halves
    if len(halves) == 2:
        of_rows.append(halves[0])
        of_columns.append(halves[1])
    elif (block.under or _role(block.beside)) and not _role(block.over):
        of_columns.append(block.corner)  # as pandas prints it: the rows have their own heading
    else:
        of_rows.append(block.corner)
    for line in (*block.context, block.corner):
        for axis, said in _STATEMENT.findall(line):
            (of_rows if axis.lower().startswith(("r", "행")) else of_columns).append(said)
    return of_rows, of_columns


def _joined_names(corner: str) -> list[str]:
    """Spark's corner is rows_columns. Both are blank if it may as well be one variable's name."""
    for joint in re.finditer("_", corner):
        halves = [corner[: joint.start()], corner[joint.end() :]]
        if set(map(_variable_role, halves)) == {"actual", "predicted"}:
            return halves
    first, _, last = corner.casefold().rpartition("_")
    if first.endswith("label") and last == "prediction":  # Spark's own names
        return ["actual", "predicted"]
    is_in_doubt = last == "prediction" or (
        first in ("label", "target") and _role(last) == "predicted"
    )
    return ["", ""] if first and is_in_doubt else []
