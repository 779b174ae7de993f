"""Metrics of a matrix, against scikit-learn and by hand."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics as sk

from engine import InputError, Ref, evaluate, from_predictions, text
from engine.metrics import CLASS_METRICS

from .samples import SCREEN, THREE, example, matrices, matrix

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")


def values(*arguments, **settings):
    return evaluate(matrix(*arguments, **settings)).current.values


def as_rows(cells):
    actual, predicted = np.nonzero(cells)
    return {"y_true": actual, "y_pred": predicted, "sample_weight": cells[actual, predicted]}


def test_the_cancer_screen_has_the_textbook_values():
    by_hand = {"tp": 9, "fn": 1, "fp": 30, "tn": 60, "support": 10}
    by_hand |= {"precision": 9 / 39, "recall": 0.9, "specificity": 2 / 3, "npv": 60 / 61}
    by_hand |= {"fpr": 1 / 3, "fnr": 0.1, "f1": 18 / 49, "fbeta": 45 / 79, "jaccard": 9 / 40}
    by_hand |= {"youden": 0.9 - 1 / 3, "lr_positive": 2.7, "lr_negative": 0.15, "dor": 18}
    found = values(SCREEN)
    assert {m.key: found["class", m.key][0] for m in CLASS_METRICS} == approx(by_hand)
    assert found["overall", "majority_baseline"] == 0.9


@given(matrices(), st.sampled_from([1, 0.37]), st.booleans())
def test_averages_agree_with_scikit_learn(cells, scale, exclude):
    found, rows = values(cells * scale, beta=0.5, exclude_undefined=exclude), as_rows(cells * scale)
    for scope in ("macro", "weighted", "micro"):
        options = {"average": scope, "zero_division": np.nan if exclude else 0, **rows}
        precision, recall, fbeta, _ = sk.precision_recall_fscore_support(beta=0.5, **options)
        expected = {"precision": precision, "recall": recall, "fbeta": fbeta}
        expected["f1"] = sk.f1_score(**options)
        expected["jaccard"] = sk.jaccard_score(average=scope, **rows)
        for key, value in expected.items():
            assert np.nan_to_num(found[scope, key]) == approx(np.nan_to_num(value)), (scope, key)


@given(matrices())
def test_rates_that_use_true_negatives_follow_from_each_class_table(cells):
    found, rows = values(cells), as_rows(cells)
    tn, fp, fn, tp = sk.multilabel_confusion_matrix(**rows).reshape(-1, 4).T

    def rates(tn, fp, fn, tp):
        with np.errstate(invalid="ignore"):
            fpr, fnr, npv = fp / (fp + tn), fn / (fn + tp), tn / (tn + fn)
        return {"fpr": fpr, "fnr": fnr, "specificity": 1 - fpr, "npv": npv, "youden": 1 - fpr - fnr}

    micro = rates(tn.sum(), fp.sum(), fn.sum(), tp.sum())
    for key, each in rates(tn, fp, fn, tp).items():
        assert found["macro", key] == approx(np.nan_to_num(each).mean())
        assert found["weighted", key] == approx(np.average(np.nan_to_num(each), weights=tp + fn))
        assert found["micro", key] == approx(micro[key], nan_ok=True)


@given(matrices())
def test_overall_metrics_agree_with_scikit_learn(cells):
    found, rows = values(cells), as_rows(cells)
    assert found["overall", "accuracy"] == approx(sk.accuracy_score(**rows))
    assert found["overall", "balanced_accuracy"] == approx(sk.balanced_accuracy_score(**rows))
    assert np.nan_to_num(found["overall", "mcc"]) == approx(sk.matthews_corrcoef(**rows))
    actual, predicted, weights = rows.values()
    for key, kind in (
        ("kappa", None),
        ("kappa_linear", "linear"),
        ("kappa_quadratic", "quadratic"),
    ):
        kappa = sk.cohen_kappa_score(
            actual, predicted, labels=range(len(cells)), weights=kind, sample_weight=weights
        )
        assert found["overall", key] == approx(kappa, nan_ok=True)


def test_weighted_rows_give_the_matrix_of_scikit_learn():
    rng = np.random.default_rng(0)
    (actual, predicted), weights = rng.integers(0, 20, (2, 2000)), rng.random(2000)
    report = evaluate(from_predictions(actual, predicted, weights=weights)).current
    assert report.matrix == approx(sk.confusion_matrix(actual, predicted, sample_weight=weights))


def test_the_two_macro_f1s_differ():
    found = evaluate(example("imbalanced_2")).current.values
    assert found["overall", "f1_of_macro_means"] == approx(0.456, abs=5e-4)
    assert found["macro", "f1"] == approx(0.318, abs=5e-4)


def test_zero_over_zero_is_undefined_with_a_reason():
    report = evaluate(matrix([[0, 5], [0, 5]])).current
    assert math.isnan(report.value(Ref("class", "precision", 0)))
    assert report.why_undefined(Ref("class", "precision", 0)) == "no case was predicted A"
    assert report.value(Ref("class", "f1", 0)) == 0
    assert math.isnan(report.value(Ref("overall", "mcc")))


def test_a_class_that_is_empty_on_both_axes_is_in_no_average():
    plain, padded = values(THREE), values(np.pad(THREE, (0, 1)))
    for key in plain:
        assert key[0] == "class" or padded[key] == approx(plain[key]), key


def test_a_count_of_a_trillion_does_not_swamp_the_others():
    tp, fn, fp, tn = 3, 1, 2, 10**12
    found = values([[tp, fn], [fp, tn]])
    cross = Fraction(tp * tn - fp * fn)
    mcc = math.sqrt(cross**2 / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))
    kappa = float(2 * cross / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)))
    assert found["overall", "mcc"] == approx(mcc, rel=1e-12)
    for key in ("kappa", "kappa_linear", "kappa_quadratic"):
        assert found["overall", key] == approx(kappa, rel=1e-12)
    assert found["class", "tn"].tolist() == [tn, tp]


@pytest.mark.parametrize(
    ("shares", "axis", "known", "unknown"),
    [
        ("row", 1, "recall", "precision"),
        ("column", 0, "precision", "recall"),
        ("all", None, "f1", "support"),
    ],
)
def test_shares_give_only_what_they_determine(shares, axis, known, unknown):
    found = values(THREE / np.sum(THREE, axis, keepdims=True), shares=shares)
    assert not np.isnan(found["class", known]).any()
    assert np.isnan(found["class", unknown]).all()
    for key, true in values(THREE).items():
        assert np.isnan(found[key]).all() or found[key] == approx(true, nan_ok=True), key


@pytest.mark.parametrize(
    ("cells", "shares"), [(SCREEN, None), ([[0.9, 0.1], [1 / 3, 2 / 3]], "row")]
)
def test_another_prevalence_follows_bayes_rule(cells, shares):
    found = values(cells, shares=shares, prevalence=0.01)
    assert found["prevalence", "precision"] == approx(0.009 / (0.009 + 0.33))
    assert found["prevalence", "npv"] == approx(0.66 / (0.66 + 0.001))
    assert found["prevalence", "accuracy"] == approx(0.669)


@pytest.mark.parametrize(
    "cells", [[[1]], [[1, 2]], [[1, -1], [0, 0]], [[1, np.nan], [0, 0]], [[1e16, 0], [0, 0]]]
)
def test_what_is_no_confusion_matrix_is_refused(cells):
    with pytest.raises(InputError):
        matrix(cells)


def test_numbers_are_spelled_for_people():
    assert [text.count(v) for v in (1e12, 2.5, math.nan)] == [
        "1,000,000,000,000",
        "2.5",
        "undefined",
    ]
    assert [text.rate(v) for v in (-0.0001, -0.25, 18)] == ["0.000", "−0.250", "18.00"]
    assert list(map(text.share, (0, 2e-5, 0.0004, 0.25))) == ["0.0%", "< 0.01%", "0.04%", "25.0%"]
    assert text.listed("abcd", 2) == "a, b and 2 more"
