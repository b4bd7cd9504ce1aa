from django.urls import path

from website.arena import console, views
from website.watching.listening import events

_CONSOLE = "duels/<slug:slug>/referee/"

urlpatterns = [
    path("duels/<slug:slug>/arena/", views.fight, name="fight"),
    path("duels/<slug:slug>/arena/events/", events, {"draw": views.stands}, name="fight_events"),
    path("duels/<slug:slug>/audit/", views.audit, name="audit"),
    path(_CONSOLE, console.console, name="referee"),
    path(f"{_CONSOLE}dice/", console.set_dice, name="referee_dice"),
    path(f"{_CONSOLE}<slug:step>/", console.console, name="referee"),
    path(f"{_CONSOLE}<slug:step>/<slug:who>/", console.console, name="referee"),
]
