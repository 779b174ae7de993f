"""The frozen Document: every model and every setting that changes a number."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np

from . import labels, text
from .data import Array, Counts, Predictions, Shares, default_positive
from .errors import InputError
from .scores.cut import Cut, make_cut
from .scores.rules import Rule

T = TypeVar("T")

BLANK_CLASSES = ("Positive", "Negative")
SHOWN_AS = {"counts": "Counts", "row": "% of actual", "column": "% of predicted", "all": "% of all"}
INTERVAL_METHODS = {"wilson": "Wilson", "exact": "Clopper-Pearson", "none": "No intervals"}


@dataclass(frozen=True)
class Choices:
    """How to read a file. Whatever is None is guessed; an empty role means no such column."""

    kind: Literal["matrix", "predictions"] | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    block: int | None = None  # which of several matrices, from 1
    rows: Literal["actual", "predicted"] | None = None
    values: Shares | Literal["counts"] | None = None
    actual: str | None = None
    predicted: tuple[str, ...] | None = None
    scores: tuple[str, ...] | None = None
    weight: str | None = None
    model: str | None = None
    score_is: Literal["score", "confidence"] | None = None


@dataclass(frozen=True, eq=False)
class Skipped:
    reason: str
    rows: Array  # numbered as a spreadsheet would


def stamp_of(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from error
    return status.st_size, status.st_mtime_ns


@dataclass(frozen=True, eq=False)
class Source:
    """Where a model's data came from, and what was decided in reading it."""

    path: str | None = None  # None for pasted text
    stamp: tuple[int, int] | None = None  # the file's size and modification time
    choices: Choices = field(default_factory=Choices)
    part: str = ""  # which of the file's models
    splits: tuple[tuple[str, str], ...] = ()  # a column and its value, for each Split by
    renamed: tuple[tuple[str, str], ...] = ()  # each renaming of a class, to repeat on reload
    skipped: tuple[Skipped, ...] = ()
    remarks: tuple[str, ...] = ()  # assumptions and merged spellings, which go into the notes
    orientation_assumed: bool = False

    @property
    def is_on_disk(self) -> bool:
        """Whether there is a file that still holds what was read."""
        try:
            return self.path is not None and stamp_of(Path(self.path)) == self.stamp
        except InputError:
            return False

    @property
    def rows_skipped(self) -> int:
        return sum(len(group.rows) for group in self.skipped)


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    data: Counts | Predictions
    positive: str | None = None  # None: the default
    lower_is_positive: bool | None = None
    thresholds: Mapping[str, float | Rule] = field(default_factory=dict)  # by positive class
    source: Source = field(default_factory=Source)
    colour: int = 0  # its place in the palette, which it keeps while others come and go
    pinned: bool = False  # a baseline, which changes to other models leave alone

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise InputError("A model needs a name.")
        if self.positive is not None:
            found = labels.find(self.positive, self.data.classes)
            if found is None:
                raise InputError(
                    f"There is no class {text.quoted(self.positive)}. "
                    f"The classes are {text.listed(self.data.classes)}."
                )
            object.__setattr__(self, "positive", self.data.classes[found])

    @property
    def positive_index(self) -> int:
        if self.positive is None:
            return default_positive(self.data)
        return self.data.classes.index(self.positive)

    @property
    def is_blank(self) -> bool:
        return isinstance(self.data, Counts) and not any(row.any() for row in self.data.rows)

    def cut(self) -> Cut | None:
        if isinstance(self.data, Counts):
            return None
        positive = self.positive_index
        wanted = self.thresholds.get(self.data.classes[positive])
        return make_cut(self.data, positive, self.lower_is_positive, wanted)

    def counts(self, cut: Cut | None) -> tuple[tuple[str, ...], Array, int]:
        """The classes, the matrix and the positive class, with the model's cut."""
        data, positive = self.data, self.positive_index
        if isinstance(data, Counts):
            return data.classes, data.cells(), positive
        if cut is None or not self.follows(cut):
            return data.classes, data.matrix, positive
        t = cut.outcomes
        matrix = np.array([[t.tp, t.fn], [t.fp, t.tn]], np.float64)
        if len(data.classes) > 2:
            return (data.classes[positive], f"not {data.classes[positive]}"), matrix, 0
        return data.classes, matrix[::-1, ::-1] if positive else matrix, positive

    def follows(self, cut: Cut) -> bool:
        """Whether the threshold, and not predicted labels, makes the matrix."""
        assert isinstance(self.data, Predictions)
        return self.data.predicted is None or (len(self.data.classes) == 2 and not cut.own_labels)


@dataclass(frozen=True)
class Settings:
    beta: float = 2.0
    exclude_undefined: bool = False  # from averages; else they count as 0
    intervals: str = "wilson"
    confidence: float = 0.95
    prevalence: float | None = None
    costs: tuple[float, float] = (1.0, 1.0)  # of a false positive and of a false negative
    shown_as: Shares | Literal["counts"] = "counts"
    flipped_view: bool = False
    roc_band: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.beta <= 1000:
            raise InputError("β must be above 0 and at most 1,000.")
        if self.intervals not in INTERVAL_METHODS:
            raise InputError(f"Intervals must be one of {', '.join(INTERVAL_METHODS)}.")
        if not 0.5 <= self.confidence <= 0.999:
            raise InputError("The confidence level must be between 50% and 99.9%.")
        if self.prevalence is not None and not 0 < self.prevalence < 1:
            raise InputError("The prevalence must be above 0% and below 100%.")
        if self.shown_as not in SHOWN_AS:
            raise InputError(f"Cells are shown as one of {', '.join(SHOWN_AS)}.")
        Rule("cost", costs=self.costs)

    def turned(self, first: T, second: T) -> tuple[T, T]:
        """From actual and predicted to row and column as the window shows them, or back."""
        return (second, first) if self.flipped_view else (first, second)


def blank_model(name: str = "Model 1", classes: tuple[str, ...] = BLANK_CLASSES) -> Model:
    return Model(name, Counts.of(np.zeros((len(classes), len(classes))), classes))


def _with_own_colours(models: tuple[Model, ...]) -> tuple[Model, ...]:
    """Of models with one colour, the first that is not pinned keeps it."""
    by_claim = sorted(models, key=lambda m: m.pinned)
    keepers = {m.colour: m for m in reversed(by_claim)}
    free = (colour for colour in range(2 * len(models)) if colour not in keepers)
    return tuple(m if keepers[m.colour] is m else replace(m, colour=next(free)) for m in models)


@dataclass(frozen=True, eq=False)
class Document:
    models: tuple[Model, ...] = field(default_factory=lambda: (blank_model(),))
    current: int = 0
    settings: Settings = field(default_factory=Settings)
    lesson: str = ""  # what to notice in an example

    def __post_init__(self) -> None:
        if not 0 <= self.current < len(self.models):
            raise InputError("A document needs at least one model.")
        if len({model.name for model in self.models}) < len(self.models):
            raise InputError("Two models cannot have the same name.")
        if len({model.colour for model in self.models}) < len(self.models):
            object.__setattr__(self, "models", _with_own_colours(self.models))

    @property
    def model(self) -> Model:
        return self.models[self.current]

    @property
    def is_blank(self) -> bool:
        return len(self.models) == 1 and self.model.is_blank

    def with_model(self, **changes: Any) -> "Document":
        models = list(self.models)
        models[self.current] = replace(self.model, **changes)
        return replace(self, models=tuple(models))

    def with_settings(self, **changes: Any) -> "Document":
        return replace(self, settings=replace(self.settings, **changes))
