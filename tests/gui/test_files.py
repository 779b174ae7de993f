"""Opening, the preview, saving and exporting, through the real dialogs."""

import threading
import xml.etree.ElementTree as ElementTree

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from engine import work
from engine.opening import recover
from gui.dialogs import preview
from gui.dialogs.failure import show_failure

from .driver import EXAMPLES, LEFT, NONE, Driver


def answer(app, button):
    assert isinstance(app.dialog, QMessageBox)
    app.click(app.dialog.button(getattr(QMessageBox.StandardButton, button)))


@pytest.fixture
def slow_reading(monkeypatch):
    """Makes a file named slow.csv read until it is cancelled. The event says that it has begun."""
    begun, read = threading.Event(), preview.read

    def slowly(source, choices):
        while getattr(source, "name", "") == "slow.csv":
            begun.set()
            work.progress(0.5)
            threading.Event().wait(0.005)
        return read(source, choices)

    monkeypatch.setattr(preview, "read", slowly)
    return begun


def test_the_preview_asks_for_the_truth_and_takes_a_changed_role(app, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"smoker": rng.integers(2, size=40), "relapse": [0, 1] * 20})
    table["crp"], table["iron"] = table.relapse + rng.random(40) / 2, rng.random(40)
    table.to_csv(tmp_path / "clinic.csv", index=False)
    app.press("Ctrl+O")
    app.name_file(tmp_path / "clinic.csv", "Open")
    dialog = app.dialog
    assert "Which column" in dialog.problem.text()
    assert not dialog.ok.isEnabled()
    app.choose(dialog.first_rows.boxes[1], "Actual")
    app.choose(dialog.first_rows.boxes[3], "Not used")
    assert app.rows(dialog.matrix)[0][1:] == ["20", "0", "20"]
    dialog.first_rows.boxes[3].setFocus()
    app.press("Return")
    assert app.headline["AUC"] == "1.000"
    assert len(app.store.report.models) == 1


def test_the_preview_reopens_with_skipped_rows_and_changes_the_orientation(app, tmp_path):
    (tmp_path / "gaps.csv").write_text("actual,score\n1,0.8\n0,\n1,0.4\n0,0.3\n,0.5\n")
    app.open(tmp_path / "gaps.csv")
    assert "3 rows used, 2 skipped" in app.window.status.source.text()
    app.press("Ctrl+I")
    assert sorted(row[0] for row in app.rows(app.dialog.skipped)) == ["3", "6"]
    app.press("Esc")
    (tmp_path / "matrix.csv").write_text(",a,b\na,30,20\nb,5,45\n")
    app.open(tmp_path / "matrix.csv")
    app.press("Ctrl+I")
    app.choose(app.dialog.guesses["rows"].box, "Predicted")
    app.click(app.dialog.ok)
    assert app.matrix == [[30, 5], [20, 45]]
    assert len(app.store.report.models) == 1


def test_a_bad_file_names_the_place_and_leaves_the_work(typed, tmp_path):
    (tmp_path / "bad.csv").write_text(",a,b\na,5,three\nb,2,7\n")
    typed.open(tmp_path / "bad.csv")
    assert "Line 2" in typed.dialog.problem.text()
    assert "three" in typed.dialog.problem.text()
    typed.press("Esc")
    (tmp_path / "empty.csv").touch()
    typed.open(tmp_path / "empty.csv")
    assert "empty" in typed.problem
    assert typed.matrix == [[9, 1], [30, 60]]


def test_a_dropped_file_opens(app):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(EXAMPLES / "letters.csv")])
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, content, LEFT, NONE))
    app.settle()
    app.press("Return")
    assert app.store.shown.n == 80


