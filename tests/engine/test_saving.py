"""The .fourfold file, recovery, and reading a source again."""

import errno
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Document, InputError, as_dict, cases, combine, edits, evaluate, open_file, save
from engine.data import Records
from engine.document import Settings, Source
from engine.opening import recover, reloaded
from engine.saving.save import save_without_rows
from engine.scores.rules import Rule

from . import samples
from .samples import SCREEN, example, matrix, scored

ROOT = Path(__file__).parents[2]
ROWS = (
    "id,site,actual,score\nKim,n,yes,0.9\nLee,s,no,0.6\nPark,n,,0.5\nChoi,n,no,0.2\nHan,s,yes,0.7\n"
)


def content(value):
    """Everything that a document holds, as values that compare."""
    if isinstance(value, Records):
        return value.token, value.names, value.first_row, value.id_column, value.table.to_pydict()
    if is_dataclass(value):
        return {f.name: content(getattr(value, f.name)) for f in fields(value) if f.name != "memo"}
    if isinstance(value, tuple):
        return tuple(map(content, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


@st.composite
def models(draw):
    words = st.text(min_size=1, max_size=6).filter(str.strip)
    if draw(st.booleans()):
        cells = draw(samples.matrices()) * draw(st.sampled_from([1, 0.1, 1e12]))
        classes = draw(st.lists(words, min_size=len(cells), max_size=len(cells), unique=True))
        document = matrix(cells, classes, draw(st.sampled_from([None, "row", "column", "all"])))
    else:
        costs = st.tuples(st.floats(1e-6, 1e6), st.floats(1e-6, 1e6))
        threshold = st.one_of(
            st.none(),
            st.floats(allow_nan=False),
            st.just(Rule("mcc")),
            st.builds(Rule, st.just("precision"), st.floats(0, 1)),
            st.builds(Rule, st.just("cost"), costs=costs),
        )
        document = edits.set_threshold(scored(*draw(samples.cases(infinite=True))), draw(threshold))
    lower, pinned = draw(st.none() | st.booleans()), draw(st.booleans())
    return replace(document.model, name=draw(words), lower_is_positive=lower, pinned=pinned)


SETTINGS = st.builds(
    Settings,
    st.floats(0.01, 100),
    st.booleans(),
    st.sampled_from(["wilson", "exact", "none"]),
    st.floats(0.5, 0.999),
    st.none() | st.floats(0.001, 0.999),
    st.just((0.1, 7.0)),
    st.sampled_from(["counts", "row"]),
    st.booleans(),
    st.booleans(),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.fourfold"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "rows.csv").write_text(ROWS)
    return tmp_path / "rows.csv"


@given(st.lists(models(), min_size=1, max_size=3, unique_by=lambda m: m.name), SETTINGS, st.text())
def test_saving_and_opening_gives_an_equal_document(path, listed, settings, lesson):
    document = Document(tuple(listed), len(listed) - 1, settings, lesson)
    save(document, path)
    assert content(open_file(path)) == content(document)


def test_a_document_opens_whole_without_its_source(path, source):
    whole = open_file(source)
    document = edits.add_models(
        combine(whole, example("animals")), cases.split(whole.model, "site")
    )
    assert save(document, path) == []
    source.unlink()
    assert content(open_file(path)) == content(document)
    assert as_dict(evaluate(open_file(path))) == as_dict(evaluate(document))


def test_a_source_path_that_is_not_unicode_is_kept(path):
    document = matrix(SCREEN).with_model(source=Source("caf\udce9.csv"))
    save(document, path)
    assert open_file(path).model.source.path == "caf\udce9.csv"


def test_a_version_1_file_still_opens():
    """It holds ROWS at a threshold of 0.6, and the cancer screen."""
    report = evaluate(open_file(ROOT / "tests" / "fixtures" / "version_1.fourfold"))
    rows, screen = report.models
    assert rows.matrix.tolist() == [[1, 1], [0, 2]] and rows.cut.threshold == 0.6
    assert rows.model.source.skipped[0].rows.tolist() == [4]
    assert rows.predictions.records.table["id"].to_pylist()[:2] == ["Kim", "Lee"]
    assert (screen.classes, screen.matrix.tolist()) == (("양성", "음성"), SCREEN)
    assert (report.document.current, report.document.settings.prevalence) == (1, 0.05)


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(parts["document.json"])
    change(manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in (parts | {"document.json": json.dumps(manifest)}).items():
            archive.writestr(name, part)
    return path


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda m: m.update(version=2), "newer Fourfold"),
        (lambda m: m.update(current=9), "damaged"),
        (lambda m: m.pop("settings"), "damaged"),
        (lambda m: m["settings"].update(shown_as="pie"), "damaged"),
        (lambda m: m["models"][0].update(classes=["one"]), "damaged"),
        (lambda m: m["models"][0].update(data="gone.parquet"), "damaged"),
    ],
)
def test_a_newer_or_contradictory_file_is_refused(path, source, change, words):
    save(open_file(source), path)
    with pytest.raises(InputError, match=words):
        open_file(rewritten(path, change))


def test_a_cut_or_a_changed_byte_is_refused_or_harmless(path, source):
    document = combine(open_file(source), matrix(SCREEN))
    save(document, path)
    whole = path.read_bytes()
    for at in range(0, len(whole), 41):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            try:
                opened = open_file(path)
            except InputError as problem:
                assert "damaged" in str(problem)
            else:
                assert content(opened) == content(document)


def test_a_full_disk_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save(matrix(SCREEN), path)
    assert list(path.parent.iterdir()) == [path] and path.read_text() == "old"


def test_a_process_killed_while_saving_leaves_the_old_file(path):
    save(matrix(SCREEN), path)
    halfway = (
        "import sys, numpy, engine\n"
        "numpy.save = lambda *a, **k: (print(flush=True), sys.stdin.read())\n"
        "engine.save(engine.from_matrix([[1, 2], [3, 4]]), sys.argv[1])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", halfway, path], cwd=ROOT, **pipes) as process:
        assert process.stdout.readline()
        process.kill()
    assert open_file(path).model.data.cells().tolist() == SCREEN
    (left,) = path.parent.glob(".*.partial")
    save(matrix(SCREEN), path)
    assert left.exists()  # it might be another copy's save
    os.utime(left, (0, 0))
    save(matrix(SCREEN), path)
    assert list(path.parent.iterdir()) == [path]


