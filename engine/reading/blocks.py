"""The blocks of numbers in a sheet, each with the labels and headings around it."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ..data import Array
from ..numbers import is_counting
from . import words
from .lines import COLUMN_RANGE, Line, lines_of
from .regions import Region, find_regions
from .sheet import Cells
from .words import class_key

ABSENT = "\0"  # stands where a row ends too early
_SPACED = re.compile(r"^\d[\d,.]*  +\d")  # counts in one cell: the bars only fence off the margins
_TITLE = re.compile(r"[=:]$|matrix|행렬", re.I)  # words above numbers that are not their labels


@dataclass(eq=False)
class Block:
    lines: list[int]
    cells: Cells
    values: Array
    rows: list[str] | None  # labels
    columns: list[str] | None
    corner: str = ""
    under: str = ""  # a heading under the corner, on a line of its own
    beside: str = ""  # a heading left of the row labels
    over: str = ""  # a heading over the column labels
    context: tuple[str, ...] = ()  # the lines before it


def find_blocks(cells: Cells, separator: str | None, decimal: str) -> list[Block]:
    if separator == "|" and any(_SPACED.search(cell) for row in cells[:50] for cell in row):
        cells, separator = [" ".join(row).split() for row in cells], " "
    loose = separator == " "
    blocks: list[Block] = []
    for region in find_regions(lines_of(cells, loose, decimal), separator):
        block = _labelled(region, loose)
        if block and blocks and _continues(blocks[-1], block):
            blocks[-1] = _widened(blocks[-1], block)
        elif block:
            blocks.append(block)
    return blocks


@dataclass
class _Body:
    """The lines of a region, and which of their columns hold the counts."""

    lines: list[Line]
    start: int
    stop: int

    @property
    def width(self) -> int:
        return self.stop - self.start

    def column(self, at: int) -> list[str]:
        return [line.cells[at] if at < len(line.cells) else "" for line in self.lines]

    def cells(self) -> Cells:
        rows = (line.cells[self.start : self.stop] for line in self.lines)
        return [row + [ABSENT] * (self.width - len(row)) for row in rows]

    def values(self) -> Array:
        values = np.full((len(self.lines), self.width), np.nan)
        for row, line in zip(values, self.lines, strict=True):
            own = line.values[self.start : self.stop]
            row[: len(own)] = own
        return values


def _labelled(region: Region, loose: bool) -> Block | None:
    if (body := _numeric_columns(region.body)) is None:
        return None
    rows, beside = _row_labels(body)
    legend = {} if rows else _legend(body)
    rows = rows or list(legend) or None

    header = _header(region.above, rows or body.column(body.start), body.width)
    corner, columns = "", None
    if header is not None:
        if rows is None and _starts_with_labels(body, header, loose):
            rows = body.column(body.start)
            body.start += 1
        if loose:
            corner, columns = _aligned_names(_names_in(header), rows or [], body.width)
        else:
            corner, columns = _placed_names(_names_in(header), body)
            body.stop = body.start + len(columns)
    if legend:
        rows, columns = [*legend.values()], columns and [legend.get(key, key) for key in columns]

    numbers = [line.number for line in body.lines]
    if not columns or not any(columns):
        header, columns = None, None
    block = Block(numbers, body.cells(), body.values(), rows, columns, corner, beside=beside)
    return _with_headings(block, region.above, header, None if loose else body.start)


def _numeric_columns(lines: list[Line]) -> _Body | None:
    """From the first column that is mostly numbers to the last that has any."""
    whole = _Body(lines, 0, max((len(line.cells) for line in lines), default=0))
    numbers = np.count_nonzero(~np.isnan(whole.values()), axis=0)
    numeric: list[int] = np.flatnonzero(numbers).tolist()
    start = next((c for c in numeric if 2 * numbers[c] >= sum(map(bool, whole.column(c)))), None)
    return None if start is None else _Body(lines, start, numeric[-1] + 1)


def _row_labels(body: _Body) -> tuple[list[str] | None, str]:
    """The last column of text before the numbers, and the heading beside it."""
    texts = [column for column in map(body.column, range(body.start)) if any(column)]
    rows = None
    if texts and not _is_heading(texts[-1]):
        rows = texts.pop()
    return rows, " ".join(dict.fromkeys(cell for column in texts for cell in column if cell))


def _is_heading(column: list[str]) -> bool:
    """Whether one text stands beside several rows, with at most that of the totals under it."""
    own = column[:-1] if words.is_just(column[-1], words.TOTAL) else column
    return len(own) > 1 and len(set(own) - {""}) == 1


def _legend(body: _Body) -> dict[str, str]:
    """Labels after the numbers, by the keys that the header uses. Weka writes "a = cat"."""
    parts = [cell.partition(" = ") for cell in body.column(body.stop)]
    legend = {key: name or key for key, _, name in parts if key[:1].isalnum()}
    return legend if len(legend) == len(parts) else {}


def _header(above: list[Line], rows: list[str], width: int) -> Line | None:
    """The line that names most of the rows' labels; else the nearest with enough cells."""
    parts = {part for key in map(class_key, rows) if key for part in (key, *key.split())}

    def matches(line: Line) -> int:
        found = sum(class_key(cell) in parts for cell in line.cells)
        fitting = len(line.filled) <= width + 1 <= 3 or len(line.filled) >= width
        return found if found > 1 or fitting else 0

    best = max(reversed(above), key=matches, default=None)
    if best is not None and matches(best) and (len(best.filled) > 1 or width <= 2):
        return best
    enough = (line for line in reversed(above[-2:]) if len(line.filled) >= max(2, width - 1))
    return next(enough, None)


