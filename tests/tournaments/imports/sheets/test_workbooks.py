"""The same sheet gives the same grid, in whichever format it was saved."""

import io
import random
import warnings
import zipfile
from contextlib import suppress
from datetime import datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH
from PIL import Image

from rules_engine.core.errors import Refused
from tests.libreoffice import convert
from tests.workbooks import ODS_TYPE, ods, ods_row, ole, xls, xls_record, zipped
from tournaments.imports.sheets.files import grids
from tournaments.imports.sheets.grids import UNSAVED, WIDEST

FORMATS = ["xlsx", "ods", "xls"]
DAY, EVENING = datetime(2036, 4, 17), datetime(2036, 4, 17, 19, 30)


def season():
    book = openpyxl.Workbook()
    values = book.active
    values.title = "Values"
    values.append(["Zoë", "Иван", "007", "two\nlines", " wide   gaps ", "#1 seed"])
    values.append([3, -2.5, 0, None, 0.25, True, False])
    values.append([DAY, EVENING, time(19, 30), timedelta(hours=26, seconds=5)])
    values.append(["=A2*2", '=A1&"!"', '=""', "=A3+1", "=1-1"])
    values.append(["=1/0", "=NA()", "=#REF!", "=A1+1"])
    values.append([CellRichText("Tex ", TextBlock(InlineFont(b=True), "Halloran")), "Bo"])
    values["E2"].number_format = "0%"
    values["A2"].number_format = '0 "days"'
    values["D4"].number_format = "d mmm yy"
    values["B6"].comment = Comment("Came late", "Ada")
    values["C6"].comment = Comment("Nobody", "Ada")
    values["B6"].hyperlink = "https://example.org/"
    for number in (9, 10, 11):
        values.cell(number, 3, 7), values.cell(number, 4, 7), values.cell(number, 5, 7)

    merged = book.create_sheet("Merged")
    for row in (["Spring"], ["Opener", "Ada", DAY], [None, "Bo"], [], [None, None, "Cy"]):
        merged.append(row)
    for cells in ("A1:C1", "A2:A4", "C2:D3", "A5:B5", "C5:C6"):
        merged.merge_cells(cells)

    hidden = book.create_sheet("Hidden")
    for row in (["Name", 1, 2, 3, 4, 5], *([name] for name in ("Al", "Bo", "Cy", "Di", "Ed"))):
        hidden.append(row)
    hidden.auto_filter.ref = "A1:A3"
    hidden.auto_filter.add_filter_column(0, ["Bo"])
    hidden.row_dimensions[2].hidden = True
    hidden.row_dimensions.group(5, 6, hidden=True)
    hidden.column_dimensions["B"].hidden = True
    hidden.column_dimensions.group("D", "E", hidden=True)

    book.create_sheet("Workings").append(["Not for reading"])
    book["Workings"].sheet_state = "hidden"
    return book


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def one_row(*cells):
    book = openpyxl.Workbook()
    book.active.append(cells)
    return book


def edited(data, part, old, new):
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


@pytest.fixture(scope="session")
def by_libreoffice(tmp_path_factory):
    """Each file's bytes, by name."""
    folder = tmp_path_factory.mktemp("workbooks")
    mac = one_row(DAY, EVENING)
    mac.epoch = MAC_EPOCH
    books = {"season": season(), "mac": mac, "invalid": one_row("=SQRT(-1)")}
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    sources = sorted(folder.iterdir())
    return {
        path.name: path.read_bytes()
        for format in FORMATS
        for path in convert(sources, format, folder / "saved")
    }


def filled(grid):
    return {number: cells for number, cells in grid.rows() if cells}


def tab(data, name):
    return next(grid for grid in grids(data) if grid.worksheet == name)


