"""Tells a file's format from its first bytes, since its name often misleads."""

import io
import re
from collections.abc import Callable
from typing import TypeVar

from rules_engine.errors import Refused
from tournaments.sheets.grids import Grid
from tournaments.sheets.workbooks import ods, web_pages, xls, xlsx, xml2003
from tournaments.sheets.workbooks.markup import Archive
from tournaments.sheets.workbooks.refusals import damaged, locked, not_a_spreadsheet
from tournaments.sheets.workbooks.worksheets import Workbook

Source = TypeVar("Source")

_OTHER_FILES = {
    "a PDF": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(hei|avif)",
    "a text document": rb"\{\\rtf",
}
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|html|head|meta|body|style|div|table|workbook)", re.I)
_WEB_PAGE = re.compile(r"<(html|body|table)[\s>]", re.I)


def binary_worksheets(data: bytes) -> list[Grid] | None:
    """A grid for each visible worksheet, or None if the file may be text."""
    if data.startswith(b"PK\x03\x04"):
        return _grids(_read_zipped, data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _grids(xls.read, data)
    for what, signature in _OTHER_FILES.items():
        if re.match(signature, data, re.S):
            raise not_a_spreadsheet(what)
    return None


def markup_worksheets(data: bytes, text: str) -> list[Grid] | None:
    """The same for XML or HTML, or None if `text`, which is `data` decoded, is plain."""
    start = text[:10_000]
    if not _MARKUP.match(start):
        return None
    if _WEB_PAGE.search(start.partition("<Workbook")[0]):
        return _grids(web_pages.read, text)
    if "urn:schemas-microsoft-com:office:spreadsheet" in start:
        return _grids(xml2003.read, io.BytesIO(data.lstrip()))
    if "opendocument.spreadsheet" in start:
        return _grids(ods.read, io.BytesIO(data))
    raise not_a_spreadsheet("XML or HTML of another kind")


def _grids(read: Callable[[Source, Workbook], None], source: Source) -> list[Grid]:
    book = Workbook()
    try:
        read(source, book)
    except Refused:
        raise
    except Exception as error:  # zipfile, expat and xlrd raise a dozen kinds for a damaged file.
        raise damaged() from error
    return book.grids()


def _read_zipped(data: bytes, book: Workbook) -> None:
    archive = Archive(data)
    main = xlsx.main_part(archive)
    if "content.xml" in archive:
        _check_open_document(archive)
        ods.read(archive.open("content.xml"), book)
    elif "encrypted-package" in archive:
        raise locked()
    elif "Index/Document.iwa" in archive or "Index.zip" in archive:
        raise Refused(
            "This is a file of Apple's Numbers or Pages. In Numbers, choose File, Export To, Excel."
        )
    elif main.endswith(".bin"):
        raise Refused("This is a binary Excel workbook (.xlsb). Save it as .xlsx or CSV.")
    elif main.lstrip("/").startswith(("word/", "ppt/")):
        raise not_a_spreadsheet("a Word or PowerPoint document")
    elif main:
        xlsx.read(archive, book)
    else:
        raise not_a_spreadsheet("a zip archive")


def _check_open_document(archive: Archive) -> None:
    if "mimetype" in archive and b"spreadsheet" not in archive.open("mimetype").read(100):
        raise not_a_spreadsheet("a text document, a drawing or a presentation")
    manifest = "META-INF/manifest.xml"
    # OpenOffice gave its manifests a doctype, so this one is searched and not parsed.
    if manifest in archive and b"encryption-data" in archive.open(manifest).read(2**20):
        raise locked()
