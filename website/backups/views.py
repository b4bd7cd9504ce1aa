from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from eventlog.backups import folder, making
from rules_engine.core.errors import Refused
from website.backups.downloading import as_download, require_administrator
from website.kit.callers import signed_in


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
