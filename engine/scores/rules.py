"""Rules that choose a threshold."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .. import text, work
from ..data import Array
from ..errors import InputError
from ..metrics import METRICS, Tally
from .ranking import Ranking
from .thresholds import beyond, threshold_at

TIE = 1e-12  # goals this close, relative to their size, differ only by rounding


def _metric(key: str) -> Callable[[Tally], Any]:
    return METRICS[key].compute


# What each rule makes as large as it can.
GOALS: dict[str, tuple[str, Callable[[Tally], Any]]] = {
    "youden": ("the largest Youden's J", _metric("youden")),
    "f1": ("the largest F1", _metric("f1")),
    "mcc": ("the largest MCC", lambda t: _metric("mcc")(t.both_classes())),
    "closest": (
        "the point closest to the corner",
        lambda t: -np.hypot(_metric("fpr")(t), _metric("fnr")(t)),
    ),
}
# What each rule holds at a target, and what it then makes as large as it can.
TARGETS = {
    "sensitivity": (_metric("recall"), _metric("specificity")),
    "specificity": (_metric("specificity"), _metric("recall")),
    "precision": (_metric("precision"), _metric("recall")),
}


def parse_share(typed: str, what: str) -> float:
    """0.9, 90% and 90 all mean nine tenths."""
    number = typed.strip().replace(",", ".")
    try:
        value = float(number.removesuffix("%"))
    except ValueError:
        value = math.nan
    if number.endswith("%") or value > 1:
        value = round(value / 100, 15)
    if not 0 <= value <= 1:
        raise InputError(f"{what} must be a share such as 0.9 or 90%, not {text.quoted(typed)}.")
    return value


@dataclass(frozen=True)
class Rule:
    kind: str
    target: float = 0.0
    costs: tuple[float, float] = (1.0, 1.0)  # of a false positive and of a false negative

    def __post_init__(self) -> None:
        if self.kind not in (*GOALS, *TARGETS, "cost"):
            raise InputError(
                f"{text.quoted(self.kind)} is no threshold. Give a number, {', '.join(GOALS)}, "
                "sensitivity=X, specificity=X, precision=X or cost=FP:FN."
            )
        if not all(0 < cost < 1e15 for cost in self.costs):
            raise InputError("Both costs must be numbers above 0, as in cost=1:5.")

    def __str__(self) -> str:
        if self.kind == "cost":
            return f"cost={text.exact(self.costs[0])}:{text.exact(self.costs[1])}"
        return f"{self.kind}={text.exact(self.target)}" if self.kind in TARGETS else self.kind

    @property
    def description(self) -> str:
        if self.kind in GOALS:
            return GOALS[self.kind][0]
        if self.kind in TARGETS:
            return f"a {self.kind} of at least {text.percent(self.target)}"
        fp, fn = map(text.count, self.costs)
        return f"the least cost, where a false positive costs {fp} and a false negative {fn}"

    @property
    def among_ties(self) -> int:
        """Which of the ascending levels with the best goal to take.

        With a target they have equal specificity or precision, so the lowest, which finds the most
        positives, is simply better. Otherwise it is the one that calls the fewest positive.
        """
        return 0 if self.kind in TARGETS else -1

    def goal(self, t: Tally) -> Array:
        """Larger is better. Missing a target is negative, the more so the further off."""
        if self.kind in GOALS:
            goal = GOALS[self.kind][1](t)
        elif self.kind in TARGETS:
            held, best = TARGETS[self.kind]
            gap = held(t) - self.target
            goal = np.where(gap >= -TIE, np.nan_to_num(best(t)), gap)
        else:
            goal = -expected_cost(t, self.costs)
        return np.where(np.isnan(goal), -np.inf, goal)


def expected_cost(t: Tally, costs: tuple[float, float]) -> Any:
    """The cost of the errors, per case."""
    return (costs[0] * t.fp + costs[1] * t.fn) / (t.tp + t.fn + t.fp + t.tn)


def parse_threshold(typed: str) -> float | Rule:
    kind, _, argument = typed.strip().lower().replace("−", "-").partition("=")
    if kind in TARGETS:
        return Rule(kind, parse_share(argument, kind.capitalize()))
    if kind == "cost":
        fp, _, fn = argument.partition(":")
        return Rule(kind, costs=(_number(fp), _number(fn)))
    number = _number(kind[:-1] + "e-2" if kind.endswith("%") else kind)
    return Rule(typed.strip().lower()) if argument or math.isnan(number) else number


def _number(typed: str) -> float:
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        return math.nan


class Choice(NamedTuple):
    threshold: float
    reached: bool  # False if no threshold meets the target; this one then comes closest
    ties: int  # how many thresholds are as good; this one calls the fewest cases positive


def candidates(ranking: Ranking, rule: Rule) -> Iterator[tuple[Array, Tally]]:
    """Every level that a rule could prefer, ascending, with its outcomes.

    Moving a threshold up from a negative's score to the next positive's loses no true positive and
    sheds a false one, so only the positives' scores and the very top need to be tried.
    """
    positives, negatives = ranking.positives.total, ranking.negatives.total
    for s in ranking.all_steps():
        yield s.levels, Tally(s.tp, positives - s.tp, negatives - s.below, s.below)
    top = ranking.extent[1]
    ends = [] if ranking.at(top).tp else [top]
    if rule.kind == "cost" and math.isfinite(top):
        ends.append(beyond(ranking))
    if ends:
        yield np.array(ends), ranking.at(np.array(ends))


def choose(ranking: Ranking, rule: Rule) -> Choice:
    def leaders(block: tuple[Array, Tally]) -> tuple[Array, Array]:
        goal = rule.goal(block[1])
        near = _near_best(goal)
        return block[0][near], goal[near]

    def search() -> Choice:
        work.spend(len(ranking.positives.levels))
        found = work.parallel(leaders, candidates(ranking, rule), len(ranking.positives.levels))
        levels, goals = map(np.concatenate, zip(*found, strict=True))
        best = levels[_near_best(goals)]
        reached = rule.kind not in TARGETS or goals.max() >= 0
        ties = 1 if rule.kind in TARGETS or goals.max() == -math.inf else len(best)
        return Choice(threshold_at(ranking, best[rule.among_ties]), bool(reached), ties)

    return ranking.remember(rule, search)


def _near_best(goals: Array) -> Array:
    best = goals.max()
    return goals >= best - (TIE * abs(best) + 1e-15)
