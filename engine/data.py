"""What a model is made of: a matrix of counts, or rows of predictions. Both are read-only."""

import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import labels, work
from .errors import InputError

Array = NDArray[Any]
Shares = Literal["row", "column", "all"]
T = TypeVar("T")

MAX_CLASSES = 5_000
MAX_ROWS = 100_000_000
MAX_COUNT = 1e15  # whole numbers stay exact in a float up to 9e15


def check_class_count(number: int, what: str = "This") -> None:
    if number > MAX_CLASSES:
        raise InputError(f"{what} has {number:,} classes or more. The limit is {MAX_CLASSES:,}.")


def check_row_count(number: int) -> None:
    if number > MAX_ROWS:
        raise InputError(
            f"There are more than {MAX_ROWS:,} rows. "
            "Group equal rows and give their number in a column named count."
        )


def check_counts(values: Array) -> None:
    low, high = values.min(initial=0), values.max(initial=0)
    if np.isnan(low):
        raise InputError("A count must be a number.")
    if low < 0:
        raise InputError(f"A count cannot be negative: {low:g}.")
    if high > MAX_COUNT:
        raise InputError(f"{high:g} is too large for a count. The limit is 10¹⁵.")


def _check_classes(classes: tuple[str, ...]) -> None:
    check_class_count(len(classes))
    if len(classes) < 2:
        raise InputError("There must be at least two classes.")
    if "" in classes:
        raise InputError("A class needs a name.")
    if len(set(classes)) < len(classes):
        twice = next(name for name in classes if classes.count(name) > 1)
        raise InputError(f"There is already a class named {twice}.")


def read_only(values: Array) -> Array:
    view = values.view()
    view.flags.writeable = False
    return view


@dataclass(frozen=True, eq=False)
class Counts:
    """A confusion matrix, rows actual. It is kept by row so that edits share the other rows."""

    classes: tuple[str, ...]
    rows: tuple[Array, ...]
    shares: Shares | None = None

    def __post_init__(self) -> None:
        _check_classes(self.classes)

    @classmethod
    def of(
        cls, cells: ArrayLike, classes: Sequence[str] | None = None, shares: Shares | None = None
    ) -> "Counts":
        try:
            matrix = np.array(cells, dtype=np.float64, order="C", ndmin=2)
        except ValueError as error:
            raise InputError("A matrix must be rows of numbers, all of one length.") from error
        size = len(matrix)
        if matrix.shape != (size, size):
            shape = " × ".join(map(str, matrix.shape))
            raise InputError(f"A confusion matrix must be square, and this one is {shape}.")
        if classes is not None and len(classes) != size:
            raise InputError(f"There are {len(classes)} class names for {size} rows.")
        check_counts(matrix)
        names = tuple(map(str, range(size) if classes is None else classes))
        return cls(names, tuple(read_only(matrix)), shares)

    def cells(self) -> Array:
        return np.concatenate(self.rows).reshape(len(self.rows), -1)

    @work.cached
    def support(self) -> Array:
        return np.array([row.sum() for row in self.rows])


@dataclass(frozen=True, eq=False)
class Score:
    """A column of scores. `of` is the class that it speaks for, if the input says so."""

    name: str
    values: Array
    of: int | None = None


@dataclass(frozen=True, eq=False)
class Records:
    """Every column of the table that predictions came from, fetched when first wanted."""

    token: str  # equal for two readings of one table
    names: tuple[str, ...]
    first_row: int  # the number that a spreadsheet would give the first record
    fetch: Callable[[], Any]  # a pyarrow Table of text, with a column for each name
    id_column: str | None = None

    @work.cached
    def table(self) -> Any:
        work.spend(MAX_ROWS)
        return self.fetch()


@dataclass(frozen=True, eq=False)
class Predictions(work.Memo):
    """Cases with their actual class and a predicted class, scores or both. Classes are codes."""

    classes: tuple[str, ...]
    actual: Array
    predicted: Array | None = None
    scores: tuple[Score, ...] = ()
    weights: Array | None = None
    confidence: Array | None = None  # in the predicted class; it only orders rows
    records: Records | None = None
    positions: Array | None = None  # of each case in the records; None when all are used
    token: str = field(default_factory=lambda: os.urandom(16).hex())

    def __post_init__(self) -> None:
        _check_classes(self.classes)
        check_row_count(len(self))
        columns = [self.predicted, self.weights, self.confidence, self.positions]
        columns += [score.values for score in self.scores]
        if any(column is not None and len(column) != len(self) for column in columns):
            raise InputError("The columns must all have one value for each case.")
        if self.predicted is None and not self.scores:
            raise InputError("Predictions need predicted labels, scores or both.")
        for name in ("actual", "predicted", "weights", "confidence", "positions"):
            if (column := getattr(self, name)) is not None:
                object.__setattr__(self, name, read_only(column))

    def __len__(self) -> int:
        return len(self.actual)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something from all rows once. Keys hold no class names, which may change."""
        if key not in self.memo:
            work.spend(len(self))
        return super().remember(key, compute)

    @property
    def support(self) -> Array:
        return self.remember("support", lambda: tally(self.actual, len(self.classes), self.weights))

    @property
    def matrix(self) -> Array:
        """Actual against the predicted labels."""
        predicted, size = self.predicted, len(self.classes)
        assert predicted is not None

        def cross() -> Array:
            cells = self.actual.astype(np.min_scalar_type(-size * size)) * size + predicted
            return read_only(tally(cells, size * size, self.weights).reshape(size, size))

        return self.remember("matrix", cross)

    @property
    def whole_weights(self) -> bool:
        weights = self.weights
        return weights is None or self.remember("whole", lambda: is_whole(weights))

    def score_for(self, positive: int) -> Score | None:
        """The class's own score, else one that names no class, else that of its only rival."""
        by_class = self.remember("by class", lambda: {score.of: score for score in self.scores})
        rival = by_class.get(1 - positive) if len(self.classes) == 2 else None
        return by_class.get(positive) or by_class.get(None) or rival

    def record_positions(self) -> Array:
        return np.arange(len(self)) if self.positions is None else self.positions

    def take(self, cases: Array) -> "Predictions":
        def some(column: Array | None) -> Array | None:
            return None if column is None else column[cases]

        return Predictions(
            self.classes,
            self.actual[cases],
            some(self.predicted),
            tuple(replace(score, values=score.values[cases]) for score in self.scores),
            some(self.weights),
            some(self.confidence),
            self.records,
            cases if self.positions is None else self.positions[cases],
        )


def is_whole(values: Array) -> bool:
    return bool(np.array_equal(values, np.rint(values)))


def tally(codes: Array, size: int, weights: Array | None = None) -> Array:
    """The weight of each code."""
    if weights is None and size <= 4:  # bincount would first copy the codes to 64 bits
        return np.array([np.count_nonzero(codes == code) for code in range(size)], np.float64)
    return np.bincount(codes, weights, size).astype(np.float64)


def default_positive(data: Counts | Predictions) -> int:
    """The class that a lone score names; else one that reads as a yes; else the rarer."""
    if isinstance(data, Predictions) and len(data.scores) == 1 and data.scores[0].of is not None:
        return data.scores[0].of
    if len(data.classes) > 2 and (isinstance(data, Counts) or len(data.scores) != 1):
        return 0
    # A lone score is for a two-class problem, so a stray third label must not decide.
    two = sorted(np.argsort(-data.support, kind="stable")[:2].tolist())
    named = labels.positive_by_name([data.classes[cls] for cls in two])
    return two[int(data.support[two[1]] <= data.support[two[0]]) if named is None else named]
