from django.urls import path, re_path

from duellists.models.clubs import Club
from tournaments.duels.scoring import operations, passes
from tournaments.results.models.championships import Championship
from website.scales import views as scales
from website.scoring import installing, views
from website.watching import views as watching
from website.watching.duel_page import duel_parts
from website.watching.feeds import as_notice
from website.watching.listening import events
from website.watching.replay import replay

_SETTLE = {"operation": operations.settle_held_tap, "then": "duel"}

urlpatterns = [
    path("clubs/<slug:slug>/duels/live/", views.start, {"within": Club}, name="start_lone_duel"),
    path(
        "championships/<slug:slug>/duels/live/",
        views.start,
        {"within": Championship},
        name="start_duel",
    ),
    path("score/<str:secret>/", views.pass_console, name="pass_console"),
    path("duels/<slug:slug>/console/", views.console, name="console"),
    path("score/<str:secret>/events/", views.pass_events, name="pass_events"),
    path("duels/<slug:slug>/console/events/", views.console_events, name="console_events"),
    path("score/<str:secret>/manifest/", views.pass_manifest),
    path("duels/<slug:slug>/console/manifest/", views.console_manifest),
    path("console-worker.js", installing.worker, name="console_worker"),
    path("duels/<slug:slug>/close/", views.close, name="close_duel"),
    path("duels/<slug:slug>/settings/", views.settings, name="duel_settings"),
    path("duels/<slug:slug>/passes/", views.scoring_passes, name="passes"),
    path(
        "duels/<slug:slug>/passes/<slug:id>/revoke/",
        views.act,
        {"operation": passes.revoke_pass, "then": "passes"},
        name="revoke_pass",
    ),
    path(
        "duels/<slug:slug>/held/<slug:tap>/add/",
        views.act,
        _SETTLE | {"add": True},
        name="add_held",
    ),
    path(
        "duels/<slug:slug>/held/<slug:tap>/drop/",
        views.act,
        _SETTLE | {"add": False},
        name="drop_held",
    ),
    path("duels/<slug:slug>/plays/", watching.plays, name="plays"),
    re_path(
        r"^duels/(?P<slug>[-\w]+)/plays\.(?P<format>csv|xlsx)$",
        watching.plays_download,
        name="plays_download",
    ),
    path("duels/<slug:slug>/replay/", replay, name="replay"),
    path("duels/<slug:slug>/projector/", watching.projector, name="projector"),
    path("duels/<slug:slug>/paper/", watching.paper, name="paper"),
    path("duels/<slug:slug>/events/", events, {"draw": duel_parts}, name="duel_events"),
    path("duels/<slug:slug>/notices/", events, {"draw": as_notice}, name="duel_notices"),
    path(
        "duels/<slug:slug>/projector/events/",
        events,
        {"draw": watching.projected},
        name="projector_events",
    ),
    path("clubs/<slug:slug>/scale/", scales.edit_draft, name="draft_scale"),
    path("championships/<slug:slug>/scale/", scales.plan, name="plan_scale"),
    path("championships/<slug:slug>/rounds/<int:number>/scale/", scales.plan, name="plan_scale"),
    path("duels/<slug:slug>/scale/", scales.edit, name="edit_scale"),
    path("duels/<slug:slug>/scale/example/", scales.example, name="scale_example"),
    path("duels/<slug:slug>/scale/replace/", scales.replace, name="replace_scale"),
    path("duels/<slug:slug>/scale.toml", scales.download, name="scale_download"),
]
