"""Stock cars, the try-it page and garages."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import keeps
from eventlog.operations import Caller
from rules_engine.vehicles.stock import stock
from tournaments.careers.profiles.profile import Profile
from tournaments.duels.seals.queries import Seals
from tournaments.garages import operations, queries
from tournaments.garages.choices import at_hand, stock_choices
from website.garages.forms import TryForm, WorkshopForm
from website.garages.showing import ShownDesign
from website.garages.workshop import workshop
from website.kit.caching import public_page
from website.kit.callers import caller_of, signed_in
from website.profiles.tabs import of_duellist, render_tab


@public_page()
def stock_cars(request: HttpRequest) -> HttpResponse:
    cars = [(key, ShownDesign(design)) for key, design in stock().designs.items()]
    groups = {
        "The Autoduel Rodeo": [car for car in cars if car[0] in stock().rodeo],
        "Off the lot": [car for car in cars if car[0] not in stock().rodeo],
    }
    return render(request, "garages/stock.html", {"groups": groups})


@public_page()
def stock_car(request: HttpRequest, key: str) -> HttpResponse:
    if key not in stock().designs:
        raise Http404
    return render(
        request, "garages/design.html", {"shown": ShownDesign(stock().designs[key]), "key": key}
    )


def try_design(request: HttpRequest) -> HttpResponse:
    return workshop(
        request,
        partial(TryForm, at_hand=stock_choices()),
        None,
        {"design": stock().designs.get(request.GET.get("stock", ""))},
        title="Try a design",
        lead="Paste one or build one, and see its figures and record sheet. Nothing is stored.",
    )


@of_duellist
def garage(request: HttpRequest, profile: Profile) -> HttpResponse:
    caller, owner = caller_of(request), survivor_of(profile.duellist)
    cars = [(row, ShownDesign(row.design)) for row in queries.garage_seen_by(caller, owner)]
    sealed_by = Seals(caller).on_garage(owner.id) if keeps(caller, owner) else None
    return render_tab(request, profile, "garage", cars=cars, sealed_by=sealed_by)


@signed_in
def new_design(request: HttpRequest, slug: str) -> HttpResponse:
    owner = survivor_of(get_object_or_404(Duellist, slug=slug))
    queries.require_garage(caller_of(request), owner)

    def add(caller: Caller, data: dict[str, Any]) -> str:
        id = operations.add_design(caller, duellist=owner.id, design=data["design"])
        return reverse("design", args=[id])

    return workshop(
        request,
        partial(WorkshopForm, at_hand=at_hand(owner, caller_of(request))),
        add,
        title="New design",
        lead="Only this duellist's player and the club's organizers can see into the garage.",
        submit="Save to the garage",
        up=owner,
    )


@signed_in
def design(request: HttpRequest, id: str) -> HttpResponse:
    owner, row = queries.own_design(caller_of(request), id)
    context = {"shown": ShownDesign(row.design), "row": row, "owner": owner}
    return render(request, "garages/design.html", context)


@signed_in
def edit_design(request: HttpRequest, id: str) -> HttpResponse:
    owner, row = queries.own_design(caller_of(request), id)

    def change(caller: Caller, data: dict[str, Any]) -> str:
        operations.change_design(caller, id=id, design=data["design"], version=data["version"])
        return row.get_absolute_url()

    return workshop(
        request,
        WorkshopForm,
        change,
        {"design": row.design, "version": row.version},
        title=f"Change {row.design.model}",
        lead="A copy that was submitted to a championship stays as it was.",
        submit="Save",
        up=owner,
    )


@require_POST
@signed_in
def scrap_design(request: HttpRequest, id: str) -> HttpResponse:
    owner, row = queries.own_design(caller_of(request), id)
    operations.scrap_design(caller_of(request), id=id)
    messages.success(request, f"{row.design.model} is scrapped.")
    return redirect("garage", owner.slug)
