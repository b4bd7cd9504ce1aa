from django.urls import path

from website.removals import views

urlpatterns = [
    *(
        path(f"{kind}s/<slug:slug>/remove/", views.remove, {"kind": kind}, name=f"remove_{kind}")
        for kind in ("club", "championship", "circuit", "sponsor", "duellist")
    ),
    path(
        "championships/<slug:slug>/entrants/<slug:duellist>/remove/",
        views.remove_entry,
        name="remove_entry",
    ),
    path("clubs/<slug:slug>/removed/", views.removed, name="removed_in"),
    path("removed/", views.removed, name="removed"),
    path("removed/gone/", views.stand_in, name="gone"),
    path("removed/<slug:id>/restore/", views.restore, name="restore_removed"),
]
