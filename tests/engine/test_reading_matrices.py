"""Matrices as spreadsheets, libraries and papers lay them out."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.reading import read

from .samples import model_of

TWO = [[50, 7], [3, 40]]
THREE = [[13, 2, 1], [4, 15, 0], [3, 5, 20]]
PETS = ("bird", "cat", "dog")


def cells_of(source, **choices):
    model = model_of(source, **choices)
    return model.counts(model.cut())[1].tolist()


UNLABELLED = {
    "spreadsheet": "50\t7\r\n3\t40\r\n",
    "numpy": "[[50  7]\n [ 3 40]]",
    "numpy repr": "array([[50.,  7.],\n       [ 3., 40.]], dtype=float32)",
    "savetxt": "5.0e+01 7.0e+00\n3.0e+00 4.0e+01\n",
    "torch": "tensor([[50,  7],\n        [ 3, 40]], device='cuda:0')",
    "tensorflow": "tf.Tensor(\n[[50  7]\n [ 3 40]], shape=(2, 2), dtype=int32)",
    "matlab literal": "C = [50 7; 3 40];",
    "matlab": ">> C = confusionmat(a, p)\n\nC =\n\n    50     7\n     3    40\n",
    "matlab typed": "C =\n\n  2×2 int32 matrix\n\n   50    7\n    3   40\n",
    "matlab factor": "C =\n\n   1.0e+03 *\n\n    0.0500    0.0070\n    0.0030    0.0400\n",
    "matlab in pieces": "C =\n\n  Column 1\n\n    50\n     3\n\n  Column 2\n\n     7\n    40\n",
    "title": "Confusion matrix\n50 7\n3 40",
    "julia": "2×2 Matrix{Int64}:\n 50   7\n  3  40\n",
    "r": "     [,1] [,2]\n[1,]   50    7\n[2,]    3   40\n",
    "log": "Epoch 1 [0.5, 0.2] loss 0.3\nConfusion matrix:\n[[50  7]\n [ 3 40]]\nAccuracy: 0.90",
    "latex": "\\begin{bmatrix} 50 & 7 \\\\ 3 & 40 \\end{bmatrix}",
    "totals": "50,7,57\n3,40,43\n53,47,100\n",
    "four columns": "TN,FP,FN,TP\n40,3,7,50\n",
    "four pairs": "TP = 50, FP = 3, FN = 7, TN = 40",
    "four lines": "True positives: 50\nFalse positives: 3\nFalse negatives: 7\nTrue negatives: 40",
    "four keys": '{"tp": 50, "fp": 3, "fn": 7, "tn": 40, "accuracy": 0.9}',
    "json": '{"accuracy": 0.9, "confusion_matrix": [[50, 7], [3, 40]]}',
}


@pytest.mark.parametrize("source", UNLABELLED.values(), ids=UNLABELLED)
def test_a_matrix_without_labels_keeps_its_layout(source):
    assert cells_of(source) == TWO
    assert model_of(source).data.classes in (("0", "1"), ("1", "2"), ("Positive", "Negative"))


CARET = """Confusion Matrix and Statistics

          Reference
Prediction no yes
       no  50   3
       yes  7  40

               Accuracy : 0.9
                 95% CI : (0.8238, 0.951)
    No Information Rate : 0.57
"""
WEKA = """Correctly Classified Instances          90               90      %

=== Confusion Matrix ===

  a  b   <-- classified as
 50  7 |  a = no
  3 40 |  b = yes
"""
LATEX = r"""\begin{tabular}{llrr}
\toprule
 & & \multicolumn{2}{c}{Actual} \\
 & & no & yes \\ \midrule
\multirow{2}{*}{Predicted} & no & \textbf{50} & 3 \\
 & yes & 7 & \textbf{40} \\
