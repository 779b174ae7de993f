"""Large delimited text: blocks of lines go through pandas' C parser, on every core."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from .. import work
from ..data import MAX_ROWS, check_row_count
from ..errors import InputError
from .sheet import Cells, Chunk, Coded, Sheet, Wanted, too_many_cells
from .splitting import csv_rows
from .stream import Stream, wrong_encoding

BLOCK_BYTES = 3 << 20
LONGEST_ROW = 64 << 20
_WORD = "\U0010ffff"  # no number, and sorted after every label


@dataclass(eq=False)
class DelimitedSheet(Sheet):
    """`rows` holds only the first rows."""

    stream: Stream = field(kw_only=True)
    encoding: str = field(kw_only=True)

    @property
    def height(self) -> float:
        return max(len(self.rows) + 1, self.stream.estimated_lines)

    def _split(self, lines: Iterator[str]) -> Iterator[list[str]]:
        return map(str.split, lines) if self.loose else csv_rows(lines, self.separator or ",")

    def cells(self) -> Cells:
        rows, shared = [], _Trimmed()
        for block in self._blocks():
            for row in self._split(io.StringIO(self._decoded(block), newline=None)):
                work.spend(0)
                rows.append(list(map(shared.__getitem__, row)))
        return rows

    def _decoded(self, block: bytes) -> str:
        try:
            return block.decode()
        except UnicodeDecodeError as error:
            raise wrong_encoding(self.encoding) from error

    def _blocks(self) -> Iterator[bytes]:
        """UTF-8, cut at line ends that are outside quotes."""
        recode = not codecs.lookup(self.encoding).name.startswith("utf-8")
        decoder = codecs.getincrementaldecoder(self.encoding)()
        with self.stream.open() as (file, fraction):
            rest = b""
            while True:
                work.progress(fraction())
                # Ending on a whole line spares two copies of most blocks.
                read = file.read(BLOCK_BYTES) + file.readline(1 << 16)
                try:
                    block = rest + (decoder.decode(read, not read).encode() if recode else read)
                except UnicodeError as error:
                    raise wrong_encoding(self.encoding) from error
                block = block.removeprefix(codecs.BOM_UTF8)
                if not read:
                    yield from filter(None, [block])
                    return
                end = _last_row_end(block)
                if len(block) - end > LONGEST_ROW:
                    raise InputError("A row runs on for over 64 MB, so this is not a table.")
                yield from filter(None, [block[:end]])
                rest = block[end:]

    def _after(self, start: int) -> Iterator[bytes]:
        """The blocks without the first `start` rows."""
        blocks = self._blocks()
        first = next(blocks, b"")
        lines = (line[0] for line in re.finditer(rb"[^\r\n]*(?:\r\n?|\n|\Z)", first))
        used = 0

        def counted() -> Iterator[str]:
            nonlocal used
            for line in lines:
                used += len(line)
                yield self._decoded(line)

        for _ in islice(self._split(counted()), start):
            pass
        yield first[used:]
        yield from blocks

    def chunks(self, start: int, width: int, wanted: Wanted, decimal: str) -> Iterator[Chunk]:
        if self.height > MAX_ROWS / 2:  # count first, while it costs no memory
            lines = -start
            for block in self._blocks():
                lines += _count(block, "\n")
                check_row_count(lines)
        import pandas  # noqa: F401  (once, before the threads need it)

        # The parser asks for tens of megabytes a block. Freeing an allocation this large once makes
        # glibc keep such memory for reuse (see mallopt), which saves a third of the time.
        np.empty(31 << 20, np.uint8)
        parser = _Parser(self.separator or ",", width, wanted, decimal)
        done = start
        try:
            for chunk in work.parallel(parser.parse, self._after(start)):
                done += chunk.size
                yield chunk
        except _LongRow as error:
            raise too_many_cells(done + error.args[0], width) from error
        except UnicodeDecodeError as error:
            raise wrong_encoding(self.encoding) from error


class _Trimmed(dict[str, str]):
    """One string for all equal cells, since a large matrix is mostly zeros."""

    def __missing__(self, cell: str) -> str:
        return self.setdefault(cell, cell.strip())


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _last_row_end(block: bytes) -> int:
    newline = b"\n" if b"\n" in block else b"\r"
    last = end = block.rfind(newline) + 1
    if b'"' in block and (_count(block, '"') - block.count(b'"', end)) % 2:
        for _ in range(1000):
            earlier = block.rfind(newline, 0, max(end - 1, 0)) + 1
            if block.count(b'"', earlier, end) % 2:
                return earlier
            end = earlier
    return last  # so long inside quotes means that a lone quote was part of a cell


class _LongRow(Exception):
    """Holds the row's number within its block."""


