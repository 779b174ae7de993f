"""A .fourfold file into a Document. Everything in the file is checked, since it may be damaged."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from .. import work
from ..data import (
    MAX_ROWS,
    Array,
    Counts,
    Predictions,
    Records,
    Score,
    check_class_count,
    check_counts,
    check_row_count,
)
from ..document import Choices, Document, Model, Settings, Skipped, Source
from ..errors import InputError
from ..scores.rules import parse_threshold
from . import FORMAT, MANIFEST, VERSION

LARGEST_MANIFEST = 256 << 20

# Given a model's entry and its source, supplies the predictions that the file only names.
Supplier = Callable[[dict[str, Any], Source], tuple[Predictions, Source] | None]


class _Newer(InputError):
    pass


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except (work.Cancelled, work.TooSlow, _Newer):
        raise
    except Exception as error:  # zip, JSON and Parquet each have their own, and a key may be gone
        raise InputError(
            "This Fourfold document is damaged or cut short, and cannot be opened."
        ) from error


def is_document(source: Path | bytes) -> bool:
    """By the name of the first part, which a file that is cut short still has."""
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            start = file.read(30 + len(MANIFEST))
    except OSError:
        return False
    return start.startswith(b"PK") and start.endswith(MANIFEST.encode())


def read_manifest(source: Path | bytes) -> dict[str, Any]:
    with _undamaged(), _archive(source) as archive:
        _require(archive.getinfo(MANIFEST).file_size <= LARGEST_MANIFEST)
        manifest = json.loads(archive.read(MANIFEST))
        _require(manifest["format"] == FORMAT)
        if manifest["version"] > VERSION:
            raise _Newer(
                f"This document is in format {manifest['version']}, from a newer Fourfold. "
                f"This one reads format {VERSION}. Update Fourfold to open it."
            )
        return manifest


def load(source: Path | bytes, supply: Supplier | None = None) -> Document:
    work.spend(MAX_ROWS)
    manifest = read_manifest(source)
    with _undamaged(), _archive(source) as archive:
        parts = _Parts(archive)
        models = [parts.model(entry, supply) for entry in manifest["models"]]
        kept = tuple(filter(None, models))
        settings = Settings(**_with_tuples(manifest["settings"]))
        if not kept and supply:
            return Document(settings=settings)
        current = models[manifest["current"]]
        return Document(
            kept, kept.index(current) if current else 0, settings, str(manifest["lesson"])
        )


def _archive(source: Path | bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the document contradicts itself")


def _with_tuples(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}


class _Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.predictions: dict[Any, Predictions] = {}
        self.records: dict[str, Records] = {}

    def _parquet(self, name: str) -> Any:
        import pyarrow as pa
        import pyarrow.parquet as pq

        work.spend(0)
        info = self.archive.getinfo(name)
        _require(info.file_size <= 200 * info.compress_size + (1 << 20))
        file = pq.ParquetFile(pa.BufferReader(self.archive.read(name)))
        check_row_count(file.metadata.num_rows)
        return file

    def _columns(self, name: str) -> dict[str, Array]:
        table = self._parquet(name).read()
        return {
            key: column.to_numpy()
            for key, column in zip(table.column_names, table.columns, strict=True)
        }

    def model(self, entry: dict[str, Any], supply: Supplier | None) -> Model | None:
        source = self._source(entry["source"])
        data: Counts | Predictions
        if entry["kind"] == "counts":
            data = self._counts(entry)
        elif "data" in entry or supply is None:
            key = (entry["data"], *entry["classes"])
            data = self.predictions.get(key) or self.predictions.setdefault(
                key, self._predictions(entry)
            )
        elif supplied := supply(entry, source):
            data, source = supplied
        else:
            return None
        thresholds = {name: parse_threshold(t) for name, t in entry["thresholds"].items()}
        positive = entry["positive"] if entry["positive"] in data.classes else None
        return Model(
            entry["name"],
            data,
            positive,
            entry["lower_is_positive"],
            thresholds,
            source,
            int(entry["colour"]),
            entry["pinned"],
        )

    def _source(self, entry: dict[str, Any]) -> Source:
        rows = self._columns(entry["skipped"]) if entry["skipped"] else {}
        return Source(
            entry["path"],
            entry["stamp"] and tuple(entry["stamp"]),
            Choices(**_with_tuples(entry["choices"])),
            entry["part"],
            tuple((column, value) for column, value in entry["splits"]),
            tuple((old, new) for old, new in entry.get("renamed", ())),
            tuple(
                Skipped(why, rows["row"][rows["reason"] == i])
                for i, why in enumerate(entry["skip_reasons"])
            ),
            tuple(entry["remarks"]),
            entry["orientation_assumed"],
        )

    def _counts(self, entry: dict[str, Any]) -> Counts:
        size = len(entry["classes"])
        check_class_count(size)
        _require(entry["shares"] in (None, "row", "column", "all"))
        _require(self.archive.getinfo(entry["data"]).file_size <= 8 * size**2 + 1024)
        cells = np.load(io.BytesIO(self.archive.read(entry["data"])), allow_pickle=False)
        return Counts.of(cells, entry["classes"], entry["shares"])

    def _predictions(self, entry: dict[str, Any]) -> Predictions:
        columns, size = self._columns(entry["data"]), len(entry["classes"])
        scores = tuple(
            Score(s["name"], columns[f"score_{i}"], s["of"]) for i, s in enumerate(entry["scores"])
        )
        for codes in (columns["actual"], columns.get("predicted", columns["actual"])):
            _require(codes.dtype.kind == "i" and codes.min() >= 0 and codes.max() < size)
        _require(all(0 <= (s.of or 0) < size and not np.isnan(s.values.min()) for s in scores))
        if "weight" in columns:
            check_counts(columns["weight"])
        return Predictions(
            tuple(map(str, entry["classes"])),
            columns["actual"],
            columns.get("predicted"),
            scores,
            columns.get("weight"),
            columns.get("confidence"),
            entry["records"] and self._records(entry["records"]),
            columns.get("position"),
            entry["token"],
        )

    def _records(self, entry: dict[str, Any]) -> Records:
        """The bytes are taken now, since the file may be replaced. They are decoded later."""
        key = entry["data"] + repr(entry["id_column"])
        if key not in self.records:
            file = self._parquet(entry["data"])
            self.records[key] = Records(
                entry["token"],
                tuple(entry["names"]),
                entry["first_row"],
                file.read,
                entry["id_column"],
            )
        return self.records[key]
