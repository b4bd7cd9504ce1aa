from django.urls import path

from website.rulesets import views

urlpatterns = [
    path("rulesets/", views.presets, name="rulesets"),
    path("rulesets/<slug:key>/", views.preset, name="ruleset"),
    path("duels/<slug:slug>/rules/", views.of_duel, name="duel_ruleset"),
    path("duels/<slug:slug>/rules/edit/", views.edit_for_duel, name="edit_duel_ruleset"),
    path("championships/<slug:slug>/rules/", views.of_championship, name="championship_ruleset"),
    path(
        "championships/<slug:slug>/rules/edit/",
        views.edit_for_championship,
        name="edit_championship_ruleset",
    ),
    path(
        "championships/<slug:slug>/rules/edit/<int:number>/",
        views.edit_for_championship,
        name="edit_round_ruleset",
    ),
]
