"""Cross tables as R, Spark, SPSS and Stata print them, and as papers label them."""

import pytest

from .samples import model_of

CELLS = [[50, 10], [5, 35]]
ROWS_ACTUAL = "{},0,1\n0,50,10\n1,5,35\n"
ROWS_PREDICTED = "{},0,1\n0,50,5\n1,10,35\n"

STATA = """Logistic model for low

              -------- True --------
Classified |         D            ~D  |      Total
-----------+--------------------------+-----------
     +     |        35            10  |         45
     -     |         5            50  |         55
-----------+--------------------------+-----------
   Total   |        40            60  |        100

Classified + if predicted Pr(D) >= .5
True D defined as low != 0
--------------------------------------------------
Sensitivity                     Pr( +| D)   87.50%
Specificity                     Pr( -|~D)   83.33%
Positive predictive value       Pr( D| +)   77.78%
Negative predictive value       Pr(~D| -)   90.91%
--------------------------------------------------
False + rate for true ~D        Pr( +|~D)   16.67%
False - rate for true D         Pr( -| D)   12.50%
False + rate for classified +   Pr(~D| +)   22.22%
False - rate for classified -   Pr( D| -)    9.09%
--------------------------------------------------
Correctly classified                        85.00%
--------------------------------------------------
"""
SPSS = """predicted * actual Crosstabulation,,,,
Count,,,,
,,actual,,Total
,,No,Yes,
predicted,No,50,5,55
,Yes,10,35,45
Total,,60,40,100
""".replace(",", "\t")
SPSS_PERCENT = """predicted * actual Crosstabulation
,,,actual,,Total
,,,No,Yes,
predicted,No,Count,50,5,55
,,Expected Count,33.0,22.0,55.0
,,% within actual,83.3%,12.5%,55.0%
,Yes,Count,10,35,45
,,Expected Count,27.0,18.0,45.0
,,% within actual,16.7%,87.5%,45.0%
Total,,Count,60,40,100
,,Expected Count,60.0,40.0,100.0
,,% within actual,100.0%,100.0%,100.0%
""".replace(",", "\t")
NAMED = {
    "r, a dotted variable": "        Direction\nglm.pred No Yes\n     No  50   5\n     Yes 10  35",
    "r, one variable": "        \nknn_pred No Yes\n     No  50   5\n     Yes 10  35",
    "r, a variable above": "     true_species\nfit   No Yes\n  No  50   5\n  Yes 10  35",
    "tibble": "# A tibble: 2 × 3\n  actual    No   Yes\n  <fct>  <int> <int>\n"
    "1 No        50    10\n2 Yes        5    35\n",
    "data frame": "  predicted No Yes\n1        No 50   5\n2       Yes 10  35\n",
    "data frame, saved": '"","actual","No","Yes"\n"1","No",50,10\n"2","Yes",5,35\n',
    "reset_index": ",actual,No,Yes\n0,No,50,10\n1,Yes,5,35\n",
    "sizes": "actual,No (n=55),Yes (n = 45)\nNo (N=60),50,10\nYes [n=40],5,35\n",
    "spss": SPSS,
    "spss with percentages": SPSS_PERCENT,
}
NUMBERED = {
    "tibble": "# A tibble: 2 × 3\n  actual   `0`   `1`\n  <fct>  <int> <int>\n"
    "1 0         50    10\n2 1          5    35\n",
    "data.table": "   actual  0  1\n1:      0 50 10\n2:      1  5 35\n",
    "data.table with types": "Key: <actual>\n   actual     0     1\n    <num> <int> <int>\n"
    "1:      0    50    10\n2:      1     5    35\n",
    "spss": SPSS.replace("No", "0").replace("Yes", "1"),
    "spss with percentages": SPSS_PERCENT.replace("No", "0").replace("Yes", "1"),
    "spark": "+----------------+---+---+\n|label_prediction|0.0|1.0|\n+----------------+---+---+\n"
    "|             0.0| 50| 10|\n|             1.0|  5| 35|\n+----------------+---+---+\n",
}


