"""Finds the blocks of numbers in a sheet, each with the labels and headings around it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from .. import labels, work
from ..data import Array
from ..numbers import number
from . import words
from .sheet import Cells

ABSENT = "\0"  # stands where a row ends too early
_ANNOTATION = re.compile(r"^(?:TP|FP|FN|TN)\s*[=:]\s*|(?<=\d)\s*\([^()]*\)$")  # "TP = 9", "9 (90%)"


@dataclass(eq=False)
class Line:
    number: int  # from 1
    cells: list[str]
    values: Array  # NaN where the cell is no number
    after_gap: bool

    @property
    def filled(self) -> list[int]:
        return [i for i, cell in enumerate(self.cells) if cell]

    @work.cached
    def numeric(self) -> Array:
        return np.flatnonzero(~np.isnan(self.values))


@dataclass(eq=False)
class Block:
    lines: list[int]
    cells: Cells
    values: Array
    rows: list[str] | None  # labels
    columns: list[str] | None
    corner: str = ""
    beside: str = ""  # a heading left of the row labels, or on a line of its own above them
    over: str = ""  # a heading over the column labels
    context: tuple[str, ...] = ()  # the lines before it


class _Values(dict[str, float]):
    def __init__(self, decimal: str) -> None:
        self.decimal = decimal

    def __missing__(self, cell: str) -> float:
        value = number(_ANNOTATION.sub("", cell), self.decimal)
        return self.setdefault(cell, value if math.isfinite(value) else math.nan)


def class_key(label: str) -> str:
    return labels.key(words.without_role(plain_label(label))[0])


def plain_label(label: str) -> str:
    """Without R's brackets, as in [1,] and [,1], or a closing colon."""
    return labels.spelling(re.sub(r"^\[,?(\d+),?\]$", r"\1", label).removesuffix(":"))


def find_blocks(cells: Cells, loose: bool, decimal: str) -> list[Block]:
    known = _Values(decimal)
    lines, gap = [], True
    for row_number, row in enumerate(_joined(cells, known) if loose else cells, 1):
        work.spend(0)
        if any(row):
            lines.append(
                Line(row_number, row, np.fromiter(map(known.__getitem__, row), float), gap)
            )
        gap = not any(row)
    blocks: list[Block] = []
    for above, body in _regions(lines, loose):
        for piece in [(above, body)] if loose else _side_by_side(above, body):
            block = _labelled(*piece, loose)
            if block and blocks and _continues(blocks[-1], block):
                blocks[-1] = _widened(blocks[-1], block)
            elif block:
                blocks.append(block)
    return blocks


def _joined(cells: Cells, known: _Values) -> Iterator[list[str]]:
    """Undo the splitting of labels at spaces: "dry forest", "Class 1", "Predicted cat"."""

    def is_word(cell: str) -> bool:
        return math.isnan(known[cell])

    leading = {
        a[0]
        for a, b in pairwise(cells)
        if a and b and a[0] == b[0] and is_word(a[0]) and len(a) > 3
    }
    for row in cells:
        repeated = {c for c in row[:200] if is_word(c) and row.count(c) > 1 and words.axis_role(c)}
        merged: list[str] = []
        for cell in row:
            if merged and merged[-1] in leading | repeated:
                merged[-1] += f" {cell}"
            else:
                merged.append(cell)
        numeric = [i for i, cell in enumerate(merged) if not is_word(cell)]
        if numeric:
            start, stop = numeric[0], numeric[-1] + 1
            before, after = " ".join(merged[:start]), " ".join(merged[stop:])
            merged = [*filter(None, [before]), *merged[start:stop], *filter(None, [after])]
        yield merged


def _is_numeric_header(lines: list[Line], at: int, loose: bool) -> bool:
    """Whether a line's numbers are the names of classes, as in ",0,1" above "0,44,1"."""
    line, below = lines[at], [b for b in lines[at + 1 : at + 12] if len(b.numeric)]
    names = line.values[line.numeric]
    if not below or len(set(names)) < len(names) or np.any(names != np.rint(names)):
        return False
    column = int(below[0].numeric[0])
    counting = len(names) > 1 and names[0] in (0, 1) and bool(np.all(np.diff(names) == 1))
    cornerless = len(line.cells) == len(below[0].cells) - 1 and line.numeric[0] == 0
    if cornerless or line.numeric[0] > column:
        firsts = {b.values[column] for b in below if column < len(b.values)}
        if len(firsts & set(names)) >= min(2, len(names)) and (
            len(names) > 1 or loose or not line.cells[0]
        ):
            return True
    corner = line.cells[: line.numeric[0]]
    titled = not any(corner) or any(
        words.mentions(cell, words.ACTUAL | words.PREDICTED) for cell in corner
    )
    return (
        counting
        and titled
        and column > 0
        and any(below[0].cells[:column])
        and not words.without_role("".join(corner))[1]
    )


