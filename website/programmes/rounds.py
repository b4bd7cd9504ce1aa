"""A round's page, and what an organizer does on it."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from duellists.models.clubs import Duty
from eventlog.operations import Caller
from rules_engine.championship.running import deciding, drawing
from rules_engine.championship.running.reseating import Seat
from rules_engine.core.errors import Refused
from rules_engine.core.text import counted
from tournaments.championships.entries.operations import EntryChange, change_entries
from tournaments.championships.programmes import operations
from tournaments.championships.programmes.showing import RoundView, ShownProgramme
from tournaments.championships.programmes.single_heat import (
    require_startable,
    seat_everyone,
    start_round,
)
from tournaments.championships.winnings import winnings_in
from tournaments.duels.scenarios.briefings import ShownBriefing
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.standings.queries import table_of
from tournaments.sponsors.contracts.queries import options_of
from tournaments.sponsors.models import Backing
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.championships import championship_version, frame, numbered, visible
from website.kit.forms import command_key, form_page, refusal_as_message
from website.kit.paging import page_of
from website.programmes.forms import ChoosingForm


def round_of(championship: Championship, number: int, insider: bool) -> RoundView:
    return numbered(ShownProgramme(championship, insider).rounds, number)


@public_page(championship_version)
def round_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    championship = visible(request, slug)
    context = frame(request, championship, "programme")
    view = round_of(championship, number, context["may"]["score"])
    context |= {"round": view, "rounds": view.showing.rounds}
    if brief := ShownBriefing.of(view.setting.scale):
        context |= {"brief": brief, "totals": table_of(championship).duellists}
        context["winnings"] = page_of(request, winnings_in(championship), 50, "prizes_page")
        if context["may"]["organize"]:
            won = Backing.listed().filter(target__in=championship.duels.values("id"))
            context["options"] = list(options_of(won))
    if context["may"]["run"] and not view.draw:
        try:
            if view.single:
                require_startable(view.flow, view.card)
            drawing.require_drawable(view.flow, view.card)
            context["together"] = drawing.planned_with(view.flow, view.card)
        except Refused as refusal:
            context["not_yet"] = refusal
    return render(request, "programmes/round.html", context)


@signed_in
@require_POST
def act(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Every button of the round's page. A ticked seat is sent as `duellist heat`."""
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    caller, verb = caller_of(request, command_key(request)), request.POST.get("do", "")
    where: dict[str, Any] = {"championship": championship.id, "number": number}
    ticked = (seat.partition(" ") for seat in request.POST.getlist("seat"))
    seats = [Seat(heat, who) for who, _, heat in ticked]
    with refusal_as_message(request):
        if verb == "start":
            return redirect("console", Duel.objects.get(id=start_round(caller, **where)).slug)
        if verb == "seat":
            seat_everyone(caller, **where)
        elif verb in ("draw", "redraw"):
            operations.draw_round(caller, **where, again=verb == "redraw")
        elif verb == "swap":
            operations.swap_seats(caller, **where, seats=seats)
        elif verb == "move":
            operations.move_seats(caller, **where, seats=seats, to=request.POST.get("to", ""))
        elif verb == "no-show":
            absent, change = [seat.duellist for seat in seats], EntryChange(status="no-show")
            change_entries(caller, championship=championship.id, duellists=absent, change=change)
            messages.success(request, f"{counted(len(absent), 'no-show')}. Undo it under Entrants.")
        elif verb in operations.STEPS:
            operations.take_step(caller, **where, step=verb)
    return redirect("round", slug, number)


@signed_in
def decide_tie(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    view, back = round_of(championship, number, True), reverse("round", args=[slug, number])
    ties = view.cut.ties if view.cut else []
    if (tie := next((t for t in ties if request.GET.get("with") in t.among), None)) is None:
        return redirect(back)

    def decide(caller: Caller, data: dict[str, Any]) -> str:
        asked = {"ahead": data["chosen"], "reason": data["reason"]}
        operations.break_tie(caller, championship=championship.id, number=number, **asked)
        return back

    return form_page(
        request,
        partial(ChoosingForm, view.showing.named(tie.among)),
        decide,
        template="programmes/choose.html",
        title="Decide the tie",
        lead=f"They are level for {tie.what}, with {counted(tie.places, 'seat')} left. "
        "Tick who goes through. You may send more than there are seats.",
        submit="Decide",
        up=championship,
        cancel_to=back,
    )


@signed_in
def overrule(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    view, back = round_of(championship, number, True), reverse("round", args=[slug, number])
    as_seated = "as-seated" in request.GET

    def decide(caller: Caller, data: dict[str, Any]) -> str:
        asked = {"through": data["chosen"], "reason": data["reason"]}
        operations.overrule_list(caller, championship=championship.id, number=number, **asked)
        return back

    return form_page(
        request,
        partial(ChoosingForm, view.showing.named(deciding.candidates(view.flow, view.card))),
        decide,
        initial={"chosen": view.card.seated() if as_seated else view.flow.due(view.card)},
        template="programmes/choose.html",
        title="Let the seating stand" if as_seated else "Overrule the list",
        lead=f"Tick everyone who goes through to {view.title}. Heats that have not begun follow.",
        submit="Overrule",
        up=championship,
        cancel_to=back,
    )
