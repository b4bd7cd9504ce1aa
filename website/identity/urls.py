from django.urls import path

from website.identity import views

urlpatterns = [
    path("", views.identity, name="identity"),
    path("unmerge/", views.undo_merge, name="undo_merge"),
    path("hide/", views.set_hidden, {"hidden": True}, name="hide_name"),
    path("show/", views.set_hidden, {"hidden": False}, name="show_name"),
]
