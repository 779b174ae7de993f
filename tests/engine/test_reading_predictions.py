"""Tables of predictions: the columns' roles, the labels, and the rows that are skipped."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from engine import cli
from engine.reading import read

from .samples import model_of

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.integers(0, 2, 80)
P = (1 / (1 + np.exp(1 - 2 * TRUTH - RANDOM.normal(0, 1.3, 80)))).round(4)
Q = (1 - P).round(4)
CALL = (P >= 0.5).astype(int)
SURE = np.maximum(P, Q)
FEATURE, FLAG = RANDOM.random(80).round(3), RANDOM.integers(0, 2, 80)
ACTUAL, CALLED = (np.array(["no", "yes"])[codes] for codes in (TRUTH, CALL))


def csv(columns, **options):
    return pd.DataFrame(columns).to_csv(index=False, **options)


def auc_of(model):
    score = model.data.score_for(1)
    return roc_auc_score(model.data.actual, -score.values if score.of == 0 else score.values)


HABITS = {
    "scikit-learn": {"y_true": TRUTH, "y_pred": CALL, "y_prob": P},
    "only a score": {"label": TRUTH, "score": P},
    "probabilities as y_pred": {"y_test": TRUTH, "y_pred": P},
    "list": {
        "label": TRUTH,
        "probs": [str([float(q), float(p)]) for q, p in zip(Q, P, strict=True)],
    },
    "tidymodels": {".pred_class": CALLED, ".pred_no": Q, ".pred_yes": P, "churn": ACTUAL},
    "caret": {"pred": CALLED, "obs": ACTUAL, "no": Q, "yes": P, "rowIndex": range(80), "mtry": 2},
    "h2o": {"predict": CALL, "p0": Q, "p1": P, "response": TRUTH},
    "pycaret 2": {"ratio": FEATURE, "Purchase": ACTUAL, "Label": CALLED, "Score": SURE},
    "pycaret 2 with P(1)": {"ratio": FEATURE, "default": TRUTH, "Label": CALL, "Score": P},
    "pycaret 3": {
        "member": FLAG,
        "default": TRUTH,
        "prediction_label": CALL,
        "prediction_score": SURE,
    },
    "pycaret raw": {
        "Churn": ACTUAL,
        "prediction_label": CALLED,
        "prediction_score_no": Q,
        "prediction_score_yes": P,
    },
    "knime": {"st": ACTUAL, "P (st=no)": Q, "P (st=yes)": P, "Prediction (st)": CALLED},
    "rapidminer": {
        "Play": ACTUAL,
        "confidence(yes)": P,
        "confidence(no)": Q,
        "prediction(Play)": CALLED,
    },
    "weka": {
        "inst#": range(1, 81),
        "actual": [f"{t + 1}:{a}" for t, a in zip(TRUTH, ACTUAL, strict=True)],
        "predicted": [f"{t + 1}:{a}" for t, a in zip(CALL, CALLED, strict=True)],
        "error": np.where(TRUTH == CALL, "", "+"),
        "prediction": SURE,
    },
    "mljar": {"target": TRUTH, "prediction": P},
    "azure": {"income": ACTUAL, "Scored Labels": CALLED, "Scored Probabilities": P},
    "confidence": {"actual": ACTUAL, "predicted": CALLED, "probability": SURE},
    "confidence in percent": {"actual": ACTUAL, "predicted": CALLED, "confidence": 100 * SURE},
    "probability of the other class": {"actual": ACTUAL, "predicted": CALLED, "prob_no": Q},
    "features": {"smoothness": FEATURE, "member": FLAG, "target": TRUTH, "probability": P},
    "a feature named score": {"credit_score": FEATURE, "y": TRUTH, "pred": CALL, "prob": P},
    "a patient's weight": {"age": 40 + FLAG, "weight": 70 + FEATURE, "y": TRUTH, "prob": P},
    "korean": {"실제값": TRUTH, "예측값": CALL, "예측확률": P},
}


@pytest.mark.parametrize("columns", HABITS.values(), ids=HABITS)
def test_each_tools_columns_give_the_same_matrix_and_auc(columns):
    model = model_of(csv(columns))
    np.testing.assert_array_equal(model.counts(model.cut())[1], confusion_matrix(TRUTH, CALL))
    assert auc_of(model) == pytest.approx(roc_auc_score(TRUTH, P))


def test_a_feature_between_0_and_1_is_not_a_score_beside_predicted_labels():
    assert not model_of(csv({"ratio": FEATURE, "actual": TRUTH, "predicted": CALL})).data.scores


def test_a_column_taken_as_the_score_without_a_telling_name_is_remarked_on():
    model = model_of(csv({"outcome": TRUTH, "ferritin": P}))
    assert any("ferritin" in remark for remark in model.source.remarks)


def test_a_confidence_can_be_taken_as_a_plain_score_on_request():
    model = model_of(csv(HABITS["confidence"]), score_is="score")
    assert auc_of(model) == pytest.approx(roc_auc_score(TRUTH, SURE))


@pytest.mark.parametrize("orient", ["split", "records", "index", "columns", "table", "lines"])
def test_every_json_layout_of_pandas_gives_the_rows(orient):
    frame = pd.DataFrame(HABITS["scikit-learn"])
    lines = orient == "lines"
    model = model_of(frame.to_json(orient="records" if lines else orient, lines=lines))
    np.testing.assert_array_equal(model.data.matrix, confusion_matrix(TRUTH, CALL))
    np.testing.assert_array_equal(model.data.scores[0].values, P)


def test_decimal_commas_go_with_semicolons():
    model = model_of(csv(HABITS["only a score"], sep=";", decimal=","))
    np.testing.assert_array_equal(model.data.scores[0].values, P)


def test_a_model_column_gives_a_model_for_each_value():
    reading = read("model,actual,predicted\nrf,a,a\nrf,b,b\nsvm,a,b\nsvm,b,b\n")
    assert {m.name: m.data.matrix.tolist() for m in reading.models} == {
        "rf": [[1, 0], [0, 1]],
        "svm": [[0, 1], [0, 1]],
    }


@pytest.mark.parametrize(
    ("rows", "classes", "matrix"),
    [
        ("1,1.0\n0,1.0\n0,0.0", ("0", "1"), [[1, 1], [0, 1]]),
        ("Cat, cat\nCat,Cat \ndog,CAT", ("Cat", "dog"), [[2, 0], [1, 0]]),
        ("None,None\nMild,None", ("Mild", "None"), [[0, 1], [0, 1]]),
        ("NA,NA\nEU,NA", ("EU", "NA"), [[0, 1], [0, 1]]),
        ("EU,NA\nEU,EU\nAS,EU", ("AS", "EU"), [[0, 1], [0, 1]]),
        ("10,10\n2,2\n1,2", ("1", "2", "10"), [[0, 1, 0], [0, 1, 0], [0, 0, 1]]),
        ("yes,1\nno,1\nno,0", ("no", "yes"), [[1, 1], [0, 1]]),
        ("1,True\n0,True\n0,False", ("0", "1"), [[1, 1], [0, 1]]),
        ("1,1\n0,1\n0,-1", ("-1", "0", "1"), [[0, 0, 0], [1, 0, 1], [0, 0, 1]]),
    ],
)
def test_labels_are_text_with_one_class_for_all_spellings(rows, classes, matrix):
    data = model_of(f"actual,predicted\n{rows}\n").data
    assert (data.classes, data.matrix.tolist()) == (classes, matrix)


def test_skipped_rows_have_a_reason_and_a_spreadsheets_number():
    model = model_of("Title\ny,score\n1,0.9\n,0.8\n\n0,oops\n0,0.1\ny,score\n1,\n0,0.3\n")
    assert {group.reason: group.rows.tolist() for group in model.source.skipped} == {
        "the header is repeated": [8],
        "the actual class is missing": [4],
        "“score” is not a number, such as “oops”": [6],
        "“score” is missing": [9],
    }
    assert model.data.scores[0].values.tolist() == [0.9, 0.1, 0.3]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"smoker": FLAG, "relapse": TRUTH, "score": P}, "smoker or relapse"),
        ({"member": FLAG, "default": TRUTH, "Label": CALL, "Score": SURE}, "member or default"),
        ({"y_true": FEATURE, "y_pred": P}, "continuous"),
        ({"actual": ACTUAL, "predicted": np.where(CALL, "cat", "dog")}, "no class in common"),
        ({"actual": TRUTH, "predicted": CALL, "sample_weight": -P}, "negative"),
        ({"actual": [], "predicted": []}, "no rows"),
    ],
)
def test_unclear_predictions_are_refused_with_the_cause(columns, cause):
    assert cause in read(csv(columns)).problem


@pytest.mark.parametrize("columns", [["actual", "predicted"], ["actual", "score"]])
def test_grouped_rows_with_a_count_give_the_same_report_as_the_rows(columns, tmp_path, capsys):
    rows = pd.DataFrame({"actual": ACTUAL, "predicted": CALLED, "score": P.round(1)})[columns]
    grouped = rows.groupby(columns).size().reset_index(name="count")

    def report(frame):
        frame.to_csv(tmp_path / "rows.csv", index=False)
        assert cli.run(["report", str(tmp_path / "rows.csv"), "--format", "json"]) == 0
        whole = json.loads(capsys.readouterr().out, parse_float=lambda x: round(float(x), 9))
        return {key: value for key, value in whole.items() if key != "notes"}

    assert report(grouped) == report(rows)


def test_a_last_row_of_sums_is_skipped():
    model = model_of(csv({"id": "x", "y": TRUTH, "pred": CALL}) + f"Total,{sum(TRUTH)},{sum(CALL)}")
    np.testing.assert_array_equal(model.data.matrix, confusion_matrix(TRUTH, CALL))


def test_a_printout_with_rows_left_out_is_refused():
    assert "left out" in read(repr(pd.DataFrame(HABITS["scikit-learn"]))).problem


def test_predictions_and_scores_of_several_models_pair_up_by_name():
    columns = {"y": TRUTH, "rf_pred": CALL, "lr_pred": FLAG, "lr_prob": FEATURE, "rf_prob": P}
    pairs = {model.name: model.data.scores[0].name for model in read(csv(columns)).models}
    assert pairs == {"rf_pred": "rf_prob", "lr_pred": "lr_prob"}


@pytest.mark.parametrize("names", [("benign", "malignant"), ("cat", "dog")])
def test_a_stray_label_does_not_change_the_positive_class(names):
    rows = [f"{names[0]},0.{i}" for i in range(1, 6)] + [f"{names[1]},0.{i}" for i in (7, 8, 9)]
    (model,) = read("\n".join(["actual,score", *rows, "ambiguous,0.6"])).models
    assert model.data.classes[model.positive_index] == names[1]
    assert model.cut().ranking.auc == 1


AWKWARD_CLASSES = [
    ("<=50K", ">50K"),
    ("y", "n"),
    ("x", "y", "z"),
    ("class A", "class B", "other"),
    ("P wave", "QRS", "low confidence"),
    ("정상", "판정 보류 (재검사)", "예측 불가"),
    ("a=1", "a=2", "(none)"),
    ("score 5", "low", "high score"),
]


@pytest.mark.parametrize("classes", AWKWARD_CLASSES)
@pytest.mark.parametrize(
    "pattern", ["prob_{}", "y_prob_{}", "P({})", "{}_prob", "{}", ".pred_{}", "score {}"]
)
def test_a_score_finds_its_class_whatever_the_class_is_called(classes, pattern):
    rng, size = np.random.default_rng(1), len(classes)
    actual = rng.integers(0, size, 90)
    odds = np.exp(rng.normal(size=(90, size)) + np.eye(size)[actual])
    shares = odds / odds.sum(1, keepdims=True)
    columns = {pattern.format(name): shares[:, i] for i, name in enumerate(classes)}
    data = model_of(csv({"actual": np.array(classes)[actual], **columns})).data
    assert sorted(data.classes) == sorted(classes)
    for i, name in enumerate(classes):
        assert np.allclose(data.score_for(data.classes.index(name)).values, shares[:, i])


def test_a_score_finds_an_awkward_class_that_only_the_last_rows_have():
    classes, actual = ("cat", "dog", "class <=3"), np.repeat([0, 1, 2], [9000, 9000, 5])
    columns = {f"prob_{name}": 0.1 + 0.7 * (actual == i) for i, name in enumerate(classes)}
    data = model_of(csv({"actual": np.array(classes)[actual], **columns})).data
    assert (sorted(data.classes), (data.actual == data.predicted).all()) == (sorted(classes), True)


@pytest.mark.parametrize(
    ("classes", "column", "named"),
    [
        ((">50K", "<=50K"), "prob_<=50K", "<=50K"),
        (("n", "y"), "P(y)", "y"),
        (("p", "n"), "P(y=n)", "n"),
        (("0", "1"), "P(y)", None),
        (("y", "z"), "y_prob", None),
    ],
)
def test_a_lone_score_names_an_awkward_class(classes, column, named):
    data = model_of(csv({"actual": np.array(classes)[TRUTH], column: P})).data
    assert data.scores[0].of == (named and data.classes.index(named))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("repeats", [1, 60])
@pytest.mark.parametrize(
    ("names", "remarks"),
    [
        (("Diagnosis [ICD]", "Prediction [ICD]"), ["none"]),
        (("Actual [0, 1]", "Predicted [0, 1]"), ["none"]),
        (("actual", "predicted"), ["The response [1 2] was good", "Low confidence [2 3]"]),
        (("actual", "predicted"), ["y_true = [1, 0]", "y_pred = [1, 1]", "['a', 'b']", "c(1"]),
    ],
)
def test_brackets_in_a_table_are_not_vectors(separator, repeats, names, remarks):
    actual, called = np.tile(ACTUAL, repeats), np.tile(CALLED, repeats)
    columns = {"text": np.resize(remarks, len(actual)), names[0]: actual, names[1]: called}
    model = model_of(csv(columns, sep=separator))
    assert model.counts(None)[1].tolist() == confusion_matrix(actual, called).tolist()
