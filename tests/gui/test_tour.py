"""The three jobs of docs/tour.md, step by step."""

import pandas as pd

from .driver import EXAMPLES


def test_two_pasted_matrices_are_compared_and_exported(app, tmp_path):
    app.store.preferences.set("folder", str(tmp_path))
    app.paste((EXAMPLES / "imbalanced_1.csv").read_text())
    app.paste((EXAMPLES / "imbalanced_2.csv").read_text(), "Ctrl+Shift+V")
    app.press("Ctrl+E", "Return")
    table = pd.read_csv(tmp_path / "fourfold-report.csv")
    accuracy = table[(table.section == "metric") & (table.name == "accuracy")].overall
    assert list(accuracy) == [995 / 1031, 727 / 1030]


def test_markers_get_a_cut_off_and_a_ppv(app):
    app.open(EXAMPLES / "markers.csv")
    assert app.window.panes.tables.title == "Compare"
    difference, (test,) = app.rows(app.tab("Compare"))[0][-1], app.rows(app.tab("Tests"))
    assert (test[2], test[-1][:6]) == (difference, "Paired")
    app.choose(app.window.panes.threshold_bar.rule, "Sensitivity at least")
    app.fill(app.tab("Prevalence").field, "5%")
    data = pd.read_csv(EXAMPLES / "markers.csv")
    cuts = [f"≥ {model.cut.threshold:g}" for model in app.store.report.models]
    assert ["Threshold", *cuts, ""] in app.rows(app.tab("Compare"))
    for model in app.store.report.models:
        found = (data[model.name] >= model.cut.threshold).groupby(data.outcome).mean()
        assert found["ill"] >= 0.9
        ppv = 0.05 * found["ill"] / (0.05 * found["ill"] + 0.95 * found["well"])
        assert abs(model.values["prevalence", "precision"] - ppv) < 1e-12


def test_the_worst_confusion_leads_to_its_rows(app):
    app.open(EXAMPLES / "animals.csv")
    app.click_cell(app.tab("Confusions").table, 0, 0)
    data = pd.read_csv(EXAMPLES / "animals.csv")
    predicted = data.filter(like="prob_").idxmax(axis=1).str.removeprefix("prob_")
    worst = data[data.actual != predicted].groupby(["actual", predicted]).size().max()
    assert app.tab("Confusions").table.marked_row == 0
    assert len(app.rows(app.tab("Rows"))) == worst
