from django.urls import path, re_path

from website.contracts import views

_SLUG = "[-a-z0-9]+"

urlpatterns = [
    path("sponsors/<slug:slug>/offer/", views.offer, name="offer_contract"),
    re_path(
        rf"^sponsors/(?P<slug>{_SLUG})/options/(?P<kind>duel|championship)"
        rf"/(?P<won>{_SLUG})/(?P<duellist>{_SLUG})/$",
        views.option,
        name="option",
    ),
    path("contracts/<slug:id>/", views.contract, name="contract"),
    path("contracts/<slug:id>/accept/", views.answer, {"accept": True}, name="accept_contract"),
    path("contracts/<slug:id>/decline/", views.answer, {"accept": False}, name="decline_contract"),
    path("contracts/<slug:id>/end/", views.end, name="end_contract"),
    path("contracts/<slug:id>/reinstate/", views.reinstate, name="reinstate_contract"),
    path("contracts/<slug:id>/trip/", views.trip, name="log_trip"),
    path("contracts/<slug:id>/purchase/", views.purchase, name="log_purchase"),
    path("contracts/<slug:id>/entries/<int:number>/strike/", views.strike, name="strike_logged"),
]
