import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QLineEdit
from sklearn.metrics import confusion_matrix, roc_curve

from .driver import EXAMPLES

DATA = pd.read_csv(EXAMPLES / "logistic.csv")


def expected(threshold):
    return confusion_matrix(DATA.y_true, DATA.y_score >= threshold).tolist()


@pytest.mark.parametrize(
    ("tab", "plot", "to"),
    [
        ("ROC", "ROC", (0.5, 0.97)),
        ("ROC", "Scores", (0.2, 0)),
        ("Precision-recall", "Precision-recall", (0.96, 0.7)),
        ("By threshold", "By threshold", (0.2, 0.5)),
        ("Cost", "Cost", (0.2, 0.2)),
        ("Calibration", "Calibration", (0.2, 0.5)),
        ("Decision curve", "Decision curve", (0.2, 0.2)),
    ],
)
def test_a_drag_on_any_plot_moves_everything_and_is_one_undo_step(scored, tab, plot, to):
    scored.tab(tab)
    canvas = scored.canvas(plot)
    scored.drag(canvas, (0.8, 0.6), to, release=False)
    threshold = float(scored.window.panes.threshold_bar.threshold.text())
    assert threshold < 0.3
    assert scored.matrix == expected(threshold)
    assert scored.headline["Accuracy"] == f"{np.trace(expected(threshold)) / 200:.3f}"
    scored.mouse(canvas.viewport(), "release", scored.pixel(canvas, *to))
    assert scored.store.history.count() == 1
    scored.press("Ctrl+Z")
    assert scored.matrix == expected(0.5)


def test_a_threshold_is_typed_and_a_word_is_refused(scored):
    field = scored.window.panes.threshold_bar.threshold
    scored.fill(field, "0.3")
    assert scored.matrix == expected(0.3)
    scored.fill(field, "high")
    assert "not a number" in scored.window.panes.threshold_bar.warning.text()
    assert (field.text(), scored.matrix) == ("0.3", expected(0.3))


def test_arrow_keys_visit_every_distinct_score(app):
    app.open(EXAMPLES / "six_samples.csv")
    app.fill(app.window.panes.threshold_bar.threshold, "0")
    called = []
    for _ in range(7):
        called.append(sum(row[1] for row in app.matrix))
        app.press("Up")
    assert called == [6, 5, 4, 3, 2, 1, 0]
    app.canvas("ROC").setFocus()
    app.press("Right", "Right")
    assert sum(row[1] for row in app.matrix) == 2


def test_the_positive_class_and_the_direction_are_one_click(scored):
    bar = scored.window.panes.threshold_bar
    scored.choose(bar.positive, "0")
    assert scored.headline["AUC"] == "0.078"
    assert "AUC is below 0.5" in scored.explanation
    scored.click(bar.direction)
    assert (bar.direction.text(), scored.headline["AUC"]) == ("≤", "0.922")


def test_a_rule_finds_its_target_and_reports_its_stability(scored):
    bar = scored.window.panes.threshold_bar
    scored.choose(bar.rule, "Sensitivity at least")
    scored.type("95\n")
    fpr, tpr, _ = roc_curve(DATA.y_true, DATA.y_score, drop_intermediate=False)
    assert scored.value("class", "recall", 1) >= 0.95
    assert scored.value("class", "fpr", 1) == pytest.approx(fpr[tpr >= 0.95].min())
    scored.click(bar.stability)
    assert bar.remark.isVisible()
    assert "cases left out" in bar.remark.text()
    scored.press("Ctrl+]")
    assert not bar.remark.isVisible()


def test_typed_costs_choose_the_cheapest_threshold(scored):
    scored.choose(scored.window.panes.threshold_bar.rule, "Least cost")
    scored.type("1\t5\n")
    (_, fp), (fn, _) = scored.matrix
    assert fp + 5 * fn == min(m[0][1] + 5 * m[1][0] for m in map(expected, DATA.y_score))


def test_picking_a_cut_off_moves_the_threshold(scored):
    table = scored.tab("Cut-offs").table
    scored.click_cell(table, 9, 0)
    assert scored.matrix == expected(DATA.y_score.nlargest(10).iloc[-1])
    assert table.marked_row == 9


def test_zoom_adds_a_reset_and_hovering_reads_out(scored):
    canvas = scored.canvas("ROC")
    canvas.setFocus()
    scored.press("+", "+")
    assert canvas.frame.x[1] - canvas.frame.x[0] < 0.6
    scored.mouse(canvas.viewport(), "hover", canvas.still.pos() + canvas.handle())
    assert "Recall 0.804" in canvas.view.readout.text()
    scored.click(canvas.view.reset)
    assert canvas.frame.x == pytest.approx((-0.03, 1.03))


def test_another_prevalence_works_for_a_typed_matrix(typed):
    typed.command("prevalence")
    typed.type("5%\n")
    page = typed.window.panes.tables.page
    ppv = 0.05 * 0.9 / (0.05 * 0.9 + 0.95 / 3)
    assert typed.rows(page)[1][1] == f"{ppv:.3f}"
    assert typed.rows(page)[1][4] == "45"


def test_a_picked_class_has_its_own_threshold_and_the_matrix_stays(app):
    app.open(EXAMPLES / "animals.csv")
    before, data = app.matrix, pd.read_csv(EXAMPLES / "animals.csv")
    app.choose(app.window.panes.threshold_bar.positive, "wolf")
    app.drag(app.canvas("Scores"), (0.2, 0))
    threshold = app.store.shown.cut.threshold
    found = ((data.actual == "wolf") & (data.prob_wolf >= threshold)).sum()
    assert app.rows(app.window.panes.versus)[0][1] == f"TP {found}"
    assert app.matrix == before
    assert "not this matrix" in app.window.panes.matrix.hint.text()
    app.choose(app.window.panes.threshold_bar.positive, "cat")
    assert app.store.shown.cut.threshold == 0.5


def test_the_rows_behind_a_cell_come_most_confident_first_and_export(scored, tmp_path):
    scored.click_cell(scored.grid, 1, 0)
    missed = DATA[(DATA.y_true == 1) & (DATA.y_score < 0.5)].sort_values("y_score")
    assert [int(row[0]) for row in scored.rows(scored.tab("Rows"))] == list(missed.index + 2)
    scored.press("Ctrl+R")
    scored.name_file(tmp_path / "missed.csv", "Export rows")
    assert list(pd.read_csv(tmp_path / "missed.csv").y_score) == list(missed.y_score)


def test_typing_after_a_click_replaces_a_value(scored):
    scored.click(scored.tab("Cost").findChildren(QLineEdit)[1])
    scored.type("10\n")
    assert scored.store.document.settings.costs == (1, 10)


def test_a_plot_holds_still_while_a_drag_takes_the_rules_fields_away(scored):
    scored.window.resize(920, 732)
    scored.command("best cost")
    canvas = scored.canvas("ROC")
    before = canvas.frame
    scored.drag(canvas, (0.5, 0.9), (0.6, 0.95), release=False)
    assert (scored.store.shown.cut.rule, canvas.frame) == (None, before)
    scored.mouse(canvas.viewport(), "release", scored.pixel(canvas, 0.6, 0.95))
    scored.settle()
    assert canvas.frame.height > before.height


def test_exported_rows_are_named_after_their_cell(scored):
    scored.click_cell(scored.grid, 1, 0)
    scored.press("Ctrl+R")
    assert scored.dialog.windowTitle() == "Export rows: FN"
    assert scored.dialog.selectedFiles()[0].endswith("logistic-FN-rows.csv")
