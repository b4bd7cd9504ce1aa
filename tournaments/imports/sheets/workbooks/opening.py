"""Tells a file's format from its first bytes, since its name often misleads."""

import re

from rules_engine.core.errors import Refused
from tournaments.imports.sheets.downloads import without_guards
from tournaments.imports.sheets.grids import Grid
from tournaments.imports.sheets.workbooks import ods, xls, xlsx
from tournaments.imports.sheets.workbooks.refusals import damaged, locked, not_a_spreadsheet
from tournaments.imports.sheets.workbooks.zipped import Archive

_OTHER_FILES = {
    "a PDF": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(hei|avif)",
    "a text document": rb"\{\\rtf",
}


def worksheets(data: bytes) -> list[Grid] | None:
    """A grid for each visible worksheet, or None if the file may be text."""
    for what, signature in _OTHER_FILES.items():
        if re.match(signature, data, re.S):
            raise not_a_spreadsheet(what)
    try:
        if data.startswith(b"PK\x03\x04"):
            return list(map(without_guards, _read_zipped(Archive(data))))
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            return list(map(without_guards, xls.read(data)))
    except (Refused, KeyboardInterrupt, SystemExit):
        raise
    # The libraries raise a dozen kinds for a damaged file, and calamine's panic is no Exception.
    except BaseException as error:
        raise damaged() from error
    return None


def _read_zipped(archive: Archive) -> list[Grid]:
    if xlsx.WORKBOOK in archive:
        return xlsx.read(archive)
    if ods.CONTENT in archive:
        return ods.read(archive)
    if "encrypted-package" in archive:
        raise locked()
    if "Index/Document.iwa" in archive or "Index.zip" in archive:
        raise Refused(
            "This is a file of Apple's Numbers or Pages. In Numbers, choose File, Export To, Excel."
        )
    if "xl/workbook.bin" in archive:
        raise Refused("This is a binary Excel workbook (.xlsb). Save it as .xlsx or CSV.")
    raise not_a_spreadsheet("a zip archive or another kind of document")
