from decimal import Decimal
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from duellists.clubs.roles import duties, within_duty
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist
from eventlog import lanes, store
from eventlog.operations import Caller
from rules_engine.championship.circuits.stream import USUAL_RULE, USUAL_WEIGHTS, Tier, in_words
from tournaments.championships.circuits import operations
from tournaments.championships.circuits.models import Circuit, CircuitLeg, with_legs
from tournaments.championships.circuits.projection import CIRCUIT
from tournaments.championships.circuits.queries import (
    CircuitStanding,
    Leg,
    PrintedLegPoints,
    tables_of,
)
from tournaments.results.models.championships import Championship
from website.championships.forms import rule_initial
from website.circuits import forms
from website.circuits.export import SHEETS
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.chosen_table import asked_for
from website.kit.downloads import download
from website.kit.forms import form_page
from website.kit.paging import page_of
from website.kit.too_early import too_early

# More legs than this do not fit across a page.
_WIDEST_GRID = 16


@public_page()
def circuits(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, with_legs(Circuit.objects.all()), 24),
        "hosts": within_duty(Club.objects.all(), caller_of(request), Duty.ORGANIZE, "id")[:2],
    }
    return render(request, "circuits/circuits.html", context)


@public_page()
def circuit(request: HttpRequest, slug: str) -> HttpResponse:
    if notice := too_early(request, CIRCUIT, get_object_or_404(Circuit, slug=slug)):
        return notice
    context = _context(request, slug)
    if "at" in request.GET:
        return redirect(request.path + context["query"])
    tables = context["tables"]
    grid = tables.legs if len(tables.legs) <= _WIDEST_GRID else []
    page = page_of(request, tables.duellists, 100)
    context.update(
        page=page,
        grid=grid,
        rows=[(row, _by_leg(row, grid)) for row in page],
        clubs=page_of(request, tables.clubs, 50, "clubs_page"),
    )
    return render(request, "circuits/circuit.html", context)


@public_page()
def total(request: HttpRequest, slug: str, table: str, who: str) -> HttpResponse:
    """The lines behind one duellist's or one club's total."""
    context = _context(request, slug)
    peers = context["tables"].clubs if table == "clubs" else context["tables"].duellists
    if table != "clubs":
        who = get_object_or_404(Duellist, slug=who).slug
    if (row := next((row for row in peers if row.who.slug == who), None)) is None:
        raise Http404
    context.update(
        row=row,
        page=page_of(request, row.lines, 200),
        level=[other for other in peers if other.points == row.points and other is not row][:20],
    )
    return render(request, "circuits/total.html", context)


@public_page()
def circuit_download(request: HttpRequest, slug: str, what: str, format: str) -> HttpResponse:
    lanes.take()
    return download(SHEETS[what](_context(request, slug)["tables"]), format)


def _context(request: HttpRequest, slug: str) -> dict[str, Any]:
    found = get_object_or_404(Circuit.objects.select_related("club"), slug=slug)
    when = asked_for(request)
    tables = tables_of(found, when.as_of)
    return {
        "circuit": found,
        "tables": tables,
        "rule": in_words(tables.rule),
        "query": when.parameters and f"?{when.parameters}",
        "known_at": when.as_of and store.time_at(when.as_of),
        "behind": tables.behind,
        "may_edit": when.as_of is None and duties(caller_of(request), found.club_id)["organize"],
    }


def _by_leg(row: CircuitStanding, legs: list[Leg]) -> list[PrintedLegPoints | None]:
    lines = {line.leg.number: line for line in row.lines}
    return [lines.get(leg.number) for leg in legs]


@signed_in
def new_circuit(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def found(caller: Caller, data: dict[str, Any]) -> Circuit:
        return Circuit.objects.get(id=operations.found_circuit(caller, club=club.id, **data))

    return form_page(
        request,
        forms.CircuitForm,
        found,
        initial=rule_initial(USUAL_RULE),
        template="circuits/form.html",
        title="New circuit",
        lead="One table over several championships, from any clubs. You choose them next.",
        submit="Found circuit",
        up=club,
    )


@signed_in
def edit_circuit(request: HttpRequest, slug: str) -> HttpResponse:
    found = permitted(request, Duty.ORGANIZE, Circuit, slug)

    def save(caller: Caller, data: dict[str, Any]) -> Circuit:
        operations.edit_circuit(caller, circuit=found.id, **data)
        return found

    return form_page(
        request,
        forms.EditCircuitForm,
        save,
        initial=vars(found) | rule_initial(found.rule),
        template="circuits/form.html",
        title="Name and circuit rule",
        lead="A new rule ranks the circuit again. No leg's own table changes.",
        removal="remove_circuit",
        up=found,
    )


@signed_in
def new_leg(request: HttpRequest, slug: str) -> HttpResponse:
    found = permitted(request, Duty.ORGANIZE, Circuit, slug)

    def add(caller: Caller, data: dict[str, Any]) -> Circuit:
        operations.set_leg(caller, circuit=found.id, **data)
        return found

    form = partial(forms.NewLegForm, found)
    return form_page(request, form, add, title="Add a leg", submit="Add leg", up=found)


@signed_in
def edit_leg(request: HttpRequest, slug: str, championship: str) -> HttpResponse:
    found = permitted(request, Duty.ORGANIZE, Circuit, slug)
    leg = get_object_or_404(CircuitLeg.listed(), circuit=found, championship__slug=championship)
    # Left empty, the usual weight follows a change of tier.
    usual = Decimal(leg.weight) == USUAL_WEIGHTS[Tier(leg.tier)]

    def save(caller: Caller, data: dict[str, Any]) -> Circuit:
        operations.set_leg(caller, circuit=found.id, championship=leg.championship_id, **data)
        return found

    return form_page(
        request,
        forms.EditLegForm,
        save,
        initial={"tier": leg.tier, "weight": "" if usual else leg.weight, "version": found.version},
        template="circuits/leg.html",
        title=leg.championship.name,
        lead="How much this leg weighs in the circuit.",
        up=found,
        leg=leg,
    )


@require_POST
@signed_in
def drop_leg(request: HttpRequest, slug: str, championship: str) -> HttpResponse:
    found = permitted(request, Duty.ORGANIZE, Circuit, slug)
    leg = get_object_or_404(Championship.public(), slug=championship)
    operations.drop_leg(caller_of(request), circuit=found.id, championship=leg.id)
    messages.success(request, f"{leg.name} is no longer a leg.")
    return redirect(found)
