from django.urls import path

from website.elsewhere import views

_RESULT = "duellists/<slug:slug>/results/<slug:duel>"

urlpatterns = [
    path("elsewhere/", views.results_elsewhere, name="results_elsewhere"),
    path("elsewhere/seen/", views.mark_seen, name="mark_results_seen"),
    path(f"{_RESULT}/disown/", views.disown_or_reclaim, {"disown": True}, name="disown_result"),
    path(f"{_RESULT}/reclaim/", views.disown_or_reclaim, {"disown": False}, name="reclaim_result"),
]
