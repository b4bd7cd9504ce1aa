from django.urls import path

from website.garages import check_in, views

_CARS = "championships/<slug:slug>/entrants/<slug:duellist>/cars"

urlpatterns = [
    path("vehicles/", views.stock_cars, name="stock_cars"),
    path("vehicles/try/", views.try_design, name="try_design"),
    path("vehicles/stock/<slug:key>/", views.stock_car, name="stock_car"),
    path("duellists/<slug:slug>/garage/", views.garage, name="garage"),
    path("duellists/<slug:slug>/garage/new/", views.new_design, name="new_design"),
    path("designs/<slug:id>/", views.design, name="design"),
    path("designs/<slug:id>/edit/", views.edit_design, name="edit_design"),
    path("designs/<slug:id>/scrap/", views.scrap_design, name="scrap_design"),
    path("championships/<slug:slug>/car-limits/", check_in.edit_limits, name="edit_car_limits"),
    path(f"{_CARS}/", check_in.entrant_cars, name="entrant_cars"),
    path(f"{_CARS}/submit/", check_in.submit, name="submit_design"),
    path(f"{_CARS}/check/", check_in.judge, name="judge_design"),
    path(f"{_CARS}/amend/", check_in.amend, name="amend_design"),
]