def _regions(lines: list[Line], loose: bool) -> Iterator[tuple[list[Line], list[Line]]]:
    """Runs of lines with numbers, each with the lines of text before it."""
    above: list[Line] = []
    body: list[Line] = []
    expected: set[str] = set()  # labels in the header that no row has had yet
    gap = False
    for at, line in enumerate(lines):
        keys = {class_key(cell) for cell in line.cells[:3] if cell}
        is_body = len(line.numeric) > 0 and not _is_numeric_header(lines, at, loose)
        label = (
            {class_key(line.cells[body[0].numeric[0] - 1])}
            if body and 0 < body[0].numeric[0] <= len(line.cells)
            else set()
        )
        awaited = (
            bool(label & expected)
            and len(line.filled) > 1
            and (is_body or len(keys & expected) == 1)
        )
        if body and not awaited and (len(line.filled) > 1 or is_body):
            same_shape = (
                len(line.cells) == len(body[-1].cells) and line.filled[-1] == body[-1].filled[-1]
            )
            parted = (gap or line.after_gap) and (
                not same_shape or len(body) >= len(body[0].numeric)
            )
            if not is_body or parted or (loose and not same_shape):
                yield above, body
                above, body = (
                    [b for b in lines[max(0, at - 3) : at] if b.number > body[-1].number],
                    [],
                )
        if body and not (is_body or awaited):
            gap = True  # a lone heading, or a class with an empty row
        elif is_body or awaited:
            if not body:
                above = above[-4:]
                expected = {class_key(cell) for b in above for cell in b.cells if cell}
                label = keys
            body.append(line)
            expected -= label
            gap = False
        else:
            above.append(line)
    if body:
        yield above, body


def _side_by_side(above: list[Line], body: list[Line]) -> list[tuple[list[Line], list[Line]]]:
    """Part matrices that stand beside each other."""
    used = {i for line in [*above[-1:], *body] for i in line.filled}
    runs = [
        [c for _, c in run] for _, run in groupby(enumerate(sorted(used)), lambda p: p[1] - p[0])
    ]
    wide = [run for run in runs if len(run) >= max(2, len(body))]
    if len(wide) < 2:
        return [(above, body)]

    def cut(lines: list[Line], run: list[int]) -> list[Line]:
        part = slice(run[0], run[-1] + 1)
        pieces = (Line(b.number, b.cells[part], b.values[part], b.after_gap) for b in lines)
        return [piece for piece in pieces if piece.filled]

    return [(cut(above, run), cut(body, run)) for run in wide]


