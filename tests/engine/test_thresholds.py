"""Threshold rules against a search of every threshold, and thresholds as people write them."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import roc_curve

from engine import InputError, configure, evaluate
from engine.scores.ranking import BLOCK, Ranking
from engine.scores.rules import Rule, choose, parse_threshold
from engine.scores.thresholds import stepped, threshold_at

from .samples import cases, scored


def outcomes(sample, lower, threshold):
    actual, scores, weights = sample
    called = scores <= threshold if lower else scores >= threshold
    weights = np.ones(len(actual)) if weights is None else weights
    return [weights[(actual == a) & (called == c)].sum() for a in (1, 0) for c in (1, 0)]


def mcc(tp, fn, fp, tn):
    below = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return (tp * tn - fp * fn) / math.sqrt(below) if below else -9


GOALS = {
    "youden": lambda tp, fn, fp, tn: tp / (tp + fn) - fp / (fp + tn),
    "f1": lambda tp, fn, fp, tn: 2 * tp / (2 * tp + fp + fn),
    "mcc": mcc,
    "closest": lambda tp, fn, fp, tn: -math.hypot(fn / (tp + fn), fp / (fp + tn)),
    "cost=2:5": lambda tp, fn, fp, tn: -2 * fp - 5 * fn,
}


@pytest.mark.parametrize("rule", GOALS)
@given(cases(infinite=True), st.booleans())
def test_a_rule_finds_the_best_of_all_thresholds(rule, sample, lower):
    tried = [*sample[1], *[-math.inf if lower else math.inf] * rule.startswith("cost")]
    best = max(GOALS[rule](*outcomes(sample, lower, threshold)) for threshold in tried)
    found = choose(Ranking.of(*sample, lower), parse_threshold(rule))
    assert GOALS[rule](*outcomes(sample, lower, found.threshold)) == approx(best)


@pytest.mark.parametrize("kind", ["sensitivity", "specificity", "precision"])
@given(cases(infinite=True), st.booleans(), st.sampled_from([0.3, 0.5, 0.8, 1.0]))
def test_a_target_is_met_at_the_best_threshold_or_missed_by_least(kind, sample, lower, target):
    def merit(threshold):
        tp, fn, fp, tn = outcomes(sample, lower, threshold)
        rates = {"sensitivity": tp / (tp + fn), "specificity": tn / (tn + fp)}
        rates = {k: round(v, 9) for k, v in (rates | {"precision": tp / (tp + fp)}).items()}
        order = ["sensitivity", "specificity"][:: -1 if kind == "sensitivity" else 1]
        return min(rates[kind], target), *(rates[name] for name in order)

    best = max(map(merit, sample[1]))
    found = choose(Ranking.of(*sample, lower), Rule(kind, target))
    assert merit(found.threshold) == best
    assert found.reached == (best[0] == target)


def test_a_sensitivity_target_takes_the_positives_that_cost_nothing():
    document = configure(scored([0, 1, 1, 1, 1], [1, 2, 3, 4, 5]), threshold="sensitivity=50%")
    assert evaluate(document).current.matrix.tolist() == [[1, 0], [0, 4]]


def test_of_tied_thresholds_the_strictest_is_taken_and_the_tie_is_counted():
    ranking = Ranking.of(np.array([0, 1, 0, 1], bool), np.array([1.0, 2, 3, 4]))
    assert choose(ranking, Rule("youden")) == (4, True, 2)


def test_a_rule_searches_every_block():
    rng = np.random.default_rng(0)
    actual = rng.random(4 * BLOCK) < 0.8
    scores = (rng.normal(size=len(actual)) + actual).round(4)
    fpr, tpr, thresholds = roc_curve(actual, scores)
    found = choose(Ranking.of(actual, scores), Rule("youden")).threshold
    assert np.array_equal(scores >= found, scores >= thresholds[(tpr - fpr).argmax()])


@pytest.mark.parametrize(
    ("low", "high", "shortest"),
    [(0.4612, 0.4789, 0.47), (0.3, 0.30000000000000004, 0.30000000000000004), (-3, 2, 0),
     (1234, 1890, 1800), (-0.58, -0.41, -0.5), (1e-300, 3.3e-300, 3e-300)],
)  # fmt: skip
def test_a_threshold_is_the_shortest_decimal_between_two_scores(low, high, shortest):
    ranking = Ranking.of(np.array([False, True]), np.array([low, high], float))
    assert threshold_at(ranking, high) == shortest


@given(cases(), st.booleans())
def test_stepping_visits_every_distinct_score_in_both_directions(sample, lower):
    ranking, scores = Ranking.of(*sample, lower), sample[1]
    distinct, stricter = np.unique(scores), -1 if lower else 1

    def called(threshold):
        return np.count_nonzero(distinct <= threshold if lower else distinct >= threshold)

    threshold = -stricter * 100.0
    for expected in [*range(len(distinct))[::-1], 0]:
        threshold = stepped(ranking, threshold, stricter)
        assert called(threshold) == expected
    for expected in [*range(1, len(distinct) + 1), len(distinct)]:
        threshold = stepped(ranking, threshold, -stricter)
        assert called(threshold) == expected


def test_the_threshold_starts_at_a_half_for_probabilities_and_else_at_youden():
    assert evaluate(scored([0, 0, 1], [0.1, 0.7, 0.9])).current.cut.threshold == 0.5
    assert evaluate(scored([0, 0, 1], [1, 7, 9])).current.cut.threshold == 9


def test_own_labels_stand_until_the_threshold_moves():
    document = scored([0, 0, 1, 1], [0.1, 0.2, 0.6, 0.9], predicted=[1, 0, 0, 1])
    report = evaluate(document).current
    assert (report.cut.threshold, report.matrix.tolist()) == (None, [[1, 1], [1, 1]])
    assert evaluate(configure(document, threshold=0.6)).current.matrix.tolist() == [[2, 0], [0, 2]]


def test_thresholds_are_read_as_people_type_them():
    assert [parse_threshold(typed) for typed in ("0,47", "47%", "−2")] == [0.47, 0.47, -2]
    assert parse_threshold("Sensitivity=90") == Rule("sensitivity", 0.9)
    for typed in ("best", "nan", "cost=0:1", "cost=1", "precision=200", "f1=2", ""):
        with pytest.raises(InputError):
            parse_threshold(typed)
