"""Input past a limit is refused before it is held. Memory is traced; no clock is read.

What calamine holds is not traced, so the tests also see that it is never given a bomb.
"""

import io
import struct
import tracemalloc
import zipfile
from contextlib import contextmanager
from unittest import mock

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from tests import support
from tests.workbooks import ods, ods_row, xls, xls_record, zipped
from tournaments.imports.sheets.files import grids, rule_from_file, scale_from_file
from tournaments.imports.sheets.results import read_results
from tournaments.imports.sheets.workbooks.zipped import Archive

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
FAR_CELL = '<row><c r="XFD200000"><v>1</v></c></row>'
BOMBS = {
    "unpacked": (lambda: sheet((" ", 201)), "unpacks to over 200 MB"),
    "padding": (lambda: sheet(("<!---->", 40)), "more markup than cells"),
    "elements": (lambda: sheet(("<a/>", 40)), "more markup than cells"),
    "one row": (lambda: sheet("<row>", ("<c/>", 40), "</row>"), "more markup than cells"),
    "one cell": (lambda: sheet("<row><c><v>", ("9", 40), "</v></c></row>"), "a text of over 1 MB"),
    "long cells": (lambda: sheet(HEADER, (row("x" * 30_000), 50)), "40,000,000 characters"),
    "far row": (lambda: sheet(HEADER, row("A", "B", at='r="999999999999"')), "200,000 rows"),
    "far cell": (lambda: sheet(HEADER, FAR_CELL), "5,000,000 cells"),
    "styles cell": (
        lambda: workbook(STYLES, f"<sheetData>{FAR_CELL}</sheetData>"),
        "damaged",
    ),
    "nesting": (lambda: sheet("<a><row/>" * 200, "</a>" * 200), "damaged"),
    "claimed strings": (lambda: workbook(STRINGS, f'<sst uniqueCount="{10**12}"/>'), "damaged"),
    "strings": (lambda: strings(("<si><t>x</t></si>", 40)), "20 MB of shared text"),
    "one string": (lambda: strings("<si><t>", ("x", 19), "</t></si>"), "a text of over 1 MB"),
    "styles": (lambda: workbook(STYLES, "<a>", ("<xf/>", 7), "</a>"), "more markup than cells"),
    "false size": (understated, "damaged"),
    "entities": (lambda: workbook(SHEET, '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "damaged"),
    "bzip2": (lambda: sheet(HEADER, row("A", "B"), method=zipfile.ZIP_BZIP2), "damaged"),
    "parts": (lambda: sheet(HEADER) + b"PK\x01\x02" * 2_001, "2,000 parts"),
    "shared often": (shared_often, "40,000,000 characters"),
    "merged sheet": (lambda: sheet(HEADER, merged=["A1:XFD1048576"]), "5,000,000 cells"),
    "merged column": (lambda: sheet(HEADER, merged=["A1:A1048576"]), "200,000 rows"),
    "merged text": (lambda: sheet(row("x" * 30_000), merged=["A1:Z1000"]), "40,000,000 characters"),
    "ods rows": (lambda: ods(ods_row(rows=1_000_000)), "200,000 rows"),
    "ods cells": (lambda: ods(ods_row(rows=100_000, columns=10**9)), "2,500,000 cells"),
    "ods far row": (lambda: ods(ods_row("", rows=10**12), ods_row()), "200,000 rows"),
    "ods far cell": (lambda: ods(ods_row(columns=2**14), ods_row(rows=1_000)), "2,500,000 cells"),
    "ods copies": (lambda: ods(ods_row(rows=100_000, columns=12)), "400,000 texts"),
    "ods long copies": (lambda: ods(ods_row("x" * 99, rows=100_000)), "4,000,000 characters"),
    "ods spaces": (lambda: ods(ods_row(f'<text:s text:c="{10**12}"/>')), "40,000,000 characters"),
    "ods text": (lambda: ods(ods_row("x" * 30_000, rows=10_000)), "40,000,000 characters"),
    "ods merge": (lambda: ods(ods_row(spanned=10**6)), "2,500,000 cells"),
    "ods one cell": (lambda: ods(ods_row("x" * 4 * MB)), "a text of over 1 MB"),
    "ods padding": (lambda: ods("<!---->" * 2 * MB), "more markup than cells"),
    "ods worksheets": (lambda: ods("</table:table><table:table>" * 5_000), "1,000 worksheets"),
    "xls sectors": (circular, "damaged"),
    "xls one sheet often": (lambda: xls(xls_number(0, 0) * 1_000, tabs=500), "damaged"),
    "bytes": (lambda: bytes(limits.UPLOAD_BYTES + 1), "limit of 20 MB"),
    "commas": (lambda: b"duel,duellist\n" + b"," * 4 * MB, "far too long"),
}


# It is calamine that finds an XLSX file's merged ranges, which take no room until they are filled.
MERGED = {"merged sheet", "merged column", "merged text"}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_little_memory(name):
    make, cause = BOMBS[name]
    data = make()
    spy = mock.patch.object(Archive, "workbook", autospec=True, side_effect=Archive.workbook)
    with spy as given_to_calamine, within(12), pytest.raises(Refused, match=cause):
        read_results(data)
    assert given_to_calamine.called == (name in MERGED)


def test_too_many_rows_are_refused_before_any_is_kept(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_ROWS", 5_000)
    data = sheet(HEADER, (row("A", "B"), 20))
    with within(1), pytest.raises(Refused, match="limit of 5,000 rows"):
        read_results(data)


def test_an_ods_sheet_of_a_dozen_columns_may_have_every_row_that_is_allowed():
    data = ods(ods_row(columns=12), ods_row("Ada", rows=limits.UPLOAD_ROWS))
    (_, first), (_, second) = list(grids(data)[0].rows())[-2:]
    assert first == ["Ada"]
    assert first[0] is second[0]


def test_an_xls_sheet_takes_no_room_for_the_cells_that_it_skips():
    far, merged = xls(xls_number(65_535, 255)), xls(xls_number(0, 0), xls_merge(65_535, 255))
    # xlrd makes every row. A pointer for every cell would take 128 MB.
    with within(64):
        assert [number for number, cells in grids(far)[0].rows() if cells] == [65_536]
        with pytest.raises(Refused, match="5,000,000 cells"):
            grids(merged)


def test_an_xls_files_named_formulas_are_never_worked_out():
    name = xls_record(0x18, struct.pack("<HBBHHH4x", 0, 0, 1, 3, 0, 0) + b"\0A\x1e\1\0")
    with mock.patch("xlrd.book.evaluate_name_formula") as work_out:
        assert len(grids(xls(xls_number(0, 0), settings=name))) == 1
    assert not work_out.called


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
