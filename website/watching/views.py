from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from eventlog import lanes, store
from rules_engine.duel.docket.effects import AddPoints
from tournaments.duels.scoring.removing_plays import PLAYS_A_PAGE
from tournaments.duels.scoring.shown import DuelView, who_won
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit.caching import public_page
from website.kit.downloads import download
from website.kit.duel_versions import duel_version
from website.kit.paging import page_of
from website.push.feeds import Message
from website.watching.audience import spectator
from website.watching.duel_page import watching_context
from website.watching.export import plays_table
from website.watching.feeds import WatchedDuel

_FIGURES = {
    "score": "Score",
    "shots": "Shots",
    "hits": "Hits",
    "kills": "Vehicle kills",
    "combatants_killed": "People killed",
    "died": "Death",
}


@public_page(duel_version, spectator)
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    watched = _watched(slug)
    context = _projected(watched) | {"listening": watched.listening("projector_events")}
    return render(request, "watching/projector.html", context)


def projected(watched: WatchedDuel) -> Message:
    return watched.showing("watching/_projected.html", _projected(watched))


def _projected(watched: WatchedDuel) -> dict[str, Any]:
    context, view = watching_context(watched), watched.view
    entries = view.entries(reversed(view.told[-6:]))
    return context | {"who_won": who_won(context["standing"]), "entries": entries}


@public_page(duel_version, spectator)
def plays(request: HttpRequest, slug: str) -> HttpResponse:
    """Every play, or those behind one figure of the box score."""
    context = watching_context(_watched(slug))
    view, slots = context["view"], context["played"].timeline()
    if figure := request.GET.get("figure"):
        rows = {row["duellist"]: row for row in context["standing"]}
        rows |= {view.duellists[row["id"]].own_slug: row for row in context["standing"]}
        if figure not in _FIGURES or (row := rows.get(request.GET.get("duellist"))) is None:
            raise Http404
        behind = {one.entry for one in view.told if one.outcome.moves(row["id"], figure)}
        if figure == "kills" and row["kills"] > view.played.scoreboard.entrants[row["id"]].kills:
            behind |= view.immobilising(row["id"])
        slots = [slot for slot in slots if slot.entry in behind]
        adjustments = view.played.docket.effects(AddPoints) if figure == "score" else []
        context["adjustments"] = [one for one in adjustments if one.duellist == row["id"]]
        context.update(row=row, figure=_FIGURES[figure], value=row[figure])
    page = page_of(request, slots, PLAYS_A_PAGE)
    context.update(page=page, entries=view.timeline(page))
    return render(request, "watching/plays.html", context)


@public_page(duel_version, spectator)
def plays_download(request: HttpRequest, slug: str, format: str) -> HttpResponse:
    lanes.take()
    duel = get_object_or_404(Duel, slug=slug)
    return download(plays_table(duel, DuelView(store.load(DUEL, duel.id))), format)


@public_page(duel_version, spectator)
def paper(request: HttpRequest, slug: str) -> HttpResponse:
    context = watching_context(_watched(slug))
    played = context["view"].played
    scored = {line.play for line in played.scale.lines} - {"enter"}
    usual = {name for name, kind in played.scoreboard.plays.items() if kind.always_on_paper}
    usual |= {"shot", "hit"} if played.switches.counts_shots else set()
    on = played.scoreboard.scenario.plays_on.values()
    entrants = sorted(context["standing"], key=lambda row: row["number"])
    context.update(
        labels=[
            kind.label for name, kind in played.scoreboard.plays.items() if name in scored | usual
        ],
        # Eight columns fit a page, and spare ones are for late entrants.
        groups=[[*entrants[at : at + 8], None][:8] for at in range(0, len(entrants) or 1, 8)],
        notes_method=bool(played.scale.methods),
        notes_turn=played.scale.needs_turn,
        things=[one for one in context["view"].things.values() if one.kind in on],
        blank_lines=range(14),
    )
    return render(request, "watching/paper.html", context)


def _watched(slug: str) -> WatchedDuel:
    return WatchedDuel.of(get_object_or_404(Duel, slug=slug))
