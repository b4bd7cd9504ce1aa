"""Input past a limit is refused before it is held. Memory is traced; no clock is read."""

import io
import struct
import tracemalloc
import zipfile
from contextlib import contextmanager

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from rules_engine import limits
from rules_engine.errors import Refused
from tests import support
from tests.workbooks import ods, ods_row, xls, xls_record, zipped
from tournaments.sheets.files import grids, rule_from_file, scale_from_file
from tournaments.sheets.results import read_results

MB = 2**20
SHEET, STRINGS, STYLES = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * MB
    finally:
        tracemalloc.stop()


def workbook(name, *pieces, method=zipfile.ZIP_DEFLATED):
    """A good workbook with one part replaced. A piece is text, or text and its megabytes."""
    openpyxl.Workbook().save(good := io.BytesIO())
    parts = {one: zipfile.ZipFile(good).read(one) for one in zipfile.ZipFile(good).namelist()}
    if name == STRINGS:
        entry = f'<Override PartName="/{STRINGS}" ContentType="{SHARED_STRINGS}"/></Types>'
        types = parts["[Content_Types].xml"]
        parts["[Content_Types].xml"] = types.replace(b"</Types>", entry.encode())
    with zipfile.ZipFile(out := io.BytesIO(), "w", method, compresslevel=1) as book:
        for one in parts.keys() - {name}:
            book.writestr(one, parts[one])
        with book.open(name, "w") as part:
            for piece in pieces:
                text, times = (piece, 0) if isinstance(piece, str) else piece
                block = text.encode() * (MB // len(text) if times else 1)
                for _ in range(times or 1):
                    part.write(block)
    return out.getvalue()


def sheet(*pieces, size="A1", merged=(), **options):
    top = f'<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="{size}"/><sheetData>'
    ranges = "".join(f'<mergeCell ref="{one}"/>' for one in merged)
    end = f"</sheetData><mergeCells>{ranges}</mergeCells></worksheet>"
    return workbook(SHEET, top, *pieces, end, **options)


def strings(*pieces):
    return workbook(STRINGS, f'<sst xmlns="{SHEET_MAIN_NS}">', *pieces, "</sst>")


def row(*cells, at=""):
    inside = "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells)
    return f"<row {at}>{inside}</row>"


def understated():
    """The directory gives the last part's size as 100 bytes."""
    data = bytearray(workbook(STYLES, (" ", 40)))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(data)


def shared_often():
    """One long text, which a hundred cells share."""
    parts = zipfile.ZipFile(io.BytesIO(sheet('<row><c t="s"><v>0</v></c></row>' * 100)))
    long_text = f"<sst><si><t>{'x' * 500_000}</t></si></sst>"
    return zipped({name: parts.read(name) for name in parts.namelist()} | {STRINGS: long_text})


def circular():
    """An XLS container whose table of sectors claims two thousand million of them."""
    data = bytearray(xls())
    struct.pack_into("<I", data, 44, 2**31)
    return bytes(data)


def xls_number(row, column):
    return xls_record(0x203, struct.pack("<HHHd", row, column, 0, 1))


def xls_merge(last_row, last_column):
    return xls_record(0xE5, struct.pack("<5H", 1, 0, last_row, 0, last_column))


HEADER = row("duel", "duellist")
BOMBS = {
    "unpacked": (lambda: sheet((" ", 201)), "unpacks to over 200 MB"),
    "padding": (lambda: sheet((" ", 40)), "more markup than cells"),
    "elements": (lambda: sheet(("<a/>", 40)), "more markup than cells"),
    "one row": (lambda: sheet("<row>", ("<c/>", 40), "</row>"), "more markup than cells"),
    "one cell": (lambda: sheet("<row><c><v>", ("9", 40), "</v></c></row>"), "a row or a text"),
    "long cells": (lambda: sheet(HEADER, (row("x" * 30_000), 50)), "40 MB of text"),
    "far row": (lambda: sheet(HEADER, row("A", "B", at='r="999999999999"')), "200,000 rows"),
    "strings": (lambda: strings(("<si><t>x</t></si>", 40)), "20 MB of shared text"),
    "one string": (lambda: strings("<si><t>", ("x", 19), "</t></si>"), "a row or a text"),
    "styles": (lambda: workbook(STYLES, "<a>", ("<xf/>", 7), "</a>"), "more markup than cells"),
    "false size": (understated, "damaged"),
    "entities": (lambda: workbook(SHEET, '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "damaged"),
    "bzip2": (lambda: sheet(HEADER, row("A", "B"), method=zipfile.ZIP_BZIP2), "damaged"),
    "parts": (lambda: sheet(HEADER) + b"PK\x01\x02" * 2_001, "2,000 parts"),
    "shared often": (shared_often, "40 MB of text"),
    "merged sheet": (lambda: sheet(HEADER, merged=["A1:XFD1048576"]), "10,000,000 cells"),
    "merged column": (lambda: sheet(HEADER, merged=["A1:A1048576"]), "200,000 rows"),
    "merged text": (lambda: sheet(row("x" * 30_000), merged=["A1:Z1000"]), "40 MB of text"),
    "ods rows": (lambda: ods(ods_row(rows=1_000_000)), "200,000 rows"),
    "ods cells": (lambda: ods(ods_row(rows=100_000, columns=10**9)), "10,000,000 cells"),
    "ods far row": (lambda: ods(ods_row("", rows=10**12), ods_row()), "200,000 rows"),
    "ods text": (lambda: ods(ods_row("x" * 30_000, rows=10_000)), "40 MB of text"),
    "ods merge": (lambda: ods(ods_row(spanned=10**6)), "10,000,000 cells"),
    "ods one cell": (lambda: ods(ods_row("x" * 4 * MB)), "a row or a text"),
    "ods padding": (lambda: ods(" " * 10 * MB), "more markup than cells"),
    "ods worksheets": (lambda: ods("</table:table><table:table>" * 5_000), "1,000 worksheets"),
    "xls merge": (lambda: xls(xls_number(0, 0), xls_merge(65_535, 255)), "10,000,000 cells"),
    "xls sectors": (circular, "damaged"),
    "xls one sheet often": (lambda: xls(xls_number(0, 0) * 1_000, tabs=500), "damaged"),
    "page merge": (lambda: b"<table><td rowspan=999999 colspan=999>x", "10,000,000 cells"),
    "page": (lambda: b"<table>" + b"<td>" * MB, "1 MB of a web page"),
    "bytes": (lambda: bytes(limits.UPLOAD_BYTES + 1), "limit of 20 MB"),
    "commas": (lambda: b"duel,duellist\n" + b"," * 4 * MB, "far too long"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_little_memory(name):
    make, cause = BOMBS[name]
    data = make()
    with within(12), pytest.raises(Refused, match=cause):
        read_results(data)


def test_too_many_rows_are_refused_before_any_is_kept(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_ROWS", 5_000)
    data = sheet(HEADER, (row("A", "B"), 20))
    with within(1), pytest.raises(Refused, match="limit of 5,000 rows"):
        read_results(data)


LAST_ROW = '<row r="1048576"><c><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'
FAR_CELLS = {
    "xlsx": (
        lambda: sheet(LAST_ROW),
        2**20,
    ),
    "ods": (lambda: ods(ods_row("", rows=2**20 - 1, columns=2**14), ods_row()), 2**20),
    "xls": (lambda: xls(xls_number(65_535, 255)), 2**16),
}


@pytest.mark.parametrize("format", FAR_CELLS)
def test_a_far_cell_takes_no_room_for_those_before_it(format):
    make, last = FAR_CELLS[format]
    data = make()
    with within(1):
        assert [number for number, cells in grids(data)[0].rows() if cells] == [last]


def test_a_huge_declared_size_is_ignored():
    data = sheet(HEADER, row("A", "Bo"), size="A1:XFD1048576")
    with within(2):
        assert len(read_results(data).duels) == 1


@pytest.mark.parametrize("read", [rule_from_file, scale_from_file])
def test_a_rules_file_is_small_and_shallow(read):
    for data, cause in ((b"#" * (MB + 1), "limit of 1 MB"), (b"a=" + b"[" * 9_000, "too deeply")):
        with pytest.raises(Refused, match=cause):
            read(data)


def test_requests_past_the_limits_store_nothing(client, season, organizer):
    client.force_login(organizer)
    position, duel = support.position(), {"championship": "spring", "name": "New"}
    names = [f"N{number}" for number in range(limits.CHAMPIONSHIP_ENTRANTS + 1)]
    ruling = {"kind": "disqualified", "duel": "spring-1-opener", "duellist": "ada"}
    for path, body, cause in (
        ("clubs", {"name": "x" * (limits.NAME_LENGTH + 1)}, "100"),
        ("rulings", ruling | {"reason": "x" * (limits.TEXT_LENGTH + 1)}, "4000"),
        ("duels", duel | {"sheet": [{"name": name} for name in names[:41]]}, "40"),
        ("duels", duel | {"sheet": [{}] * 100_000}, "40"),
        ("championships/spring/entries", {"names": names}, "2000"),
    ):
        client.get(f"/api/v1/{path}/")
        with within(16):
            response = client.post(f"/api/v1/{path}/", body, "application/json")
        assert response.status_code == 400
        assert cause in response.json()["errors"][0]["detail"].replace(",", "")
    for path in ("/api/v1/imports/", "/clubs/tin-town/import/"):
        # The client's stream fails if more is read than was sent.
        assert client.post(path, {}, CONTENT_LENGTH=str(22 * MB)).status_code == 413
    assert support.position() == position
