"""Small workbooks written byte by byte, for what no spreadsheet would save."""

import io
import struct
import zipfile

ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Results">{"".join(rows)}</table:table>'
    content = f"<office:document-content {spaces}>{table}</office:document-content>"
    return zipped({"mimetype": ODS_TYPE, "content.xml": content})


def ods_row(text="x", rows=1, columns=1, spanned=1):
    kind = 'office:value-type="string"' if text else ""
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell {kind} table:number-columns-repeated="{columns}" '
        f'table:number-rows-spanned="{spanned}" table:number-columns-spanned="{spanned}">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


def xls_record(code, body=b""):
    return struct.pack("<HH", code, len(body)) + body


def xls(*records, tabs=1, settings=b""):
    """One worksheet of these records, under as many tabs as are asked for."""

    def beginning(kind):
        return xls_record(0x809, struct.pack("<4H8x", 0x600, kind, 0, 1997))

    def tab(offset):
        return xls_record(0x85, struct.pack("<I4B", offset, 0, 0, 1, 0) + b"A")

    start, end = beginning(0x05) + settings, xls_record(0x0A)
    offset = len(start + tab(0) * tabs + end)
    worksheet = beginning(0x10) + b"".join(records) + end
    return ole("Workbook", start + tab(offset) * tabs + end + worksheet)


def ole(name, stream):
    """A container with one stream, of up to 60 KB: a header, a table, a directory, the stream."""
    last, free = -2, -1
    sectors = max(len(stream) // 512 + 1, 8)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, last, 0, last, 0, 0
    )
    table = [-3, last, *range(3, sectors + 2), last]

    def entry(name, kind, child, start, size):
        spelt = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sH2B3i36xiQ", spelt, len(spelt), kind, 1, free, free, child, start, size
        )

    directory = entry("Root Entry", 5, 1, last, 0) + entry(name, 2, free, 2, sectors * 512)
    return (
        header.ljust(512, b"\xff")
        + struct.pack(f"<{len(table)}i", *table).ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(sectors * 512, b"\0")
    )
