"""Metrics, explanations, notes and comparisons, as the window shows them."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QTextBrowser,
)

from engine.examples import examples
from engine.metrics import Ref

from .audit import faults
from .driver import EXAMPLES


def test_both_macro_f1s_are_in_view_under_their_own_names(app):
    app.open(EXAMPLES / "imbalanced_2.csv")
    shown = dict(app.rows(app.tab("Overall")))
    assert shown["Macro F1"] == "0.318"
    assert shown["F1 of macro precision and macro recall"] == "0.456"


def test_more_metrics_show_on_request_and_sort_with_averages_in_place(app):
    app.open(EXAMPLES / "letters.csv")
    table = app.window.panes.tables.page.table
    assert "Odds ratio" not in table.table.columns
    app.command("columns all")
    assert "Odds ratio" in table.table.columns
    header = table.horizontalHeader()
    app.click(
        header.viewport(),
        header.viewport().rect().topLeft() + table.visualRect(table.model().index(0, 0)).center(),
    )
    assert [row[:2] for row in app.rows(table)][:2] == [["C", "24"], ["B", "15"]]
    assert app.rows(table)[4][0] == "Macro average"


def test_an_undefined_value_says_why(app):
    app.type("0\t5\t0\t7\n")
    assert app.headline["Precision (PPV)"] == "undefined"
    app.click(app.window.headline.tiles[3])
    assert "no case was predicted Positive" in app.explanation


def test_a_metric_is_explained_from_the_keyboard_and_lights_its_cells(typed):
    typed.press("F6", "F6", "Right")
    assert typed.store.selection.ref == Ref("class", "precision", 0)
    assert "Of the 39 cases predicted Positive, 9 were." in typed.explanation
    assert "Precision = TP / (TP + FP) = 9 / (9 + 30) = 0.231" in typed.explanation
    assert typed.grid.look.lights_fraction
    typed.press("Esc")
    assert typed.store.selection.ref is None


def test_selecting_a_class_shades_its_regions(app):
    app.open(EXAMPLES / "letters.csv")
    app.press("Down", "Ctrl+B")
    assert [app.grid.look.tag(*cell) for cell in ((1, 1), (1, 3), (3, 1), (0, 2))] == [
        "TP",
        "FN",
        "FP",
        "TN",
    ]


def test_a_note_has_a_one_click_action(app):
    app.paste("[[30, 20], [5, 45]]")
    assert "Rows are taken as actual" in app.explanation
    app.window.panes.explanation.page.setFocus()
    app.press("Tab", "Return")
    assert app.matrix == [[30, 5], [20, 45]]
    assert "Rows are taken as actual" not in app.explanation


def test_shares_become_counts_once_the_totals_are_supplied(app):
    app.paste(",a,b\na,90%,10%\nb,25%,75%\n")
    assert app.headline["Accuracy"] == "undefined"
    app.command("totals")
    app.type("10\n")
    assert app.dialog is not None
    app.type(" 40\n")
    assert app.matrix == [[9, 1], [10, 30]]


def test_a_figure_from_elsewhere_is_matched_and_its_convention_applied(typed):
    typed.press("Ctrl+J")
    typed.type("0.984")
    assert typed.rows(typed.dialog.table)[0][0] == "NPV of Positive"
    typed.press("Return")
    assert "= 0.984" in typed.explanation


def test_intervals_follow_their_settings_and_are_never_stale(app):
    rows = "\n".join(f"c{i},c{j},{9 if i == j else 1}" for i in range(20) for j in range(20))
    app.paste("actual,predicted,count\n" + rows)
    tile = app.window.headline.tiles[2]
    before = tile.face.cell.interval
    QTest.keyClicks(app.grid, "5")  # the workers have not reported yet
    assert tile.face.cell.interval is None
    app.type("00\n")
    assert tile.face.cell.interval not in (None, before)
    app.command("intervals none")
    assert tile.face.cell.interval is None


def test_two_pasted_models_are_compared_at_a_glance(app):
    app.paste((EXAMPLES / "imbalanced_1.csv").read_text())
    app.paste((EXAMPLES / "imbalanced_2.csv").read_text(), "Ctrl+Shift+V")
    assert app.window.panes.tables.title == "Compare"
    rows = {row[0].text: row for row in app.window.panes.tables.page.table.whole_table().rows()[:3]}
    assert [cell.text for cell in rows["Accuracy"][1:]] == ["0.965", "0.706", "−0.259"]
    assert [rows[name][1].best for name in ("Accuracy", "Macro recall", "Macro F1")] == [
        True,
        False,
        False,
    ]
    assert app.rows(app.tab("Difference"))[0][1:3] == ["−295", "+95"]
    assert "No test" in app.rows(app.tab("Tests"))[0][-1]


def test_a_pinned_copy_stays_while_the_threshold_moves(scored):
    colour = scored.store.shown.model.colour
    scored.press("Ctrl+Shift+P")
    scored.drag(scored.canvas("Scores"), (0.9, 0))
    pinned, moved = scored.store.report.models
    assert (pinned.cut.threshold, moved.model.colour) == (0.5, colour)
    assert moved.cut.threshold == pytest.approx(0.9, abs=0.01)
    assert "Paired" in scored.rows(scored.tab("Tests"))[0][-1]


def test_models_are_split_renamed_duplicated_and_removed(app):
    app.open(EXAMPLES / "markers.csv")
    app.press("Ctrl+PgDown", "Ctrl+W")
    split = app.window.menus.menus["split"]
    split.aboutToShow.emit()
    next(a for a in split.actions() if a.text() == "site").trigger()
    app.settle()
    app.command("rename model")
    app.type("North\n")
    app.press("Ctrl+D")
    assert [m.name for m in app.store.report.models] == ["North", "site = south", "North copy"]
    assert sum(m.n for m in app.store.report.models[:2]) == 240


def test_tables_copy_as_a_table_markdown_and_latex(typed):
    typed.window.panes.tables.page.setFocus()
    typed.press("Ctrl+C")
    content = QApplication.clipboard().mimeData()
    assert content.text().splitlines()[1].split("\t")[:3] == ["Positive", "10", "0.231"]
    assert "<table" in content.html()
    typed.command("copy markdown")
    assert QApplication.clipboard().text().startswith("| Class")
    typed.command("copy latex")
    assert r"\toprule" in QApplication.clipboard().text()
    typed.command("copy methods")
    assert "n = 100" in QApplication.clipboard().text()


def test_a_label_that_looks_like_markup_stays_text(app):
    app.paste(",<b>x</b>,a&b\n<b>x</b>,5,1\na&b,2,7\n")
    app.click_cell(app.window.panes.tables.page.table, 0, 1)
    assert "predicted <b>x</b>" in app.explanation
    assert "&lt;b&gt;x" in app.grid.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)


def test_f1_opens_the_reference_and_the_shortcuts(app):
    app.press("F1")
    pages = " ".join(page.toPlainText() for page in app.dialog.findChildren(QTextBrowser))
    assert "Youden's J" in pages
    assert "Ctrl+E" in pages


@pytest.mark.parametrize("title", examples())
def test_each_example_opens_with_its_lesson_and_every_tab_draws(app, title):
    app.command(f"example {title}")
    assert app.window.banner.words.text() == examples()[title]["lesson"]
    for tab in app.window.panes.plots.titles + app.window.panes.tables.titles:
        app.tab(tab)
        assert faults(app.window) == []


def test_a_half_rounds_up_as_on_paper(app):
    app.open(EXAMPLES / "letters.csv")
    assert app.headline["Accuracy"] == "0.788"  # 63 / 80 = 0.7875


@pytest.mark.parametrize(("link", "recall"), [(0, "0.800"), (1, "0.778")])
def test_a_printed_array_takes_another_models_classes_in_the_order_chosen(typed, link, recall):
    typed.paste("[[ 8  2]\n [20 70]]", "Ctrl+Shift+V")
    assert "The classes, 0 and 1, are not those of Model 1" in typed.explanation
    typed.window.panes.explanation.page.anchorClicked.emit(QUrl(f"#{link}"))
    typed.settle()
    assert typed.store.shown.positive_label == "Positive"
    assert typed.headline["Recall (sensitivity)"] == recall
    assert len(typed.rows(typed.tab("Difference"))) == 2


def test_a_paste_says_when_it_replaces_a_matrix(app):
    app.paste("9\t1\n30\t60")
    assert app.window.status.message.text() == ""
    app.paste("8\t2\n20\t70")
    assert "Ctrl+Shift+V" in app.window.status.message.text()


def test_a_prevalence_is_typed_over_the_last_one(typed):
    for share in (5, 10):
        typed.tab("Overall")
        typed.click_cell(typed.grid, 0, 0)
        tabs = typed.window.panes.tables
        typed.click(tabs.bar, tabs.bar.tabRect(tabs.titles.index("Prevalence")).center())
        typed.type(f"{share}%\n")
        assert typed.store.document.settings.prevalence == share / 100
    typed.tab("Overall")
    typed.press("F8")
    typed.type("20%\n")
    assert (typed.store.document.settings.prevalence, typed.matrix) == (0.2, [[9, 1], [30, 60]])


def test_another_document_starts_at_the_top_of_its_overview(app):
    app.open(EXAMPLES / "markers.csv")
    compare = app.tab("Compare").table
    compare.scrollToBottom()
    assert compare.rowAt(0) > 0
    app.tab("Difference")
    app.open(EXAMPLES / "markers.csv")
    assert (app.window.panes.tables.title, compare.rowAt(0)) == ("Compare", 0)
