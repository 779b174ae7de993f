"""Parts a sheet's lines into regions: runs of lines with numbers, and the text above each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..numbers import is_counting, is_number
from . import words
from .lines import Line
from .words import class_key


@dataclass(frozen=True)
class Region:
    above: list[Line]
    body: list[Line]


def find_regions(lines: list[Line], separator: str | None) -> Iterator[Region]:
    for region in _top_to_bottom(lines, separator):
        yield from [region] if separator == " " else _side_by_side(region)


class _Run:
    """A region that is still growing."""

    def __init__(self, above: list[Line], first: Line) -> None:
        self.above, self.body = above, [first]
        self.interrupted = False  # by a lone heading, or by a class with an empty row
        in_header = {class_key(cell) for line in above for cell in line.cells if cell}
        self.awaited = in_header - _leading_keys(first)  # labels that no row has had yet

    def _label(self, line: Line) -> str | None:
        column = self.body[0].numeric[0] - 1
        return class_key(line.cells[column]) if 0 <= column < len(line.cells) else None

    def awaits(self, line: Line, has_counts: bool) -> bool:
        """Whether the line is the row of a class in the header, even if it is dirty or apart."""
        if self._label(line) not in self.awaited or len(line.filled) < 2:
            return False
        return has_counts or len(_leading_keys(line) & self.awaited) == 1  # else a new header

    def fits(self, line: Line, separator: str | None) -> bool:
        """Whether a line of numbers goes on from the last. A gap ends only a complete matrix."""
        last = self.body[-1]
        same_shape = len(line.cells) == len(last.cells) and line.filled[-1] == last.filled[-1]
        if self.interrupted or line.after_gap:
            return same_shape and separator != "[" and len(self.body) < len(self.body[0].numeric)
        return same_shape or separator != " "

    def add(self, line: Line) -> None:
        self.awaited -= {self._label(line)}
        self.body.append(line)
        self.interrupted = False


def _leading_keys(line: Line) -> set[str]:
    return {class_key(cell) for cell in line.cells[:3] if cell}


def _top_to_bottom(lines: list[Line], separator: str | None) -> Iterator[Region]:
    above: list[Line] = []
    run: _Run | None = None
    for at, line in enumerate(lines):
        has_counts = len(line.numeric) > 0 and not _is_numeric_header(lines, at, separator == " ")
        if run:
            if run.awaits(line, has_counts) or (has_counts and run.fits(line, separator)):
                run.add(line)
                continue
            if not has_counts and len(line.filled) == 1:
                run.interrupted = True
                continue
            yield Region(run.above, run.body)
            above = [b for b in lines[max(0, at - 3) : at] if b.number > run.body[-1].number]
            run = None
        if has_counts:
            run = _Run(above[-4:], line)
        else:
            above.append(line)
    if run:
        yield Region(run.above, run.body)


def _is_numeric_header(lines: list[Line], at: int, loose: bool) -> bool:
    """Whether a line's numbers are the names of classes, as in ",0,1" above "0,44,1"."""
    line, below = lines[at], [b for b in lines[at + 1 : at + 12] if len(b.numeric)]
    names = line.values[line.numeric]
    if (
        not below
        or len(set(names[:50].tolist())) < len(names[:50])
        or len(set(names.tolist())) < len(names)
        or np.any(names != np.rint(names))
    ):
        return False
    if _names_rows(line, below):
        return True
    column = int(below[0].numeric[0])
    lacking = len(below[0].cells) - len(line.cells)
    cornerless = (lacking == 1 or (loose and lacking > 1)) and line.numeric[0] == 0
    if (cornerless or line.numeric[0] > column) and (len(names) > 1 or loose or not line.cells[0]):
        firsts = {b.values[column] for b in below if column < len(b.values)}
        if len(firsts & set(names)) >= min(2, len(names)):
            return True
    # Numbered columns over named rows. A corner such as "Actual cat" would be a row's label.
    corner = "".join(line.cells[: line.numeric[0]])
    is_title = words.mentions(corner, words.ACTUAL | words.PREDICTED)
    if corner and any(corner in b.cells for b in lines[max(0, at - 2) : at]):
        return False  # a class named True, whose counts are 0 and 1
    is_corner = not corner or (is_title and not words.without_role(corner)[1])
    return is_corner and is_counting(names) and any(below[0].cells[:column])


def _names_rows(line: Line, below: list[Line]) -> bool:
    """Whether a line of both words and numbers, such as ",1,2,other", lists the rows' labels."""
    names = line.cells[1 if len(line.cells) >= len(below[0].cells) else 0 :][:20]
    numbers = sum(map(is_number, names))
    if not 0 < numbers < sum(map(bool, names)):
        return False
    firsts = [class_key(b.cells[0]) for b in below]
    listed = [key for key in map(class_key, names) if key and key in firsts]
    mixed = {is_number(key) for key in listed} == {True, False}
    return mixed and listed == firsts[: len(listed)]


def _side_by_side(region: Region) -> list[Region]:
    """Part matrices that stand beside each other, with an empty column between them."""
    lines = [*region.above[-1:], *region.body]
    if max(len(line.filled) for line in lines) == max(len(line.cells) for line in lines):
        return [region]
    used = sorted({i for line in lines for i in line.filled})
    runs = [[c for _, c in run] for _, run in groupby(enumerate(used), lambda p: p[1] - p[0])]
    wide = [run for run in runs if len(run) >= max(2, len(region.body))]
    if len(wide) < 2:
        return [region]

    def cut(lines: list[Line], run: list[int]) -> list[Line]:
        part = slice(run[0], run[-1] + 1)
        pieces = (Line(b.number, b.cells[part], b.values[part], b.after_gap) for b in lines)
        return [piece for piece in pieces if piece.filled]

    return [Region(cut(region.above, run), cut(region.body, run)) for run in wide]
