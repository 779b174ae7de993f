"""A Document into a .fourfold file."""

import json
import zipfile
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np

from .. import work
from ..data import Counts, Predictions, Records
from ..document import Document, Model, Source
from ..errors import InputError
from ..scores.rules import Rule
from ..writing.atomic import replacing
from . import FORMAT, MANIFEST, VERSION

GROUP_ROWS = 1_000_000


def save(document: Document, path: Path | str) -> list[str]:
    """Write everything. Returns what could not be kept: columns of a file that has since gone."""
    return _Writer(with_rows=True).write(document, Path(path), {})


def save_without_rows(document: Document, path: Path, extra: Mapping[str, Any]) -> None:
    """For recovery: predictions are named by their source, and none of their rows is copied."""
    _Writer(with_rows=False).write(document, path, extra)


def save_entries(manifest: Mapping[str, Any], names: Collection[str], path: Path) -> None:
    """A recovery file with only some of another's models, which must have no part of their own."""
    models = [entry for entry in manifest["models"] if entry["name"] in names]
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        _write_manifest(archive, {**manifest, "models": models, "current": 0})


def _write_manifest(archive: zipfile.ZipFile, manifest: Mapping[str, Any]) -> None:
    listing = json.dumps(manifest, ensure_ascii=False, indent=1)
    # A path may hold bytes that are not UTF-8. Their backslash form is JSON's own escape.
    archive.writestr(MANIFEST, listing.encode(errors="backslashreplace"), zipfile.ZIP_DEFLATED)


class _Writer:
    def __init__(self, with_rows: bool) -> None:
        self.with_rows = with_rows
        self.parts: dict[str, Callable[[IO[bytes]], None]] = {}
        self.lost: list[str] = []

    def write(self, document: Document, path: Path, extra: Mapping[str, Any]) -> list[str]:
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "current": document.current,
            "lesson": document.lesson,
            "settings": asdict(document.settings),
            "models": [self._model(model, index) for index, model in enumerate(document.models)],
            **extra,
        }
        with replacing(path) as file, zipfile.ZipFile(file, "w", compresslevel=1) as archive:
            _write_manifest(archive, manifest)
            for done, (name, write) in enumerate(self.parts.items()):
                work.progress(done / len(self.parts))
                packed = name.endswith(".parquet")  # it has compression of its own
                archive.compression = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
                with archive.open(name, "w", force_zip64=True) as part:
                    write(part)
        return self.lost

    def _part(self, name: str, columns: Callable[[], Any]) -> str:
        def write(part: IO[bytes]) -> None:
            import pyarrow as pa
            import pyarrow.parquet as pq

            table = pa.table(columns())
            options = {"use_dictionary": False, "write_statistics": False}
            with pq.ParquetWriter(pa.PythonFile(part, "w"), table.schema, **options) as writer:
                for start in range(0, table.num_rows, GROUP_ROWS):
                    work.spend(0)
                    writer.write_table(table.slice(start, GROUP_ROWS))

        self.parts[name] = write
        return name

    def _model(self, model: Model, index: int) -> dict[str, Any]:
        data = model.data
        return {
            "name": model.name,
            "pinned": model.pinned,
            "colour": model.colour,
            "positive": model.positive,
            "lower_is_positive": model.lower_is_positive,
            "thresholds": {
                name: str(t) if isinstance(t, Rule) else repr(float(t))
                for name, t in model.thresholds.items()
            },
            "source": self._source(model.source, index),
            "classes": data.classes,
            **(self._counts(data, index) if isinstance(data, Counts) else self._predictions(data)),
        }

    def _source(self, source: Source, index: int) -> dict[str, Any]:
        skipped = source.skipped if self.with_rows else ()

        def rows() -> dict[str, Any]:
            reasons = np.repeat(np.arange(len(skipped)), [len(group.rows) for group in skipped])
            return {"reason": reasons, "row": np.concatenate([group.rows for group in skipped])}

        return {
            "path": source.path,
            "stamp": source.stamp,
            "choices": asdict(source.choices),
            "part": source.part,
            "splits": source.splits,
            "renamed": source.renamed,
            "skip_reasons": [group.reason for group in skipped],
            "skipped": self._part(f"skipped/{index}.parquet", rows) if skipped else None,
            "remarks": source.remarks,
            "orientation_assumed": source.orientation_assumed,
        }

    def _counts(self, counts: Counts, index: int) -> dict[str, Any]:
        name = f"counts/{index}.npy"
        self.parts[name] = lambda part: np.save(part, counts.cells(), allow_pickle=False)
        return {"kind": "counts", "shares": counts.shares, "data": name}

    def _predictions(self, data: Predictions) -> dict[str, Any]:
        entry = {"kind": "predictions", "token": data.token}
        if not self.with_rows:
            return entry

        def columns() -> dict[str, Any]:
            named = {"actual": data.actual, "predicted": data.predicted, "weight": data.weights}
            named |= {"confidence": data.confidence, "position": data.positions}
            named |= {f"score_{i}": score.values for i, score in enumerate(data.scores)}
            return {name: column for name, column in named.items() if column is not None}

        return entry | {
            "data": self._part(f"predictions/{data.token}.parquet", columns),
            "scores": [{"name": score.name, "of": score.of} for score in data.scores],
            "records": data.records and self._records(data.records),
        }

    def _records(self, records: Records) -> dict[str, Any] | None:
        try:
            table = records.table
        except InputError:
            self.lost = [
                "The source file has changed or gone, so its other columns are not in the document."
            ]
            return None
        name = self._part(f"records/{records.token}.parquet", lambda: table)
        return {
            "data": name,
            "token": records.token,
            "names": records.names,
            "first_row": records.first_row,
            "id_column": records.id_column,
        }
