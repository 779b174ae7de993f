"""Four counts, TP, FP, FN and TN, as people type them."""

import pytest

from engine.document import Choices
from engine.reading import read

from .samples import model_of

SMALL = [[35, 5], [10, 50]]
LARGE = [[3500, 205], [1010, 12050]]
LINES = "TP: {}\nFP: {}\nFN: {}\nTN: {}\n"


def matrices_of(source, **choices):
    reading = read(source, Choices(**choices))
    assert reading.problem == ""
    return [model.data.cells().tolist() for model in reading.models]


@pytest.mark.parametrize(
    "source",
    [
        "- **TP**: 35\n- **FP**: 10\n- **FN**: 5\n- **TN**: 50\n",
        "1. **TP:** 35\n2. **FP:** 10\n3. **FN:** 5\n4. **TN:** 50\n",
        "TP - 35\nFP - 10\nFN - 5\nTN - 50\n",
        "TP-35, FP-10, FN-5, TN-50",
        "TP -> 35; FP -> 10; FN -> 5; TN -> 50",
        "TP (hits): 35\nFP (false alarms): 10\nFN (misses): 5\nTN (rejections): 50",
        "35 TP, 10 FP, 5 FN, 50 TN",
        "35 true positives\n10 false positives\n5 false negatives\n50 true negatives\n100 in all",
        "We found 35 true-positives, 10 false-positives, 5 false-negatives and 50 true-negatives.",
        "TP\n35\nFP\n10\nFN\n5\nTN\n50\n",
        "epoch 1 tp 35 fp 10 fn 5 tn 50 0.85",
        "TP 35, FP 10, FN 5, TN 50, 100 cases in all",
        "TP=35, FP=10, FN=5, TN=50, 100 total",
        "Of 100, 35 (35%) TP, 10 (10%) FP, 5 (5%) FN, 50 (50%) TN",
        "TP: 35 (35%)\nFP: 10 (10%)\nFN: 5 (5%)\nTN: 50 (50%)\n",
        "Outcome,Count,Share\nTP,35,0.350\nFP,10,0.100\nFN,5,0.050\nTN,50,0.500\n",
        "Outcome\tCount\tShare\nTP\t35\t35%\nFP\t10\t10%\nFN\t5\t5%\nTN\t50\t50%\n",
    ],
)
def test_a_count_stands_after_its_name_or_before_it(source):
    assert matrices_of(source) == [SMALL]


@pytest.mark.parametrize(
    "source",
    [
        "TP = 3,500, FP = 1,010, FN = 205, TN = 12,050",
        "TP=3,500,FP=1,010,FN=205,TN=12,050",
        "TP=3,500\nFP=1,010\nFN=205\nTN=12,050",
        "3,500 TP, 1,010 FP, 205 FN, 12,050 TN",
        "3 500 TP, 1 010 FP, 205 FN, 12 050 TN",
        "TP: 3.500; FP: 1.010; FN: 205; TN: 12.050",
        LINES.format("3,500", "1,010", 205, "12,050"),
        LINES.format("3 500", "1 010", 205, "12 050"),
        LINES.format("3\u202f500", "1\u202f010", 205, "12\u202f050"),
        LINES.format("3'500", "1'010", 205, "12'050"),
        LINES.format("3.5e3", "1.01e+03", 205, 12050),
        'TP,"3,500"\nFP,"1,010"\nFN,205\nTN,"12,050"',
        "TP\t3\xa0500\nFP\t1\xa0010\nFN\t205\nTN\t12\xa0050",
        "TP;FP;FN;TN\n3.500;1.010;205;12.050",
    ],
)
def test_thousands_are_read_whole(source):
    assert matrices_of(source) == [LARGE]


@pytest.mark.parametrize(
    "source",
    [
        LINES.format("3.500", "1.010", 205, "12.050"),
        "TP = 3.500, FP = 1.010, FN = 205, TN = 12.050",
        "TP=3.500,FP=1.010,FN=205,TN=12.050",
        "TP\tFP\tFN\tTN\n3.500\t1.010\t205\t12.050",
    ],
)
def test_a_point_before_three_digits_is_asked_about(source):
    assert "--decimal" in read(source).problem
    assert matrices_of(source, decimal=",") == [LARGE]
    assert matrices_of(source, decimal=".") == [[[3.5, 205], [1.01, 12.05]]]


@pytest.mark.parametrize("counts", [("35%", "10%", "5%", "50%"), ("0,35", "0,1", "0,05", "0,5")])
def test_four_shares_are_not_counts(counts):
    data = model_of(LINES.format(*counts)).data
    assert (data.shares, data.cells().tolist()) == ("all", [[0.35, 0.05], [0.1, 0.5]])


@pytest.mark.parametrize("separator", ",\t ")
def test_the_totals_of_a_grid_are_no_part_of_its_named_counts(separator):
    source = ",Sick,Well,Total\nPos,TP=135,FP=10,145\nNeg,FN=5,TN=150,155"
    assert matrices_of(source.replace(",", separator)) == [[[135, 5], [10, 150]]]


def test_a_weighted_count_keeps_its_thousands_and_its_fraction():
    assert matrices_of(LINES.format("3 500,5", 10, 5, 50)) == [[[3500.5, 5], [10, 50]]]


def test_numbers_on_both_sides_of_the_names_get_a_remark():
    remarks = model_of("epoch 1 tp 35 fp 10 fn 5 tn 50").source.remarks
    assert remarks == ("Each count is taken to follow its name: TP is 35.",)


@pytest.mark.parametrize("separator", ",\t ")
def test_each_column_after_the_names_is_a_model(separator):
    source = "Count,A,B\nTP,35,135\nFP,10,110\nFN,5,7\nTN,50,150".replace(",", separator)
    assert matrices_of(source) == [SMALL, [[135, 7], [110, 150]]]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (LINES.format("3.5k", "1k", 205, "12k"), "“3.5k” is not a number"),
        (LINES.format(35, -10, 5, 50), "negative"),
        (LINES.format("3.500", "1.010", "2.205", "12.050"), "--decimal"),
        ("TP,3,500\nFP,1,010\nFN,205\nTN,12,050", "equally many"),
        (",Sick,Well,Of\nPos,TP = 35,FP = 10,100\nNeg,FN = 5,TN = 50,100", "equally many"),
        ("TP 135 140\nFP 110 105\nFN 105 100\nTN 150 155", "one count or several"),
    ],
)
def test_doubtful_counts_are_refused_with_the_cause(source, cause):
    assert cause in read(source).problem
