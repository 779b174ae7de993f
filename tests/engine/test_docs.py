"""The manual matches the program. Run as a module, this writes the metric reference anew."""

import re
import shlex
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import engine
from engine import cli
from engine.examples import FOLDER
from engine.writing.reference import reference

DOCS = Path(__file__).parents[2] / "docs"
GENERATED = re.compile(r"(<!-- Generated .*? -->\n).*(<!-- End of the generated)", re.DOTALL)


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def with_current_reference():
    updated, found = GENERATED.subn(lambda m: f"{m[1]}\n{reference()}\n{m[2]}", page("metrics"))
    assert found == 1
    return updated


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


@pytest.fixture
def among_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "examples"))


def test_the_metric_reference_is_current():
    assert page("metrics") == with_current_reference(), f"Run: uv run python -m {__name__}"


def test_the_commands_run(among_examples):
    for line in block("command-line-and-api", "sh").splitlines():
        assert cli.run(shlex.split(line)[1:]) == 0, line


def test_the_python_example_runs(among_examples, monkeypatch):
    monkeypatch.setitem(sys.modules, "fourfold", SimpleNamespace(engine=engine))
    exec(block("command-line-and-api", "python"), {})


def test_every_option_and_name_is_documented(capsys):
    with pytest.raises(SystemExit):
        cli.run(["report", "--help"])
    options = set(re.findall(r"--[a-z][a-z-]+", capsys.readouterr().out)) - {"--help"}
    manual = page("command-line-and-api")
    assert [name for name in (*options, *engine.__all__) if name not in manual] == []


def test_the_csv_sample_is_real(capsysbinary):
    cli.run(["report", str(FOLDER / "screen_a.csv"), "--format", "csv"])
    written = capsysbinary.readouterr().out.decode("utf-8-sig").splitlines()
    assert set(block("file-formats", "text").splitlines()) <= set(written)


if __name__ == "__main__":
    (DOCS / "metrics.md").write_text(with_current_reference(), encoding="utf-8", newline="\n")
