from django.urls import path

from website.identity import views

_IDENTITY = "duellists/<slug:slug>/identity"

urlpatterns = [
    path(f"{_IDENTITY}/", views.identity, name="identity"),
    path(f"{_IDENTITY}/unmerge/", views.undo_merge, name="undo_merge"),
    path(f"{_IDENTITY}/hide/", views.set_hidden, {"hidden": True}, name="hide_name"),
    path(f"{_IDENTITY}/show/", views.set_hidden, {"hidden": False}, name="show_name"),
    path("merges/", views.merges, name="merges"),
    path("merges/<slug:key>/accept/", views.accept_merge, name="accept_merge"),
    path("merges/<slug:key>/decline/", views.decline_merge, name="decline_merge"),
    path("merges/<slug:key>/withdraw/", views.withdraw_merge, name="withdraw_merge"),
]
