"""A block of numbers as a confusion matrix: its classes, orientation and cells."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from .. import labels, text
from ..data import Array, Counts, check_class_count, check_counts, is_whole
from ..document import Choices
from ..errors import InputError
from ..numbers import is_counting
from . import words
from .blocks import ABSENT, Block
from .lines import FACTOR
from .margins import Axis, strip_margins
from .orientation import stated_rows
from .reshaping import GAP
from .shares import as_shares
from .sheet import shortened
from .words import Role, plain_label

NAMED, SQUARE, DOUBTFUL, JUNK = 3, 2, 1, 0  # how much a block looks like a confusion matrix
_ZEROS = {"", "-", "–", "—", ".", "·"}


@dataclass
class Found:
    likeness: int
    size: int
    line: int = 1  # where it starts
    counts: Counts | None = None
    problem: InputError | None = None
    title: str = ""
    positive: str | None = None
    rows: Role = "actual"
    orientation_assumed: bool = False
    remarks: list[str] = field(default_factory=list)


def interpret(block: Block, choices: Choices) -> Found:
    found = Found(JUNK, block.values.size, block.lines[0])
    try:
        _interpret(block, choices, found)
    except InputError as problem:
        found.problem = problem
    return found


def _interpret(block: Block, choices: Choices, found: Found) -> None:
    if any(not words.ELLIPSES.isdisjoint(row) for row in block.cells[:20]):
        found.likeness = SQUARE
        raise shortened()
    block = _with_counted_labels(block)
    row_names, row_role = _without_roles(block.rows, block.columns)
    column_names, column_role = _without_roles(block.columns, row_names)
    shared = set(map(labels.key, row_names or [])) & set(map(labels.key, column_names or []))
    rows = Axis(row_names, shared - {""}, list(range(block.values.shape[0])))
    columns = Axis(column_names, shared - {""}, list(range(block.values.shape[1])))
    percent = _percent_signs(block)
    if dropped := strip_margins(block.values, percent, rows, columns):
        found.remarks.append(f"Left out as totals or rates: {text.listed(dropped)}.")

    by_name = any(map(rows.is_shared, rows.kept)) and any(map(columns.is_shared, columns.kept))
    _judge_shape(block, rows, columns, by_name, found)
    cells = _checked(block, rows.kept, columns.kept, found)

    rate_columns = [name for name in dropped if name in (columns.names or [])]
    stated = stated_rows(block, row_role, column_role, rate_columns)
    found.rows = choices.rows or stated or "actual"
    found.orientation_assumed = not (choices.rows or stated)
    classes, cells = _squared(cells, rows.kept_names, columns.kept_names, by_name, found)
    cells = cells.T if found.rows == "predicted" else cells

    has_signs = bool(percent[np.ix_(rows.kept, columns.kept)].any())
    shares, cells = as_shares(cells, has_signs, choices, found.remarks)
    if found.likeness == DOUBTFUL and (shares or is_whole(cells)):
        found.likeness = SQUARE
    if found.likeness == JUNK:
        raise InputError("The labels of the rows and of the columns do not name the same classes.")
    titles = [line for line in block.context if not words.axis_role(line) and len(line) < 60]
    found.title = titles[-1].strip("=#*: ") if titles else ""
    found.counts = Counts.of(cells, classes, shares)


def _percent_signs(block: Block) -> Array:
    percent = np.zeros(block.values.shape, bool)
    for signs, row in zip(percent, block.cells, strict=True):
        if "%" in "".join(row):
            signs[:] = [cell.endswith("%") for cell in row]
    return percent


def _judge_shape(block: Block, rows: Axis, columns: Axis, by_name: bool, found: Found) -> None:
    """Set the likeness, and refuse what cannot be made square."""
    height, width = len(rows.kept), len(columns.kept)
    strangers = [columns.name(i) for i in columns.kept if not columns.is_shared(i)]
    is_table = any(map(words.names_a_role, strangers)) and (by_name or height != width)
    has_text_column = height > 1 and any(
        all(block.cells[r][c].isalpha() for r in rows.kept) for c in columns.kept
    )
    if is_table or has_text_column or not height or not width:
        raise InputError("No confusion matrix or table of predictions was found.")
    repeated = rows.repeated + columns.repeated
    if by_name and len(repeated) <= min(2, height - 1) and 2 * len(strangers) <= width:
        found.likeness = NAMED
    elif height == width > 1 and not repeated:
        found.likeness = DOUBTFUL
    if repeated:
        raise InputError(f"The label {text.quoted(repeated[0])} is on more than one row or column.")
    if not by_name and height != width:
        raise InputError(
            f"The matrix at line {block.lines[0]:,} has {text.plural(height, 'row')} and "
            f"{text.plural(width, 'column')}. It must be square, or have class names on both axes."
        )
    check_class_count(max(height, width))


def _with_counted_labels(block: Block) -> Block:
    """A first row or column of 0, 1, 2… that keeps a block from being square is its labels."""
    values, cells = block.values, block.cells
    height, width = values.shape
    if block.columns is None and height == width + 1:
        corner, rows = (block.rows[0], block.rows[1:]) if block.rows else ("", None)
        is_headed = words.mentions(corner, words.ACTUAL | words.PREDICTED)
        if is_counting(np.sort(values[0]) if is_headed else values[0]):  # then in any order
            body = replace(block, lines=block.lines[1:], cells=cells[1:], values=values[1:])
            return replace(body, rows=rows, columns=cells[0], corner=corner)
    if block.rows is None and width == height + 1 and is_counting(values[:, 0]):
        rows, columns = [row[0] for row in cells], block.columns and block.columns[1:]
        cells = [row[1:] for row in cells]
        return Block(block.lines, cells, values[:, 1:], rows, columns, context=block.context)
    return block


def _without_roles(
    names: list[str] | None, others: list[str] | None
) -> tuple[list[str] | None, Role | None]:
    """Strip "Actual" or "pred_" if several labels have it, or if the rest is on the other axis."""
    if names is None:
        return None, None
    names = list(map(plain_label, names))
    parts = list(map(words.without_role, names))
    roles = [role for _, role in parts if role]
    across = set(map(labels.key, others or []))
    if len(set(roles)) != 1 or across >= set(map(labels.key, names)):
        return names, None
    if len(roles) > 1 or any(role and labels.key(rest) in across for rest, role in parts):
        return [labels.spelling(rest) for rest, _ in parts], roles[0]
    return names, None


def _checked(block: Block, rows: list[int], columns: list[int], found: Found) -> Array:
    cells = block.values[np.ix_(rows, columns)]

    def place(row: int, column: int) -> str:
        heading = block.columns and block.columns[columns[column]]
        name = text.quoted(heading) if heading else column + 1
        return f"Line {block.lines[rows[row]]:,}, column {name}"

    for row, column in np.argwhere(np.isnan(cells)):
        cell = block.cells[rows[row]][columns[column]]
        if cell == ABSENT:
            raise InputError(
                f"{place(row, column)}: the row ends early. The file may be cut short."
            )
        if cell not in _ZEROS:
            raise InputError(f"{place(row, column)}: {text.quoted(cell)} is not a number.")
    if gaps := int(np.isnan(cells).sum()) + sum(block.cells[row].count(GAP) for row in rows):
        found.remarks.append(f"0 is taken for {text.plural(gaps, 'cell')} with no number.")
    cells = np.nan_to_num(cells)
    try:
        check_counts(cells)
    except InputError as error:
        worst = np.unravel_index(cells.argmin() if cells.min() < 0 else cells.argmax(), cells.shape)
        raise InputError(f"{place(int(worst[0]), int(worst[1]))}: {error}") from error
    for factor in filter(None, map(FACTOR.fullmatch, block.context)):
        cells = np.round(cells * float(factor[1]), 9)
    return cells


def _squared(
    cells: Array, rows: list[str] | None, columns: list[str] | None, by_name: bool, found: Found
) -> tuple[list[str] | None, Array]:
    """The classes, and the cells with both axes in their order."""
    if not (rows and columns):
        return rows or columns, cells
    if any(name == "" for name in rows + columns):
        raise InputError("A row or column of counts has no label.")
    exact = any(len(set(map(labels.key, own))) < len(own) for own in (rows, columns))  # a and A
    keys = [own if exact else list(map(labels.key, own)) for own in (rows, columns)]
    abbreviated = len(rows) == len(columns) and all(
        a.startswith(b) or b.startswith(a) for a, b in zip(*keys, strict=True)
    )
    if by_name and not (abbreviated and set(keys[0]) != set(keys[1])):
        classes = dict(zip(keys[0], rows, strict=True))
        classes |= {
            key: name for key, name in zip(keys[1], columns, strict=True) if key not in classes
        }
        check_class_count(len(classes))
        place = {key: i for i, key in enumerate(classes)}
        square = np.zeros((len(classes), len(classes)))
        square[np.ix_(*([place[key] for key in own] for own in keys))] = cells
        for axis, own in zip(("row", "column"), keys, strict=True):
            if lacking := [classes[key] for key in classes.keys() - set(own)]:
                found.remarks.append(
                    f"There is no {axis} for {text.listed(sorted(lacking))}, so it counts as zeros."
                )
        return list(classes.values()), square
    signs = [labels.positive_by_name(own) if len(own) == 2 else None for own in (rows, columns)]
    if None not in signs and signs[0] != signs[1]:
        cells, columns = cells[:, ::-1], columns[::-1]
    pairs = text.listed((f"{a} with {b}" for a, b in zip(rows, columns, strict=True)), 3)
    found.remarks.append(f"Rows and columns have different names. They are paired thus: {pairs}.")
    truth, other = (rows, columns) if found.rows == "actual" else (columns, rows)
    numbered = all(name.isdecimal() for name in truth) and not all(
        re.search(r"\d$", name) for name in other
    )
    names = other if numbered else truth
    if labels.positive_by_name(names) is None and (signed := {0, 1}.intersection(signs)):
        found.positive = names[signed.pop()]  # "D" is paired with "+"
    return names, cells
