"""Fourfold against other libraries, on the same data, with a check that the answers agree."""

import shutil
import subprocess

import numpy as np
import polars as pl
import polars_ds
import pycm
import rapidstats
import scors
from sklearn import metrics

import engine

from .timing import heading, line, many_classes, process, race, scores, verdict, versus

PEER_REPORT = """
import json, sys
import polars as pl, rapidstats.metrics as m
table = pl.read_csv(sys.argv[1])
y, s = table["y_true"].cast(pl.Boolean), table["y_score"]
areas = [m.roc_auc(y, s), m.average_precision(y, s)]
print(json.dumps([*areas, m.brier_loss(y, s), m.confusion_matrix(y, s >= 0.5).tp]))
"""
PROC = """
suppressMessages(library(pROC)); d <- read.csv(commandArgs(TRUE)[1])
curve <- function(s) roc(d$y, s, levels = c(0, 1), direction = "<", quiet = TRUE)
took <- min(replicate(2, system.time(p <<- roc.test(curve(d$a), curve(d$b))$p.value)[[3]]))
cat(took, format(p, digits = 15))
"""


def areas(size, target):
    y, s = scores(size)
    frame, bits = pl.DataFrame({"y": y.astype(np.uint32), "s": s}), y.view(np.uint8)

    def ours():
        ranking = engine.rank(y, s)
        return ranking.auc, ranking.average_precision

    def with_polars_ds():
        found = frame.select(polars_ds.query_binary_metrics("y", "s")).to_series()[0]
        return found["roc_auc"], found["avg_precision"]

    times, answers = race(
        {
            "Fourfold": ours,
            "scors": lambda: (scors.roc_auc(bits, s), scors.average_precision(bits, s)),
            "rapidstats": lambda: (
                rapidstats.metrics.roc_auc(y, s),
                rapidstats.metrics.average_precision(y, s),
            ),
            "polars-ds": with_polars_ds,
        },
        rounds=5 if size < 5e6 else 2,
    )
    slow, reference = race(
        {"it": lambda: (metrics.roc_auc_score(y, s), metrics.average_precision_score(y, s))}, 1
    )
    for name, answer in answers.items():
        assert np.allclose(
            answer, reference["it"], rtol=0, atol=1e-12 if name == "Fourfold" else 1e-5
        ), name
    mine, job = times.pop("Fourfold"), f"AUC and AP, {size // 10**6}M rows"
    fastest = min(times, key=times.get)
    versus(job, mine, fastest, times[fastest], target)
    versus(job, mine, "scikit-learn", slow["it"], 25)


def command_line(folder):
    found = {}
    for size in (10**6, 10**7):
        y, s = scores(size)
        path = folder / f"scores_{size}.csv"
        pl.DataFrame({"y_true": y.view(np.int8), "y_score": s}).write_csv(path)
        found[size] = race(
            {
                "ours": lambda path=path: process("main.py", "report", path, "--format", "json"),
                "peer": lambda path=path: process("-c", PEER_REPORT, path),
            },
            rounds=5,
        )
    (small, small_answers), (times, answers) = found.values()
    (report, memory), (theirs, their_memory) = answers.values()
    assert np.allclose(
        [report["scores"][key] for key in ("auc", "average_precision", "brier", "tp")], theirs
    )
    versus(
        "`fourfold report`, 10M-row CSV", times["ours"], "polars + rapidstats", times["peer"], 2.5
    )
    share = memory / their_memory
    line(
        "Its peak memory",
        f"{memory:.0f} MB",
        f"{their_memory:.0f} MB",
        f"{share:.0%}",
        "70%",
        verdict(share <= 0.7),
    )
    growth = times["ours"] / small["ours"], memory / small_answers["ours"][1]
    line(
        "Its time and memory, 10M over 1M",
        "",
        "",
        "{:.1f}x, {:.1f}x".format(*growth),
        "12x at most",
        verdict(max(growth) <= 12),
    )


def thousand_classes():
    cells = many_classes()
    nested = {i: dict(enumerate(row)) for i, row in enumerate(cells.tolist())}
    mine, report = race({"it": lambda: engine.evaluate(engine.from_matrix(cells)).current}, 20)
    theirs, other = race({"it": lambda: pycm.ConfusionMatrix(matrix=nested)}, 2)
    for ref, value in (
        (("macro", "f1"), other["it"].F1_Macro),
        (("overall", "kappa"), other["it"].Kappa),
    ):
        assert np.isclose(report["it"].value(engine.Ref(*ref)), value)
    versus("All metrics, 1,000 classes", mine["it"], "PyCM", theirs["it"], 200)


def resampling():
    y, s = scores(100_000)
    called = s >= 0.5
    times, answers = race(
        {
            "ours": lambda: (
                engine.evaluate(engine.from_predictions(y, called)).with_intervals().current
            ),
            "peer": lambda: rapidstats.Bootstrap(iterations=1000, seed=1).confusion_matrix(
                y, called
            ),
        }
    )
    assert np.allclose(
        answers["ours"].interval(engine.Ref("overall", "mcc")), answers["peer"].mcc[::2], atol=0.002
    )
    versus("Resampled intervals, 100k rows", times["ours"], "rapidstats", times["peer"], 100)


def delong(folder):
    job = "Paired DeLong, 1M rows"
    y, a = scores(10**6)
    b = a + np.random.default_rng(1).normal(0, 0.004, len(a))

    def ours():
        return engine.evaluate(
            engine.combine(*(engine.from_predictions(y, scores=s) for s in (a, b)))
        ).pairs[0]

    mine, pair = race({"it": ours})
    if not shutil.which("Rscript"):
        return line(job, "", "pROC is not installed", "", "5x", "not run")
    pl.DataFrame({"y": y.view(np.int8), "a": a, "b": b}).write_csv(folder / "pair.csv")
    run = subprocess.run(
        ["Rscript", "-e", PROC, folder / "pair.csv"], capture_output=True, text=True, check=True
    )
    took, p = map(float, run.stdout.split())
    assert np.isclose(pair["it"].delong_p, p, rtol=1e-5, atol=0)
    return versus(job, mine["it"], "pROC", took, 5)


def run(folder):
    heading("Job", "Fourfold", "Peer", "Ratio", "Target", "")
    areas(10**6, 4)
    areas(10**7, 8)
    command_line(folder)
    thousand_classes()
    resampling()
    delong(folder)
