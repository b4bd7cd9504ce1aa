from django.urls import path

from website.reports import views

urlpatterns = [
    path("championships/<slug:slug>/report/", views.new_report, name="new_report"),
    path("reports/", views.reports, name="reports"),
    path("reports/<slug:id>/", views.report, name="report"),
    path("reports/<slug:id>/amend/", views.amend, name="amend_report"),
    path("reports/<slug:id>/decline/", views.decline, name="decline_report"),
    path("reports/<slug:id>/withdraw/", views.withdraw, name="withdraw_report"),
]
