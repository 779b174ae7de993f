"""The real window: starting, dragging, and a thousand classes."""

import time
import tracemalloc

import numpy as np
import pandas as pd
from PySide6.QtTest import QTest

import engine
from engine import edits
from tests.gui.driver import Driver

from .timing import heading, line, many_classes, process, race, scores, seconds, verdict

# Each process ends as soon as its window has been painted and its event loop is idle.
UNTIL_PAINTED = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
class Painted(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: (print(0, flush=True), os._exit(0)))
        return False
"""
BARE = """
import pyqtgraph
app = QApplication([]); window = pyqtgraph.PlotWidget(); window.resize(1366, 728)
window.viewport().installEventFilter(watch := Painted()); window.show(); app.exec()
"""
OURS = """
import main
run = QApplication.exec
def watched(app):
    next(w for w in app.topLevelWidgets() if w.isVisible()).installEventFilter(watch := Painted())
    run()
QApplication.exec = watched; main.main()
"""
FRAME = 1 / 60


def start(folder):
    home = {"FOURFOLD_HOME": str(folder / "fresh")}
    times, _ = race(
        {
            name: lambda code=code: process("-c", UNTIL_PAINTED + code, **home)
            for name, code in (("ours", OURS), ("bare", BARE))
        },
        7,
    )
    ratio = times["ours"] / times["bare"]
    line(
        "Start",
        f"{seconds(times['ours'])}, {ratio:.2f}x a bare pyqtgraph window",
        "1.5x",
        verdict(ratio <= 1.5),
    )


def drag_steps(app, plot, count=40):
    """The time of each step: the edit, every visible view, the intervals and the repaint."""
    canvas, times = app.canvas(plot), []
    app.mouse(canvas.viewport(), "press", canvas.still.pos() + canvas.handle())
    for x in np.linspace(0.15, 0.75, count):
        before, at, begun = app.store.shown, app.pixel(canvas, x, 0.45 + x / 2), time.perf_counter()
        app.mouse(canvas.viewport(), "move", at)
        app.pump()
        if app.store.shown is not before:
            times.append(time.perf_counter() - begun)
            assert app.store.shown.interval(engine.Ref("overall", "mcc"))
    app.mouse(canvas.viewport(), "release", at)
    app.settle()
    return times


def drag(app):
    reports = [
        engine.evaluate(engine.from_predictions(y, scores=s))
        for y, s in map(scores, (10**3, 10**7))
    ]
    app.store.open(reports[0])
    app.settle()
    views = [(plot, "Per class") for plot in app.window.panes.plots.titles]
    views += [("ROC", table) for table in app.window.panes.tables.titles[1:]]
    views += [("ROC", table) for table in ("Compare", "Tests", "Difference")]
    for plot, table in views:
        steps = [[], []]
        for index in (0, 1, 0, 1):
            app.store.open(reports[index])
            app.settle()
            if table not in app.window.panes.tables.titles:
                app.command("pin")
            app.tab(plot)
            app.tab(table)
            steps[index] += drag_steps(app, plot)
        small, large = map(np.median, steps)
        figures = f"{seconds(small)} at 1,000 rows, {seconds(large)} at 10M: {large / small:.2f}x"
        line(
            f"Drag step: {plot}, {table}",
            figures,
            "16.7 ms, 1.2x",
            verdict(max(small, large) <= FRAME and large <= 1.2 * small),
        )


def thousand_classes(app, folder):
    names = [f"class {i}" for i in range(1000)]
    pd.DataFrame(many_classes(), names, names).to_csv(folder / "thousand.csv")
    took = []
    for _ in range(3):
        app.store.open(engine.evaluate(engine.Document()))
        app.settle()
        begun = time.perf_counter()
        app.window.start([folder / "thousand.csv"])
        app.until(
            lambda: len(app.store.shown.classes) == 1000 and app.canvas("Heat map").view.is_current
        )
        app.pump()
        took.append(time.perf_counter() - begun)
        app.settle()
    line(
        "1,000 classes, from CSV to the screen",
        seconds(min(took)),
        "340 ms",
        verdict(min(took) <= 0.34),
    )

    def edit(number):
        begun = time.perf_counter()
        QTest.keyClick(app.grid, str(1 + number % 9))
        app.pump()
        took = time.perf_counter() - begun
        app.press("Return", wait=False)
        return took

    app.grid.setFocus()
    step = np.median([edit(number) for number in range(100)])
    line("A cell edit at 1,000 classes", seconds(step), "33 ms", verdict(step <= 2 * FRAME))
    app.settle()
    tracemalloc.start()
    for number in range(1000):
        app.store.apply("Edit", lambda d, n=number: edits.set_cells(d, n, 5, np.ones((1, 1))))
    app.settle()
    grown = tracemalloc.get_traced_memory()[0] / 2**20
    tracemalloc.stop()
    line("Memory added by 1,000 edits", f"{grown:.0f} MB", "100 MB", verdict(grown < 100))


def run(folder):
    heading("In the window", "Fourfold", "Target", "")
    start(folder)
    app = Driver(folder / "home")
    drag(app)
    thousand_classes(app, folder)
    app.close()
