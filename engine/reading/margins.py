"""Which rows and columns of a block are classes, and which are totals, rates or remarks."""

from dataclasses import dataclass

import numpy as np

from .. import labels
from ..data import Array
from . import words


@dataclass
class Axis:
    names: list[str] | None
    shared: set[str]  # keys of the labels that both axes have
    kept: list[int]

    def name(self, at: int) -> str:
        return self.names[at] if self.names else ""

    def is_shared(self, at: int) -> bool:
        return labels.key(self.name(at)) in self.shared


def strip_margins(values: Array, percent: Array, rows: Axis, columns: Axis) -> list[str]:
    """Take the margins out of both axes, and return what they were called."""
    dropped: list[str] = []
    views = ((rows, columns, values, percent), (columns, rows, values.T, percent.T))

    def drop(axis: Axis, at: int, otherwise: str = "") -> None:
        axis.kept.remove(at)
        dropped.extend(filter(None, [axis.name(at) or otherwise]))

    core = np.ix_(
        *([i for i in axis.kept if axis.is_shared(i)] or axis.kept[:2] for axis in (rows, columns))
    )
    counts = not percent[core].any() and bool(np.all(np.nan_to_num(values[core]) % 1 == 0))
    for axis, other, lines, signs in views:
        for at in list(axis.kept):
            name = axis.name(at)
            if axis.is_shared(at):
                if words.tokens(name) in (("total",), ("totals",), ("sum",), ("합계",)):
                    drop(axis, at)
                continue
            line = lines[at][~np.isnan(lines[at])]
            fractions = signs[at].any() or np.any(line % 1 != 0)
            spare = bool(name) or len(axis.kept) > len(other.kept)
            named = words.mentions(name, words.TOTAL | words.RATE) and (
                other.names is not None or len(axis.kept) > len(other.kept)
            )
            small = signs[at].any() or bool(axis.shared) or np.all(line <= 1)
            empty = not len(line) and (not name or bool(axis.shared) or spare)
            if named or empty or (counts and fractions and spare and small):
                drop(axis, at)

    def is_sum(axis: Axis, other: Axis, lines: Array, at: int) -> bool:
        if len(axis.kept) < 3 and not (len(axis.kept) == 2 and labels.key(axis.name(at)) == "all"):
            return False
        total = lines[at, other.kept]
        rest = np.nansum(lines[np.ix_([i for i in axis.kept if i != at], other.kept)], axis=0)
        given = ~np.isnan(total)
        slack = 0 if counts else 0.02 * np.abs(rest[given])  # rounded shares add up only roughly
        return bool(
            given.sum() > 1 and rest.any() and np.all(np.abs(total[given] - rest[given]) <= slack)
        )

    for end in (-1, 0):
        if not rows.kept or not columns.kept:
            break
        found = [
            (axis, other)
            for axis, other, lines, _ in views
            if is_sum(axis, other, lines, axis.kept[end])
        ]
        sizes = {id(axis): len(axis.kept) for axis in (rows, columns)}
        for axis, other in found:
            stranger = bool(axis.shared) and not axis.is_shared(axis.kept[end])
            longer = sizes[id(axis)] > sizes[id(other)] and not axis.is_shared(axis.kept[end])
            if (
                len(found) == 2
                or stranger
                or longer
                or labels.key(axis.name(axis.kept[end])) == "all"
            ):
                drop(axis, axis.kept[end], "the totals")
    return list(dict.fromkeys(dropped))
