"""Timing, simulated data and Markdown rows for the benchmarks."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]


def race(contenders, rounds=5):
    """Each one's best time and its answer. They take turns, so all meet the same machine."""
    times, answers = dict.fromkeys(contenders, np.inf), {}
    for _ in range(rounds):
        for name, run in contenders.items():
            start = time.perf_counter()
            answers[name] = run()
            times[name] = min(times[name], time.perf_counter() - start)
    return times, answers


# Linux counts the parent's memory into a child's peak, so a small launcher stands between them.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, file=sys.stderr)
"""


def process(*arguments, **environment):
    """A Python process's output as JSON, and its peak memory in MB."""
    command = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    run = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout), float(run.stderr.split()[-1])


def scores(size, seed=0, prevalence=0.3):
    rng = np.random.default_rng(seed)
    actual = rng.random(size) < prevalence
    return actual, 1 / (1 + np.exp(1 - 1.5 * actual - rng.normal(size=size)))


def many_classes(size=1000, rows=200_000):
    rng = np.random.default_rng(0)
    actual = rng.integers(size, size=rows)
    predicted = np.where(rng.random(rows) < 0.75, actual, rng.integers(size, size=rows))
    return np.bincount(actual * size + predicted, minlength=size**2).reshape(size, size)


def seconds(value):
    return f"{value:.2f} s" if value >= 1 else f"{1000 * value:.3g} ms"


def heading(*columns):
    print()
    line(*columns)
    line(*["---"] * len(columns))


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def verdict(met):
    return "met" if met else "**missed**"


def versus(job, ours, peer, theirs, target):
    ratio = theirs / ours
    line(
        job,
        seconds(ours),
        f"{peer}: {seconds(theirs)}",
        f"{ratio:,.1f}x",
        f"{target}x",
        verdict(ratio >= target),
    )