def _labelled(above: list[Line], body: list[Line], loose: bool) -> Block | None:
    if len(body) < 1 or not any(len(line.numeric) for line in body):
        return None
    width = max(len(line.cells) for line in body)
    cells = [line.cells + [ABSENT] * (width - len(line.cells)) for line in body]
    values = np.full((len(body), width), np.nan)
    for row, line in zip(values, body, strict=True):
        row[: len(line.values)] = line.values
    numbers = np.count_nonzero(~np.isnan(values), axis=0)

    def column(at: int) -> list[str]:
        return [row[at].replace(ABSENT, "") for row in cells]

    first = next(
        (c for c in np.flatnonzero(numbers) if 2 * numbers[c] >= sum(map(bool, column(c)))), None
    )
    if first is None:
        return None
    last = int(np.flatnonzero(numbers)[-1])
    texts = [c for c in range(first) if any(column(c))]
    rows = column(texts.pop()) if texts else None
    if rows and sum(map(bool, rows)) == 1 and len(rows) > 1:  # a heading beside numeric labels
        texts, rows = [*texts, next(c for c in range(first) if column(c) == rows)], None
    legend = None
    if rows is None and last + 1 < width and all(column(last + 1)):  # Weka: "a = cat"
        parts = [cell.partition(" = ") for cell in column(last + 1)]
        rows, legend = [part[0] for part in parts], {part[0]: part[2] or part[0] for part in parts}

    header = _header(above, rows or column(first), last - first + 1)
    names, corner, over = None, "", ""
    if header is not None:
        written = header.cells
        if "<--" in written:
            written, over = (
                written[: written.index("<--")],
                " ".join(written[written.index("<--") + 1 :]),
            )
        wanted = set(map(class_key, written)) - {""}
        own = column(first)
        if rows is None and len(set(own)) == len(own) and first < last:
            matches = len(wanted & set(map(class_key, own)))
            headed = not loose and len(written) == width and not math.isnan(header.values[first])
            headed = headed or (loose and len(header.numeric) > last - first)
            counting = bool(np.all(np.diff(values[:, first]) == 1)) and values[0, first] in (0, 1)
            if not headed and (
                matches >= min(2, last - first) or (counting and last - first == len(body))
            ):
                rows, first = own, first + 1
        if loose:
            corner, names = _aligned_names(written, rows or [], last - first + 1)
        else:
            written = [""] * (len(written) == last and len(written) < len(body[0].cells)) + written
            last = max(last, len(written) - 1)
            corner = next(filter(None, reversed(written[:first])), "")
            names = (written + [""] * width)[first : last + 1]
    cells = [(row + [ABSENT] * (last + 1 - width))[first : last + 1] for row in cells]
    values = np.pad(values, ((0, 0), (0, max(0, last + 1 - width))), constant_values=np.nan)
    if legend and rows:
        rows, names = (
            [legend[key] for key in rows],
            names and [legend.get(key, key) for key in names],
        )

    beside = " ".join(
        cell for c in texts for cell in (row[c] for row in _padded(body, width)) if cell
    )
    before = above if header is None else above[: above.index(header)]
    for line in [] if header is None else above[above.index(header) + 1 :]:
        beside = " ".join(filter(None, line.cells))
    if before:
        line = before[-1]
        right = [cell for cell in line.cells[0 if loose else first :] if cell]
        over = over or " ".join(dict.fromkeys(right))
        beside = beside or ("" if loose else " ".join(filter(None, line.cells[:first])))
    context = tuple(" ".join(filter(None, line.cells)) for line in before)
    lines = [line.number for line in body]
    return Block(
        lines,
        cells,
        values[:, first : last + 1],
        rows,
        names if names and any(names) else None,
        corner,
        beside,
        over,
        context,
    )


def _padded(body: list[Line], width: int) -> Cells:
    return [line.cells + [""] * (width - len(line.cells)) for line in body]


def _header(above: list[Line], rows: list[str], width: int) -> Line | None:
    """The line that names most of the rows' labels; else the nearest with enough cells."""
    parts = {token for label in rows for token in (class_key(label), *class_key(label).split())} - {
        ""
    }

    def matches(line: Line) -> int:
        found = sum(class_key(cell) in parts for cell in line.cells)
        return (
            found
            if found > 1 or len(line.filled) <= width + 1 <= 3 or len(line.filled) >= width
            else 0
        )

    best = max(reversed(above), key=matches, default=None)
    if best is not None and matches(best) and (len(best.filled) > 1 or width <= 2):
        return best
    enough = (line for line in reversed(above[-2:]) if len(line.filled) >= max(2, width - 1))
    return next(enough, None)


def _aligned_names(tokens: list[str], rows: list[str], width: int) -> tuple[str, list[str] | None]:
    """The corner and a name for each column, from a header that was split at spaces."""
    known = set(map(class_key, rows))
    longest = max((len(row.split()) for row in rows), default=1)
    names: list[str] = []
    at = 0
    while at < len(tokens):
        sizes = range(min(longest, len(tokens) - at), 1, -1)
        size = next((n for n in sizes if labels.key(" ".join(tokens[at : at + n])) in known), 1)
        names.append(" ".join(tokens[at : at + size]))
        at += size
    extra = len(names) - width
    matched = next((i for i, name in enumerate(names) if class_key(name) in known), None)
    corner = " ".join(names[: max(0, extra if matched is None else min(extra, matched))])
    only_a_corner = corner in ("", "#") or words.mentions(corner, words.ACTUAL | words.PREDICTED)
    if extra < 0 or (matched is None and not only_a_corner):
        return "", None
    names = names[extra if matched is None else min(extra, matched) :]
    return corner, [*names[: width - 1], " ".join(names[width - 1 :])]


def _continues(first: Block, second: Block) -> bool:
    """R and pandas print a wide table in pieces with the same rows."""
    if not (first.rows and first.rows == second.rows and first.columns and second.columns):
        return False
    return len(first.columns) < len(first.rows) and set(first.columns).isdisjoint(second.columns)


def _widened(first: Block, second: Block) -> Block:
    return replace(
        first,
        cells=[a + b for a, b in zip(first.cells, second.cells, strict=True)],
        values=np.hstack([first.values, second.values]),
        columns=(first.columns or []) + (second.columns or []),
    )
