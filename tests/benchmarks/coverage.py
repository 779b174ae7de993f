"""How often each 95% interval holds the true value, by seeded simulation.

    uv run python -m tests.benchmarks.coverage [--runs N]

Each sample goes through `evaluate`, so the intervals are the ones that a user sees. A sample in
which a metric is undefined has no interval, and does not count for that metric.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri
from tabulate import tabulate

from engine.data import Counts, Predictions, Score
from engine.document import Model, Settings
from engine.report import ModelReport, evaluate_model

SETTINGS = Settings(prevalence=0.05)
POPULATION = 1_000_000  # cases from which the true areas are taken


class Scenario(NamedTuple):
    truth: Callable[[], ModelReport]
    sample: Callable[[np.random.Generator], ModelReport]
    effort: float  # the share of the runs that it gets


def judged(data: Counts | Predictions, settings: Settings = SETTINGS) -> ModelReport:
    return evaluate_model(Model("sample", data, data.classes[0]), settings)


def matrices(cells: np.ndarray, n: int, effort: float = 1) -> Scenario:
    shares = cells / cells.sum()

    def sample(rng: np.random.Generator) -> ModelReport:
        return judged(Counts.of(rng.multinomial(n, shares.ravel()).reshape(shares.shape)))

    return Scenario(lambda: judged(Counts.of(shares)), sample, effort)


def two(prevalence: float, sensitivity: float, specificity: float) -> np.ndarray:
    rates = np.array([[sensitivity, 1 - sensitivity], [1 - specificity, specificity]])
    return rates * [[prevalence], [1 - prevalence]]


def several(sizes: np.ndarray) -> np.ndarray:
    """Recall falls from 0.9 to 0.6 along the classes, and errors go mostly to neighbours."""
    places = np.arange(len(sizes))
    errors = 1 / (1 + np.abs(places[:, None] - places)) - np.eye(len(sizes))
    errors *= np.sqrt(sizes)
    recall = np.linspace(0.9, 0.6, len(sizes))
    rates = errors * ((1 - recall) / errors.sum(axis=1))[:, None] + np.diag(recall)
    return rates * sizes[:, None]


def scores(sizes: list[int], auc: float, effort: float = 1) -> Scenario:
    """Normal scores that are higher for a case's own class, by as much as gives the AUC."""
    names, shift = tuple("abcd"[: len(sizes)]), np.sqrt(2) * ndtri(auc)

    def sample(rng: np.random.Generator, scale: int = 1) -> ModelReport:
        actual = np.repeat(np.arange(len(sizes)), np.multiply(sizes, scale))
        columns = tuple(
            Score(names[c], rng.normal(size=len(actual)) + shift * (actual == c), c)
            for c in range(1 if len(sizes) == 2 else len(sizes))
        )
        predicted = None if len(sizes) == 2 else np.argmax([s.values for s in columns], axis=0)
        return judged(Predictions(names, actual, predicted, columns), Settings())

    return Scenario(
        lambda: sample(np.random.default_rng(0), POPULATION // sum(sizes)), sample, effort
    )


SKEWED = np.array([80.0, 12, 5, 3])
MATRICES = {
    "2, large": matrices(two(0.4, 0.85, 0.8), 1000),
    "2, small": matrices(two(0.4, 0.85, 0.8), 30),
    "2, skewed": matrices(two(0.05, 0.8, 0.95), 200),
    "4, large": matrices(several(np.ones(4)), 1000),
    "4, small": matrices(several(np.ones(4)), 40),
    "4, skewed": matrices(several(SKEWED), 200),
    "60, large": matrices(several(np.ones(60)), 6000, 0.2),
    "60, small": matrices(several(np.ones(60)), 600, 0.2),
    "60, skewed": matrices(several(1 / np.arange(1, 61)), 2000, 0.2),
}
SCORES = {
    "2, large": scores([400, 600], 0.8),
    "2, medium": scores([30, 70], 0.85),
    "2, small": scores([12, 18], 0.8),
    "2, skewed": scores([10, 190], 0.8),
    "2, near 1": scores([50, 50], 0.97),
    "2, nearer 1": scores([100, 100], 0.995),
    "4, large": scores([250] * 4, 0.85, 0.5),
    "4, small": scores([10] * 4, 0.85, 0.5),
    "4, skewed": scores([160, 24, 10, 6], 0.85, 0.5),
}
OF_MATRICES = {
    "Accuracy": ("overall", "accuracy"),
    "Recall": ("class", "recall"),
    "Precision": ("class", "precision"),
    "LR+": ("class", "lr_positive"),
    "LR−": ("class", "lr_negative"),
    "Odds ratio": ("class", "dor"),
    "Kappa": ("overall", "kappa"),
    "Kappa, linear": ("overall", "kappa_linear"),
    "Kappa, quadratic": ("overall", "kappa_quadratic"),
    "F1": ("class", "f1"),
    "Youden's J": ("class", "youden"),
    "Macro precision": ("macro", "precision"),
    "Macro F1": ("macro", "f1"),
    "Weighted precision": ("weighted", "precision"),
    "Weighted F1": ("weighted", "f1"),
    "Micro F1": ("micro", "f1"),
    "Balanced accuracy": ("overall", "balanced_accuracy"),
    "F1 of macro means": ("overall", "f1_of_macro_means"),
    "MCC": ("overall", "mcc"),
    "PPV at 5%": ("prevalence", "precision"),
}
OF_SCORES = {
    "AUC": ("class", "auc"),
    "Average precision": ("scores", "average_precision"),
    "Macro AUC": ("macro", "auc"),
    "Weighted AUC": ("weighted", "auc"),
    "Micro AUC": ("micro", "auc"),
    "Hand-Till AUC": ("overall", "auc_hand_till"),
}


def coverage(scenario: Scenario, keys: list[tuple[str, str]], runs: int) -> list[float | None]:
    """For a per-class metric, the share of all classes' intervals that hold their true value."""
    truth, rng = scenario.truth(), np.random.default_rng(1)
    held = defaultdict(list)
    for _ in range(round(runs * scenario.effort)):
        intervals = scenario.sample(rng).intervals
        for key in intervals.keys() & keys:
            low, high = np.atleast_2d(intervals[key]).T
            true = truth.values[key]
            held[key] += ((low <= true) & (true <= high))[~np.isnan(low + high)].tolist()
    return [100 * np.mean(held[key]) if held[key] else None for key in keys]


def table(scenarios: dict[str, Scenario], rows: dict[str, tuple[str, str]], runs: int) -> str:
    columns = [coverage(scenario, list(rows.values()), runs) for scenario in scenarios.values()]
    body = zip(rows, *columns, strict=True)
    return tabulate(body, ["Classes, sample", *scenarios], "pipe", floatfmt=".1f")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coverage of every interval.")
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print(table(MATRICES, OF_MATRICES, runs), end="\n\n", flush=True)
    print(table(SCORES, OF_SCORES, runs))
