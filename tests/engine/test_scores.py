"""Areas, losses and curves, against scikit-learn and brute force."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import rankdata
from sklearn import metrics as sk

from engine import configure, evaluate, from_predictions
from engine.scores import curves
from engine.scores.ranking import BLOCK, Ranking

from .samples import cases, scored


@given(cases(infinite=True), st.booleans())
def test_areas_agree_with_scikit_learn(sample, lower):
    actual, scores, weights = sample
    ranking, ranks = Ranking.of(*sample, lower), rankdata(-scores if lower else scores)
    assert ranking.auc == approx(sk.roc_auc_score(actual, ranks, sample_weight=weights))
    expected = sk.average_precision_score(actual, ranks, sample_weight=weights)
    assert ranking.average_precision == approx(expected)


@pytest.mark.parametrize(("digits", "weighted"), [(12, False), (3, True), (0, False)])
def test_sums_over_several_blocks_agree_with_scikit_learn(digits, weighted):
    rng, n = np.random.default_rng(digits), 4 * BLOCK
    actual = rng.random(n) < 0.8
    scores = (0.7 * rng.random(n) + 0.29 * actual).round(digits)
    weights = rng.integers(0, 3, n) if weighted else None
    found = evaluate(scored(actual, scores, weights)).current.values
    for key, reference in (
        ("auc", sk.roc_auc_score),
        ("average_precision", sk.average_precision_score),
        ("brier", sk.brier_score_loss),
        ("log_loss", sk.log_loss),
    ):
        assert found["scores", key] == approx(reference(actual, scores, sample_weight=weights)), key


def test_losses_need_probabilities_and_follow_the_direction():
    assert math.isnan(evaluate(scored([0, 1], [0.5, 2])).current.values["scores", "brier"])
    flipped = configure(scored([0, 1], [0.9, 0.3]), lower_is_positive=True)
    found = evaluate(flipped).current.values
    assert found["scores", "brier"] == approx((0.1**2 + 0.3**2) / 2)
    assert found["scores", "log_loss"] == approx(-math.log(0.9 * 0.7) / 2)


def test_one_class_has_no_auc_and_a_reversed_score_is_never_flipped():
    assert math.isnan(evaluate(scored([1, 1], [3, 4])).current.values["scores", "auc"])
    assert evaluate(scored([1, 0], [3, 4])).current.values["scores", "auc"] == 0


def test_areas_of_several_classes_agree_with_scikit_learn():
    rng = np.random.default_rng(1)
    actual = rng.choice(4, 300, p=[0.5, 0.3, 0.15, 0.05])
    scores = np.array([rng.multinomial(16, 0.2 + 0.2 * np.eye(4)[a]) for a in actual]) / 16
    weights = rng.integers(1, 4, 300)
    found = evaluate(from_predictions(actual, scores=scores, weights=weights)).current.values
    actual, scores = actual.repeat(weights), scores.repeat(weights, axis=0)
    for scope in ("class", "macro", "weighted", "micro"):
        average = None if scope == "class" else scope
        expected = sk.roc_auc_score(actual, scores, multi_class="ovr", average=average)
        assert found[scope, "auc"] == approx(expected)
    hand_till = sk.roc_auc_score(actual, scores, multi_class="ovo")
    assert found["overall", "auc_hand_till"] == approx(hand_till)
    expected = sk.average_precision_score(actual, scores, average=None)
    assert found["class", "average_precision"] == approx(expected)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("columns", [[0, 1, 2, 3, 4], [0, 2]], ids=["one unseen", "two unscored"])
def test_the_micro_auc_pools_the_columns_that_there_are(columns, weighted):
    rng = np.random.default_rng(3)
    actual = rng.integers(4, size=200)
    positive = actual[:, None] == columns
    scores = (rng.normal(size=positive.shape) + positive).round(1)
    weights = rng.integers(0, 3, 200) * 0.7 if weighted else None
    names = np.array(list("abcde"))
    document = from_predictions(names[actual], None, scores, weights, names[columns].tolist())
    pooled = weights.repeat(len(columns)) if weighted else None
    expected = sk.roc_auc_score(positive.ravel(), scores.ravel(), sample_weight=pooled)
    assert evaluate(document).current.values["micro", "auc"] == approx(expected)


def drawn(ranking):
    t = curves.outcomes_along(ranking, curves.sample_levels(ranking))
    return t.fp[::-1] / ranking.negatives.total, t.tp[::-1] / ranking.positives.total


@given(cases(infinite=True))
def test_a_small_curve_has_every_point(sample):
    actual, scores, weights = sample
    fpr, tpr, _ = sk.roc_curve(
        actual, rankdata(scores), sample_weight=weights, drop_intermediate=False
    )
    assert np.array(drawn(Ranking.of(*sample))) == approx(np.array([fpr, tpr]))


@pytest.mark.parametrize("kind", ["plain", "one large tie", "heavy weights"])
def test_a_thinned_curve_stays_within_its_bound(kind):
    rng, n = np.random.default_rng(2), 60_000
    actual = rng.random(n) < 0.1
    scores = rng.normal(size=n) + actual
    if kind == "one large tie":
        scores[np.abs(scores) < 0.5] = 0
    weights = rng.lognormal(0, 3, n) if kind == "heavy weights" else None
    x, y = drawn(Ranking.of(actual, scores, weights))
    fpr, tpr, _ = sk.roc_curve(actual, scores, sample_weight=weights)
    assert len(x) < 3 * curves.POINTS
    # Along the other diagonal, both curves are functions, even where they are vertical.
    assert np.abs(np.interp(fpr + tpr, x + y, y) - tpr).max() <= 1 / curves.POINTS


def test_calibration_groups_cases_by_probability():
    scores = np.repeat([0.1, 0.2, 0.6, 0.9], 2)
    actual = np.array([0, 0, 0, 1, 0, 1, 1, 1], bool)
    for ranking in (Ranking.of(actual, scores), Ranking.of(actual, 1 - scores, lower=True)):
        assert np.array(curves.calibration(ranking, 2)) == approx(
            np.array([[0.15, 0.75], [1, 3], [4, 4]])
        )
    tied = curves.calibration(Ranking.of(actual, np.full(8, 0.3), np.full(8, 2.0)))
    assert np.ravel(tied) == approx([0.3, 8, 16])


def test_net_benefit_and_histogram_by_hand():
    ranking = Ranking.of(np.array([0, 0, 1, 1], bool), np.array([0.1, 0.4, 0.3, 1.0]))
    assert curves.net_benefit(ranking.at(0.2), 0.2) == approx(2 / 4 - 1 / 4 * 0.25)
    positives, negatives = curves.histogram(ranking, np.array([0, 0.5, 1]))
    assert (positives.tolist(), negatives.tolist()) == ([0.5, 0.5], [1, 0])


def test_an_axis_leaves_out_infinite_scores():
    ranking = Ranking.of(np.array([0, 0, 1, 1], bool), np.array([-np.inf, 2, 5, np.inf]))
    assert curves.finite_extent(ranking) == (2, 5)
