"""The pages of check-in: an entrant's designs, submitting one, and the referee's verdict."""

from functools import partial
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from msgspec.structs import asdict

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog import showing
from eventlog.operations import Caller
from rules_engine.championship.running.check_in import CheckInVerdict, division_in, divisions_of
from rules_engine.core.divisions import division_title
from rules_engine.core.errors import Refused
from rules_engine.vehicles.notation.printer import print_design
from tournaments.championships.entries.listing import entrant_called
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.garages import operations, queries
from tournaments.garages.choices import at_hand
from tournaments.garages.models import Submission
from tournaments.garages.projection import check_in_of
from tournaments.results.models.championships import Championship
from website.garages.forms import AmendForm, CarLimitsForm, VerdictForm, WorkshopForm
from website.garages.showing import ShownDesign
from website.garages.workshop import workshop
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.championships import championship_version, frame, visible
from website.kit.forms import form_page
from website.programmes.details import save_details


class CheckInPlace(NamedTuple):
    """An entrant's place for one division, and the design in it if the viewer may see one."""

    championship: Championship
    duellist: Duellist
    division: str
    row: Submission | None

    def __str__(self) -> str:
        return f"{self.duellist} in {self.championship}"

    def get_absolute_url(self) -> str:
        return reverse("entrant_cars", args=[self.championship.slug, self.duellist.handle])

    @property
    def query(self) -> str:
        return f"?{urlencode({'division': self.division})}"

    @property
    def title(self) -> str:
        return division_title(self.division) or "Any division"

    @property
    def rounds(self) -> list[str] | None:
        """`None` if the programme has since dropped the division."""
        return divisions_of(self.championship.programme).get(self.division)

    @property
    def rules(self) -> dict[str, Any]:
        return {"division": self.division, "allowed": self.championship.programme.car_limits}

    @property
    def shown(self) -> ShownDesign | None:
        return ShownDesign(self.row.design, *self.rules.values()) if self.row else None

    @property
    def replaced_text(self) -> str:
        return print_design(self.row.replaced) if self.row and self.row.replaced else ""

    @property
    def asked(self) -> dict[str, Any]:
        ids = {"championship": self.championship.id, "duellist": self.duellist.id}
        return ids | {"division": self.division}


def _places(request: HttpRequest, slug: str, duellist: str) -> dict[str, CheckInPlace]:
    championship = visible(request, slug)
    entrant = entrant_called(ShownProgramme(championship, False), duellist).duellist
    seen = queries.submissions_seen_by(caller_of(request), championship, entrant.id)
    rows = {row.division: row for row in seen if row.duellist_id == entrant.id}
    return {
        division: CheckInPlace(championship, entrant, division, rows.get(division))
        for division in (*divisions_of(championship.programme), *rows)
    }


def _place(
    request: HttpRequest, slug: str, duellist: str, duty: Duty | None = None
) -> CheckInPlace:
    places = _places(request, slug, duellist)
    first = next(iter(places.values()))
    championship = first.championship
    if duty:
        require(caller_of(request), duty, championship.club_id)
    operations.require_submitter(
        caller_of(request), championship.club_id, championship.id, first.duellist.id
    )
    try:
        return places[division_in(championship.programme, request.GET.get("division"))]
    except Refused as refusal:
        raise Http404 from refusal


@public_page(championship_version)
def entrant_cars(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    places = list(_places(request, slug, duellist).values())
    championship, entrant = places[0].championship, places[0].duellist
    caller = caller_of(request)
    sealed = Seals(caller).is_sealed(SealedContest.of(championship), entrant.id)
    inside = operations.may_submit(caller, championship.club_id, entrant.id) and not sealed
    context = {"places": places, "duellist": entrant, "inside": inside}
    return render(request, "garages/cars.html", frame(request, championship, "entrants") | context)


@signed_in
def submit(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    place, asking = _place(request, slug, duellist), caller_of(request)

    def send(caller: Caller, data: dict[str, Any]) -> CheckInPlace:
        operations.submit_design(caller, design=data["design"], **place.asked)
        return place

    return workshop(
        request,
        partial(WorkshopForm, at_hand=at_hand(place.duellist, asking), **place.rules),
        send,
        {"design": place.row and place.row.design},
        title=f"Submit a design: {place.title}",
        lead="The officials who check cars see it now, and everyone once the championship closes.",
        submit="Submit it",
        up=place,
    )


@signed_in
def judge(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    place = _place(request, slug, duellist, Duty.RULE)
    seen = (place.row.replaced or place.row.design) if place.row else None
    # The parts are decided by their names as typed, which the page may have to blank.
    with showing.as_stored():
        slots = check_in_of(place.championship.id, place.duellist.id).state.slots
    sent = slots.get(place.division)
    typed = sent.submitted if sent else None
    shown = ShownDesign(seen, *place.rules.values()) if seen and typed else None

    def decide(caller: Caller, data: dict[str, Any]) -> str:
        operations.judge_design(caller, **place.asked, **data)
        return f"{reverse('entrants', args=[slug])}#e{place.duellist.id}"

    return form_page(
        request,
        partial(VerdictForm, typed, seen, *place.rules.values()),
        decide,
        initial={"version": place.row.version if place.row else 0},
        template="garages/judge.html",
        place=place,
        shown=shown,
    )


@signed_in
def amend(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    place = _place(request, slug, duellist, Duty.RULE)
    if not (row := place.row):
        raise Http404

    def save(caller: Caller, data: dict[str, Any]) -> CheckInPlace:
        verdict = CheckInVerdict(amended=data["design"], note=data["note"])
        operations.judge_design(caller, verdict=verdict, version=data["version"], **place.asked)
        return place

    return workshop(
        request,
        partial(AmendForm, **place.rules),
        save,
        {"design": row.design, "version": row.version, "note": row.note},
        title=f"Amend {row.design.model}",
        lead="Any unknown part that you leave in is allowed. The entrant's garage does not change.",
        submit="Pass as amended",
        up=place,
    )


@signed_in
def edit_limits(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    return form_page(
        request,
        CarLimitsForm,
        partial(save_details, championship),
        initial=asdict(championship.programme.car_limits),
        title="Limits on cars",
        lead="Designs are checked against these, and against each round's division.",
        up=championship,
    )
