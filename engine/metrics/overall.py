"""Metrics of the whole matrix.

MCC and kappa are computed from each class's TP·TN − FP·FN. That equals the book's formula, and
keeps its digits where the book's would subtract squares of 10¹².
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .per_class import PRECISION, RECALL
from .record import Metric
from .tally import Tally, ratio

EMPTY = "the matrix is empty"
ALL = ("correct", "wrong")


def _correct(t: Tally) -> Any:
    return t.tp.sum(axis=0)


def _covariance(t: Tally) -> Any:
    return (t.tp * t.tn - t.fp * t.fn).sum(axis=0)


def _mcc(t: Tally) -> Any:
    actual = (t.actual * (t.fp + t.tn)).sum(axis=0)
    predicted = (t.predicted * (t.fn + t.tn)).sum(axis=0)
    return ratio(_covariance(t), np.sqrt(actual * predicted))


def _chance_steps(t: Tally) -> Any:
    """Σ |i − j| actual_i predicted_j / n: each gap between classes, times the pairs across it."""

    def across(left: Any, right: Any) -> Any:
        return (np.cumsum(left[:-1], axis=0) * np.cumsum(right[:0:-1], axis=0)[::-1]).sum(axis=0)

    return ratio(across(t.actual, t.predicted) + across(t.predicted, t.actual), t.n)


def _chance_squared_steps(t: Tally) -> Any:
    """Σ (i − j)² actual_i predicted_j / n: both spreads, plus the distance between the means."""
    position = np.arange(len(t.tp)).reshape(-1, *[1] * (t.tp.ndim - 1))
    position = position - np.argmax(t.actual, axis=0)  # exact zeros when there is one class
    actual, predicted = (ratio((position * m).sum(axis=0), t.n) for m in (t.actual, t.predicted))
    spread = (position - actual) ** 2 * t.actual + (position - predicted) ** 2 * t.predicted
    return spread.sum(axis=0) + t.n * (actual - predicted) ** 2


def _macro(metric: Metric) -> Callable[[Tally], Any]:
    return lambda t: t.mean(metric.compute(t), t.present)


def _f1_of_macro_means(t: Tally) -> Any:
    precision, recall = _macro(PRECISION)(t), _macro(RECALL)(t)
    return np.where(precision + recall == 0, 0, ratio(2 * precision * recall, precision + recall))


def _weighted_kappa(
    name: str,
    power: int,
    steps: str,
    observed: Callable[[Tally], Any],
    chance: Callable[[Tally], Any],
) -> Metric:
    return Metric(
        key=f"kappa_{name}",
        name=f"Kappa, {name}",
        compute=lambda t: 1 - ratio(observed(t), chance(t)),
        formula="1 − observed / chance",
        terms={"observed": observed, "chance": chance},
        above=("wrong",),
        below=ALL,
        aliases=(f"{name} weighted kappa", "QWK" if power == 2 else "LWK"),
        sentence=f"The errors add up to {{observed}} {steps}, where chance would give {{chance}}.",
        meaning=f"Kappa for ordered classes. An error weighs its number of {steps}.",
        misleads="It depends on the order of the classes, so it means nothing for unordered ones.",
        undefined="all cases are in one class, actual and predicted",
        interval="kappa",
        kappa_power=power,
    )


OVERALL_METRICS = (
    Metric(
        key="accuracy",
        name="Accuracy",
        compute=lambda t: ratio(_correct(t), t.n),
        formula="correct / n",
        terms={"correct": _correct, "n": lambda t: t.n},
        above=("correct",),
        below=ALL,
        aliases=("overall accuracy", "observed agreement", "micro F1"),
        sentence="Of all {n} cases, {correct:was|were} predicted right.",
        meaning="The share of all cases that are predicted right.",
        misleads="When one class dominates, always guessing it scores high. See the baseline.",
        undefined=EMPTY,
        interval="proportion",
    ),
    Metric(
        key="majority_baseline",
        name="Majority-class baseline",
        compute=lambda t: ratio(t.actual.max(axis=0), t.n),
        formula="largest / n",
        terms={"largest": lambda t: t.actual.max(axis=0), "n": lambda t: t.n},
        above=("largest",),
        below=ALL,
        aliases=("no-information rate", "null accuracy", "ZeroR"),
        sentence="Always guessing the largest class gets {largest} of {n} cases right.",
        meaning="The accuracy of always guessing the largest class.",
        misleads="A model below it can still be useful if it finds the rare classes.",
        undefined=EMPTY,
        better=0,
        interval="none",
    ),
    Metric(
        key="balanced_accuracy",
        name="Balanced accuracy",
        compute=lambda t: t.mean(RECALL.compute(t), t.actual > 0),
        formula="recalls / classes",
        terms={
            "recalls": lambda t: np.nansum(RECALL.compute(t), axis=0),
            "classes": lambda t: (t.actual > 0).sum(axis=0),
        },
        above=("correct",),
        below=ALL,
        aliases=("mean per-class accuracy", "UAR", "AUC of hard labels"),
        sentence="On average over the {classes} classes, {percent} of a class was found.",
        meaning="The mean recall of the classes that occur.",
        misleads="A tiny class moves it as much as a large one, and precision plays no part.",
        undefined=EMPTY,
    ),
    Metric(
        key="mcc",
        name="MCC",
        compute=_mcc,
        formula="(correct × n − Σap) / √((n² − Σa²) × (n² − Σp²))",
        fourfold_formula="(TP × TN − FP × FN) / √((TP + FP) × (TP + FN) × (TN + FP) × (TN + FN))",
        terms={
            "correct": _correct,
            "n": lambda t: t.n,
            "Σap": lambda t: (t.actual * t.predicted).sum(axis=0),
            "Σa²": lambda t: (t.actual**2).sum(axis=0),
            "Σp²": lambda t: (t.predicted**2).sum(axis=0),
        },
        above=("correct",),
        below=ALL,
        aliases=("Matthews correlation coefficient", "phi coefficient"),
        sentence=(
            "Predicted and actual classes correlate at {value}, where 0 is guessing and 1 is "
            "perfect."
        ),
        meaning="The correlation of actual and predicted classes; a and p are the class totals.",
        misleads="It changes with prevalence, and hides which kind of error is made.",
        undefined="all cases are in one actual class, or all in one predicted class",
    ),
    Metric(
        key="kappa",
        name="Cohen's kappa",
        compute=lambda t: ratio(_covariance(t), (t.actual * (t.fn + t.tn)).sum(axis=0)),
        formula="(correct − chance) / (n − chance)",
        terms={
            "correct": _correct,
            "chance": lambda t: ratio((t.actual * t.predicted).sum(axis=0), t.n),
            "n": lambda t: t.n,
        },
        above=("correct",),
        below=ALL,
        aliases=("κ", "Heidke skill score"),
        sentence="{correct} of {n} cases agree, where chance with these totals gives {chance}.",
        meaning="Agreement beyond what chance would give with the same totals.",
        misleads="With very unequal classes it can be low although agreement is high.",
        undefined="all cases are in one class, actual and predicted",
        interval="kappa",
    ),
    _weighted_kappa("linear", 1, "steps between classes", lambda t: t.steps, _chance_steps),
    _weighted_kappa(
        "quadratic", 2, "squared steps", lambda t: t.squared_steps, _chance_squared_steps
    ),
    Metric(
        key="f1_of_macro_means",
        name="F1 of macro precision and macro recall",
        compute=_f1_of_macro_means,
        formula="2 × precision × recall / (precision + recall)",
        terms={"precision": _macro(PRECISION), "recall": _macro(RECALL)},
        above=("correct",),
        below=ALL,
        aliases=("macro F1 in some textbooks",),
        sentence="Macro precision, {precision}, and macro recall, {recall}, are combined as in F1.",
        meaning="The harmonic mean of macro precision and macro recall.",
        misleads="It is not macro F1, the mean of the classes' F1, and it can be much higher.",
        undefined=EMPTY,
    ),
)
