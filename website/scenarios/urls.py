from django.urls import path

from website.scenarios import views

_CHAMPIONSHIP = "championships/<slug:slug>"

urlpatterns = [
    path("scenarios/", views.index, name="scenarios"),
    path("scenarios/<slug:key>/", views.shipped_briefing, name="scenario"),
    path("duels/<slug:slug>/briefing/", views.duel_briefing, name="duel_briefing"),
    path("duels/<slug:slug>/scenario/", views.stage_duel, name="duel_scenario"),
    *(
        path(f"{within}/{page}/", view, name=name)
        for within in (_CHAMPIONSHIP, f"{_CHAMPIONSHIP}/rounds/<int:number>")
        for page, view, name in (
            ("briefing", views.planned_briefing, "planned_briefing"),
            ("scenario", views.plan, "plan_scenario"),
        )
    ),
]
