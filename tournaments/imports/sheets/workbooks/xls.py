"""Excel's workbooks from 1995 to 2003."""

import io
import os
import struct
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

import olefile
import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from xlrd.biffh import XL_BOUNDSHEET, XL_EOF, XL_FILEPASS, XL_NAME, bofcodes

from tournaments.imports.sheets.grids import Grid
from tournaments.imports.sheets.workbooks.refusals import damaged, locked, not_a_spreadsheet
from tournaments.imports.sheets.workbooks.worksheets import WorkbookSize, Worksheet


def read(data: bytes) -> list[Grid]:
    totals, grids = WorkbookSize(), []
    with Path(os.devnull).open("w", encoding="utf-8") as silence:
        book = xlrd.open_workbook(
            file_contents=_made_safe(_workbook_stream(data)),
            logfile=silence,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
        for index, name in enumerate(book.sheet_names()):
            sheet, found = Worksheet(name, totals), book.sheet_by_index(index)
            if not found.visibility:
                grids.append(_grid(sheet, found))
            book.unload_sheet(index)
    return grids


def _workbook_stream(data: bytes) -> bytes:
    """The workbook within an OLE container, which xlrd's own reader can circle for ever."""
    # olefile believes the sizes that it is told, so they are checked against the file's.
    sector_bits, table_sectors, small_table_sectors = struct.unpack_from("<30xH12xI16xI", data)
    most_sectors = len(data) // 2**13 + 128
    if sector_bits not in (9, 12) or max(table_sectors, small_table_sectors) > most_sectors:
        raise damaged()
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise locked()
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        if name is None:
            raise not_a_spreadsheet("another kind of Office document")
        small_streams: int = container.root.size  # type: ignore[union-attr]
        if max(container.get_size(name), small_streams) > len(data):
            raise damaged()
        return container.openstream(name).read()


def _made_safe(stream: bytes) -> bytes:
    """Guards against the two things that let a small file keep xlrd busy without end."""
    records = bytearray(stream)
    tabs: list[int] = []
    beginnings: set[int] = set()
    at = depth = 0
    while at + 4 <= len(records):
        code, length = struct.unpack_from("<HH", records, at)
        if code in bofcodes:
            if depth == 0:
                beginnings.add(at)
            depth += 1
        elif code == XL_EOF:
            depth -= 1
        elif code == XL_BOUNDSHEET:
            tabs += struct.unpack_from("<I", records, at + 4)
        elif code == XL_FILEPASS:
            raise locked()
        elif code == XL_NAME:
            # xlrd would work out each named formula, however large it grew. It skips code 0.
            records[at : at + 2] = bytes(2)
        at += 4 + length
    # Worksheets that overlap could have the same records read a thousand times.
    if 0 not in beginnings or len(beginnings.intersection(tabs)) < len(tabs):
        raise damaged()
    return bytes(records)


def _grid(sheet: Worksheet, found: Any) -> Grid:
    for index, row in found.rowinfo_map.items():
        if row.hidden:
            sheet.hide_rows(range(index + 1, index + 2))
    for index, column in found.colinfo_map.items():
        if column.hidden or not column.width:
            sheet.hide_columns(index, index + 1)
    for top, below, left, beyond in found.merged_cells:
        sheet.merge(range(top + 1, below + 1), range(left, beyond))
    return sheet.grid(_rows(sheet, found))


def _rows(sheet: Worksheet, found: Any) -> Iterator[list[Any]]:
    for row in found.get_rows():
        sheet.totals.cells.count(len(row) + 1)
        texts = [cell.value for cell in row if cell.ctype == xlrd.XL_CELL_TEXT]
        sheet.totals.text.count(sum(map(len, texts)))
        yield [_value(cell, found.book) for cell in row]


def _value(cell: Any, book: Any) -> Any:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#VALUE!")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype != xlrd.XL_CELL_DATE:
        return cell.value
    code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
    try:
        # Excel allows 255 characters. openpyxl's pattern is slow on far more.
        if 0 <= cell.value < 1 or is_timedelta_format(code[:255]):
            return timedelta(days=cell.value)
        return xlrd.xldate_as_datetime(cell.value, book.datemode)
    except (OverflowError, ValueError):
        return cell.value
