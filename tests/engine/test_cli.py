"""The command line."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from engine import cli, save
from engine.examples import FOLDER

from .samples import SCREEN, example

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def run(capsysbinary, monkeypatch):
    monkeypatch.chdir(FOLDER)

    def run(line, *more):
        code = cli.run([*shlex.split(line), *map(str, more)])
        return code, *(stream.decode() for stream in capsysbinary.readouterr())

    return run


def test_a_real_process_reads_standard_input_without_qt():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", MAIN, "report", "-", "--format", "json"],
        input=b"9,1\n30,60\n",
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["matrix"] == SCREEN
    assert b"numpy" in done.stderr and b"PySide6" not in done.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("report missing.csv", "missing.csv"),
        ("report .", "."),
        ("report markers.csv", "fourfold compare"),
        ("report markers.csv --pick C", "no model"),
        ("report logistic.csv --actual nope", "nope"),
        ("report logistic.csv --positive 7", "no class"),
        ("report logistic.csv --threshold best", "youden"),
        ("report logistic.csv --prevalence 0", "prevalence"),
        ("report logistic.csv --confidence much", "--confidence"),
        ("report logistic.csv --beta nan", "β"),
        ("report logistic.csv -o report.doc", "--format"),
        ("report letters.csv --threshold 0.5", "needs scores"),
        ("compare letters.csv", "only one model"),
        ("compare markers.csv --split age", "no column"),
        ("match letters.csv high", "not a figure"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, line, words):
    code, out, error = run(line)
    assert (code, out, error.count("\n")) == (2, "", 1) and words in error


def test_options_reach_the_report(run):
    options = "--positive 0 --lower-is-positive --threshold 0.3 --prevalence 5% --intervals none"
    found = json.loads(run(f"report logistic.csv {options} --format json")[1])
    assert [found["scores"][k] for k in ("positive", "lower_is_positive", "threshold")] == [
        "0",
        True,
        0.3,
    ]
    assert found["at_prevalence"]["prevalence"] == 0.05 and "intervals" not in found


def test_output_follows_the_extension_and_never_replaces_the_input(run, tmp_path):
    assert run("report screen_a.csv -o", tmp_path / "r.csv") == (0, "", "")
    assert json.loads(run("report --format json", tmp_path / "r.csv")[1])["matrix"] == SCREEN
    assert "is the input" in run("report", tmp_path / "r.csv", "-o", tmp_path / "r.csv")[2]


def test_a_saved_document_is_reported_and_compared(run, tmp_path):
    save(example("markers"), path := tmp_path / "m.fourfold")
    assert json.loads(run("report --format json", path)[1])["model"] == "marker A (mg/L)"
    found = json.loads(run("compare --split site --format json", path)[1])
    assert (len(found["models"]), sum(pair["paired"] for pair in found["pairs"])) == (4, 2)


def test_match_names_the_other_macro_f1_first(run):
    assert "F1 of macro precision" in run("match imbalanced_2.csv 0.456")[1].splitlines()[1]
