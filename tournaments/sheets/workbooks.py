"""Opens a workbook, measuring each part as a stream before openpyxl builds anything from it."""

import io
import re
import warnings
import zipfile
from contextlib import suppress
from typing import IO, Any
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import SHEET_MAIN_NS

from rules_engine import limits
from rules_engine.errors import Refused
from tournaments.sheets.grids import too_many_rows

_MB = 2**20
_LARGEST_UNPACKED = 200 * _MB
_MOST_PARTS = 2_000
# Styles and the like, which openpyxl holds whole.
_LARGEST_WHOLE = 8 * _MB
_LARGEST_RECORD = _MB
_MOST_HELD = 100_000
# Excel's own last row. openpyxl makes up every row that a sheet skips.
_MOST_RECORDS = 2**20
_ABOVE_HEADER = 200
_CHUNK = 2**16
_ROW, _STRING = (f"{SHEET_MAIN_NS} {name}" for name in ("row", "si"))
_VALUES = {f"{SHEET_MAIN_NS} {name}" for name in ("v", "is")}
# As a script writes one. A formula whose result is empty text is marked t="str".
_UNSAVED_FORMULA = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>'
)


def open_workbook(data: bytes) -> Any:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise _too_much(f"more than {_MOST_PARTS:,} parts")
    archive = _Archive(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
        raise Refused(f"This workbook unpacks to over {_LARGEST_UNPACKED // _MB} MB.")
    # zipfile cannot unpack the other methods a little at a time.
    if {p.compress_type for p in archive.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise zipfile.BadZipFile
    reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = archive
    try:
        with warnings.catch_warnings(action="ignore"):
            reader.read()
    except ValueError as error:
        # openpyxl wraps a ValueError in one of its own.
        raise error.__cause__ if isinstance(error.__cause__, Refused) else error from None
    return reader.wb


def _too_much(what: str) -> Refused:
    return Refused(f"This workbook has {what}. Save the sheet alone, as CSV.", "file")


class _Reader(ExcelReader):
    archive: "_Archive"

    def read_strings(self) -> None:
        self.archive.record = _STRING
        super().read_strings()
        self.archive.record = _ROW


class _Archive(zipfile.ZipFile):
    """A part is judged by how it is asked for, since a workbook can name its parts as it likes."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.record = _ROW
        self._measured: set[tuple[str, str]] = set()

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        self._measure(name, "", _LARGEST_WHOLE)
        with super().open(name) as part:
            # With no size, zipfile unpacks everything before it notices a false one.
            return part.read(_LARGEST_WHOLE)

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        largest = _LARGEST_UNPACKED if self.record == _ROW else limits.UPLOAD_BYTES
        self._measure(name, self.record, largest)
        return super().open(name)

    def _measure(self, name: str, record: str, largest: int) -> None:
        if self.getinfo(name).file_size > largest:
            raise _too_much(f"over {largest // _MB} MB of shared text or styles")
        if (name, record) not in self._measured:
            # Whatever is not XML is openpyxl's to refuse, or is a picture.
            with super().open(name) as part, suppress(expat.ExpatError):
                _Gauge(record).measure(part)
            self._measured.add((name, record))


class _Gauge:
    """Counts what openpyxl would hold: all outside the records, and one row or string at a time."""

    def __init__(self, record: str) -> None:
        self._record = record
        self._records = self._filled = self._text = self._held = self._outside = 0
        self._bytes = self._began = self._bytes_outside = 0
        self._inside = self._has_value = False
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype

    def measure(self, part: IO[bytes]) -> None:
        tail = b""
        while chunk := part.read(_CHUNK):
            self._bytes += len(chunk)
            self._parser.Parse(chunk)
            since = self._bytes - self._began
            if self._inside and since > _LARGEST_RECORD:
                raise _too_much(f"a row or a text of over {_LARGEST_RECORD // _MB} MB")
            if self._held > _MOST_HELD or self._bytes_outside + since > _LARGEST_WHOLE:
                raise _too_much("far more markup than cells")
            if self._text > limits.UPLOAD_BYTES:
                raise _too_much(f"over {limits.UPLOAD_BYTES // _MB} MB of text in its cells")
            if self._record == _ROW and _UNSAVED_FORMULA.search(tail + chunk):
                raise Refused(
                    "This workbook has formulas that were never worked out, so their cells are "
                    "empty. Open it in a spreadsheet, and save it again."
                )
            tail = chunk[-10_000:]

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name != self._record:
            self._held += 1
            self._has_value = self._has_value or name in _VALUES
            return
        if self._inside:
            raise zipfile.BadZipFile
        self._records += 1
        if max(self._records, float(attributes.get("r", 0))) > _MOST_RECORDS:
            raise too_many_rows()
        self._bytes_outside += self._parser.CurrentByteIndex - self._began
        self._began, self._outside = self._parser.CurrentByteIndex, self._held
        self._inside, self._has_value = True, False

    def _end(self, name: str) -> None:
        if name == self._record:
            # The closing tag is the record's own.
            self._began = self._parser.CurrentByteIndex + len("</row>")
            self._inside, self._held = False, self._outside
            self._filled += self._has_value
            if self._filled > limits.UPLOAD_ROWS + _ABOVE_HEADER:
                raise too_many_rows()

    def _characters(self, text: str) -> None:
        self._text += len(text)

    def _doctype(self, *args: Any) -> None:
        raise zipfile.BadZipFile
