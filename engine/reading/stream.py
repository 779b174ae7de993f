"""Bytes from a file or the clipboard, inflated if they are gzip, and what encoding they have."""

import codecs
import gzip
import io
import math
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import text, work
from ..document import stamp_of
from ..errors import InputError

HEAD_BYTES = 1 << 20
MOST_IN_MEMORY = 2 << 30  # for formats that cannot be read in pieces
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16, no mark",
    "cp949": "Korean (CP949)",
    "cp1252": "Western (1252)",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB18030)",
    "big5": "Chinese (Big5)",
}


@dataclass(frozen=True, eq=False)
class Stream:
    source: Path | bytes

    @work.cached
    def stamp(self) -> tuple[int, int]:
        """The size, and for a file when it was last changed."""
        return stamp_of(self.source) if isinstance(self.source, Path) else (len(self.source), 0)

    @contextmanager
    def open(self) -> Iterator[tuple[io.BufferedIOBase, Callable[[], float]]]:
        """The bytes, and a function that tells what share of them has been read."""
        size, source = self.stamp[0], self.source
        try:
            with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as raw:
                zipped = raw.read(2) == b"\x1f\x8b"
                raw.seek(0)
                file = gzip.GzipFile(fileobj=raw, mode="rb") if zipped else raw
                yield file, lambda: raw.tell() / max(size, 1)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError("The gzip file is cut short or damaged.") from error
        except OSError as error:
            raise InputError(f"The file cannot be read: {error.strerror}.") from error

    @work.cached
    def _start(self) -> tuple[bytes, float]:
        with self.open() as (file, fraction):
            return file.read(HEAD_BYTES), fraction()

    @property
    def head(self) -> bytes:
        return self._start[0]

    @property
    def is_small(self) -> bool:
        return len(self.head) < HEAD_BYTES

    @property
    def estimated_lines(self) -> float:
        return max(self.head.count(b"\n"), self.head.count(b"\r")) / self._start[1]

    def whole(self) -> bytes:
        with self.open() as (file, _):
            file.seek(MOST_IN_MEMORY)  # inflates without keeping anything
            if file.read(1):
                raise InputError(
                    "This is over 2 GB. Save it as CSV or Parquet, which are read in pieces."
                )
            file.seek(0)
            return file.read()

    def encoding(self) -> str:
        import charset_normalizer

        wide = b"\0" in self.head  # UTF-16, whose Latin letters would also pass for UTF-8
        end = max(self.head.rfind(b"\n"), self.head.rfind(b"\r"))
        sample = self.head if self.is_small or end < 1 else self.head[: end - (wide and end % 2)]
        matches = charset_normalizer.from_bytes(
            sample, cp_isolation=list(ENCODINGS), preemptive_behaviour=False, threshold=math.inf
        )
        if not matches:
            raise not_text()
        # The ranking is by how much the text reads like prose, which a few labels never do.
        return min(matches, key=lambda m: wide or "utf_8" not in m.could_be_from_charset).encoding

    def text(self, encoding: str, whole: bool) -> str:
        """The head, or everything, as text."""
        try:
            decoder = codecs.getincrementaldecoder(encoding)()
            content = self.head if self.is_small or not whole else self.whole()
            decoded = decoder.decode(content, final=whole or self.is_small)
            return decoded.removeprefix("\ufeff")
        except (LookupError, TypeError, AssertionError) as error:
            raise InputError(f"There is no text encoding {text.quoted(encoding)}.") from error
        except UnicodeError as error:
            raise wrong_encoding(encoding) from error


def not_text() -> InputError:
    return InputError(
        "This is a binary file. Fourfold reads text, CSV, Excel, ods, Parquet and JSON."
    )


def wrong_encoding(encoding: str) -> InputError:
    name = ENCODINGS.get(encoding, encoding)
    return InputError(f"The file is not all in {name}. Choose its encoding (--encoding).")
