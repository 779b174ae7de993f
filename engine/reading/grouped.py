"""Counts of groups as pandas and pivot tables show them: a label that repeats is left blank."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from ..errors import InputError
from . import words
from .header import Table, find_table
from .sheet import Cells, shortened
from .surroundings import holds_matrix

_ROW = re.compile(r"(.*\S|)  +(\d[\d.e+-]*|\.\.\.?)")
_FOOTER = re.compile(r"(Name: .*, )?(Length: \d+, )?dtype: \S+|Name: count")


def grouped_tables(printout: str) -> list[Cells]:
    """Each Series, or DataFrame of one column, that is printed with an index of several levels."""
    lines = [line.rstrip() for line in printout.split("\n")]
    found = {span: table for span in _spans(lines) if (table := _printed(lines, span))}
    used = {at for span in found for at in span}
    if not found or holds_matrix("\n".join(b for at, b in enumerate(lines) if at not in used)):
        return []
    for *_, value in (row for table in found.values() for row in table[1:]):
        if value in words.ELLIPSES:
            raise shortened()
        if not re.fullmatch(r"\d+(\.0+)?", value):
            raise InputError(
                f"These groups have values such as {value}, which are not counts. "
                "Print their sizes, with size() or a plain value_counts()."
            )
    return list(found.values())


def _spans(lines: list[str]) -> Iterator[range]:
    """Runs of lines that end in a value, each with a header that has no name for that value."""
    rows = (len(line) < 500 and "  " in line and _ROW.fullmatch(line) for line in lines)
    for _, run in groupby(enumerate(rows), lambda pair: bool(pair[1])):
        (first, row), *others = run
        if first and row and len(lines[first - 1]) < row.start(2):
            yield range(first - 1, first + len(others) + 1)


def _printed(lines: list[str], span: range) -> Cells:
    header = lines[span.start]
    body = [row for at in span[1:] if (row := _ROW.fullmatch(lines[at]))]
    has_footer = span.stop < len(lines) and _FOOTER.fullmatch(lines[span.stop].strip())
    # The labels of a level start under its name.
    starts = [
        start
        for start in (word.start() for word in re.finditer(r"\S+", header))
        if body[0][1][start : start + 1].strip()
        and not any(row[1][max(start - 1, 0) : start].strip() for row in body)
    ]
    if len(starts) < 2 or header[: starts[0]].strip():
        return []
    names, *keys = (
        [line[a:b].strip() for a, b in pairwise([*starts, None])]
        for line in (header, *(row[1] for row in body))
    )
    if any(row[2] in words.ELLIPSES for row in body):
        return [names, ["..."]]  # refused unless a matrix is printed too
    filled = _filled_down(keys)
    if not filled or any("  " in key[-1] for key in keys):
        return []
    if not (has_footer or filled != keys or words.name_both_sides(names)):
        return []
    return [[*names, "count"], *([*key, row[2]] for key, row in zip(filled, body, strict=True))]


def _filled_down(keys: Cells) -> Cells:
    """Empty unless the blanks are leading ones, and each row is then a group of its own."""
    filled: Cells = []
    for key in keys:
        blanks = len(list(takewhile(lambda label: not label, key)))
        if not key[-1] or not all(key[blanks:]) or (blanks and not filled):
            return []
        filled.append(filled[-1][:blanks] + key[blanks:] if blanks else key)
    return filled if len(set(map(tuple, filled))) == len(filled) else []


def with_labels_repeated(table: Table, levels: list[int]) -> Table | None:
    """The table with its blank labels filled from above, if they cannot well be missing ones."""
    sheet = table.sheet
    if sheet.height > len(sheet.head) or all(table.sample[levels[-2]]):
        return None
    keys = [list(key) for key in zip(*(table.sample[c] for c in levels), strict=True)]
    filled = _filled_down(keys)
    groups = [tuple(key[:-1]) for at, key in enumerate(filled) if keys[at][-2]]
    if not filled or len(set(groups)) < len(groups):
        return None
    if all(len(set(key[-2:])) == 1 for key in keys[: len(groups)]):
        return None  # no errors, and then the rows with no label, as SQL sorts them
    rows = [list(row) for row in sheet.head]
    for row, key in zip(filter(any, rows[table.start :]), filled, strict=True):
        for column, label in zip(levels, key, strict=True):
            row[column] = label
    return find_table(replace(sheet, rows=rows))
