"""Models from arrays."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score

from engine.errors import InputError
from engine.reading.arrays import from_matrix, from_predictions, rank

RANDOM = np.random.default_rng(0)
ACTUAL, PREDICTED = RANDOM.integers(0, 3, (2, 200))
WEIGHTS = RANDOM.random(200)


@pytest.mark.parametrize(
    "spell",
    [np.array, list, pd.Categorical, lambda c: c * 5, lambda c: c - 1.0, lambda c: c.astype(str)],
)
def test_labels_of_any_type_give_scikit_learns_matrix(spell):
    data = from_predictions(spell(ACTUAL), spell(PREDICTED), weights=WEIGHTS).model.data
    expected = confusion_matrix(ACTUAL, PREDICTED, sample_weight=WEIGHTS)
    np.testing.assert_allclose(data.matrix, expected)


def test_the_largest_score_is_the_predicted_class():
    scores = [[0.1, 0.7, 0.2], [0.6, 0.3, 0.1], [0.2, 0.2, 0.6]]
    data = from_predictions(["a", "c", "a"], scores=scores, classes=["c", "a", "b"]).model.data
    assert (data.classes, data.predicted.tolist()) == (("a", "b", "c"), [0, 2, 1])


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_label_skips_its_case(missing):
    model = from_predictions(["a", missing, "b"], ["a", "a", "a"]).model
    assert model.data.matrix.tolist() == [[1, 0], [1, 0]]
    assert model.source.rows_skipped == 1


def test_a_matrix_without_names_has_numbered_classes():
    assert from_matrix([[9, 1], [2, 8]]).model.data.classes == ("0", "1")


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_rank_agrees_with_scikit_learn_on_tied_scores(weights):
    ranking = rank(ACTUAL == 1, PREDICTED, weights)
    for ours, theirs in (
        (ranking.auc, roc_auc_score),
        (ranking.average_precision, average_precision_score),
    ):
        assert ours == pytest.approx(theirs(ACTUAL == 1, PREDICTED, sample_weight=weights))


@pytest.mark.parametrize(
    "call",
    [
        lambda: from_predictions([0, 1]),
        lambda: from_predictions([], []),
        lambda: from_predictions([0, 1], [0]),
        lambda: from_predictions([0, 1], scores=0.5),
        lambda: from_predictions([0, 1], scores=["high", "low"]),
        lambda: from_predictions([0, 1], [0.31, 0.72]),
        lambda: from_matrix([[1, 2, 3], [4, 5, 6]]),
        lambda: rank([1, 2], [0.1, 0.2]),
        lambda: rank([0, 1], [0.1, np.nan]),
        lambda: rank([0, 1], ["low", "high"]),
    ],
)
def test_unusable_arrays_raise_the_apps_own_error(call):
    with pytest.raises(InputError):
        call()
