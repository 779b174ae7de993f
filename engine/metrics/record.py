"""What is known about a metric, and how to point at one value of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .. import text


@dataclass(frozen=True, kw_only=True)
class Metric:
    key: str
    name: str
    compute: Callable[[Any], Any]  # vectorised; NaN where undefined
    formula: str  # in TP, FN, FP, TN, β and the names of `terms`
    fourfold_formula: str = ""  # the form that books give for two classes, if there is one
    sentence: str  # a template over the same names, and {c}, {value} and {percent}
    meaning: str
    misleads: str = ""
    undefined: str = ""  # when; a template over {c}
    aliases: tuple[str, ...] = ()
    terms: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    # The cells above and below the fraction bar: outcomes, or "correct", "wrong" and "largest".
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    kind: Literal["count", "rate", "ratio"] = "rate"
    better: Literal[-1, 0, 1] = 1
    interval: Literal["none", "proportion", "log", "kappa", "resampled", "own"] = "resampled"
    log_variance: Callable[[Any], Any] | None = None  # for the log method
    kappa_power: int = 0  # a disagreement weighs |actual - predicted| to this power

    def show(self, value: float) -> str:
        return text.count(value) if self.kind == "count" else text.rate(value)


class Ref(NamedTuple):
    """One reported number.

    The scope is class (with `cls`), macro, weighted, micro, overall, scores or prevalence.
    """

    scope: str
    key: str
    cls: int | None = None
