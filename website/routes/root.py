from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.routers import DefaultRouter

from eventlog import lanes
from eventlog.errors import Forbidden
from website.accounts.api import Me
from website.backups import views as backups
from website.backups.api import BackupFile, Backups
from website.desk.api import Desk
from website.home.api import Search
from website.kit import error_pages
from website.kit.callers import signed_in
from website.routes import people, tournaments

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error

admin.site.site_header = admin.site.site_title = "Duelmaster"
admin.site.index_title = "Referee's desk"


@signed_in
def admin_login(request: HttpRequest) -> HttpResponse:
    """The site has one sign-in page. The admin site sends here whoever it turns away."""
    if not admin.site.has_permission(request):
        raise Forbidden("The referee's desk is for organizers, referees and administrators.")
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted.startswith("/admin/") else "admin:index")


class Schema(SpectacularAPIView):
    """The OpenAPI document is worked out from every route, which takes a second or more."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        lanes.take()


router = DefaultRouter()
router.include_format_suffixes = False
router.registry = [*people.api.registry, *tournaments.api.registry]

api: list[URLPattern | URLResolver] = [
    path("", include(router.urls)),
    path("me/", Me.as_view()),
    path("desk/", Desk.as_view()),
    path("search/", Search.as_view()),
    path("backups/", Backups.as_view()),
    path("backups/<slug:name>/", BackupFile.as_view()),
    path("calc/", include("website.calculators.urls")),
    path("schema/", Schema.as_view(), name="schema"),
    path(
        "docs/", SpectacularSwaggerSplitView.as_view(template_name="api_docs.html"), name="api_docs"
    ),
]

urlpatterns = [
    path("", include(people)),
    path("", include(tournaments)),
    path("api/v1/", include(api)),
    path("backups/", backups.backups, name="backups"),
    path("backups/<slug:name>/", backups.download, name="download_backup"),
    path("admin/login/", admin_login),
    # The site has one page for this too, which limits guesses.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
    # This would give any official the link of any row, and some links are secrets.
    path("admin/r/<path:rest>", error_pages.no_shortcuts),
    path("admin/", admin.site.urls),
    path("healthz", error_pages.healthz),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("favicon.ico", RedirectView.as_view(url="/static/duelmaster/mark.svg")),
]
