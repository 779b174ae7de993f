"""The sums that every metric of a matrix is a function of."""

import math
import operator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from ..data import Array
from ..work import cached

OUTCOMES = ("TP", "FN", "FP", "TN")
ROWS_AT_ONCE = 64  # a copy of so many stays in the processor's cache


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def ratio(above: Any, below: Any) -> Any:
    """above / below, and NaN where below is 0."""
    quotient = np.divide(above, below)
    if not quotient.ndim:
        return np.float64(np.nan) if math.isinf(quotient) else quotient
    quotient[np.isinf(quotient)] = np.nan
    return quotient


@lru_cache(maxsize=4)
def distances(size: int) -> Array:
    """|row - column| for every cell, as a view of one line of numbers."""
    line = np.abs(np.arange(1.0 - size, size))
    return np.lib.stride_tricks.sliding_window_view(line, size)[::-1]


def _others(values: Array) -> Array:
    """The sum of all other entries, added up so that a huge entry cannot swamp them."""
    before = np.concatenate([[0.0], np.cumsum(values[:-1])])
    after = np.concatenate([np.cumsum(values[:0:-1])[::-1], [0.0]])
    return before + after


@dataclass(frozen=True)
class Tally:
    """TP, FN, FP and TN. The first axis is the classes or thresholds; a second is resamples."""

    tp: Any
    fn: Any
    fp: Any
    tn: Any
    steps: Any = np.nan  # the sum over cases of |actual - predicted|, by class position
    squared_steps: Any = np.nan
    beta: float = 2.0
    exclude_undefined: bool = False

    @classmethod
    def of(cls, matrix: Array, beta: float = 2.0, exclude_undefined: bool = False) -> "Tally":
        size, apart = len(matrix), distances(len(matrix))
        tp, fn, fp = matrix.diagonal().copy(), np.empty(size), np.zeros(size)
        steps = squared = 0.0
        for start in range(0, size, ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            errors = matrix[rows].copy()
            np.fill_diagonal(errors[:, start:], 0)
            fn[rows] = errors.sum(axis=1)
            fp += errors.sum(axis=0)
            errors *= apart[rows]
            steps += errors.sum()
            squared += np.einsum("ij,ij->", errors, apart[rows])
        tn = _others(tp) + np.maximum(_others(fn) - fp, 0)
        return cls(tp, fn, fp, tn, np.float64(steps), np.float64(squared), beta, exclude_undefined)

    @cached
    def actual(self) -> Any:
        return self.tp + self.fn

    @cached
    def predicted(self) -> Any:
        return self.tp + self.fp

    @cached
    def n(self) -> Any:
        return self.actual.sum(axis=0)

    @cached
    def present(self) -> Any:
        """Classes that are not empty on both axes."""
        return self.actual + self.fp > 0

    def total(self, outcomes: tuple[str, ...]) -> Any:
        return reduce(operator.add, [getattr(self, outcome.lower()) for outcome in outcomes])

    def pick(self, index: Any) -> "Tally":
        tp, fn, fp, tn = self.tp[index], self.fn[index], self.fp[index], self.tn[index]
        return replace(self, tp=tp, fn=fn, fp=fp, tn=tn)

    def pooled(self) -> "Tally":
        """The classes' counts added up, for micro averages."""
        tp, fn, fp = self.tp.sum(axis=0), self.fn.sum(axis=0), self.fp.sum(axis=0)
        return replace(self, tp=tp, fn=fn, fp=fp, tn=(self.tn * self.present).sum(axis=0))

    def at_prevalence(self, prevalence: float) -> "Tally":
        """Bayes' rule: the same sensitivity and specificity in a population of size 1."""
        ill, well = ratio(prevalence, self.actual), ratio(1 - prevalence, self.fp + self.tn)
        return replace(
            self, tp=self.tp * ill, fn=self.fn * ill, fp=self.fp * well, tn=self.tn * well
        )

    def both_classes(self) -> "Tally":
        """One class against the rest as a two-class problem, for the overall metrics."""
        tp, fn = np.array([self.tp, self.tn]), np.array([self.fn, self.fp])
        errors = self.fn + self.fp  # each is one step
        return replace(
            self, tp=tp, fn=fn, fp=fn[::-1], tn=tp[::-1], steps=errors, squared_steps=errors
        )

    def mean(self, values: Any, weights: Any) -> Any:
        """A weighted mean over classes, with undefined values as 0 or left out."""
        undefined = np.isnan(values)
        if undefined.any():
            values = np.where(undefined, 0, values)
            if self.exclude_undefined:
                weights = weights * ~undefined
        return ratio(
            np.einsum("i...,i...->...", values, weights), np.add.reduce(weights, dtype=float)
        )
