from django.urls import path, re_path

from website.handbook import views
from website.kit.downloads import FORMAT

_YEAR = "(?P<year>[0-9]{4})"

urlpatterns = [
    path("leaders/", views.leaders, name="leaders"),
    re_path(rf"^leaders\.{FORMAT}$", views.leaders_download, name="leaders_download"),
    path("records/", views.record_book, name="records"),
    re_path(rf"^records\.{FORMAT}$", views.records_download, name="records_download"),
    path("compare/", views.compare, name="compare"),
    re_path(rf"^compare\.{FORMAT}$", views.compare_download, name="compare_download"),
    path("annual/", views.latest_annual, name="latest_annual"),
    re_path(rf"^annual/{_YEAR}/$", views.annual, name="annual"),
    re_path(rf"^annual/{_YEAR}\.{FORMAT}$", views.annual_download, name="annual_download"),
]
