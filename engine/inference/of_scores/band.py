"""The confidence band of a ROC curve."""

import numpy as np

from ... import work
from ...data import Array
from ...scores.curves import outcomes_along, sample_levels
from ...scores.ranking import Ranking
from ..resampling import SEED, central


def roc_band(ranking: Ranking, confidence: float) -> tuple[Array, Array]:
    """False positive rates, and the pointwise interval of the true positive rate at each."""

    def compute() -> tuple[Array, Array]:
        work.spend(1_000_000)
        t = outcomes_along(ranking, sample_levels(ranking, points=150))
        rng, rates = np.random.default_rng(SEED), np.linspace(0, 1, 201)

        def curves(called: Array) -> Array:
            # Half a case beyond each end keeps a small sample's band from collapsing.
            cells = np.concatenate([[0.5], np.diff(called[::-1]), [0.5]])
            drawn = rng.standard_gamma(cells, (1000, len(cells))).cumsum(axis=1)
            return drawn / drawn[:, -1:]

        heights = [np.interp(rates, x, y) for x, y in zip(curves(t.fp), curves(t.tp), strict=True)]
        return rates, central(np.array(heights).T, confidence)

    return ranking.remember(("band", confidence), compute)
