"""Formats, encodings, large files and limits."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from sklearn.metrics import confusion_matrix

from engine import cli
from engine import data as limits
from engine.document import Choices
from engine.reading import delimited, read

ROWS = 40_000
RANDOM = np.random.default_rng(1)
NAMES = np.array(["양성", "음성"])
ACTUAL, PREDICTED = NAMES[RANDOM.integers(0, 2, (2, ROWS))]
SCORES = RANDOM.random(ROWS).round(6)
HEADER = "id,actual,predicted,score,remark"
LINES = [
    f"case {i},{a},{p},{s},nothing to add"
    for i, (a, p, s) in enumerate(zip(ACTUAL, PREDICTED, SCORES, strict=True))
]


def model_of(source, **choices):
    reading = read(source, Choices(**choices))
    assert reading.problem == ""
    (model,) = reading.models
    return model


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 2, 1, row)
    return content.getvalue()


@pytest.mark.parametrize(
    ("encoding", "classes"),
    [
        ("utf-8", ("café", "tea")),
        ("utf-8", ("🐱", "🐶")),
        ("utf-8", ("naïve", "é")),
        ("utf-8", ("≤50K", ">50K")),
        ("utf-8", ("猫", "犬")),
        ("utf-8", ("да", "нет")),
        ("utf-8", ("µ", "±")),
        ("utf-8-sig", ("양성", "음성")),
        ("utf-16", ("양성", "음성")),
        ("utf-16-le", ("cat", "dog")),
        ("cp949", ("양성", "음성")),
        ("cp949", ("정상", "불량")),
        ("cp1252", ("bénin", "malin")),
        ("cp1252", ("gesund", "auffällig")),
    ],
)
def test_labels_survive_their_encoding(encoding, classes):
    source = ",{0},{1}\n{0},50,7\n{1},3,40\n".format(*classes).encode(encoding)
    assert model_of(source).data.classes == classes


def test_a_chosen_encoding_overrides_the_guess():
    source = ",да,нет\nда,50,7\nнет,3,40\n".encode("cp1251")
    assert model_of(source, encoding="cp1251").data.classes == ("да", "нет")
    assert "--encoding" in read(source, Choices(encoding="utf_8")).problem


def test_the_first_sheet_with_data_is_read_and_another_can_be_chosen():
    source = workbook(Notes=[["Read me"]], Train=[[9, 1], [2, 8]], Test=[[50, 7], [3, 40]])
    assert read(source).sheets == ["Notes", "Train", "Test"]
    assert model_of(source).data.cells().tolist() == [[9, 1], [2, 8]]
    assert model_of(source, sheet="test").data.cells().tolist() == [[50, 7], [3, 40]]


def test_an_error_cell_in_a_workbook_is_not_a_zero():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["", "a", "b"], ["a", 5, 1], ["b", 2, 7]]):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C2", "=1/0", None, "#DIV/0!")
    assert "#DIV/0!" in read(content.getvalue()).problem


def test_rows_of_a_workbook_keep_their_numbers():
    model = model_of(workbook(Data=[["y", "score"], [1, 0.9], [0, "?"], [0, 0.2], [1, 0.7]]))
    assert model.data.scores[0].values.tolist() == [0.9, 0.2, 0.7]
    assert model.source.skipped[0].rows.tolist() == [5]


def test_parquet_gives_labels_and_lists_of_probabilities():
    probabilities = [[0.7, 0.2, 0.1], [0.1, 0.8, 0.1], [0.5, 0.2, 0.3], [0.1, 0.1, 0.8]]
    data = model_of(pd.DataFrame({"label": [0, 1, 2, 2], "probs": probabilities}).to_parquet()).data
    assert data.matrix.tolist() == [[1, 0, 0], [0, 1, 0], [1, 0, 1]]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 150_001)


def joined(lines, end="\n"):
    return end.join(lines) + end


def with_remark(remark):
    return joined([HEADER, *(line.replace("nothing to add", remark) for line in LINES)]).encode()


CLEAN = joined([HEADER, *LINES])
LARGE = {
    "clean": lambda: CLEAN.encode(),
    "no last line end": lambda: CLEAN.strip().encode(),
    "title and CRLF": lambda: joined(["My results", "", HEADER, *LINES], "\r\n").encode(),
    "CR": lambda: joined([HEADER, *LINES], "\r").encode(),
    "gzip": lambda: gzip.compress(CLEAN.encode(), 1),
    "cp949": lambda: CLEAN.encode("cp949"),
    "utf-16 and tabs": lambda: CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": lambda: CLEAN.replace(",", ";").replace(".", ",").encode("utf-8-sig"),
    "quoted line breaks": lambda: with_remark('"one,\n""two"""'),
    "brackets": lambda: with_remark('"[[1, 2], [3, 4]]"'),
    "lone quotes": lambda: with_remark('a 5" nail'),
    "trailing separators": lambda: with_remark("nothing to add,,"),
}


