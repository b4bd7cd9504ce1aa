from django.urls import path, re_path

from website.circuits import views
from website.kit.downloads import FORMAT

_CIRCUIT = "^circuits/(?P<slug>[-a-z0-9]+)"

urlpatterns = [
    path("clubs/<slug:slug>/circuits/new/", views.new_circuit, name="new_circuit"),
    path("circuits/", views.circuits, name="circuits"),
    path("circuits/<slug:slug>/", views.circuit, name="circuit"),
    path("circuits/<slug:slug>/edit/", views.edit_circuit, name="edit_circuit"),
    path("circuits/<slug:slug>/legs/new/", views.new_leg, name="new_leg"),
    path("circuits/<slug:slug>/legs/<slug:championship>/", views.edit_leg, name="edit_leg"),
    path("circuits/<slug:slug>/legs/<slug:championship>/drop/", views.drop_leg, name="drop_leg"),
    re_path(
        rf"{_CIRCUIT}/(?P<table>duellists|clubs)/(?P<who>[-a-z0-9]+)/$",
        views.total,
        name="circuit_total",
    ),
    re_path(
        rf"{_CIRCUIT}/(?P<what>standings|clubs|lines)\.{FORMAT}$",
        views.circuit_download,
        name="circuit_download",
    ),
]
