"""Zipped XML, read as a stream and refused as soon as it is too much to hold."""

import io
import zipfile
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import IO, Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rules_engine.errors import Refused
from tournaments.sheets.grids import too_many_rows
from tournaments.sheets.workbooks.refusals import damaged, too_much
from tournaments.sheets.workbooks.worksheets import LAST_ROW

_MB = 2**20
_LARGEST_UNPACKED = 200 * _MB
_MOST_PARTS = 2_000
_LARGEST_RECORD = _MB
# Styles, and whatever else lies outside the rows.
_LARGEST_REST = 8 * _MB
_MOST_ELEMENTS = 100_000
_CHUNK = 2**14


class Archive:
    """A zip file's parts. As in Excel, the case of a name and the slant of its slashes are free."""

    def __init__(self, data: bytes) -> None:
        # zipfile would list them all before they could be counted.
        if data.count(b"PK\x01\x02") > _MOST_PARTS:
            raise too_much(f"more than {_MOST_PARTS:,} parts")
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {_plain(part.filename): part for part in self._zip.infolist()}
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
        self._unpacked += part.file_size
        if self._unpacked > _LARGEST_UNPACKED:
            raise Refused(f"This workbook unpacks to over {_LARGEST_UNPACKED // _MB} MB.")
        return self._zip.open(part)


def elements(part: IO[bytes], records: Collection[str] = ()) -> Iterator[Element]:
    """Each element in order. One named in `records` comes whole; any other has only attributes.

    Tags lose their namespaces. An attribute that has one is named "namespace name".
    """
    stream = _Stream(records)
    with part:
        while chunk := part.read(_CHUNK):
            yield from stream.feed(chunk)
    yield from stream.feed(b"")


def _plain(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


@lru_cache(maxsize=256)
def _tag(name: str) -> str:
    return name.rpartition(" ")[2]


class _Stream:
    def __init__(self, records: Collection[str]) -> None:
        self._records = records
        self._ready: list[Element] = []
        self._builder = TreeBuilder()
        # The depth is 0 between records.
        self._depth = self._record_count = self._elements_inside = self._elements_outside = 0
        self._fed = self._last_edge = self._bytes_outside = 0
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype

    def feed(self, chunk: bytes) -> list[Element]:
        """The elements that this chunk completes. An empty chunk ends the document."""
        self._parser.Parse(chunk, not chunk)
        self._fed += len(chunk)
        since = self._fed - self._last_edge
        if self._depth and since > _LARGEST_RECORD:
            raise too_much(f"a row or a text of over {_LARGEST_RECORD // _MB} MB")
        crowded = max(self._elements_inside, self._elements_outside) > _MOST_ELEMENTS
        if crowded or self._bytes_outside + since > _LARGEST_REST:
            raise too_much("far more markup than cells")
        if self._record_count > LAST_ROW:
            raise too_many_rows()
        ready, self._ready = self._ready, []
        return ready

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = _tag(name)
        if not self._depth:
            if tag not in self._records:
                self._elements_outside += 1
                self._ready.append(Element(tag, attributes))
                return
            self._begin_record()
        self._depth += 1
        self._elements_inside += 1
        self._builder.start(tag, attributes)

    def _begin_record(self) -> None:
        self._record_count += 1
        self._elements_inside = 0
        self._bytes_outside += max(self._parser.CurrentByteIndex - self._last_edge, 0)
        self._last_edge = self._parser.CurrentByteIndex
        self._builder = TreeBuilder()
        self._parser.CharacterDataHandler = self._builder.data

    def _end(self, name: str) -> None:
        if not self._depth:
            return
        element = self._builder.end(_tag(name))
        self._depth -= 1
        if not self._depth:
            self._ready.append(element)
            self._parser.CharacterDataHandler = None
            # The closing tag is the record's own.
            self._last_edge = self._parser.CurrentByteIndex + len("</table:table-row>")

    def _doctype(self, *declared: Any) -> None:
        # No workbook has one, and its entities could grow without end.
        raise damaged()
