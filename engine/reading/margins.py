"""Which rows and columns of a block are classes, and which are totals, rates or remarks."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .. import labels
from ..data import Array
from . import words

_NEVER_CLASSES = {"total", "totals", "sum", "합계"}
_STATISTICS = {"kappa", "accuracy"}  # on both axes, these are classes unless they hold one rate


@dataclass
class Axis:
    names: list[str] | None
    shared: set[str]  # keys of the labels that both axes have
    kept: list[int]

    def name(self, at: int) -> str:
        return self.names[at] if self.names else ""

    @property
    def kept_names(self) -> list[str] | None:
        return self.names and [self.names[at] for at in self.kept]

    @property
    def repeated(self) -> list[str]:
        times = Counter(self.kept_names)
        return [name for name in times.elements() if times[name] > 1]

    def is_shared(self, at: int) -> bool:
        return labels.key(self.name(at)) in self.shared


def strip_margins(values: Array, percent: Array, rows: Axis, columns: Axis) -> list[str]:
    """Take the margins out of both axes, and return what they were called."""
    shared = ([i for i in a.kept if a.is_shared(i)] or a.kept[:2] for a in (rows, columns))
    core = np.ix_(*shared)
    counts = not percent[core].any() and bool(np.all(np.nan_to_num(values[core]) % 1 == 0))
    views = (
        _View(rows, columns, values, percent, counts),
        _View(columns, rows, values.T, percent.T, counts),
    )
    dropped = []
    for view in views:
        for at in list(view.axis.kept):
            if view.is_margin(at):
                view.axis.kept.remove(at)
                dropped.append(view.axis.name(at))
    for end in (-1, 0):  # totals under any name come last, or first
        sums = [view for view in views if rows.kept and columns.kept and view.is_sum(end)]
        for view in [view for view in sums if len(sums) == 2 or view.is_spare(end)]:
            dropped.append(view.axis.name(view.axis.kept.pop(end)) or "the totals")
    return list(dict.fromkeys(filter(None, dropped)))


@dataclass(frozen=True)
class _View:
    """The block, turned so that the lines of one axis are its rows."""

    axis: Axis
    other: Axis
    values: Array
    percent: Array
    holds_counts: bool

    @property
    def is_longer(self) -> bool:
        return len(self.axis.kept) > len(self.other.kept)

    def is_margin(self, at: int) -> bool:
        """Whether a line is named like a total or a rate, is empty, or is a rate among counts."""
        name = self.axis.name(at)
        if self.axis.is_shared(at):
            return self._is_shared_margin(name, self.values[at])
        if words.mentions(name, words.TOTAL | words.RATE) and (self.other.names or self.is_longer):
            return True
        line = self.values[at][~np.isnan(self.values[at])]
        in_classes = (self.values[at, i] for i in self.other.kept if self.other.is_shared(i))
        if not len(line) or (not name and self.axis.shared and all(map(np.isnan, in_classes))):
            return True
        fractions = np.any(line % 1 != 0) and (bool(self.axis.shared) or np.all(line <= 1))
        is_rate = bool(self.percent[at].any() or fractions)
        return self.holds_counts and is_rate and (bool(name) or self.is_longer)

    def _is_shared_margin(self, name: str, line: Array) -> bool:
        plain = " ".join(words.tokens(name))
        if plain in _STATISTICS:
            filled = np.abs(line[np.nan_to_num(line) != 0])
            return len(filled) == 1 and bool(filled[0] < 1 < np.nanmax(self.values))
        is_unused = name == "<NA>" and not line.any()  # R's useNA = "always"
        return is_unused or plain in _NEVER_CLASSES

    def is_sum(self, end: int) -> bool:
        kept, across = self.axis.kept, self.other.kept
        if len(kept) < (2 if self._is_all(end) else 3):
            return False
        total = self.values[kept[end], across]
        rest = np.nansum(self.values[np.ix_([i for i in kept if i != kept[end]], across)], axis=0)
        given = ~np.isnan(total)
        slack = 0 if self.holds_counts else 0.02 * np.abs(rest[given])  # shares are rounded
        return bool(given.sum() > 1 and rest.any() and np.all(abs(total - rest)[given] <= slack))

    def is_spare(self, end: int) -> bool:
        """Whether the other axis has no counterpart of the line."""
        alone = not self.axis.is_shared(self.axis.kept[end])
        return self._is_all(end) or (alone and (bool(self.axis.shared) or self.is_longer))

    def _is_all(self, end: int) -> bool:
        return labels.key(self.axis.name(self.axis.kept[end])) == "all"
