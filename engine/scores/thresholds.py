"""Thresholds as people write them: the shortest decimal that gives the same matrix."""

import math
from decimal import ROUND_FLOOR, Context, Decimal

from .ranking import Ranking


def _shortest(under: float, level: float) -> float:
    """The number with the fewest digits in (under, level]; of several, the highest."""
    if under < 0 <= level and math.isfinite(under):
        return 0.0
    for digits in range(1, 17):
        rounded = float(Context(digits, ROUND_FLOOR).plus(Decimal(repr(level))))
        if rounded > under and math.isfinite(rounded):
            return rounded
    return level


def beyond(ranking: Ranking) -> float:
    """A level above every case, at which nothing is called positive."""
    return _just_above(ranking.extent[1])


def _just_above(level: float) -> float:
    if not math.isfinite(level):
        return max(level, 0.0)
    return _shortest(level, level + (abs(level) / 4 or 1))


def threshold_at(ranking: Ranking, level: float) -> float:
    """The threshold, in the score's own units, that calls the same cases positive as the level."""
    under, reached = ranking.under(level), ranking.reaching(level)
    if under is None:
        level = ranking.extent[0]
        if math.isfinite(level):
            level = _shortest(level - (abs(level) / 10 or 1), level) if level else 0.0
    elif reached is None or math.isinf(reached):
        level = _just_above(under)
    else:
        level = _shortest(under, reached)
    return ranking.sign * level + 0.0


def threshold_within(ranking: Ranking, under: float, level: float) -> float:
    """A short threshold for a level in (under, level], which a pointer cannot tell apart."""
    return threshold_at(ranking, _shortest(under, level) if math.isfinite(level - under) else level)


def stepped(ranking: Ranking, threshold: float, steps: int) -> float:
    """The threshold so many distinct scores higher, or with negative steps, lower."""
    level = ranking.sign * threshold
    for _ in range(abs(steps)):
        if steps * ranking.sign < 0:
            lower = ranking.under(level)
            level = level if lower is None else lower
        elif (reached := ranking.reaching(level)) is not None:
            higher = ranking.reaching(reached, "right")
            level = beyond(ranking) if higher is None else higher
    return threshold_at(ranking, level)
