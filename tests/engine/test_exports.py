"""Every format of the report, and the bulk CSV files."""

import csv
import io
import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from python_calamine import CalamineWorkbook
from sklearn.metrics import roc_curve

from engine import Document, InputError, cases, combine, configure, evaluate, export, open_file
from engine.writing import bulk, comparisons, markup, tables
from engine.writing.formats import FORMATS
from engine.writing.methods import methods

from .samples import SCREEN, THREE, example, judged, matrix, scored

LABELS = ["=1+1", "<b>", "50%_a&b", "양성", 'a,"b"|c', "007"]
CELLS = np.arange(36).reshape(6, 6) + 20 * np.eye(6)


def written(document, format):
    file = io.BytesIO()
    FORMATS[format].write(evaluate(document), file)
    return file.getvalue()


def awkward():
    return matrix(CELLS, LABELS).with_model(name="=cmd")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "document",
    [
        Document,
        lambda: matrix(np.eye(2), shares="column", prevalence=0.1),
        lambda: matrix(np.eye(31) + 0.5, list(map(str, range(31)))),
        lambda: combine(scored([1, 1], [3, np.inf]), matrix(THREE), scored([0, 0], [0.2, 0.2])),
        lambda: configure(example("animals"), prevalence=0.1, intervals="none"),
    ],
    ids=["empty", "shares", "wide", "unlike and degenerate", "class scores"],
)
def test_every_format_writes_every_kind_of_document(format, document):
    content = written(document(), format)
    assert content and (format == "xlsx" or not re.search(rb"\bnan\b|NaN|Infinity", content))


def test_the_csv_is_one_rectangle_that_pandas_reads_at_full_precision():
    content = written(combine(matrix(SCREEN), example("markers")), "csv")
    assert len({len(row) for row in csv.reader(io.StringIO(content.decode()))}) == 1
    table = pd.read_csv(io.BytesIO(content)).set_index(["model", "section", "name"])
    assert table["class A"].dtype == table["overall"].dtype == float
    assert table.loc[("M", "metric", "precision"), "class A"] == approx(9 / 39, rel=1e-15)
    assert table.loc[("M", "interval low", "accuracy"), "overall"] == approx(0.5937, abs=1e-4)
    pair = ("marker A (mg/L) vs marker B (U/L)", "comparison", "delong_p")
    assert table.loc[pair, "overall"] == approx(0.0259432637865336)


@pytest.mark.parametrize("format", ["csv", "csv-semicolon"])
def test_a_csv_report_runs_no_formula_and_opens_to_the_same_matrix(format):
    content = written(matrix(CELLS + 0.5, LABELS).with_model(name="=cmd"), format)
    rows = csv.reader(io.StringIO(content.decode()), delimiter="," if format == "csv" else ";")
    assert content.startswith(b"\xef\xbb\xbf")
    assert not any(cell.startswith(("=", "@", "+")) for row in rows for cell in row)
    again = open_file(content).model.data
    assert list(again.classes) == LABELS and (again.cells() == CELLS + 0.5).all()


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_the_workbook_has_real_numbers_and_labels_as_text():
    content = written(awkward(), "xlsx")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    header, *rows, _ = book.get_sheet_by_name("Confusion matrix").to_python()
    assert header[1:-1] == LABELS and [row[1:-1] for row in rows] == CELLS.tolist()
    accuracy = book.get_sheet_by_name("Overall").to_python()[1]
    assert accuracy[1] == approx(np.trace(CELLS) / CELLS.sum()) and accuracy[2] < accuracy[3]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_json_has_labels_as_strings_and_null_for_undefined():
    assert json.loads(written(awkward(), "json"))["classes"] == LABELS
    found = json.loads(written(matrix([[0, 2], [0, 3]]), "json"))
    assert found["per_class"]["A"]["precision"] is None
    assert found["intervals"]["per_class"]["A"]["precision"] is None


@pytest.mark.parametrize(
    ("style", "spellings", "never"),
    [
        ("text", LABELS, "\t"),
        ("markdown", [r"\<b\>", r"50%\_a\&b", r"\|c", "양성"], "<b>"),
        ("latex", [r"\textless{}b\textgreater{}", r"50\%\_a\&b", "양성", r"\toprule"], "50%"),
        ("html", ["&lt;b&gt;", "50%_a&amp;b", "양성"], "<b>"),
    ],
)
def test_labels_stay_text_in_markup(style, spellings, never):
    content = markup.report_as(evaluate(awkward()), style)
    assert all(spelling in content for spelling in spellings) and never not in content


def test_a_copied_table_pastes_as_text_and_plain_numbers():
    table = tables.matrix_table(judged(matrix([[1234.5, 1], [2, 3]], ["=1+1", "<b>"])))
    assert markup.as_tsv(table, ",").splitlines()[1] == "'=1+1\t1234,5\t1\t1235,5"
    assert """mso-number-format:"\\@"'>&lt;b&gt;<""" in markup.as_clipboard_html(table)