@pytest.mark.parametrize("content", LARGE.values(), ids=LARGE)
def test_a_large_file_gives_every_row(content, small_blocks):
    model = model_of(content(), score_is="score")
    np.testing.assert_array_equal(model.data.matrix, confusion_matrix(ACTUAL, PREDICTED))
    np.testing.assert_allclose(model.data.scores[0].values, SCORES, rtol=1e-15)
    assert not model.source.skipped


@pytest.mark.parametrize("classes", [("0", "1"), ("007", "7.50"), ("FALSE", "TRUE")])
@pytest.mark.parametrize("last", ["", ",,\n"], ids=["clean", "empty row"])
def test_labels_of_a_large_file_stay_text(classes, last):
    rows = "{0},{0},padding\n{0},{1},padding\n{1},{1},padding\n".format(*classes)
    data = model_of("actual,predicted,remark\n" + rows * 30_000 + last).data
    assert (data.classes, data.matrix.tolist()) == (classes, [[30_000, 30_000], [0, 30_000]])


def test_dirty_rows_of_a_large_file_are_numbered_and_the_others_lead_to_their_records(small_blocks):
    dirt = {
        5: "",
        9_000: ",,,,",
        15_000: "x,양성,양성,oops,",
        21_000: "x,,양성,0.5,",
        27_000: HEADER,
        33_000: "x,양성",
    }
    lines = [dirt.get(i, line) for i, line in enumerate(LINES)]
    model = model_of(joined(["Title", HEADER, *lines]).encode(), score_is="score")
    skipped = sorted(row for group in model.source.skipped for row in group.rows)
    assert skipped == [15_003, 21_003, 27_003, 33_003]
    ids = model.data.records.table["id"].take(model.data.record_positions()).to_pylist()
    assert ids == [f"case {i}" for i in range(ROWS) if i not in dirt]


@pytest.mark.parametrize("extra", [",x", ",x,y,z", ",,x"])
def test_a_row_with_too_many_cells_is_named(extra, small_blocks):
    lines = [*LINES[:30_000], LINES[0] + extra, *LINES[30_000:]]
    assert "Row 30,002 has more cells" in read(joined([HEADER, *lines]).encode()).problem


def test_a_late_accent_in_a_large_file_is_read_as_utf_8():
    source = "actual,predicted\n" + "coffee,coffee\n" * 90_000 + "thé,coffee\n"
    assert model_of(source.encode()).data.classes == ("coffee", "thé")


def over_inflating():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101 << 20))
    return content.getvalue()


REFUSED = {
    "binary": (lambda: RANDOM.bytes(5000), "binary"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
    "cut gzip": (lambda: gzip.compress(CLEAN.encode(), 1)[:-999], "cut short"),
    "cut workbook": (lambda: workbook(A=[[1, 2], [3, 4]])[:-99], "cut short"),
    "cut parquet": (lambda: pd.DataFrame({"a": [1]}).to_parquet()[:-9], "cut short"),
    "cut json": (lambda: b'[{"actual": 1, "predicted": 0}, {"act', "cut short"),
    "over-inflating": (over_inflating, "inflates"),
    "one endless line": (lambda: gzip.compress(b"1," * 2_000_000), "not a table"),
    "ids as classes": (
        lambda: joined(["actual,predicted", *(f"a{i},a{i}" for i in range(6000))]),
        "5,000",
    ),
    "wide matrix": (lambda: joined([",".join("7" * 5100)] * 150), "5,000"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_past_the_limits_is_refused_with_the_cause(content, cause):
    assert cause in read(content()).problem


def test_too_many_rows_are_refused_with_the_advice_to_group_them(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 1000)
    assert "Group equal rows" in read(CLEAN).problem


def test_a_missing_file_is_a_problem_and_not_an_exception(tmp_path):
    assert "cannot be read" in read(tmp_path / "gone.csv").problem


@pytest.mark.parametrize("form", ["csv", "csv-semicolon"])
def test_a_csv_report_opens_to_the_same_classes_and_matrix(form, tmp_path):
    classes = ["=1+1", "007", "None", "양성", "a, b; c", "Total cost"]
    cells = np.arange(36).reshape(6, 6) ** 2 + 0.125
    pd.DataFrame(cells, classes, classes).to_csv(source := tmp_path / "matrix.csv")
    assert (
        cli.run(["report", str(source), "--format", form, "-o", str(tmp_path / "report.csv")]) == 0
    )
    data = model_of(tmp_path / "report.csv").data
    assert list(data.classes) == classes
    np.testing.assert_array_equal(data.cells(), cells)
