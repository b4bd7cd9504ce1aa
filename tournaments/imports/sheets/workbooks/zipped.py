"""Zipped XML: scanned as a stream within the limits, and only then shown to calamine."""

import io
import shutil
import zipfile
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineWorkbook

from rules_engine.core.errors import Refused
from tournaments.imports.sheets.workbooks.refusals import damaged, too_much

MB = 2**20
_LARGEST_UNPACKED = 200 * MB
_MOST_PARTS = 2_000
# From the end of one row or shared text to the end of the next.
_MOST_BYTES, _MOST_ELEMENTS = 8 * MB, 100_000
_DEEPEST = 100


class Scan:
    """Follows one part's elements. A subclass notes what it needs, and calls `end_record`."""

    def __init__(self) -> None:
        self.text = io.StringIO()
        self._bytes = self._elements = self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """An element begins. Names keep their prefixes, as calamine sees them."""

    def end(self, tag: str) -> None:
        """An element ends."""

    def take_text(self) -> str:
        """The text that was read since this was last called."""
        text = self.text.getvalue()
        self.text.seek(0)
        self.text.truncate()
        return text

    def end_record(self) -> None:
        self._bytes = self._elements = 0

    def run(self, part: IO[bytes]) -> None:
        self.take_text()
        self.end_record()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.text.write
        parser.StartDoctypeDeclHandler = self._doctype
        while chunk := part.read(2**16):
            self._bytes += len(chunk)
            parser.Parse(chunk)
            if self._bytes > _MOST_BYTES or self._elements > _MOST_ELEMENTS:
                raise too_much("far more markup than cells")
            if self.text.tell() > MB:
                raise too_much("a text of over 1 MB")
        parser.Parse(b"", True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        self._depth += 1
        if self._depth > _DEEPEST:
            raise damaged()
        self.start(tag, attributes)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self.end(tag)

    def _doctype(self, *declared: object) -> None:
        # No workbook has one, and its entities could grow without end.
        raise damaged()


class Archive:
    """A zip file's parts. As in Excel, the case of a name and the slant of its slashes are free."""

    def __init__(self, data: bytes) -> None:
        # zipfile would list them all before they could be counted.
        if data.count(b"PK\x01\x02") > _MOST_PARTS:
            raise too_much(f"more than {_MOST_PARTS:,} parts")
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {_plain(part.filename): part for part in self._zip.infolist()}
        self._scanned: set[str] = set()
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return _plain(name) in self._parts

    def size(self, name: str) -> int:
        return self._parts[_plain(name)].file_size

    def open(self, name: str) -> IO[bytes]:
        part = self._parts[_plain(name)]
        # zipfile cannot unpack the other methods a little at a time.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged()
        return self._zip.open(part)

    def scan(self, name: str, scan: Scan) -> None:
        self._unpacked += self.size(name)
        if self._unpacked > _LARGEST_UNPACKED:
            raise Refused(f"This workbook unpacks to over {_LARGEST_UNPACKED // MB} MB.")
        scan.run(self.open(name))
        self._scanned.add(name)

    def workbook(self, more_parts: dict[str, str]) -> CalamineWorkbook:
        """calamine gets a copy of the scanned parts, so it can find nothing that was not seen."""
        with zipfile.ZipFile(
            out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as copy:
            for name, content in more_parts.items():
                copy.writestr(name, content)
            for name in self._scanned:
                with copy.open(name, "w") as part:
                    shutil.copyfileobj(self.open(name), part)
        out.seek(0)
        return CalamineWorkbook.from_filelike(out)


def _plain(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
