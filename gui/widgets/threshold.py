"""Ways to move the threshold that the bar, the plots and the menus share."""

from collections.abc import Callable

from engine import edits, text
from engine.numbers import number
from engine.scores.curves import sample_levels
from engine.scores.rules import TARGETS, Rule
from engine.scores.thresholds import stepped

from ..store import Store
from .view import Field

RULES = {
    "youden": "Youden's J",
    "f1": "Largest F1",
    "mcc": "Largest MCC",
    "closest": "Closest to corner",
    "sensitivity": "Sensitivity at least",
    "specificity": "Specificity at least",
    "precision": "Precision at least",
    "cost": "Least cost",
}
USUAL_TARGET = 0.9


def choose_rule(store: Store, kind: str) -> None:
    costs = store.document.settings.costs if kind == "cost" else (1.0, 1.0)
    rule = Rule(kind, USUAL_TARGET * (kind in TARGETS), costs)
    store.apply("Choose the Threshold", lambda document: edits.set_rule_for_all(document, rule))
    store.ask("complete rule")


def step_threshold(store: Store, steps: int) -> None:
    """Move so many distinct scores up. A run of steps is one undo step."""
    if cut := store.shown.cut:
        start = cut.threshold
        if start is None:  # begin where the file's labels call as many cases positive
            levels = sample_levels(cut.ranking)
            missed = cut.ranking.at(levels).predicted - cut.outcomes.predicted
            start = cut.ranking.sign * float(levels[abs(missed).argmin()])
        threshold = stepped(cut.ranking, start, steps)
        store.apply("Move the Threshold", lambda d: edits.set_threshold(d, threshold), merges=True)


class CostFields:
    """The costs of a false positive and of a false negative. Either field applies both."""

    def __init__(
        self,
        apply: Callable[[tuple[float, float]], object],
        refuse: Callable[[str], object],
        width: int = 56,
    ) -> None:
        def typed(_text: str) -> None:
            apply((number(self.fp.text()), number(self.fn.text())))

        self.fp, self.fn = (
            Field(f"Cost of a false {kind}", typed, refuse, width)
            for kind in ("positive", "negative")
        )

    def show(self, costs: tuple[float, float]) -> None:
        self.fp.show_value(text.exact(costs[0]))
        self.fn.show_value(text.exact(costs[1]))