def test_f5_reloads_with_the_same_choices_and_threshold(app, tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("actual,score\n1,0.8\n0,0.6\n1,0.4\n0,0.1\n")
    app.open(path)
    app.fill(app.window.panes.threshold_bar.threshold, "0.3")
    app.click_cell(app.grid, 1, 1)
    app.press("Shift+F2")
    app.type("sick\n")
    path.write_text(path.read_text() + "1,0.35\n")
    app.press("F5")
    assert (app.store.shown.classes, app.matrix) == (("0", "sick"), [[1, 1], [0, 3]])


def test_a_pin_of_an_older_file_is_neither_lost_nor_replaced_in_silence(app, tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("actual,score\n1,0.8\n0,0.6\n1,0.4\n0,0.1\n")
    app.open(path)
    app.press("Ctrl+Shift+P")
    path.write_text(path.read_text() + "1,0.05\n")
    app.press("F5")
    assert [model.n for model in app.store.report.models] == [4, 5]
    app.window.close()
    answer(app, "Cancel")
    app.until(lambda: app.window.recovery._kept is app.store.document)
    document, _, remarks, _ = recover(app.window.recovery.path)
    assert [model.name for model in document.models] == ["scores"]
    assert "scores (pinned) is not back" in remarks[0]


def test_reading_shows_progress_and_is_cancelled(typed, tmp_path, slow_reading):
    typed.window.files.open([tmp_path / "slow.csv"])
    typed.until(typed.window.status.cancel.isVisible)
    typed.until(lambda: typed.window.status.progress.value() == 50)
    typed.click(typed.window.status.cancel)
    assert typed.dialog is None
    assert typed.matrix == [[9, 1], [30, 60]]


def test_a_second_file_takes_over_from_the_first(app, tmp_path, slow_reading):
    app.window.start([tmp_path / "slow.csv"])
    assert slow_reading.wait(30)
    app.window.start([EXAMPLES / "letters.csv"])
    app.settle()
    assert app.store.shown.n == 80


def test_closing_during_a_load_leaves_nothing_running(app, tmp_path, slow_reading):
    app.window.start([tmp_path / "slow.csv"])
    assert slow_reading.wait(30)
    app.window.close()
    assert not app.window.isVisible()
    assert not [t for t in threading.enumerate() if t.name.startswith("fourfold")]


def test_the_exported_report_opens_again_to_the_same_matrix(app, tmp_path):
    app.paste(",암환자,=1+1\n암환자,9,1\n=1+1,30,60\n")
    app.type("8")  # still being typed
    app.press("Ctrl+E")
    app.name_file(tmp_path / "report", "Export report")
    table = pd.read_csv(tmp_path / "report.csv").set_index(["section", "name"])
    assert table.loc[("metric", "precision"), "class 암환자"] == 8 / 38
    app.press("Ctrl+N")
    answer(app, "Discard")
    app.open(tmp_path / "report.csv")
    assert (app.store.shown.classes, app.matrix) == (("암환자", "=1+1"), [[8, 1], [30, 60]])


def test_a_name_without_its_extension_does_not_replace_a_file_unasked(typed, tmp_path):
    old = tmp_path / "v1.2.csv"
    old.write_text("old")
    for choice in ("Cancel", "Yes"):
        assert old.read_text() == "old"
        typed.press("Ctrl+E")
        typed.name_file(tmp_path / "v1.2", "Export")
        answer(typed, choice)
    assert "accuracy" in old.read_text()


def test_a_failed_export_is_announced(typed, tmp_path):
    typed.window.exports._write(tmp_path / "gone" / "report.csv", lambda file: None)
    typed.settle()
    assert "was not written" in typed.problem


def test_saving_clears_the_mark_and_the_document_opens_without_its_source(app, tmp_path):
    source = tmp_path / "markers.csv"
    source.write_bytes((EXAMPLES / "markers.csv").read_bytes())
    app.open(source)
    app.fill(app.window.panes.threshold_bar.threshold, "12")
    assert "*" in app.window.windowTitle()
    before = app.matrix
    app.press("Ctrl+S")
    app.name_file(tmp_path / "study", "Save")
    assert app.window.windowTitle() == "study.fourfold - Fourfold"
    source.unlink()
    app.press("Ctrl+N")
    assert app.matrix == [[0, 0], [0, 0]]
    app.open(app.store.preferences.get_list("recent")[0])
    assert app.matrix == before
    assert "site" in app.tab("Rows").table.table.columns


def test_unsaved_work_is_not_replaced_without_asking(typed, tmp_path):
    typed.press("Ctrl+N")
    answer(typed, "Cancel")
    assert typed.matrix == [[9, 1], [30, 60]]
    typed.press("Ctrl+N")
    answer(typed, "Save")
    typed.name_file(tmp_path / "kept", "Save")
    assert (tmp_path / "kept.fourfold").exists()
    assert typed.matrix == [[0, 0], [0, 0]]


def test_closing_asks_only_if_pasted_rows_would_be_lost(app):
    app.paste("actual,score\n1,0.8\n0,0.6\n1,0.4\n0,0.1\n")
    app.window.close()
    answer(app, "Cancel")
    assert app.window.isVisible()


def test_layout_and_preferences_are_remembered(typed, tmp_path):
    typed.command("columns all")
    typed.command("theme dark")
    typed.window.panes.folding.upper.moveSplitter(900, 1)
    typed.window.close()
    again = Driver(tmp_path / "home")
    again.window.start([])
    again.settle()
    assert "Odds ratio" in again.window.panes.tables.page.table.table.columns
    assert again.window.panes.folding.upper.sizes()[0] > 600
    assert again.window.palette().window().color().lightness() < 60
    assert again.matrix == [[9, 1], [30, 60]]
    again.close()


def test_an_unexpected_exception_gives_details_to_copy_and_the_work_survives(typed):
    show_failure(typed.window, ZeroDivisionError("boom"))
    typed.click(next(b for b in typed.dialog.findChildren(QPushButton) if "Copy" in b.text()))
    assert "ZeroDivisionError: boom" in QApplication.clipboard().text()
    assert typed.matrix == [[9, 1], [30, 60]]


def test_figures_are_white_at_300_dpi_and_carry_the_interval(scored, tmp_path):
    scored.command("theme dark")
    for name in ("roc.png", "roc.svg", "roc.pdf"):
        scored.press("Ctrl+Shift+E")
        scored.name_file(tmp_path / name, "Export figure")
    image = QImage(str(tmp_path / "roc.png"))
    assert round(image.dotsPerMeterX() * 0.0254) == 300
    assert image.pixelColor(2, 2).name() == "#ffffff"
    words = "".join(ElementTree.parse(tmp_path / "roc.svg").getroot().itertext())
    assert "AUC 0.922 (0.883–0.960)" in words
    assert (tmp_path / "roc.pdf").read_bytes().startswith(b"%PDF")
    scored.command("copy matrix")
    assert QApplication.clipboard().image().width() > 1000


def test_quitting_waits_for_a_pdf_that_is_being_painted(scored, tmp_path):
    scored.window.exports._write_pdf(tmp_path / "all.pdf")
    scored.until(lambda: not scored.store.jobs.running)  # the worker's part is done
    scored.window.close()
    scored.until(lambda: not scored.window.isVisible())
    assert (tmp_path / "all.pdf").read_bytes().rstrip().endswith(b"%%EOF")


def test_one_command_writes_the_whole_report_as_a_pdf(scored, tmp_path):
    scored.press("Ctrl+P")
    scored.name_file(tmp_path / "all", "Export PDF")
    scored.until((tmp_path / "all.pdf").exists)
    assert (tmp_path / "all.pdf").read_bytes().count(b"/Type /Page\n") >= 3


def test_the_preview_can_let_unsaved_work_go_without_another_question(app):
    def preview_of(name):
        app.press("Ctrl+O")
        app.name_file(EXAMPLES / name, "Open")
        return app.dialog

    assert not preview_of("logistic.csv").discard.isVisible()
    app.press("Return")
    app.command("best f1")
    preview_of("animals.csv")
    app.press("Return")
    answer(app, "Cancel")
    assert app.store.shown.cut.rule.kind == "f1"
    app.click(preview_of("animals.csv").discard)
    assert (app.dialog, app.store.shown.name) == (None, "animals")


def test_a_chosen_kind_outranks_the_suggested_extension(typed, tmp_path):
    typed.press("Ctrl+E")
    typed.dialog.selectNameFilter(next(f for f in typed.dialog.nameFilters() if "xlsx" in f))
    typed.name_file(tmp_path / "mine.csv", "Export")
    assert [path.name for path in tmp_path.glob("mine.*")] == ["mine.xlsx"]
    assert (tmp_path / "mine.xlsx").read_bytes().startswith(b"PK")
