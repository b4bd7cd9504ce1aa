from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import DefaultRouter

import duellists.urls
import tournaments.urls
from config import views
from config.backups import views as backups
from config.backups.api import BackupFile, Backups
from duellists.accounts.api import Me
from duellists.web.callers import signed_in
from eventlog.errors import Forbidden
from tournaments.almanac.api import Search
from tournaments.desk.api import Desk

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error

admin.site.site_header = admin.site.site_title = "Duelmaster"
admin.site.index_title = "Referee's desk"


@signed_in
def admin_login(request: HttpRequest) -> HttpResponse:
    """The site has one sign-in page. The admin site sends here whoever it turns away."""
    if not admin.site.has_permission(request):
        raise Forbidden("The referee's desk is for organizers, referees and administrators.")
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted.startswith("/admin/") else "admin:index")


router = DefaultRouter()
router.include_format_suffixes = False
router.registry = [*duellists.urls.api.registry, *tournaments.urls.api.registry]

api: list[URLPattern | URLResolver] = [
    path("", include(router.urls)),
    path("me/", Me.as_view()),
    path("desk/", Desk.as_view()),
    path("search/", Search.as_view()),
    path("backups/", Backups.as_view()),
    path("backups/<slug:name>/", BackupFile.as_view()),
    path("calc/", include("tournaments.calculators.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "docs/", SpectacularSwaggerSplitView.as_view(template_name="api_docs.html"), name="api_docs"
    ),
]

urlpatterns = [
    path("", include(duellists.urls)),
    path("", include(tournaments.urls)),
    path("api/v1/", include(api)),
    path("backups/", backups.backups, name="backups"),
    path("backups/<slug:name>/", backups.download, name="download_backup"),
    path("admin/login/", admin_login),
    # The site has one page for this too, which limits guesses.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
    # This would give any official the link of any row, and some links are secrets.
    path("admin/r/<path:rest>", views.no_shortcuts),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz),
    path("favicon.ico", RedirectView.as_view(url="/static/duelmaster/mark.svg")),
]
