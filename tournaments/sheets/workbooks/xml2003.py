"""Excel 2003's XML, which some programs still write and call ".xls"."""

from datetime import datetime
from typing import IO, Any
from xml.etree.ElementTree import Element

from tournaments.sheets.grids import UNSAVED
from tournaments.sheets.workbooks import values
from tournaments.sheets.workbooks.markup import elements
from tournaments.sheets.workbooks.worksheets import Workbook, Worksheet

_SS = "urn:schemas-microsoft-com:office:spreadsheet "


def read(content: IO[bytes], book: Workbook) -> None:
    for element in elements(content, records={"Row", "Visible"}):
        if element.tag == "Worksheet":
            sheet = book.add_worksheet(element.get(_SS + "Name", ""))
            number = column = 1
        elif element.tag == "Visible":
            sheet.is_visible = element.text == "SheetVisible"
        elif element.tag == "Column":
            column, times = _whole(element, "Index", column), _whole(element, "Span") + 1
            if _whole(element, "Hidden"):
                sheet.hide_columns(column - 1, times)
            column += times
        elif element.tag == "Row":
            number = _whole(element, "Index", number)
            cells = _cells(element, number, sheet)
            sheet.add_row(number, cells, hidden=bool(_whole(element, "Hidden")))
            number += _whole(element, "Span") + 1


def _whole(element: Element, name: str, default: int = 0) -> int:
    return int(element.get(_SS + name, default))


def _cells(row: Element, number: int, sheet: Worksheet) -> dict[int, Any]:
    cells, column = {}, 1
    for cell in row.findall("Cell"):
        column, width = _whole(cell, "Index", column), _whole(cell, "MergeAcross") + 1
        cells[column - 1] = _value(cell)
        sheet.merge(number, column - 1, _whole(cell, "MergeDown") + 1, width)
        column += width
    return cells


def _value(cell: Element) -> Any:
    data = cell.find("Data")
    if data is None:
        return UNSAVED if _SS + "Formula" in cell.attrib else None
    stored = "".join(data.itertext())
    match data.get(_SS + "Type"):
        case "Number" if stored:
            return values.number(stored)
        case "Boolean":
            return stored == "1"
        case "DateTime" if stored:
            return datetime.fromisoformat(stored).replace(tzinfo=None)
        case "Error":
            return stored or "#VALUE!"
    return stored