def stated(source):
    model = model_of(source)
    assert not model.source.orientation_assumed
    return model.data.classes, model.data.cells().tolist()


@pytest.mark.parametrize("source", NAMED.values(), ids=NAMED)
def test_named_classes(source):
    assert stated(source) == (("No", "Yes"), CELLS)


@pytest.mark.parametrize("source", NUMBERED.values(), ids=NUMBERED)
def test_numbered_classes(source):
    assert stated(source) == (("0", "1"), CELLS)


@pytest.mark.parametrize(
    "corner", ["label_prediction", "indexedLabel_prediction", "actual_predicted", "y_true_y_pred"]
)
def test_a_corner_names_the_truth_first(corner):
    assert stated(ROWS_ACTUAL.format(corner))[1] == CELLS


@pytest.mark.parametrize(
    "corner", ["prediction_label", "predicted_actual", "prediction_Survived", "y_pred", "pred_rf"]
)
def test_a_corner_names_the_prediction_first(corner):
    assert stated(ROWS_PREDICTED.format(corner))[1] == CELLS


@pytest.mark.parametrize("corner", ["label_pred", "Survived_prediction", "Count of predicted"])
def test_a_corner_that_can_be_read_both_ways_settles_nothing(corner):
    assert model_of(ROWS_ACTUAL.format(corner)).source.orientation_assumed


def test_a_corner_under_the_heading_of_the_columns_is_one_name():
    source = "                actual\nlabel_prediction  0  1\n               0 50  5\n  1 10 35"
    assert stated(source)[1] == CELLS


def test_numbered_columns_under_a_heading_can_be_in_any_order():
    source = "       actual\npredicted  1  0\n    FALSE  5 50\n    TRUE  35 10\n"
    assert stated(source) == (("FALSE", "TRUE"), CELLS)


def test_the_size_of_a_group_is_no_part_of_its_name():
    source = (
        ",Disease present (n=40),Disease absent (n=60)\nTest positive,35,10\nTest negative,5,50"
    )
    assert stated(source) == (("Disease present", "Disease absent"), [[35, 5], [10, 50]])


def test_the_class_that_is_paired_with_a_plus_is_the_positive_one():
    assert stated(STATA) == (("D", "~D"), [[35, 5], [10, 50]])
    assert model_of(STATA).positive == "D"


def test_a_pair_that_a_widened_data_frame_lacks_is_0():
    source = (
        "  actual     a     b\n  <fct>  <int> <int>\n1 a         50    NA\n2 b          5    35"
    )
    assert stated(source) == (("a", "b"), [[50, 0], [5, 35]])
    assert model_of(source).source.remarks == ("0 is taken for 1 cell with no number.",)


def test_an_empty_row_and_column_for_missing_values_are_no_class():
    source = "predicted\nactual No Yes <NA>\nNo 50 10 0\nYes 5 35 0\n<NA> 0 0 0"
    assert stated(source) == (("No", "Yes"), CELLS)


def test_a_statistic_on_both_axes_is_no_class():
    source = (
        "OID,ClassValue,C_1,C_2,Total,U_Accuracy,Kappa\n0,C_1,50,5,55,0.909,0\n"
        "1,C_2,10,35,45,0.778,0\n2,Total,60,40,100,0,0\n3,P_Accuracy,0.833,0.875,0,0.85,0\n"
        "4,Kappa,0,0,0,0,0.694\n"
    )
    assert stated(source) == (("C_1", "C_2"), CELLS)


@pytest.mark.parametrize("cells", [CELLS, [[50, 0], [0, 35]], [[0.9, 0.1], [0.25, 0.75]]])
@pytest.mark.parametrize("name", ["kappa", "Accuracy"])
def test_a_class_may_have_the_name_of_a_statistic(name, cells):
    (a, b), (c, d) = cells
    source = f"actual / predicted,{name},lambda\n{name},{a},{b}\nlambda,{c},{d}"
    assert stated(source) == ((name, "lambda"), cells)
