"""Predictions as people keep them: with notes below, sums beside, and features among them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from engine.document import Document
from engine.reading import read
from engine.report import evaluate

from .samples import model_of
from .test_reading_predictions import ACTUAL, CALL, CALLED, FEATURE, FLAG, TRUTH, P, Q, auc_of, csv

MATRIX, AUC = confusion_matrix(TRUTH, CALL).tolist(), roc_auc_score(TRUTH, P)
AGE = np.arange(80) * 7 % 53 + 20
WORDS, CODES = {"actual": ACTUAL, "predicted": CALLED}, {"actual": TRUTH, "predicted": CALL}


def matrix_of(model):
    return evaluate(Document((model,))).current.matrix.tolist()


@pytest.mark.parametrize("separator", ";\t |")
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (3, 0, 1, 2)])
def test_decimal_commas_beside_words_are_not_separators(separator, order):
    table = pd.DataFrame({**WORDS, "prob": P, "name": [f"n{i}" for i in range(80)]})
    model = model_of(table.iloc[:, list(order)].to_csv(index=False, sep=separator, decimal=","))
    assert (matrix_of(model), auc_of(model)) == (MATRIX, AUC)


def test_commas_in_a_title_and_in_names_are_not_separators():
    columns = {"name": [f"n{i}, x" for i in range(80)], **WORDS, "prob": P}
    titled = "Run 3, May\nLab 2, north\n" + csv({**WORDS, "prob": P}, sep=";", decimal=",")
    for content in (titled, csv(columns, sep=";", decimal=",")):
        assert auc_of(model_of(content)) == AUC


def test_semicolons_and_spaces_within_cells_leave_the_comma_the_separator():
    assert matrix_of(model_of(csv({**WORDS, "tags": "a;b"}))) == MATRIX
    graded = {"true grade": [f"grade {t}" for t in TRUTH], "score": AGE}
    assert auc_of(model_of(csv(graded))) == roc_auc_score(TRUTH, AGE)


@pytest.mark.parametrize("columns", [WORDS, CODES, {**CODES, "prob": P}])
@pytest.mark.parametrize(
    "notes",
    [
        "Accuracy,0.75",
        "\nAccuracy,0.75",
        "\nSource: lab, 2024",
        "# model: rf, seed=1",
        "\nn,120\nCorrect,93",
        "\nTP,30\nFP,12\nFN,10\nTN,68",
        "\nChecked by,Lab two",
    ],
)
def test_notes_below_the_table_are_not_cases(columns, notes):
    model = model_of(csv(columns) + notes + "\n")
    assert matrix_of(model) == MATRIX
    assert [group.reason for group in model.source.skipped] == ["the row is a note below the table"]


@pytest.mark.parametrize("last", ["maybe,yes", "maybe,unsure", "\nmaybe,maybe", "error,no", "N,no"])
def test_a_rare_class_in_the_last_row_is_a_case(last):
    assert np.sum(matrix_of(model_of(csv(WORDS) + last + "\n"))) == 81


@pytest.mark.parametrize("side", [("Outcome", "Count"), ("Metric", "Score"), ("Class", "Count")])
def test_a_summary_beside_the_table_takes_no_role(side):
    summary = {"": "", side[0]: ["0", "1", *[""] * 78], side[1]: ["30", "50", *[""] * 78]}
    assert matrix_of(model_of(csv(CODES | summary))) == MATRIX


@pytest.mark.parametrize(
    "columns",
    [
        {"actual": TRUTH, "prob": P, "correct_prediction": (TRUTH == CALL) * 1},
        {"actual": TRUTH, "svm": CALL, "correct": (TRUTH == CALL) * 1},
        {"outcome": TRUTH, "predicted": CALL, "True Positive": TRUTH * CALL},
        {"x": FEATURE, "y": P, "label": TRUTH, "pred": CALL},
        {"Ref": [f"A{i}" for i in range(80)], "Outcome": ACTUAL, "Predicted": CALLED},
        {"member": FLAG, "churn": TRUTH, "predicted_churn": CALL},
        {"Recency": AGE, "Frequency": AGE[::-1], "Monetary": FEATURE, **CODES},
        {"part1": FEATURE / 2, "part2": FEATURE / 2, "part3": 1 - FEATURE, **CODES},
        {"y_true": TRUTH, "y_pred": [f"[{c}]" for c in CALL]},
        {"y_true": TRUTH, "y_pred": [f"tensor({c})" for c in CALL]},
        {"class": [f"b'{a}'" for a in ACTUAL], "y_pred": CALLED},
    ],
)
def test_other_columns_do_not_displace_the_classes(columns):
    assert matrix_of(model_of(csv(columns))) == MATRIX


@pytest.mark.parametrize(
    "columns",
    [
        {"is_match": TRUTH, "predicted_match": CALL},
        {"actual": TRUTH, "predicted_error": CALL},
        {"label": TRUTH, "pred_match": CALL},
        {"correct": TRUTH, "predicted_correct": CALL},
        {"correct": TRUTH, "prob": P},
        {"is_true_positive": TRUTH, "score": P},
    ],
)
def test_what_is_predicted_may_itself_be_a_match_or_an_error(columns):
    assert matrix_of(model_of(csv(columns))) == MATRIX


def test_a_name_against_the_values_is_a_question():
    columns = {"Class": AGE % 3 + 1, "Survived": TRUTH, "predicted": CALL}
    assert "It could be Class or Survived" in read(csv(columns)).problem


def test_a_column_named_actual_is_not_given_up_for_a_feature():
    columns = {"actual": np.where(TRUTH, "Poor", "Good"), "class": FLAG, "predicted": CALL}
    assert "no class in common" in read(csv(columns)).problem


@pytest.mark.parametrize(
    "columns",
    [
        {"outcome": TRUTH, "PredictedProbability_1": Q, "PredictedProbability_2": P},
        {"y": TRUTH, "y_1_PREDICTION": P, "y_0_PREDICTION": Q, "POSITIVE_CLASS": 1},
        {"label": TRUTH, "churn_1_PREDICTION": P, "churn_0_PREDICTION": Q},
        {"y_true": TRUTH, "y_prob": [f"[{p}]" for p in P]},
        {"age": AGE, "y": TRUTH, ".fitted": P, ".resid": TRUTH - P, ".hat": FEATURE},
        {"age": AGE, "outcome": TRUTH, "phat": P},
        {"actual": ACTUAL, "X1": Q, "X2": P},
        {"actual": ACTUAL, "0": Q, "1": P},
        {**WORDS, "0": Q, "1": P},
        {"sex_0": FLAG, "sex_1": 1 - FLAG, "actual": TRUTH, "prob": P},
        {"part1": FEATURE, "part2": 1 - FEATURE, "actual": TRUTH, "prob": P},
        {"st": TRUTH, "Prediction (st)": CALL, "Prediction (st) (Confidence)": np.maximum(P, Q)},
        {"label": ACTUAL, "top1": CALLED, "top1_prob": np.maximum(P, Q)},
    ],
)
def test_scores_find_their_class(columns):
    model = model_of(csv(columns))
    assert (matrix_of(model), auc_of(model)) == (MATRIX, pytest.approx(AUC, abs=1e-3))


def test_oranges_rows_of_types_and_flags_are_not_cases():
    names, rest = csv({"class": ACTUAL, "Tree": CALLED, "Tree (no)": Q, "Tree (yes)": P}).split(
        "\n", 1
    )
    model = model_of(f"{names}\nno yes,no yes,continuous,continuous\nclass,meta,meta,meta\n{rest}")
    assert (matrix_of(model), auc_of(model)) == (MATRIX, AUC)


def test_a_variant_of_a_prediction_is_another_model():
    models = read(csv({"y_test": TRUTH, "y_pred": CALL, "y_pred_tuned": FLAG})).models
    assert [model.name for model in models] == ["y_pred", "y_pred_tuned"]


@pytest.mark.parametrize("mark", [".", "-", "NA", "#NULL!", "#DIV/0!", "#NAME?", "#NV", "#Н/Д"])
def test_a_programs_mark_for_a_missing_value_is_no_class(mark):
    model = model_of(csv(CODES) + f"1,{mark}\n{mark},0\n{mark},{mark}\n")
    assert (matrix_of(model), model.source.rows_skipped) == (MATRIX, 3)


def test_punctuation_is_a_class_among_parts_of_speech():
    model = model_of("actual,predicted\nNN,NN\n.,.\n#,#\nNN,.\n-,NN\n")
    assert set(model.data.classes) == {"NN", ".", "#", "-"}


@pytest.mark.parametrize(
    "content",
    [
        "Actual,Predicted,Cases,Percent\n0,0,50,50%\n0,1,10,10%\n1,0,5,5%\n1,1,35,35%",
        "Actual,Predicted,Share,Number\n0,0,49,50\n0,1,11,10\n1,0,6,5\n1,1,34,35",
        "actual,predicted,type,people\nno,no,TN,50\nno,yes,FP,10\nyes,no,FN,5\nyes,yes,TP,35",
        "# A tibble: 4 × 3\n# Groups:   actual [2]\n  actual predicted     n\n"
        "  <fct>  <fct>     <int>\n1 0      0            50\n2 0      1            10\n"
        "3 1      0             5\n4 1      1            35",
    ],
)
def test_long_form_keeps_its_counts_beside_other_columns(content):
    assert matrix_of(model_of(content)) == [[50, 10], [5, 35]]


def test_grouped_rows_keep_their_count_beside_their_averages():
    table = pd.DataFrame({"site": AGE % 5, **CODES, "a": FEATURE, "b": AGE * 1.5})
    means = {"count": ("a", "size"), "mean_a": ("a", "mean"), "mean_b": ("b", "mean")}
    grouped = table.groupby(["site", "actual", "predicted"]).agg(**means)
    assert matrix_of(model_of(grouped.to_csv())) == MATRIX


def test_rows_headed_actual_are_a_matrix_and_not_vectors():
    content = ",Predicted: NO,Predicted: YES,\nActual: NO,50,10,60\nActual: YES,5,35,40"
    assert matrix_of(model_of(content)) == [[50, 10], [5, 35]]


def test_repeated_column_names_are_numbered():
    content = "actual,predicted,x,x 2,x,x\n" + "a,a,1,1,1,1\nb,a,1,1,1,1\n" * 5
    assert read(content).columns[2:] == ["x", "x 2", "x 3", "x 4"]


def test_two_classes_coded_in_two_ways_are_remarked_on():
    (remark,) = model_of(csv({"actual": TRUTH + 1, "predicted": CALL})).source.remarks
    assert remark.startswith("“actual” has 1 and 2, but “predicted” has 0 and 1.")


def test_a_file_sorted_by_class_keeps_its_prediction():
    actual, called = np.repeat(["a", "b", "c"], 1500), np.tile(["a", "b", "c"], 1500)
    model = model_of(csv({"label": actual, "top1": called, "top1_prob": 0.7}))
    assert matrix_of(model) == [[500] * 3] * 3
