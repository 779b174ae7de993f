"""The columns from which one model's predictions are built."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..data import Array, Records
from .sheet import Coded


@dataclass
class Column:
    name: str
    values: Array
    cls: str | None = None  # the class that its name gives
    unreadable: dict[int, str] = field(default_factory=dict)


@dataclass
class Ingredients:
    actual: tuple[str, Coded]
    predicted: tuple[str, Coded] | None = None
    scores: Sequence[Column] = ()
    weight: Column | None = None
    score_is: str | None = None
    wanted: Array | None = None  # which rows belong to this model; None for all
    first_row: int = 1
    records: Records | None = None