@pytest.mark.parametrize("format", FORMATS)
def test_cells_keep_their_values_and_kinds(by_libreoffice, format):
    expected = {
        1: ["Zoë", "Иван", "007", "two\nlines", " wide   gaps ", "#1 seed"],
        2: [3, -2.5, 0, None, 0.25, True, False],
        3: [DAY, EVENING, "19:30:00", "26:00:05"],
        4: [6, "Zoë!", None, datetime(2036, 4, 18), 0],
        5: ["#DIV/0!", "#N/A", "#REF!", "#VALUE!"],
        6: ["Tex Halloran", "Bo"],
        9: [None, None, 7, 7, 7],
        10: [None, None, 7, 7, 7],
        11: [None, None, 7, 7, 7],
    }
    # As text, since 1, 1.0 and True are equal.
    assert repr(filled(tab(by_libreoffice[f"season.{format}"], "Values"))) == repr(expected)


@pytest.mark.parametrize("format", FORMATS)
def test_a_merged_range_is_filled_across_and_down(by_libreoffice, format):
    assert filled(tab(by_libreoffice[f"season.{format}"], "Merged")) == {
        1: ["Spring", "Spring", "Spring"],
        2: ["Opener", "Ada", DAY, DAY],
        3: ["Opener", "Bo", DAY, DAY],
        4: ["Opener"],
        5: [None, None, "Cy"],
        6: [None, None, "Cy"],
    }


@pytest.mark.parametrize("format", FORMATS)
def test_hidden_rows_and_columns_are_named_and_still_read(by_libreoffice, format):
    grid = tab(by_libreoffice[f"season.{format}"], "Hidden")
    assert [cells[0] for n, cells in grid.rows() if n in grid.hidden_rows] == ["Al", "Di", "Ed"]
    assert [index for index in range(WIDEST) if index in grid.hidden_columns] == [1, 3, 4]


@pytest.mark.parametrize("format", FORMATS)
def test_a_hidden_worksheet_is_left_out(by_libreoffice, format):
    found = grids(by_libreoffice[f"season.{format}"])
    assert [grid.worksheet for grid in found] == ["Values", "Merged", "Hidden"]


@pytest.mark.parametrize("format", FORMATS)
def test_dates_counted_from_1904_are_the_same_days(by_libreoffice, format):
    assert filled(grids(by_libreoffice[f"mac.{format}"])[0]) == {1: [DAY, EVENING]}


def test_an_error_of_libreoffices_own_is_its_text(by_libreoffice):
    assert filled(grids(by_libreoffice["invalid.ods"])[0]) == {1: ["Err:502"]}


@pytest.mark.parametrize("format", FORMATS)
def test_a_spoilt_file_is_read_or_refused_in_silence(by_libreoffice, format, capfd, caplog):
    dice, whole = random.Random(1), by_libreoffice[f"season.{format}"]
    with pytest.raises(Refused, match="damaged"):
        grids(whole[:700])
    with warnings.catch_warnings(record=True, action="always") as raised:
        for _ in range(100):
            data = bytearray(whole)
            for _ in range(5):
                data[dice.randrange(8, len(data))] = dice.randrange(256)
            with suppress(Refused):
                for grid in grids(bytes(data)):
                    filled(grid)
    assert (raised, caplog.text, *capfd.readouterr()) == ([], "", "", "")


def test_a_drop_down_list_raises_no_warning():
    extension = '<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    data = edited(saved(one_row("Ada")), "xl/worksheets/sheet1.xml", "</worksheet>", extension)
    with warnings.catch_warnings(action="error"):
        assert filled(grids(data)[0]) == {1: ["Ada"]}


def test_a_formula_that_was_never_worked_out_is_marked():
    data = saved(one_row("=1+1", 0))
    with_zero = edited(data, "xl/worksheets/sheet1.xml", "</f><v />", "</f><v>0</v>")
    for written_by_a_script in (data, with_zero):
        assert filled(grids(written_by_a_script)[0]) == {1: [UNSAVED, 0]}
    bare = ods('<table:table-row><table:table-cell table:formula="of:=1+1"/></table:table-row>')
    assert filled(grids(bare)[0]) == {1: [UNSAVED]}
    assert str(UNSAVED) == "formula"


