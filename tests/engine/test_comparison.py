"""Tests between models, splits, and the rows behind a cell."""

import math

import numpy as np
import pytest
from pytest import approx
from statsmodels.stats.contingency_tables import mcnemar as their_mcnemar
from statsmodels.stats.multitest import multipletests

from engine import Document, InputError, cases, combine, configure, edits, evaluate, open_file
from engine.inference.comparison import holm, mcnemar
from engine.writing.tables import rows_table

from .samples import SCREEN, example, judged, matrix, scored

ACTUAL = np.arange(40) % 2
SCORES = np.random.default_rng(0).normal(size=(2, 40)) + ACTUAL


def pair(*documents):
    return evaluate(combine(*documents)).pairs[0]


def with_ids(ids, scores, actual=ACTUAL):
    rows = (f"p{i},{actual[i % 40]},{scores[i % 40]}" for i in ids)
    return open_file("\n".join(["id,actual,score", *rows]).encode())


def test_paired_delong_agrees_with_proc():
    found = pair(example("markers"))
    assert found.paired and found.delong_p == approx(0.0259432637865336)
    assert found.auc_difference_interval == approx((0.0100963496051884, 0.1582713888646144))


def test_a_split_is_compared_by_the_unpaired_delong_of_proc():
    whole = example("markers").model
    report = evaluate(Document(tuple(cases.split(whole, "site"))))
    assert [(m.name, m.n) for m in report.models] == [("site = north", 118), ("site = south", 122)]
    assert {m.cut.threshold for m in report.models} == {whole.cut().threshold}
    (found,) = report.pairs
    assert not found.paired and math.isnan(found.mcnemar_p)
    assert found.delong_p == approx(0.310206878823362)
    assert found.auc_difference == approx(0.882621951219512 - 0.829787234042553)


def test_a_split_needs_a_column_with_few_values():
    markers = example("markers").model
    for model, column in ((markers, "age"), (markers, "patient_id"), (matrix(SCREEN).model, "x")):
        with pytest.raises(InputError):
            cases.split(model, column)


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0, 7), (5, 5), (12, 3), (400, 460)])
def test_mcnemar_agrees_with_statsmodels(a, b):
    assert mcnemar(a, b) == approx(their_mcnemar([[9, a], [b, 9]], exact=True).pvalue)


def test_mcnemar_counts_the_cases_that_only_one_model_gets_right():
    found = pair(*(configure(scored(ACTUAL, s), threshold=0.5) for s in SCORES))
    a, b = (SCORES >= 0.5) == ACTUAL
    assert (found.only_a_right, found.only_b_right) == ((a & ~b).sum(), (b & ~a).sum())


def test_holm_agrees_with_statsmodels_and_skips_missing_tests():
    p = [0.01, 0.04, 0.03, 0.6]
    expected = [math.nan, *multipletests(p, method="holm")[1]]
    assert holm([math.nan, *p]) == approx(expected, nan_ok=True)


def test_rows_are_matched_by_id_in_any_order():
    in_order = pair(scored(ACTUAL, SCORES[0]), scored(ACTUAL, SCORES[1]))
    shuffled = np.random.default_rng(0).permutation(40)
    by_id = pair(with_ids(range(40), SCORES[0]), with_ids(shuffled, SCORES[1]))
    assert in_order.paired and "matched by id" in by_id.note
    assert by_id.delong_p == approx(in_order.delong_p)


def test_only_the_shared_cases_are_tested():
    found = pair(with_ids(range(40), SCORES[0]), with_ids(range(10, 40), SCORES[1]))
    shared = pair(*(scored(ACTUAL[10:], s[10:]) for s in SCORES))
    assert "30 that both have" in found.note and found.delong_p == approx(shared.delong_p)


@pytest.mark.parametrize(
    ("other", "why"),
    [
        (lambda: with_ids(range(40, 80), SCORES[1]), "share no id"),
        (lambda: with_ids(range(40), SCORES[1], 1 - ACTUAL), "labels differ"),
        (lambda: scored(ACTUAL[:30], SCORES[1, :30]), "numbers of rows"),
        (lambda: matrix(SCREEN), "a matrix"),
        (lambda: scored(ACTUAL, SCORES[1], np.full(40, 0.5)), "weights"),
    ],
)
def test_other_cases_are_not_paired(other, why):
    found = pair(with_ids(range(40), SCORES[0]), other())
    assert not found.paired and why in found.note and math.isnan(found.mcnemar_p)


def test_rows_sorted_by_class_are_not_taken_for_the_same_cases():
    assert not pair(*(scored(np.sort(ACTUAL), s) for s in SCORES)).paired


def test_identical_models_do_not_differ():
    found = pair(edits.duplicate_model(scored(ACTUAL, SCORES[0])))
    assert (found.delong_p, found.mcnemar_p, found.auc_difference_interval) == (1, 1, (0, 0))


def test_one_positive_or_no_variance_gives_a_reason_and_no_p():
    lone = pair(edits.duplicate_model(scored([0, 0, 0, 1], [1, 2, 3, 4])))
    opposed = pair(scored(ACTUAL, ACTUAL), scored(ACTUAL, -ACTUAL))
    assert math.isnan(lone.delong_p) and "two cases" in lone.note
    assert math.isnan(opposed.delong_p) and "no variance" in opposed.note


@pytest.mark.parametrize(
    ("name", "options"),
    [("animals", {}), ("markers", {}), ("logistic", {"positive": 0, "lower_is_positive": True})],
)
def test_the_rows_behind_each_cell_are_as_many_as_it_counts(name, options):
    report = judged(configure(example(name), **options))
    for cell, count in np.ndenumerate(report.matrix):
        assert len(cases.behind(report, cell)) == count


def test_the_most_confident_errors_come_first_with_their_row_numbers():
    content = b"name,actual,score\na,0,0.6\nb,,0.7\nc,0,0.9\nd,1,0.4\ne,1,0.1\nf,1,0.8\n"
    report = judged(open_file(content))
    for cell, expected in (((0, 1), ["4c", "2a"]), ((1, 0), ["6e", "5d"])):
        rows = rows_table(report, cases.behind(report, cell)).rows()
        assert [row[0].text + row[1].text for row in rows] == expected
