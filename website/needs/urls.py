from django.urls import path

from website.needs import api, views

urlpatterns = [
    path("mail/confirm/<str:secret>/", views.confirm, name="confirm_mail"),
    path("mail/stop/<str:secret>/", views.stop, name="stop_mail"),
    path("api/v1/me/needs/", api.Needs.as_view({"get": "list"})),
    path("api/v1/me/email/", api.Mail.as_view({"get": "show", "put": "update"})),
]