@dataclass(frozen=True)
class _Parser:
    separator: str
    width: int
    wanted: Wanted
    decimal: str

    def parse(self, block: bytes) -> Chunk:
        """Read only the wanted columns if the count of separators shows that no row is odd."""
        expected = _count(block, "\n") * (self.width - 1)
        if self.separator != " " and expected and _count(block, self.separator) == expected:
            try:
                chunk = self._chunk(self._frame(block, self.wanted.columns, floats=True))
                if not any("" in getattr(c, "names", ()) for c in chunk.columns.values()):
                    return chunk
            except ValueError:
                pass  # a cell that is no plain number
        return self._carefully(block)

    def _carefully(self, block: bytes) -> Chunk:
        """Read every column and one more, to find the rows that are empty or too long."""
        from pandas.errors import ParserError

        try:
            try:
                frame = self._frame(block, None, floats=True)
            except ValueError:
                frame = self._frame(block, None, floats=False)
        except ParserError as error:
            if line := re.search(r"fields in line (\d+)", str(error)):
                raise _LongRow(int(line[1]) - 1) from error
            raise InputError("The file ends inside a quote. It may be cut short.") from error

        def empty(column: int, rows: Any) -> Any:
            cells = frame[column].iloc[rows]
            gaps = cells.isna() if cells.dtype.kind == "f" else cells.str.strip().fillna("") == ""
            return gaps.to_numpy(bool)

        if len(long := np.flatnonzero(~empty(self.width, slice(None)))):
            raise _LongRow(int(long[0]) + 1)
        chunk = self._chunk(frame)
        chunk.blank = np.arange(len(frame))
        for column in (*self.wanted.columns, *range(self.width)):
            if len(chunk.blank):
                chunk.blank = chunk.blank[empty(column, chunk.blank)]
        return chunk

    def _frame(self, block: bytes, columns: list[int] | None, floats: bool) -> Any:
        import pandas as pd

        types = dict.fromkeys(columns or range(self.width + 1), "str")
        types |= dict.fromkeys(
            self.wanted.labels - self.wanted.numbers - self.wanted.texts, "category"
        )
        numbers = self.wanted.numbers - self.wanted.labels - self.wanted.texts if floats else ()
        # A first row of our own sets the width, and its words keep labels such as 007 as text.
        width = self.width if columns else self.width + 1
        first = self.separator.join("0" if c in numbers else _WORD for c in range(width))
        frame = pd.read_csv(
            io.BytesIO(f"{first}\n".encode() + block),
            sep=r"\s+" if self.separator == " " else self.separator,
            header=None,
            usecols=columns,
            dtype=types | dict.fromkeys(numbers, "float64"),
            decimal=self.decimal if self.decimal != self.separator else ".",
            keep_default_na=False,
            na_values=dict.fromkeys(numbers, ("", "NA", "NaN", "nan", "null", "NULL")),
            skipinitialspace=b" " in block,  # it slows the parser
            skip_blank_lines=False,
            low_memory=False,
        )
        return frame.iloc[1:]

    def _chunk(self, frame: Any) -> Chunk:
        import pyarrow as pa

        chunk = Chunk(len(frame), {})
        for column in self.wanted.columns:
            cells = frame[column]
            if cells.dtype == "category":
                codes, names = cells.array.codes, cells.array.categories.tolist()
                names = names[:-1] if names[-1] == _WORD else names
                absent = len(codes) and codes.min() < 0  # a short row; -1 picks the last name
                chunk.columns[column] = Coded(codes, [*names, ""] if absent else names)
            elif cells.dtype.kind == "f":
                chunk.columns[column] = cells.to_numpy()
            else:
                chunk.columns[column] = pa.array(cells, pa.large_string())
        return chunk
