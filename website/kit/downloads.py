"""Files to download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from duellists.output.tables import Table, as_csv, as_xlsx

FORMAT = "(?P<format>csv|xlsx)"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(table: Table, format: str) -> HttpResponse:
    name = f"{table.name}.{format}"
    if format == "xlsx":
        return attachment(name, as_xlsx(table), _XLSX)
    # Without the byte-order mark, Excel misreads accents.
    return attachment(name, as_csv(table, "\r\n").encode("utf-8-sig"), "text/csv; charset=utf-8")


def attachment(name: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
