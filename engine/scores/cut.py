"""A model's operating point: which score, which way, and where the threshold stands."""

from dataclasses import dataclass

import numpy as np

from .. import text
from ..data import Array, Predictions, Score
from ..metrics import Tally
from .ranking import Ranking, ranking_for
from .rules import Rule, choose
from .thresholds import threshold_at


@dataclass(frozen=True, eq=False)
class Cut:
    ranking: Ranking
    score: Score
    threshold: float | None  # None while the file's own labels stand and no threshold gives them
    outcomes: Tally
    how: str  # completes "The threshold was …"
    own_labels: bool = False
    rule: Rule | None = None
    reached: bool = True
    ties: int = 1

    @property
    def lower(self) -> bool:
        return self.ranking.sign < 0

    @property
    def sign(self) -> str:
        return "≤" if self.lower else "≥"

    def spelled(self, positive: str) -> str:
        if self.threshold is None:
            return f"{positive} where the file predicts it"
        return f"{positive} if {self.score.name} {self.sign} {text.exact(self.threshold)}"

    def calls(self) -> Array:
        """For each case, whether its score is on the positive side."""
        assert self.threshold is not None
        compare = np.less_equal if self.lower else np.greater_equal
        return compare(self.score.values, self.threshold)


def make_cut(
    data: Predictions, positive: int, lower: bool | None, wanted: float | Rule | None
) -> Cut | None:
    score = data.score_for(positive)
    if score is None:
        return None
    if lower is None:
        lower = score.of not in (None, positive)
    ranking = ranking_for(data, positive, lower)
    if wanted is None and data.predicted is not None and len(data.classes) == 2:
        threshold = data.remember(
            ("implied", positive, lower), lambda: _implied(data, ranking, score, positive)
        )
        outcomes = Tally.of(data.matrix).pick(positive)
        return Cut(ranking, score, threshold, outcomes, "that of the file's own labels", True)
    how = "set by hand"
    if wanted is None:
        wanted = 0.5 if ranking.is_probability else Rule("youden")
        how = "the default for probabilities"
    if not isinstance(wanted, Rule):
        return Cut(ranking, score, wanted, ranking.at(ranking.sign * wanted), how)
    threshold, reached, ties = choose(ranking, wanted)
    outcomes = ranking.at(ranking.sign * threshold)
    how = f"chosen on these data for {wanted.description}"
    return Cut(ranking, score, threshold, outcomes, how, False, wanted, reached, ties)


def _implied(data: Predictions, ranking: Ranking, score: Score, positive: int) -> float | None:
    """A threshold that reproduces the file's own labels, if there is one."""
    called, levels = data.predicted == positive, ranking.sign * score.values
    lowest = np.where(called, levels, np.inf).min()
    highest = np.where(called, -np.inf, levels).max()
    if highest >= lowest:
        return None
    if ranking.is_probability and highest < ranking.sign * 0.5 <= lowest:
        return 0.5
    return threshold_at(ranking, lowest)