def test_recovery_holds_no_rows_and_reads_them_again(path, source):
    document = edits.rename_class(edits.set_threshold(open_file(source), 0.65), "yes", "ill")
    document = combine(document, matrix(SCREEN))
    save_without_rows(document, path, {})
    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == ["document.json", "counts/1.npy"]
        assert b"Kim" not in archive.read("document.json")
    found = recover(path)
    assert not found.remarks and as_dict(evaluate(found.document)) == as_dict(evaluate(document))


def test_recovery_says_when_a_source_has_changed_gone_or_was_pasted(path, source):
    save_without_rows(combine(open_file(source), matrix(SCREEN)), path, {})
    source.write_text(ROWS + "Oh,s,no,0.1\n")
    found = recover(path)
    assert "has changed" in found.remarks[0] and len(found.document.model.data) == 5
    source.unlink()
    found = recover(path)
    assert "has gone" in found.remarks[0] and found.document.model.name == "M"
    save_without_rows(open_file(ROWS.encode()), path, {})
    found = recover(path)
    assert "paste it again" in found.remarks[0] and found.document.is_blank


def test_recovery_takes_rows_from_the_saved_document(path, source):
    document, saved = open_file(source), path.with_name("saved.fourfold")
    save(document, saved)
    source.unlink()
    save_without_rows(edits.set_threshold(document, 0.8), path, {"saved_as": str(saved)})
    found = recover(path)
    assert (found.saved_as, found.remarks, found.document.model.cut().threshold) == (saved, [], 0.8)


def test_reloading_keeps_the_threshold_the_splits_and_the_pinned_baseline(source):
    document = edits.pin(edits.set_threshold(open_file(source), 0.8))
    document = edits.add_models(document, cases.split(document.model, "site"))
    source.write_text(ROWS + "Oh,s,no,0.1\n")
    after = reloaded(document)(document)
    assert [len(model.data) for model in after.models] == [4, 5, 2, 3]
    assert {model.cut().threshold for model in after.models} == {0.8}


@pytest.mark.parametrize("corner", ["", "Actual \\ Predicted", "Predicted \\ Actual"])
def test_a_transposed_matrix_reloads_the_same_way_round(source, corner):
    source.write_text(f"{corner},a,b\na,9,1\nb,30,60\n")
    document = edits.transpose(open_file(source))
    assert content(reloaded(document)(document).model.data) == content(document.model.data)


def test_typed_work_has_nothing_to_reload():
    with pytest.raises(InputError, match="no file"):
        reloaded(matrix(SCREEN))
