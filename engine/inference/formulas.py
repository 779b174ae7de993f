"""Intervals that have a formula. Each returns low and high along a new last axis."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any

import numpy as np

from ..data import Array
from ..metrics import Metric, Tally
from ..metrics.tally import distances, ratio


def z_for(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def wilson(successes: Any, trials: Any, confidence: float) -> Array:
    z = z_for(confidence)
    centre = successes + z * z / 2
    half = z * np.sqrt(ratio(successes * (trials - successes), trials) + z * z / 4)
    low, high = (centre - half) / (trials + z * z), (centre + half) / (trials + z * z)
    return np.array([np.maximum(low, 0), np.minimum(high, 1)]).T


def clopper_pearson(successes: Any, trials: Any, confidence: float) -> Array:
    from scipy.special import betaincinv

    tail, failures = (1 - confidence) / 2, trials - successes
    low = np.where(successes > 0, betaincinv(successes, failures + 1, tail), 0)
    high = np.where(failures > 0, betaincinv(successes + 1, failures, 1 - tail), 1)
    return np.stack([low, high], -1)


PROPORTION_METHODS = {"wilson": wilson, "exact": clopper_pearson}


def log_method(metric: Metric, t: Tally, confidence: float) -> Array:
    """Normal on the log scale. A table with an empty cell first gets 0.5 added to each."""
    assert metric.log_variance is not None
    half = 0.5 * (np.minimum(np.minimum(t.tp, t.fn), np.minimum(t.fp, t.tn)) == 0)
    t = replace(t, tp=t.tp + half, fn=t.fn + half, fp=t.fp + half, tn=t.tn + half)
    factor = np.exp(z_for(confidence) * np.sqrt(np.maximum(metric.log_variance(t), 0)))
    return np.stack([metric.compute(t) / factor, metric.compute(t) * factor], -1)


def fleiss_cohen_everitt(matrix: Array, kappa: float, power: int, confidence: float) -> Array:
    """The large-sample interval of kappa, with disagreements weighing distance ** power."""
    n = matrix.sum()
    actual, predicted = matrix.sum(axis=1) / n, matrix.sum(axis=0) / n
    apart = distances(len(matrix))
    weights = apart**power if power else np.sign(apart)
    by_row, by_column = weights @ predicted, actual @ weights
    rows, columns = np.nonzero(matrix)
    shares = matrix[rows, columns] / n
    terms = weights[rows, columns] - (by_row[rows] + by_column[columns]) * (1 - kappa)
    variance = ratio(shares @ (terms - shares @ terms) ** 2, n * (actual @ by_row) ** 2)
    return np.clip(kappa + z_for(confidence) * np.sqrt(variance) * np.array([-1, 1]), -1, 1)
