from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from eventlog.backups import folder, making
from eventlog.errors import Forbidden
from rules_engine.core.errors import Refused
from tournaments.garages.sealed_log import require_log_unsealed
from website.kit.callers import caller_of, signed_in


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


@never_cache
@signed_in
def backups(request: HttpRequest) -> HttpResponse:
    require_administrator(request)
    if request.method == "POST":
        try:
            making.on_request()
            messages.success(request, "The site is backed up. Download it to keep a copy.")
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("backups")
    context = {"backups": folder.listed(), "kept": folder.KEPT}
    return render(request, "backups/list.html", context)


@require_safe
@login_required
def download(request: HttpRequest, name: str) -> FileResponse:
    return as_download(request, name)
