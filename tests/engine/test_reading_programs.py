"""What programs print and people paste: dicts, counts of groups, vectors and HTML."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from engine.reading import read

from .samples import model_of

TWO = [[50, 7], [3, 40]]
THREE = [[13, 2, 1], [4, 15, 0], [3, 5, 20]]
PETS = ("bird", "cat", "dog")
SIDES = ["actual", "predicted"]


def cells_of(source, **choices):
    model = model_of(source, **choices)
    return model.counts(model.cut())[1].tolist()


def cases(classes=PETS):
    counts = np.ravel(THREE)
    columns = (np.repeat(np.repeat(classes, 3), counts), np.repeat(np.tile(classes, 3), counts))
    return pd.DataFrame(dict(zip(SIDES, columns, strict=True)))


def crosstab(frame):
    return pd.crosstab(frame.actual, frame.predicted)


def sizes(frame):
    return frame.groupby(SIDES).size()


WRITERS = {
    "size": lambda frame: repr(sizes(frame)),
    "size with no footer": lambda frame: sizes(frame).to_string(),
    "size in a console": lambda frame: f">>> df[['a', 'p']].value_counts()\n{sizes(frame)}\n>>> ",
    "size, predicted first": lambda frame: repr(frame.groupby(SIDES[::-1]).size()),
    "size as a frame": lambda frame: repr(sizes(frame).to_frame()),
    "size with its index reset": lambda frame: repr(sizes(frame).reset_index()),
    "size as json": lambda frame: sizes(frame).to_json(),
    "size as html": lambda frame: sizes(frame).to_frame("count").to_html(),
    "size unstacked": lambda frame: repr(sizes(frame).unstack()),
    "value_counts": lambda frame: repr(frame.value_counts(SIDES)),
    "value_counts with no footer": lambda frame: frame.value_counts(SIDES).to_string(),
    "crosstab as html": lambda frame: crosstab(frame).to_html(),
    "crosstab turned, as html": lambda frame: crosstab(frame).T.to_html(),
    "crosstab in a notebook": lambda frame: crosstab(frame)._repr_html_(),
    "crosstab as parquet": lambda frame: crosstab(frame).to_parquet(),
    "crosstab turned, as parquet": lambda frame: crosstab(frame).T.to_parquet(),
    "crosstab as a json table": lambda frame: crosstab(frame).T.to_json(orient="table"),
    "crosstab with its index reset": lambda frame: crosstab(frame).reset_index().to_json(),
    "crosstab as a dict": lambda frame: repr(crosstab(frame).to_dict("index")),
    "rows as html": lambda frame: frame.to_html(),
    "rows as dicts": lambda frame: repr(frame.to_dict("records")),
    "rows across": lambda frame: frame.T.to_csv(),
    "columns as a dict": lambda frame: repr(frame.to_dict("list")),
    "lists": lambda frame: "\n".join(f"{n} = {frame[n].tolist()}" for n in SIDES),
    "lists of scalars": lambda frame: "\n".join(f"{n} = {[*frame[n].to_numpy()]}" for n in SIDES),
    "arrays": lambda frame: "\n".join(f">>> {n}\n{frame[n].to_numpy()!r}" for n in SIDES),
    "printed arrays": lambda frame: "\n".join(f"{n}: {frame[n].to_numpy()}" for n in SIDES),
}


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize("classes", [PETS, (0, 1, 2), ("big bird", "cat", "dog 2")])
def test_what_pandas_and_numpy_write_gives_the_classes_and_counts(classes, writer):
    source = writer(cases(classes))
    assert model_of(source).data.classes == tuple(map(str, classes))
    assert cells_of(source) == THREE


def test_json_that_pandas_may_have_nested_either_way_says_so():
    table = crosstab(cases())
    source = table.to_json()
    assert source == table.T.to_json(orient="index")
    assert model_of(source).source.orientation_assumed
    assert "to_json()" in model_of(source).source.remarks[0]
    assert cells_of(source, rows="predicted") == THREE
    assert not model_of(source, rows="predicted").source.remarks
    assert cells_of(table.to_json(orient="index")) == THREE
    assert not model_of(json.dumps(table.to_dict("index"))).source.remarks


@pytest.mark.parametrize("orient", ["columns", "index"])
def test_two_levels_of_json_keys_name_the_axes(orient):
    levels = [pd.MultiIndex.from_product([[side], PETS]) for side in SIDES]
    source = pd.DataFrame(THREE, *levels).to_json(orient=orient)
    assert (model_of(source).data.classes, cells_of(source)) == (PETS, THREE)


def test_a_counter_of_pairs_is_a_matrix_of_assumed_orientation():
    source = repr(Counter({("a", "a"): 50, ("a", "b"): 7, ("b", "a"): 3, ("b", "b"): 40}))
    assert cells_of(source) == TWO
    assert model_of(source).source.orientation_assumed


def test_a_level_of_models_gives_a_model_for_each():
    frame = pd.concat([cases().assign(model="rf"), cases().assign(model="svm", predicted="cat")])
    reading = read(repr(frame.groupby(["model", *SIDES]).size()))
    assert {m.name: m.counts(m.cut())[1].tolist() for m in reading.models} == {
        "rf": THREE,
        "svm": [[0, 16, 0], [0, 19, 0], [0, 28, 0]],
    }


def test_long_printouts_are_read_whole():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 40, (9000, 2)), columns=SIDES)
    expected = confusion_matrix(frame.actual, frame.predicted).tolist()
    assert cells_of(sizes(frame).to_string()) == expected
    assert cells_of("import numpy\n" + WRITERS["lists"](frame)) == expected
    assert "left out" in read(repr(sizes(frame))).problem


def test_merged_labels_in_a_workbook_repeat_the_one_above(tmp_path):
    sizes(cases()).to_excel(tmp_path / "groups.xlsx")
    assert cells_of(tmp_path / "groups.xlsx") == THREE


@pytest.mark.parametrize(("rows", "errors"), [("a,a,5\nb,b,4", 0), ("a,a,5\na,b,2\nb,b,4", 2)])
def test_a_null_group_from_sql_stays_missing(rows, errors):
    assert cells_of(f"actual,predicted,count\n{rows}\n,a,1") == [[5, errors], [0, 4]]


VECTORS = {
    "python": "y_true = [0, 1, 1]\ny_pred = [0, 1, 0]\ny_score = np.array([0.1, 0.9, 0.4])",
    "script": "import numpy as np\n# it's small\ny_true = ['#a', '#b', '#b']  # [truth]\n"
    "y_pred = [\n  '#a',\n  '#b',\n  '#a',\n]\nprint(f(y_true, y_pred, labels=['#a', '#b']))",
    "tuples": "y_true = (0, 1, 1)\ny_pred = (0, 1, 0)",
    "torch": "labels = torch.tensor([0, 1, 1])\npreds = tensor([[0.], [1.], [0.]], device='cpu')",
    "scores by class": "y = [0, 1, 1]\ny_proba = np.array([[.9, .1], [.2, .8], [.6, .4]])",
    "r": 'actual <- c("a","b","b")\npredicted <- c("a","b","a")',
    "r factors": "obs <- factor(c(0L, 1L, 1L, 1L), levels = c(0, 1))\npred <- c(0, 1, 0, NA)",
    "r frame": "d <- data.frame(truth = c(0, 1, 1), prob = c(.1, .9, 4e-1))",
    "r console": "> actual\n[1] a b\n[3] b\nLevels: a b\n> pred\n[1] a b a\nLevels: a b\n",
    "matlab": "yTrue = [0; 1; 1];\nyPred = [0 1 0]';",
    "log": "True labels: [0 1 1]\r\nPredicted labels: [0 1 0]\r\n",
    "typed": "actual = 0, 1, 1\npredicted = 0, 1, 0",
    "typed words": "actual: [not spam, spam, spam]\npredicted: [“not spam”, “spam”, “not spam”]",
}


@pytest.mark.parametrize("source", VECTORS.values(), ids=VECTORS)
def test_vectors_are_columns_of_predictions(source):
    assert cells_of(source) == [[1, 0], [1, 1]]


def test_vectors_are_named_by_their_variables():
    assert read(VECTORS["python"]).columns == ["y_true", "y_pred", "y_score"]
    assert model_of(VECTORS["python"]).data.scores[0].values.tolist() == [0.1, 0.9, 0.4]


@pytest.mark.parametrize(
    "source",
    [
        "y_true = [0 1 1]\ny_pred = [0 1 0]\n[[50  7]\n [ 3 40]]",
        "pred: [0 1 1]\ntarget: [0 1 0]\nTP = 50, FP = 3, FN = 7, TN = 40",
        "true_labels = ['a', 'b']\npred_labels = ['a', 'b']\ncm = [[50, 7], [3, 40]]",
        f"{sizes(cases())}\n[[50  7]\n [ 3 40]]",
        "<!-- x -->\n|actual|a|b|\n|-|-|-|\n|a|50|7|\n|b|3|40|\n<table><tr><td>logo</table>",
    ],
)
def test_a_printed_matrix_comes_before_what_is_around_it(source):
    assert cells_of(source) == TWO


MERGED = (
    "<html><style>td {margin: 0}</style><table><tr><td>Exported today</table>"
    "<TABLE><tr><th rowspan=2 colspan=2><th colspan=2>Actual<tr><th>no<th>R&amp;D"
    "<tr><th rowspan='2'>Predicted<th>no<td>50&nbsp;<td>3<tr><th>R&amp;D<td>7<td><b>40</b></TABLE>"
)


def test_a_page_saved_as_xls_is_read_with_its_merged_cells(tmp_path):
    (path := tmp_path / "export.xls").write_text(MERGED, encoding="utf-16")
    assert (model_of(path).data.classes, cells_of(path)) == (("no", "R&D"), TWO)
    assert read(path).sheets == ["Table 1", "Table 2"]


PRINTOUTS = {
    "knitr": "##       predicted\n## actual no yes\n##    no  50   7\n##    yes  3  40\n",
    "polars": """shape: (4, 3)