def _names_in(header: Line) -> list[str]:
    """Without a heading that follows them, as Weka's "<-- classified as" does."""
    return header.cells[: header.cells.index("<--")] if "<--" in header.cells else header.cells


def _starts_with_labels(body: _Body, header: Line, loose: bool) -> bool:
    """Whether the first column of numbers holds the rows' labels, and not counts."""
    own, names, others = body.column(body.start), _names_in(header), body.width - 1
    if len(set(own)) < len(own) or not others:
        return False
    if loose:
        has_its_own_class = len(header.numeric) > others
    else:
        lined_up = len(names) == max(len(line.cells) for line in body.lines)
        has_its_own_class = lined_up and body.start in header.numeric
    if has_its_own_class:
        return False
    matches = len(set(map(class_key, names)) & set(map(class_key, own)) - {""})
    return matches >= min(2, others) or (others == len(own) and is_counting(body.values()[:, 0]))


def _placed_names(written: list[str], body: _Body) -> tuple[str, list[str]]:
    """The corner and a name for each column, from a header with a cell over each."""
    if len(written) == body.stop - 1 and len(written) < len(body.lines[0].cells):
        written = ["", *written]  # R writes no corner
    names = written[body.start :]
    corner = next(filter(None, reversed(written[: body.start])), "")
    return corner, names + [""] * (body.width - len(names))


def _aligned_names(written: list[str], rows: list[str], width: int) -> tuple[str, list[str] | None]:
    """The corner and a name for each column, from a header that was split at spaces."""
    known = set(map(class_key, rows))
    names = _regrouped(written, known)
    extra = len(names) - width
    matched = next((i for i, name in enumerate(names) if class_key(name) in known), None)
    if extra < 0 or (matched is None and _TITLE.search(" ".join(names))):
        return "", None
    start = extra if matched is None else min(extra, matched)
    corner, names = " ".join(names[:start]), names[start:]
    only_a_corner = corner in ("", "#") or words.mentions(corner, words.ACTUAL | words.PREDICTED)
    if matched is None and not only_a_corner:
        return "", None
    return corner, [*names[: width - 1], " ".join(names[width - 1 :])]


def _regrouped(written: list[str], known: set[str]) -> list[str]:
    """A header's words, parted or joined so that they give the rows' labels where they can."""
    tokens: list[str] = []
    for cell in written:
        holds_label = class_key(cell) not in known and known & set(map(class_key, cell.split()))
        tokens += cell.split() if holds_label else [cell]
    longest = max((len(key.split()) for key in known), default=1)
    names, at = [], 0
    while at < len(tokens):
        sizes = range(min(longest, len(tokens) - at), 1, -1)
        size = next((n for n in sizes if _is_label(tokens[at : at + n], known)), 1)
        names.append(" ".join(tokens[at : at + size]))
        at += size
    return names


def _is_label(tokens: list[str], known: set[str]) -> bool:
    """A lone "predicted" before a label is the corner, not a part of the label."""
    return class_key(" ".join(tokens)) in known and not words.axis_role(tokens[0])


def _with_headings(
    block: Block, above: list[Line], header: Line | None, start: int | None
) -> Block:
    """`start` is the first column of counts, where cells keep their columns."""
    at = len(above) if header is None else above.index(header)
    before, after = above[:at], above[at + 1 :]
    beside, over, under = block.beside, "", ""
    if header is not None:
        over = " ".join(header.cells[len(_names_in(header)) + 1 :])
    if before:
        cells = before[-1].cells
        over = over or " ".join(dict.fromkeys(filter(None, cells[start:])))
        if over and start:  # text on the left alone is a title
            beside = beside or " ".join(filter(None, cells[:start]))
    if after and (start is None or not any(after[-1].cells[start:])):
        under = after[-1].text
    context = tuple(line.text for line in before)
    return replace(block, beside=beside, over=over, under=under, context=context)


def _continues(first: Block, second: Block) -> bool:
    """R, pandas and MATLAB print a wide table in pieces with the same rows."""
    height, width = first.values.shape
    if width >= height or len(second.values) != height or first.rows != second.rows:
        return False
    if first.rows and first.columns and second.columns:
        return set(first.columns).isdisjoint(second.columns)
    return not first.columns and bool(COLUMN_RANGE.fullmatch(second.over))


def _widened(first: Block, second: Block) -> Block:
    return replace(
        first,
        cells=[a + b for a, b in zip(first.cells, second.cells, strict=True)],
        values=np.hstack([first.values, second.values]),
        columns=first.columns and first.columns + (second.columns or []),
    )
