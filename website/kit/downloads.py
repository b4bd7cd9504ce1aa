"""A table as a file to download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from duellists.tables import Table, as_csv, as_xlsx

FORMAT = "(?P<format>csv|xlsx)"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(table: Table, format: str) -> HttpResponse:
    if format == "xlsx":
        response = HttpResponse(as_xlsx(table), _XLSX)
    else:
        # Without the byte-order mark, Excel misreads accents.
        response = HttpResponse(
            as_csv(table, "\r\n").encode("utf-8-sig"), "text/csv; charset=utf-8"
        )
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{table.name}.{format}") or ""
    )
    return response
