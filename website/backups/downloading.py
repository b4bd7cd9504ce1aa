"""What the backups page and the API share."""

from django.http import FileResponse, HttpRequest
from django.utils.cache import add_never_cache_headers

from eventlog.backups import folder
from eventlog.errors import Forbidden
from tournaments.garages.sealed_log import require_log_unsealed
from website.kit.callers import caller_of


def require_administrator(request: HttpRequest) -> None:
    if not caller_of(request).is_administrator:
        raise Forbidden("Backups are for the site's administrators.")


def as_download(request: HttpRequest, name: str) -> FileResponse:
    require_administrator(request)
    backup = folder.named(name)
    require_log_unsealed(caller_of(request))
    response = FileResponse(
        backup.path.open("rb"),
        as_attachment=True,
        filename=f"duelmaster-{backup.path.name}",
        content_type="application/zip",
    )
    add_never_cache_headers(response)
    return response