\bottomrule
\end{tabular}"""
HEADED = {
    "caret": CARET,
    "weka": WEKA,
    "latex": LATEX,
    "to_latex": "\\begin{tabular}{lrr}\n\\toprule\nactual & no & yes \\\\\npredicted &  &  \\\\\n"
    "\\midrule\nno & 50 & 3 \\\\\nyes & 7 & 40 \\\\\n\\bottomrule\n\\end{tabular}\n",
    "corner": "Predicted \\ Actual,no,yes\nno,50,3\nyes,7,40\n",
    "prefixes": ",pred_yes,pred_no\nActual no,7,50\nActual yes,40,3\n",
    "korean": "\t실제 no\t실제 yes\n예측 no\t50\t3\n예측 yes\t7\t40\n",
    "markdown": "| | Actual no | Actual yes |\n|---|--:|--:|\n| Predicted no | **50** | 3 |\n"
    "| Predicted yes | 7 | **40** |\n",
    "terse markdown": "|actual|no|yes|\n|-|:-:|-:|\n|no|50|7|\n|yes|3|40|",
    "two levels": "My model\n\n,,Predicted,,\n,,no,yes,Total\nActual,no,50,7,57\n,yes,3,40,43\n"
    ",Total,53,47,100\n",
    "totals first": "actual,N,no,yes\nEverything,100,53,47\nno,57,50,7\nyes,43,3,40\n",
    "rates": "actual,no,yes,Recall\nno,50,7,87.7%\nyes,3,40,93.0%\nPrecision,94.3%,85.1%,\n",
    "rapidminer": "\ttrue no\ttrue yes\tclass precision\npred. no\t50\t3\t94.34%\n"
    "pred. yes\t7\t40\t85.11%\nclass recall\t87.72%\t93.02%\t\n",
    "long, any name": "actual,predicted,value\nno,no,50\nno,yes,7\nyes,no,3\nyes,yes,40\n",
    "tibble": "# A tibble: 4 × 3\n  truth estimate     n\n  <fct> <fct>    <int>\n"
    "1 no    no          50\n2 no    yes          7\n3 yes   no           3\n4 yes   yes   40\n",
    "spss": ",,,Predicted,,\n,Observed,,no,yes,Percentage Correct\nStep 1,Churn,no,50,7,87.7\n"
    ",,yes,3,40,93.0\n,Overall Percentage,,,,90.0",
    "long": "Prediction,Reference,Freq\nno,no,50\nyes,no,7\nno,yes,3\nyes,yes,40\n",
}


@pytest.mark.parametrize("source", HEADED.values(), ids=HEADED)
def test_headings_give_the_classes_and_the_orientation(source):
    model = model_of(source)
    assert (model.data.classes, cells_of(source)) == (("no", "yes"), TWO)
    assert not model.source.orientation_assumed


@pytest.mark.parametrize(
    "source",
    [
        ",Disease present,Disease absent,Total\nTest +,50,3,53\nTest -,7,40,47\nTotal,57,43,100",
        ",Sick,Healthy\nPositive,50 (TP),3 (FP)\nNegative,7 (FN),40 (TN)",
        ",질병 있음,질병 없음\n검사 양성,50,3\n검사 음성,7,40",
    ],
)
def test_a_diagnostic_table_has_the_disease_as_the_truth(source):
    assert cells_of(source) == TWO


@pytest.mark.parametrize(
    "source",
    [
        WEKA.replace("= no", "= 0").replace("= yes", "= 1"),
        "Confusion Matrix (Act/Pred) for max f1 @ threshold = 0.4\n       0   1   Error   Rate\n"
        "0      50  7   0.1228  (7.0/57.0)\n1      3   40  0.0698  (3.0/43.0)\n"
        "Total  53  47  0.1     (10.0/100.0)\n",
    ],
    ids=["weka", "h2o"],
)
def test_numbers_as_labels_are_not_counts(source):
    assert (model_of(source).data.classes, cells_of(source)) == (("0", "1"), TWO)


def test_silent_headings_leave_the_orientation_assumed_and_changeable():
    source = ",no,yes\nno,50,3\nyes,7,40\n"
    assert model_of(source).source.orientation_assumed
    assert cells_of(source, rows="predicted") == TWO


def frames(classes):
    counts = np.ravel(THREE)
    actual = pd.Series(np.repeat(np.repeat(classes, 3), counts), name="actual")
    predicted = pd.Series(np.repeat(np.tile(classes, 3), counts), name="predicted")
    levels = [pd.MultiIndex.from_product([[role], classes]) for role in ("Actual", "Predicted")]
    return {
        "crosstab": pd.crosstab(actual, predicted),
        "transposed": pd.crosstab(predicted, actual),
        "margins": pd.crosstab(actual, predicted, margins=True),
        "unnamed": pd.crosstab(actual.to_numpy(), predicted.to_numpy()),
        "frame": pd.DataFrame(THREE, classes, classes),
        "prefixed": pd.DataFrame(
            THREE, [f"Actual {c}" for c in classes], [f"Predicted {c}" for c in classes]
        ),
        "two levels": pd.DataFrame(THREE, *levels),
    }


@pytest.mark.parametrize("writer", ["to_string", "to_csv"])
@pytest.mark.parametrize(
    "classes", [PETS, (0, 1, 2), (-1, 0, 1), ("big bird", "cat", "dog 2"), ("1", "2", "more")]
)
def test_pandas_tables_give_their_classes_and_counts(classes, writer):
    for name, frame in frames(list(classes)).items():
        source = getattr(frame, writer)()
        assert model_of(source).data.classes == tuple(map(str, classes)), name
        assert cells_of(source) == THREE, name


@pytest.mark.parametrize("orient", ["split", "records", "index", "columns", "values", "table"])
@pytest.mark.parametrize("classes", [PETS, (0, 1, 2)])
def test_every_json_layout_of_pandas_gives_the_matrix(classes, orient):
    assert cells_of(frames(list(classes))["prefixed"].to_json(orient=orient)) == THREE


@given(
    st.sampled_from([("A", "B", "C", "D", "E"), ("True", "False"), ("Class 1", "Class 2", "x")]),
    st.lists(st.integers(0, 9), min_size=25, max_size=25),
    st.sampled_from(["to_string", "to_csv"]),
)
def test_any_small_counts_come_back_from_a_labelled_table(classes, counts, writer):
    size = len(classes)
    cells = np.reshape(counts, (5, 5))[:size, :size] + 20 * np.eye(size, k=-1, dtype=int)
    assert cells_of(getattr(pd.DataFrame(cells, classes, classes), writer)()) == cells.tolist()


def test_nested_json_keys_do_not_say_which_axis_is_actual():
    model = model_of(json.dumps({"no": {"no": 50, "yes": 7}, "yes": {"no": 3, "yes": 40}}))
    assert model.data.cells().tolist() == TWO
    assert model.source.orientation_assumed


def test_a_class_that_is_never_predicted_gets_a_column_of_zeros():
    source = "actual,dog,bird\nbird,1,13\ncat,0,4\ndog,20,3\n"
    assert cells_of(source) == [[13, 0, 1], [4, 0, 0], [3, 0, 20]]


@pytest.mark.parametrize("above", ["Predictions,,\n,,\n", "# By: me\n", "Details,Values,\n", ""])
@pytest.mark.parametrize("below", ["", ",-,-\n"])
def test_titles_and_units_do_not_turn_the_matrix(above, below):
    assert cells_of(f"{above}actual,no,yes\n{below}no,50,7\nyes,3,40\n") == TWO


def test_an_empty_cell_is_0_with_a_remark():
    model = model_of(",a,b\na,50,\nb,3,40\n")
    assert model.data.cells().tolist() == [[50, 0], [3, 40]]
    assert model.source.remarks == ("0 is taken for 1 cell with no number.",)


@pytest.mark.parametrize(
    "source", ["1,250\t7\n3\t12,040", "1.250;7\n3;12.040", "1 250;7\n3;12 040", "1'250,7\n3,12'040"]
)
def test_thousands_separators_are_not_decimal_marks(source):
    assert cells_of(source) == [[1250, 7], [3, 12040]]


@pytest.mark.parametrize(
    ("source", "shares", "cells"),
    [
        ("0.9,0.1\n0.25,0.75", "row", [[0.9, 0.1], [0.25, 0.75]]),
        ("0,9;0,25\n0,1;0,75", "column", [[0.9, 0.25], [0.1, 0.75]]),
        ("50%\t7%\n3%\t40%", "all", [[0.5, 0.07], [0.03, 0.4]]),
        ("90,10\n25,75", None, [[90, 10], [25, 75]]),
    ],
)
def test_shares_are_known_by_what_adds_up_to_a_whole(source, shares, cells):
    data = model_of(source).data
    assert data.shares == shares
    np.testing.assert_allclose(data.cells(), cells)


@pytest.mark.parametrize(
    "source",
    [
        "Forest\n[[50 7]\n [3 40]]\nTree\n[[9 1]\n [2 8]]\n",
        "Forest\n,a,b\na,50,7\nb,3,40\n\nTree\n,a,b\na,9,1\nb,2,8\n",
        "Forest,,,,Tree,,\n,a,b,,,a,b\na,50,7,,a,9,1\nb,3,40,,b,2,8\n",
        "[[[50, 7], [3, 40]], [[9, 1], [2, 8]]]",
        "model,TP,FN,FP,TN\nForest,50,7,3,40\nTree,9,1,2,8\n",
    ],
)
def test_each_of_several_matrices_can_be_picked(source):
    assert len(read(source).blocks) == 2
    assert [cells_of(source, block=n) for n in (1, 2)] == [TWO, [[9, 1], [2, 8]]]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "empty"),
        ("5,2,9\n4,7,6", "square"),
        (",a,b\na,5,x\nb,1,2", "“x” is not a number"),
        ("  precision recall f1-score support\n0 0.9 0.8 0.85 57\n1 0.8 0.9 0.85 43", "metrics"),
        ("5,-2\n1,3", "negative"),
        (",a,b,c\na,5,1,0\nb,1,2,0\nc,1", "cut short"),
        ("50%,30%\n10%,70%", "do not add up"),
        (str(np.eye(40, dtype=int)), "left out"),
        (repr(pd.DataFrame(np.eye(70, dtype=int))), "left out"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_cause(source, cause):
    assert cause in read(source).problem


def test_a_matrix_of_a_thousand_classes_is_read_whole(tmp_path):
    cells = np.random.default_rng(0).poisson(0.05, (1000, 1000)) + 50 * np.eye(1000, dtype=int)
    pd.DataFrame(cells).to_csv(tmp_path / "wide.csv")
    np.testing.assert_array_equal(model_of(tmp_path / "wide.csv").data.cells(), cells)
