"""Parquet, read a column at a time."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import work
from ..data import check_row_count
from ..errors import InputError
from . import words
from .sheet import Cells, Chunk, Sheet, Wanted, cell_text, head_size
from .stream import Stream


@dataclass(eq=False)
class _ParquetSheet(Sheet):
    """`rows` holds only the names and the first rows."""

    reader: Callable[[], Any] = field(kw_only=True)
    records: int = field(kw_only=True)

    @property
    def height(self) -> float:
        return self.records + 1

    def cells(self) -> Cells:
        with self.reader() as file:
            return Sheet(_arrow_rows(file.read())).cells()

    def chunks(self, start: int, width: int, wanted: Wanted, decimal: str) -> Iterator[Chunk]:
        import pyarrow as pa

        done, skip = 0, max(start - 1, 0)
        try:
            with self.reader() as file:
                every = file.schema_arrow.names
                names = [every[column] for column in wanted.columns]
                for batch in file.iter_batches(
                    max(10_000, 4_000_000 // len(names) // 2), columns=names
                ):
                    work.progress((done := done + len(batch)) / self.records)
                    batch, skip = batch.slice(skip), 0
                    yield Chunk(
                        len(batch),
                        {c: batch.column(n) for c, n in zip(wanted.columns, names, strict=True)},
                    )
        except (pa.ArrowException, OSError, KeyError) as error:
            raise _damaged_parquet() from error


def _damaged_parquet() -> InputError:
    return InputError("This Parquet file is cut short or damaged.")


def _arrow_rows(table: Any) -> list[Any]:
    return [
        table.schema.names,
        *zip(*(column.to_pylist() for column in table.columns), strict=True),
    ]


def _ends_in_labels(rows: list[Any]) -> bool:
    """Whether this is a matrix with its index last, where pandas stores it."""
    *classes, last = rows[0] or [""]
    labels = [cell_text(row[-1]) for row in rows[1:]]
    is_index = last == "__index_level_0__" or words.axis_role(last) is not None
    return (
        is_index
        and len(set(labels)) == len(labels)
        and 1 < len(classes) == len({*classes} & {*labels})
    )


def parquet_sheet(stream: Stream) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def reader() -> Any:
        with stream.open() as (file, _):
            plain = isinstance(stream.source, Path) and isinstance(file, io.BufferedReader)
        return pq.ParquetFile(
            pa.OSFile(str(stream.source)) if plain else pa.BufferReader(stream.whole())
        )

    try:
        with reader() as file:
            records = file.metadata.num_rows
            check_row_count(records)
            first = next(file.iter_batches(head_size(file.metadata.num_columns)), None)
            rows = _arrow_rows(first) if first is not None else [file.schema_arrow.names]
    except (pa.ArrowException, OSError) as error:
        raise _damaged_parquet() from error
    if len(rows) > records and _ends_in_labels(rows):
        return Sheet([[row[-1], *row[:-1]] for row in rows])
    return _ParquetSheet(rows, reader=reader, records=records)
