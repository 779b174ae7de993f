"""Intervals against statsmodels, pROC and plain resampling."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.stats import beta, norm
from sklearn.metrics import average_precision_score, roc_auc_score
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

from engine import Ref, from_predictions
from engine.explain import interval_method
from engine.inference.of_scores import roc_band, stability
from engine.inference.of_scores.areas import variances
from engine.metrics import AVERAGES, METRICS
from engine.scores.ranking import BLOCK, Ranking
from engine.scores.rules import Rule
from tests.benchmarks import coverage

from .samples import SCREEN, THREE, cases, example, judged, matrices, matrix, scored

AUC = Ref("scores", "auc")


def binormal(positives, negatives, shift=1.0, seed=0):
    actual = np.repeat([True, False], [positives, negatives])
    return actual, np.random.default_rng(seed).normal(size=len(actual)) + shift * actual


@pytest.mark.parametrize(("method", "theirs"), [("wilson", "wilson"), ("exact", "beta")])
@pytest.mark.parametrize("cells", [SCREEN, [[10, 0], [7, 0]]])
def test_proportions_agree_with_statsmodels(method, theirs, cells):
    report = judged(matrix(cells, intervals=method, confidence=0.9))
    (tp, fn), (fp, tn) = cells
    for ref, part, whole in (
        (Ref("class", "recall", 0), tp, tp + fn),
        (Ref("class", "specificity", 0), tn, tn + fp),
        (Ref("class", "precision", 0), tp, tp + fp),
        (Ref("overall", "accuracy"), tp + tn, np.sum(cells)),
        (Ref("micro", "f1"), tp + tn, np.sum(cells)),
    ):
        assert report.interval(ref) == approx(proportion_confint(part, whole, 0.1, theirs))
    assert report.operating_interval("recall") == approx(report.interval(Ref("class", "recall", 0)))


def test_ratios_agree_with_statsmodels():
    report, table = judged(matrix(SCREEN)), np.array(SCREEN)
    for key, expected in (
        ("dor", Table2x2(table).oddsratio_confint()),
        ("lr_positive", Table2x2(table).riskratio_confint()),
        ("lr_negative", Table2x2(table[:, ::-1]).riskratio_confint()),
    ):
        assert report.interval(Ref("class", key, 0)) == approx(expected)


@pytest.mark.parametrize("kind", [None, "linear", "quadratic"])
def test_kappas_agree_with_statsmodels(kind):
    expected = cohens_kappa(np.array(THREE), wt=kind)
    found = judged(matrix(THREE)).interval(Ref("overall", f"kappa_{kind}" if kind else "kappa"))
    assert found == approx((expected.kappa_low, expected.kappa_upp))


def test_resampled_f1_is_the_beta_quantile_that_theory_gives():
    jaccard = beta.ppf([0.025, 0.975], 9.5, 32)
    found = judged(matrix(SCREEN)).interval(Ref("class", "f1", 0))
    assert found == approx(2 * jaccard / (1 + jaccard), abs=0.012)
    assert found == judged(matrix(SCREEN)).interval(Ref("class", "f1", 0))


def check_all_hold_their_estimates(report):
    for key, ends in report.intervals.items():
        value, (low, high) = np.atleast_1d(report.values[key]), np.atleast_2d(ends).T
        defined = ~np.isnan(value)
        assert ((low <= value) & (value <= high) == defined).all(), key
        if METRICS[key[1]].kind == "rate" and not key[1].startswith("kappa"):
            assert (low[defined] >= -1 - 1e-9).all() and (high[defined] <= 1 + 1e-9).all(), key


@given(matrices())
def test_every_interval_of_a_matrix_holds_its_estimate(cells):
    check_all_hold_their_estimates(judged(matrix(cells, prevalence=0.1)))


@given(cases(infinite=True))
def test_every_interval_of_scores_holds_its_estimate(sample):
    check_all_hold_their_estimates(judged(scored(*sample)))


@pytest.mark.parametrize("cells", [np.eye(3) * 10, np.eye(60) * 10, [[1e12, 1], [2, 1e12]]])
def test_a_perfect_or_huge_matrix_is_not_certain(cells):
    report = judged(matrix(cells, list(map(str, range(len(cells))))))
    check_all_hold_their_estimates(report)
    for ref in (Ref("macro", "f1"), Ref("overall", "mcc"), Ref("overall", "kappa")):
        low, high = report.interval(ref)
        assert 0.5 < low < high


def test_means_over_many_small_classes_cover_despite_their_bias():
    keys = [("weighted", "precision"), ("macro", "f1")]
    assert min(coverage.coverage(coverage.MATRICES["60, small"], keys, 100)) >= 80


def test_only_whole_cases_get_intervals():
    for document, why in (
        (matrix([[1.5, 1], [1, 1]]), "counts are not whole"),
        (matrix([[0.9, 0.1], [0.2, 0.8]], shares="row"), "shares"),
        (scored([0, 1], [1, 2], [0.5, 1]), "weights are not whole"),
    ):
        report = judged(document)
        assert not report.intervals and why in report.why_no_intervals


def test_whole_weights_are_repeated_rows():
    actual, scores = binormal(30, 40)
    weights = np.arange(70) % 3
    grouped = judged(scored(actual, scores, weights))
    repeated = judged(scored(actual.repeat(weights), scores.repeat(weights)))
    for key, ends in repeated.intervals.items():
        assert grouped.intervals[key] == approx(ends, nan_ok=True), key


def test_delong_agrees_with_proc():
    report = judged(example("markers"))
    assert report.interval(AUC) == approx((0.805973426470932, 0.905176907348422))
    assert interval_method(report, AUC) == "DeLong"


def test_delong_over_several_blocks_is_the_variance_of_the_placements():
    actual, scores = binormal(2 * BLOCK + 9, 50)
    scores = scores.round(3)
    wins = (np.sign(scores[actual, None] - scores[~actual]) + 1) / 2
    expected = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    assert variances(Ranking.of(actual, scores)).auc == approx(expected)


@pytest.mark.parametrize("weighted", [False, True])
def test_averaged_aucs_get_the_variance_of_each_cases_influence(weighted):
    rng, size = np.random.default_rng(5), 60
    actual = rng.choice(3, size, p=[0.5, 0.3, 0.2])
    positive = np.eye(3)[actual]
    scores = (rng.normal(size=(size, 3)) + positive).round()
    counts = rng.integers(0, 4, size) if weighted else np.ones(size, int)
    report = judged(from_predictions(actual, scores=scores, weights=counts if weighted else None))

    def areas(weights):
        even = weights / np.bincount(actual, weights)[actual]
        ways = (("macro", weights), ("weighted", weights), ("micro", weights), ("macro", even))
        return np.array(
            [roc_auc_score(positive, scores, average=a, sample_weight=w) for a, w in ways]
        )

    estimates, n = areas(counts), counts.sum()
    slopes = np.array([areas(counts + 1e-6 * one) - estimates for one in np.eye(size)]) / 1e-6
    slopes, groups = slopes.repeat(counts, axis=0), actual.repeat(counts)
    spread = sum(slopes[groups == c].var(axis=0, ddof=1) * (groups == c).sum() for c in range(3))
    refs = [*(Ref(scope, "auc") for scope in AVERAGES), Ref("overall", "auc_hand_till")]
    for ref, auc, variance in zip(refs, estimates, spread, strict=True):
        errors = n * (1 - auc)
        trials = (errors + 3) / (errors * variance / (auc * (1 - auc)) + 3 / n)
        expected = proportion_confint(auc * trials, trials, method="wilson")
        assert report.interval(ref) == approx(expected, rel=1e-5), ref


def test_the_variance_of_average_precision_is_close_to_the_bootstrap():
    (actual, scores), rng = binormal(150, 350), np.random.default_rng(1)
    drawn = [
        average_precision_score(actual, scores, sample_weight=rng.exponential(size=500))
        for _ in range(300)
    ]
    assert variances(Ranking.of(actual, scores)).average_precision == approx(np.var(drawn), rel=0.3)


def test_an_auc_near_one_gets_a_lopsided_interval():
    report = judged(scored(*binormal(50, 50, 2.8)))
    (low, high), auc = report.interval(AUC), report.value(AUC)
    assert interval_method(report, AUC) == "DeLong on the logit scale"
    assert auc - low > high - auc and high < 1


@pytest.mark.parametrize(
    ("actual", "scores", "low", "high"),
    [
        ([0] * 30 + [1] * 30, range(60), (0.85, 0.99), 1),
        ([0] * 30 + [1], range(31), (0.1, 0.5), 1),
        ([0, 1] * 30, [7] * 60, (0.3, 0.4), approx(0.64, abs=0.02)),
    ],
    ids=["AUC of 1", "one positive", "all tied"],
)
def test_an_auc_with_no_variance_is_still_uncertain(actual, scores, low, high):
    report = judged(scored(actual, scores))
    assert low[0] < report.interval(AUC)[0] < low[1] and report.interval(AUC)[1] == high
    assert interval_method(report, AUC) == "Newcombe's score method"


@pytest.mark.parametrize("size", [7, 30, 100, 1000])
def test_averaged_aucs_of_constant_scores_are_as_uncertain_as_a_coin(size):
    report = judged(from_predictions(np.arange(size) % 3, scores=np.full((size, 3), 1 / 3)))
    for ref in (*(Ref(scope, "auc") for scope in AVERAGES), Ref("overall", "auc_hand_till")):
        assert report.interval(ref) == approx(proportion_confint(size / 2, size, method="wilson"))


def test_the_band_covers_the_true_curve_and_narrows_with_more_cases():
    held = []
    for seed in range(20):
        rates, band = roc_band(Ranking.of(*binormal(60, 60, seed=seed)), 0.95)
        true = norm.cdf(1 + norm.ppf(rates))
        held.append(((band[:, 0] <= true) & (true <= band[:, 1]))[10:-30])
    assert np.mean(held) > 0.9
    large = roc_band(Ranking.of(*binormal(6000, 6000)), 0.95)[1]
    assert np.diff(large).mean() < np.diff(band).mean() / 5


@pytest.mark.parametrize("lower", [False, True])
def test_stability_brackets_the_true_best_threshold(lower):
    (actual, scores), sign = binormal(400, 400, 2.0), -1 if lower else 1
    found = stability(Ranking.of(actual, sign * scores, lower=lower), Rule("youden"), 0.95, 100)
    assert found.low < sign < found.high
    assert (found.sensitivity + found.specificity) / 2 == approx(norm.cdf(1), abs=0.03)


def test_cases_left_out_do_not_flatter_a_useless_score():
    sums = []
    for seed in range(10):
        found = stability(Ranking.of(*binormal(20, 20, 0, seed)), Rule("youden"), 0.95, 50)
        sums.append(found.sensitivity + found.specificity)
    assert np.mean(sums) == approx(1, abs=0.12)
