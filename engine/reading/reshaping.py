"""Takes out what programs print among a matrix's rows: types, row numbers and percentages."""

import re
from itertools import count, takewhile

from . import words
from .sheet import Cells
from .words import class_key

Rows = dict[int, list[str]]  # by the number of the line

GAP = "0 (NaN)"  # for the NaN or NA that pandas and R have where a pair never occurs
_TYPE = re.compile(r"<[a-z]+\d*>")
_COUNT = words.COUNT - {"n"}  # which can be a class


def plain_rows(cells: Cells, loose: bool) -> Rows:
    rows = {
        at: row
        for at, row in enumerate(_with_gaps(cells), 1)
        if len(row) < 2 or not all(map(_TYPE.fullmatch, row))
    }
    return _without_row_numbers(rows if loose else _with_counts_only(rows), loose)


def _with_gaps(cells: Cells) -> Cells:
    """A NaN turns the counts beside it into floats. One that has none beside it is a label."""
    rows = [row for row in cells if "NaN" in row]
    if not rows or not all(any(re.fullmatch(r"\d+\.0", c) for c in row) for row in rows):
        return cells
    return [row[:1] + [GAP if cell == "NaN" else cell for cell in row[1:]] for row in cells]


def _with_counts_only(rows: Rows) -> Rows:
    """SPSS gives each class a row "Count", and under it rows such as "% within actual"."""
    kept: Rows = {}
    column = 0  # of the word Count, in the last row that was kept
    for at, row in rows.items():
        if _is_further_statistic(row, column):
            continue
        column = next((i for i, cell in enumerate(row[:5]) if cell.casefold() in _COUNT), 0)
        if not _is_further_statistic(rows.get(at + 1, []), column):
            column = 0
        kept[at] = ["", *row[:column], *row[column + 1 :]] if column else row
    return kept


def _is_further_statistic(row: list[str], column: int) -> bool:
    if not 0 < column < len(row) or any(row[:column]):
        return False
    return "%" in row[column] or words.mentions(row[column], _COUNT | words.RATE)


def _without_row_numbers(rows: Rows, loose: bool) -> Rows:
    """A data frame numbers its rows, and has their classes in its first column."""
    places, cells = list(rows), list(rows.values())
    for at, header in enumerate(cells):
        body = _numbered(cells, at + 1, len(header) + loose)
        if len(body) < 2 or len(header) + loose < 4:
            continue
        corner, *names = (name.strip("`") for name in header[not loose :])
        classes = {class_key(row[1]) for row in body}
        shared = classes & set(map(class_key, names))
        is_heading = any(map(str.isalpha, corner)) and len(classes) == len(body)
        if is_heading and len(shared) >= max(2, len(body) / 2):
            rows[places[at]] = [corner, *names]
            for place, row in zip(places[at + 1 :], body, strict=False):
                rows[place] = [row[1], *(GAP if cell == "NA" else cell for cell in row[2:])]
    return rows


def _numbered(cells: Cells, start: int, width: int) -> Cells:
    """The rows from `start` on that are numbered from 0 or 1, as "1" or "1:"."""
    first = 0 if start < len(cells) and cells[start][:1] == ["0"] else 1
    rows = zip(count(first), map(cells.__getitem__, range(start, len(cells))))
    run = takewhile(lambda p: len(p[1]) == width > 0 and p[1][0].rstrip(":") == str(p[0]), rows)
    return [row for _, row in run]
