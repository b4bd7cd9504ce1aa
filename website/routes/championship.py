"""Everything under one championship's address that runs it."""

from django.urls import path

from rules_engine.championship.programmes.programme import Phase
from website.entries import views as entries
from website.programmes import rounds, views
from website.venue import views as room

urlpatterns = [
    path("programme/", views.programme, name="programme"),
    path("programme/edit/", views.edit_details, name="edit_details"),
    path("prizes/", views.edit_prizes, name="edit_prizes"),
    path("hide/", views.set_phase, {"phase": Phase.DRAFT}, name="hide"),
    path("open/", views.set_phase, {"phase": Phase.OPEN}, name="open_sign_up"),
    path("start/", views.set_phase, {"phase": Phase.RUNNING}, name="start_championship"),
    path("rounds/new/", views.edit_round, name="new_round"),
    path("rounds/<int:number>/", rounds.round_page, name="round"),
    path("rounds/<int:number>/edit/", views.edit_round, name="edit_round"),
    path("rounds/<int:number>/heat/", views.edit_heat, name="edit_heat"),
    path("rounds/<int:number>/act/", rounds.act, name="act_on_round"),
    path("rounds/<int:number>/tie/", rounds.decide_tie, name="decide_tie"),
    path("rounds/<int:number>/overrule/", rounds.overrule, name="overrule"),
    path("rounds/<int:number>/print/", room.print_round, name="print_round"),
    path("sign-up/", entries.sign_up, name="enter"),
    path("entrants/", entries.entrants_page, name="entrants"),
    path("entrants/add/", entries.add_entrants, name="add_entrants"),
    path("entrants/act/", entries.act, name="act_on_entrants"),
    path("entrants/<slug:duellist>/seed/", entries.seed, name="seed"),
    path("where/", room.where, name="where"),
    path("ranks/", room.ranks, name="ranks"),
    path("share/", room.share, name="share"),
    path("print/", room.print_standings, name="print_standings"),
    path("embed/", room.embed, name="embed"),
    path("calendar.ics", room.calendar, name="calendar"),
]