┌────────┬───────────┬─────┐
│ actual ┆ predicted ┆ len │
│ ---    ┆ ---       ┆ --- │
│ str    ┆ str       ┆ u32 │
╞════════╪═══════════╪═════╡
│ no     ┆ no        ┆ 50  │
│ no     ┆ yes       ┆ 7   │
│ yes    ┆ no        ┆ 3   │
│ yes    ┆ yes       ┆ 40  │
└────────┴───────────┴─────┘""",
    "polars html": "<table><thead><tr><th>actual<th>no<th>yes<tr><td>str<td>u32<td>u32</thead>"
    "<tr><td>no<td>50<td>7<tr><td>yes<td>3<td>40</table>",
}


@pytest.mark.parametrize("source", PRINTOUTS.values(), ids=PRINTOUTS)
def test_margins_and_types_in_a_printout_are_not_labels(source):
    assert (model_of(source).data.classes, cells_of(source)) == (("no", "yes"), TWO)


REFUSED = [
    ("y_true = [0, 1, 1]\ny_pred = [0, 1]", "“y_true” has 3 and “y_pred” has 2"),
    ('{"y_true": [0, 1, 1], "y_pred": [0, 1], "y_score": [0.1, 0.2, 0.3]}', "“y_pred” has 2"),
    ('{"label": [0, 1, 1], "score": [0.1, 0.2]}', "“score” has 2"),
    ("y_true = [0, 1, 1]", "only “y_true”"),
    ("y_true = [0] * 2 + [1]\ny_pred = [0] * 3", "does not run"),
    ("y_true = [0, 1]\ny_pred = np.array([0, 1])[::-1]", "does not run"),
    ("y_true = [0]\ny_pred = [p for p in calls]", "does not run"),
    ("actual <- c(rep(0, 2), 1)\npred <- c(0, 1)", "does not run"),
    ("obs <- factor(c(1, 0), levels = c(1, 0), labels = c(0, 1))\npred <- c(0, 1)", "does not run"),
    ("cm <- matrix(c(50, 3, 7, 40), nrow = 2)", "does not run"),
    ("y_true = [0, 1]\ny_pred = [0,", "cut short"),
    ("y_true = [0, 1]\ny_pred = [0, 1]\ny_pred = [1, 1]", "twice"),
    ("y_true = [[1, 0], [0, 1], [0, 1]]\ny_pred = [0, 1, 1]", "several values"),
    (f"y_true = {np.ones(2000)!r}\ny_pred = {np.ones(2000)!r}", "left out"),
    (repr(cases().value_counts(normalize=True)), "not counts"),
    (cases().to_html(max_rows=10), "left out"),
    (MERGED[:-40], "cut short"),
    ("<table><tr><td colspan=9999 rowspan=9999>1</table>", "merged cells"),
    (cases().to_xml(parser="etree"), "save it as CSV"),
]


@pytest.mark.parametrize(("source", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_what_cannot_be_read_is_refused_with_its_cause(source, cause):
    assert cause in read(source).problem
