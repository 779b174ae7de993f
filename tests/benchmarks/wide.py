"""Every other feature, on awkward inputs: its time, and the window's longest stall."""

import time
from contextlib import contextmanager

import numpy as np
import polars as pl
from PySide6.QtCore import Qt, QTimer

import engine
from gui.widgets.threshold import RULES
from tests.gui.driver import EXAMPLES, Driver

from .timing import heading, line, many_classes, process, race, scores, seconds

MILLION = 10**6


@contextmanager
def watched(app, result):
    """Appends the time until all work is done, and the longest gap in the event loop."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    app.settle()
    timer.stop()
    ticks.append(time.perf_counter())
    stall = max(np.diff(ticks))
    result += [
        seconds(ticks[-1] - ticks[0]),
        f"**{seconds(stall)}**" if stall > 0.1 else seconds(stall),
    ]


def inputs(folder):
    def table(size, digits=None, prevalence=0.3, **more):
        y, s = scores(size, 1, prevalence)
        return pl.DataFrame(
            {"y_true": y.view(np.int8), "y_score": s if digits is None else s.round(digits), **more}
        )

    def written(name, frame, **options):
        {
            "csv": frame.write_csv,
            "parquet": frame.write_parquet,
            "xlsx": frame.write_excel,
            "jsonl": frame.write_ndjson,
        }[name.partition(".")[2]](folder / name, **options)
        return folder / name

    rng = np.random.default_rng(2)
    yield "200 rows", EXAMPLES / "logistic.csv"
    yield "10M rows, heavy ties", written("ties.csv", table(10 * MILLION, 2))
    yield "10M rows, 0.1% positives", written("rare.csv", table(10 * MILLION, 6, 0.001))
    yield (
        "10M rows, weights",
        written(
            "weights.csv", table(10 * MILLION, 6, sample_weight=rng.integers(1, 5, 10 * MILLION))
        ),
    )
    yield "10M rows, Parquet", written("scores.parquet", table(10 * MILLION))
    unused = {f"x{i}": rng.random(200_000).round(4) for i in range(200)}
    yield "200k rows, 200 unused columns", written("wide.csv", table(200_000, **unused))
    yield (
        "1M rows, semicolons, decimal commas",
        written("commas.csv", table(MILLION), separator=";", decimal_comma=True),
    )
    yield "100k rows, xlsx", written("book.xlsx", table(100_000))
    yield "200k rows, JSON Lines", written("lines.jsonl", table(200_000))
    actual, odds = rng.integers(1000, size=50_000), rng.random((1000, 50_000)) ** 8
    odds[actual, np.arange(50_000)] *= 30
    probabilities = {f"prob_{i}": row for i, row in enumerate((odds / odds.sum(axis=0)).round(6))}
    yield (
        "50k rows, 1,000 class scores",
        written("classes.parquet", pl.DataFrame({"label": actual, **probabilities})),
    )
    y, s = scores(MILLION)
    models = {
        f"prob_model_{letter}": (s + rng.normal(0, 0.1, MILLION)).clip(0, 1).round(6)
        for letter in "abcdefghij"
    }
    yield (
        "1M rows, ten models",
        written("models.csv", pl.DataFrame({"y_true": y.view(np.int8), **models})),
    )


def show(app, path):
    app.store.open(engine.evaluate(engine.Document()))
    app.window.start([path])
    app.settle()
    if app.dialog:
        app.dialog.ok.click()
    app.settle()
    assert not app.store.document.is_blank, app.problem


def opening(app, folder):
    heading("Input, with intervals", "Python API", "Command line", "Window", "Longest stall")
    for name, path in inputs(folder):
        command = "compare" if "models" in name else "report"
        times, _ = race(
            {
                "api": lambda path=path: engine.as_dict(engine.evaluate(engine.open_file(path))),
                "cli": lambda path=path, command=command: process(
                    "main.py", command, path, "--format", "json"
                ),
            },
            rounds=1,
        )
        with watched(app, cells := list(map(seconds, times.values()))):
            show(app, path)
        line(name, *cells)


def acting(app, folder):
    def timed(name, action):
        with watched(app, cells := []):
            action()
        line(name, *cells)

    def export(command, name):
        app.command(command)
        app.dialog.selectFile(str(folder / name))
        app.pump()

        def write():
            app.name_file(folder / name, "", wait=False)
            app.until((folder / name).exists)

        timed(f"{'Save' if command == 'save' else 'Export'} {name}", write)

    heading("At 10M rows", "Time", "Longest stall")
    show(app, folder / "scores.parquet")
    for label in "01":
        timed(
            f"Call class {label} positive",
            lambda label=label: app.choose(app.window.panes.threshold_bar.positive, label),
        )
    for kind, title in RULES.items():
        timed(f"Rule: {title}", lambda kind=kind: app.command(f"best {kind}"))
    timed("How stable is it", lambda: app.command("stability"))
    app.store.select(cell=(1, 0))
    for title in ("Calibration", "Cut-offs", "Rows"):
        timed(f"Show {title}", lambda title=title: app.tab(title))
    bar = app.window.panes.tables.page.table.verticalScrollBar()
    timed(
        "Scroll Rows in 100 jumps",
        lambda: [(bar.setValue(bar.maximum() * i // 100), app.pump()) for i in range(100)],
    )
    app.tab("Per class")
    for name in ("report.csv", "report.xlsx", "report.pdf"):
        export("export", name)
    for command, name in (
        ("export figure", "figure.png"),
        ("export rows", "misses.csv"),
        ("export predictions", "labelled.csv"),
        ("export cut-offs", "cut-offs.csv"),
        ("save", "all.fourfold"),
    ):
        export(command, name)
    timed("Open all.fourfold", lambda: show(app, folder / "all.fourfold"))

    heading("At 1,000 classes", "Time", "Longest stall")
    timed("Show", lambda: app.store.open(engine.evaluate(engine.from_matrix(many_classes()))))
    for title in ("Per class", "ROC"):
        timed(f"Show {title}", lambda title=title: app.tab(title))
    timed("Transpose", lambda: app.command("transpose"))
    for name in ("classes.csv", "classes.xlsx", "classes.pdf"):
        export("export", name)
    export("save", "classes.fourfold")


def run(folder):
    app = Driver(folder / "home")
    opening(app, folder)
    acting(app, folder)
    app.close()
