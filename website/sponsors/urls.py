from django.urls import path, re_path

from rules_engine.people.sponsors import Backed
from website.sponsors import views

_BACKED = f"^backings/(?P<kind>{'|'.join(Backed)})/(?P<slug>[-a-z0-9]+)"

urlpatterns = [
    path("clubs/<slug:slug>/sponsors/new/", views.new_sponsor, name="new_sponsor"),
    path("sponsors/", views.sponsors, name="sponsors"),
    path("sponsors/<slug:slug>/", views.sponsor, name="sponsor"),
    path("sponsors/<slug:slug>/edit/", views.edit_sponsor, name="edit_sponsor"),
    re_path(rf"{_BACKED}/$", views.backings, name="backings"),
    re_path(
        rf"{_BACKED}/(?P<sponsor>[-a-z0-9]+)/withdraw/$",
        views.withdraw_backing,
        name="withdraw_backing",
    ),
]