def test_a_printed_report_says_why_a_value_is_undefined():
    content = " ".join(written(matrix([[0, 20], [0, 30]]), "text").decode().split())
    assert "Undefined because no case was predicted A: Precision of A" in content


def test_the_methods_paragraph_states_every_choice():
    paragraph = methods(evaluate(configure(example("markers"), threshold="sensitivity=0.9")))
    for words in (
        "n = 240",
        "was ill (n = 83)",
        "marker A (mg/L) ≥",
        "sensitivity of at least 90%",
    ):
        assert words in paragraph
    for words in ("95%", "Wilson", "bootstrap", "log method", "paired DeLong", "McNemar"):
        assert words in paragraph


def test_side_by_side_marks_the_best_and_the_difference_matrix_follows_names():
    report = evaluate(combine(example("imbalanced_1"), example("imbalanced_2")))
    rows = comparisons.side_by_side(report).rows()
    winners = {row[0].text: (row[1].best, row[2].best) for row in rows}
    assert (winners["Accuracy"], winners["Macro F1"]) == ((True, False), (False, True))
    other = judged(matrix([[61, 29], [1, 9]], "BA"))
    difference = comparisons.difference_table(judged(matrix(SCREEN)), other).rows()
    assert [[cell.value for cell in row[1:]] for row in difference] == [[0, 0], [-1, 1]]


def test_the_worst_confusions_come_first():
    assert tables.worst_confusions(judged(matrix(THREE))) == [(2, 0), (1, 2), (0, 1), (1, 0)]


def test_export_follows_the_extension_and_names_what_went_wrong(tmp_path):
    report = evaluate(matrix(SCREEN))
    export(report, tmp_path / "a.JSON")
    assert json.loads((tmp_path / "a.JSON").read_bytes())["matrix"] == SCREEN
    for name, format in (("a.doc", None), ("no folder/a.csv", None), ("a.csv", "word")):
        with pytest.raises(InputError):
            export(report, tmp_path / name, format)


def bulk_table(write, *arguments, comma=False):
    file = io.BytesIO()
    write(*arguments, file, comma)
    return pd.read_csv(io.BytesIO(file.getvalue()), sep=";" if comma else ",", decimal=".,"[comma])


@pytest.mark.parametrize("comma", [False, True])
def test_cases_are_written_in_batches_with_their_label_at_the_threshold(monkeypatch, comma):
    monkeypatch.setattr(bulk, "BATCH", 2)
    content = "note,actual,score\n=1+1,양성,0.9\nx,,0.1\n-2,음성,0.6\n"
    content += "y,음성,0.7\nz,양성,0.2\nw,음성,0.1\n"
    report = judged(open_file(content.encode()))
    table = bulk_table(bulk.write_cases, report, None, comma=comma)
    assert table["row"].tolist() == [2, 4, 5, 6, 7] and table["note"].tolist()[:2] == [
        "'=1+1",
        "-2",
    ]
    assert table["fourfold_label"].tolist() == ["양성"] * 3 + ["음성"] * 2
    errors = cases.behind(report, (1 - report.positive, report.positive))
    assert bulk_table(bulk.write_cases, report, errors, comma=comma)["score"].tolist() == [0.7, 0.6]
    assert bulk_table(bulk.write_cases, report, errors[:0], comma=comma).empty


def test_the_cut_offs_are_the_points_of_the_curve(monkeypatch):
    monkeypatch.setattr(bulk, "BATCH", 64)
    report = judged(example("logistic"))
    data = report.predictions
    fpr, tpr, thresholds = roc_curve(data.actual, data.scores[0].values, drop_intermediate=False)
    found = bulk_table(bulk.write_cutoffs, report)[["threshold", "recall", "specificity"]]
    assert found.to_numpy() == approx(np.c_[thresholds, tpr, 1 - fpr][1:])
    row = tables.cutoff_table(report, report.cut.ranking).rows()[70]
    assert thresholds[72] < row[0].value <= thresholds[71]
    assert (row[0].text, row[5].value) == ("0.77", approx(tpr[71]))


@pytest.mark.parametrize(
    ("score", "weight", "start"),
    [
        (2, 3, "2,3,0,0,1,1,"),
        (-2, 0.5, "-2,0.5,0,0,1,1,"),
        (np.inf, 1e10 - 1, "inf,9999999999,0,0,1,1,"),
        (1e300, 1e10, "1e+300,1e+10,0,0,1,1,"),
    ],
)
def test_cut_offs_spell_whole_huge_and_fractional_numbers(score, weight, start):
    file = io.BytesIO()
    bulk.write_cutoffs(judged(scored([1, 0], [score, -5], [weight, 1])), file)
    assert file.getvalue().decode().splitlines()[1].startswith(start)
