"""Every tab and dialog, on each screen and in both themes, has to pass the audit."""

import os
from functools import cache
from itertools import chain, product, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from gui.dialogs import asking
from gui.dialogs.failure import Failure

from .audit import faults

# What a title bar leaves of each screen, in logical pixels.
SCREENS = {
    "1920x1080": (1916, 1044),
    "1366x768": (1362, 732),
    "1920x1080-200": (956, 504),
    "1366x768-200": (679, 348),
}
LONG = [
    "Invasive ductal carcinoma, not otherwise specified (grade 3)",
    "Invasive lobular carcinoma, pleomorphic variant (grade 2)",
    "Benign fibroepithelial lesion with usual ductal hyperplasia",
    "No abnormality detected on either of the two views",
]
KOREAN = ["악성 종양", "양성 종양", "정상 소견", "판정 보류 (재검사가 필요한 경우)"]
MARKERS = ["procalcitonin_on_admission_ng_per_ml", "c_reactive_protein_mg_per_l", "risk_model_v2"]


@cache
def predictions(classes, scores=(), rows=600):
    """A CSV with named scores, a score for each class, or, if scores is None, labels alone."""
    rng, names = np.random.default_rng(0), np.array(classes)
    actual = np.arange(rows) % len(names)
    table = pd.DataFrame({"actual": names[actual]})
    if scores is None:
        wrong = rng.integers(0, len(names), rows)
        table["predicted"] = names[np.where(rng.random(rows) < 0.8, actual, wrong)]
    elif scores:
        for skill, name in enumerate(scores):
            table[name] = 1 / (1 + np.exp(rng.normal(size=rows) + (actual - 0.5) * (2 - skill / 2)))
    else:
        odds = np.exp(rng.normal(size=(rows, len(names))) + 2 * np.eye(len(names))[actual])
        table[[f"prob_{name}" for name in names]] = odds / odds.sum(1, keepdims=True)
    return table.to_csv(index=False, float_format="%.4f")


def matrix(classes, shift):
    counts = np.roll(np.arange(16), shift).reshape(4, 4) * 7 + 900 * np.eye(4, dtype=int)
    return pd.DataFrame(counts, classes, classes).to_csv()


def numbered(count):
    return tuple(f"class {n}" for n in range(count))


WORK = {
    "blank": lambda: [],
    "2 typed": lambda: ["9\t1\n30\t60\n"],
    "2 Korean": lambda: [predictions(("양성", "음성"), ("예측 확률",), 120)],
    "2 long, 3 models": lambda: [predictions(("yes", "no"), tuple(MARKERS))],
    "4 long, 2 models": lambda: [matrix(LONG, 0), matrix(LONG, 5)],
    "4 long, scores": lambda: [predictions(tuple(LONG))],
    "4 Korean, scores": lambda: [predictions(tuple(KOREAN))],
    "12": lambda: [predictions(numbered(12), None)],
    "12 Korean, scores": lambda: [predictions(tuple(f"{k} {n}" for k in KOREAN for n in "ABC"))],
    "1000": lambda: [predictions(numbered(1000), None, 20_000)],
}
DIALOGS = ("reading", "match", "rename model", "level", "help", "shortcuts", "about", "new", "open")
PICTURES = os.environ.get("FOURFOLD_PICTURES")  # a folder, which also asks for every combination
CASES = [
    (work, screen, theme)
    for (i, work), (j, screen), (k, theme) in product(
        enumerate(WORK), enumerate(SCREENS), enumerate(("light", "dark"))
    )
    if PICTURES or ((i + j) % 2 == 0 and (i // 2 + j // 2) % 2 == k)
]


@pytest.mark.parametrize(("work", "screen", "theme"), CASES)
def test_nothing_is_clipped_overlapping_or_faint(app, monkeypatch, work, screen, theme):
    room, panes, found = QSize(*SCREENS[screen]), app.window.panes, {}
    monkeypatch.setattr(asking, "screen_room", lambda _: room)

    def look(name, window=app.window):
        app.settle()
        if PICTURES:
            window.grab().save(str(Path(PICTURES, f"{screen} {theme} {work} {name}.png")))
        fits = window.size().boundedTo(room) == window.size()
        for fault in faults(window) + ["it is larger than the screen"] * (not fits):
            found.setdefault(fault, name)

    app.window.resize(room)
    app.command(f"theme {theme}")
    for index, pasted in enumerate(WORK[work]()):
        app.paste(pasted, "Ctrl+Shift+V" if index else "Ctrl+V")
        if app.dialog:
            app.press("Return")
    if app.store.has_scores():
        app.command("best cost")  # the widest state of the threshold's controls
    if theme == "dark":
        app.click(app.window.headline.tiles[1])
    folded = panes.folding.switch.isVisible()
    for index in range(panes.folding.switch.count() * folded):
        panes.folding.switch.setCurrentIndex(index)
        look(f"pane {index}")
    titles = (panes.plots.titles, panes.tables.titles)
    for tabs in zip(chain(*titles)) if folded else zip_longest(*titles):
        for title in filter(None, tabs):
            app.tab(title)
        look("tab " + ", ".join(filter(None, tabs)))
    for name in (name for name in DIALOGS if app.window.menus.actions[name].isEnabled()):
        app.command(name)
        if app.dialog:
            app.type("0.8" * (name == "match"))
            look(f"dialog {name}", app.dialog)
            app.press("Esc")
    look("dialog failure", asking.shown(Failure(app.window, ValueError(), "Traceback"), "Fault"))
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())


def test_the_audit_sees_each_kind_of_fault(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    window.setFixedSize(300, 120)
    QLabel("Far too long for its place", window).setGeometry(0, 0, 40, 20)
    faint = QLabel("Faint", window, styleSheet="color: #bbbbbb; background: white")
    faint.setGeometry(0, 30, 100, 20)
    QLineEdit(window).setGeometry(250, 60, 100, 24)
    window.show()
    found = " ".join(faults(window))
    for kind in ("place” is clipped", "“Faint” is faint", "sticks out", "no accessible name"):
        assert kind in found