def test_a_merged_range_hides_what_lies_under_it():
    data = saved(one_row("Ada", "old", None, "older", "Bo"))
    ranges = '</sheetData><mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="C1:D1"/></mergeCells>'
    data = edited(data, "xl/worksheets/sheet1.xml", "</sheetData>", ranges)
    assert filled(grids(data)[0]) == {1: ["Ada", "Ada", None, None, "Bo"]}


def test_a_long_sheet_can_be_read_again_whatever_was_done_to_its_rows():
    (grid,) = grids(ods(ods_row("", rows=4), ods_row(rows=50, columns=WIDEST + 1)))
    for _, cells in grid.rows():
        cells.clear()
    assert list(grid.rows()) == [(1, []), *((number, ["x"] * WIDEST) for number in range(5, 55))]


def test_text_that_a_script_gave_no_type_is_read():
    cell = "<table:table-cell><text:p>Ada</text:p><text:p>Bo</text:p></table:table-cell>"
    data = ods(f"<table:table-row><table:table-cell/>{cell}</table:table-row>")
    assert filled(grids(data)[0]) == {1: [None, "Ada\nBo"]}


def test_a_sheet_that_starts_away_from_a1_keeps_its_places():
    book = openpyxl.Workbook()
    book.active["C3"], book.active["D3"] = "Ada", "#N/A"
    assert filled(grids(saved(book))[0]) == {3: [None, None, "Ada", "#N/A"]}


def test_a_date_that_makes_calamine_panic_is_refused():
    book = one_row(-1e20)
    book.active["A1"].number_format = "yyyy-mm-dd"
    with pytest.raises(Refused, match="damaged"):
        grids(saved(book))


def picture(format):
    Image.new("RGB", (8, 8)).save(out := io.BytesIO(), format)
    return out.getvalue()


ENCRYPTED = {"content.xml": "?", "META-INF/manifest.xml": "<manifest:encryption-data/>"}
REFUSED = {
    "locked xlsx": (ole("EncryptedPackage", b""), "Save a copy with no password"),
    "locked xls": (xls(settings=xls_record(0x2F, bytes(6))), "Save a copy with no password"),
    "locked ods": (zipped({"mimetype": ODS_TYPE} | ENCRYPTED), "Save a copy with no password"),
    "newly locked ods": (zipped({"encrypted-package": "?"}), "Save a copy with no password"),
    "doc": (ole("WordDocument", b""), "Office document, not a spreadsheet"),
    "docx": (zipped({"word/document.xml": ""}), "another kind of document, not a"),
    "odt": (zipped({"mimetype": "opendocument.text", "content.xml": ""}), "text document"),
    "xlsb": (zipped({"xl/workbook.bin": ""}), "Save it as .xlsx"),
    "numbers": (zipped({"Index/Document.iwa": "?"}), "In Numbers, choose File, Export To"),
    "zip": (zipped({"results.csv": "duel,duellist"}), "a zip archive"),
    "pdf": (picture("PDF"), "a PDF, not a spreadsheet"),
    "png": (picture("PNG"), "a picture, not a spreadsheet"),
    "jpeg": (picture("JPEG"), "a picture, not a spreadsheet"),
    "bitmap": (picture("BMP"), "neither a spreadsheet nor plain text"),
    "page": (b"<!DOCTYPE html><html><p>Sign in</p></html>", "save it as .xlsx"),
    "xml": (b'<?xml version="1.0"?><results/>', "save it as .xlsx"),
    "noise": (bytes(range(1, 256)) * 4, "Save it as"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_any_other_file_is_refused_with_what_to_do(name, caplog):
    data, advice = REFUSED[name]
    with pytest.raises(Refused, match=advice):
        grids(data)
    assert caplog.text == ""
