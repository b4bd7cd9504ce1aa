from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from duellists.models.clubs import Club, Duty
from eventlog.operations import Caller
from rules_engine.championship.programmes.presets import presets
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.tables.rule import TableRule
from tournaments.championships import closing, operations
from tournaments.championships.programmes.cut_problems import cut_problems
from tournaments.championships.starting_points import from_copy, from_preset
from tournaments.results.models.championships import Championship
from tournaments.results.standings.loading import played_so_far
from tournaments.results.standings.queries import table_of
from tournaments.rulings.protests.models import OPEN, Protest
from website.championships.archives import archive_download
from website.championships.forms import (
    ChampionshipForm,
    DescriptionForm,
    EditChampionshipForm,
    initial_of,
    rule_initial,
)
from website.kit.caching import public_page
from website.kit.callers import permitted, signed_in
from website.kit.championships import visible
from website.kit.chosen_table import asked_for
from website.kit.forms import PlainForm, form_page

_TEMPLATE = "championships/form.html"


@signed_in
def new_championship(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    last, chosen = club.championships.first(), request.GET.get("start", "")
    starts = [
        ("", "Just a table", "Record duels as they come, with no sign-up and no draw."),
        *((key, one.name, one.summary) for key, one in presets().items()),
    ]
    start = from_preset(chosen) if chosen in presets() else {}
    if original := club.championships.filter(slug=request.GET.get("copy")).first():
        start, chosen = from_copy(original, club.id), "copy"

    def create(caller: Caller, data: dict[str, Any]) -> Championship | str:
        id = operations.create_championship(caller, club=club.id, **start | data)
        made = Championship.objects.get(id=id)
        return reverse("programme", args=[made.slug]) if start else made

    return form_page(
        request,
        ChampionshipForm,
        create,
        initial=start | rule_initial(start.get("rule") or TableRule()),
        template="championships/new.html",
        title="New championship",
        lead="A day's tournament or a season's league. You can change all of this later.",
        submit="Create championship",
        up=club,
        starts=starts,
        original=original or last,
        chosen=chosen,
    )


@signed_in
def edit_championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)

    def save(caller: Caller, data: dict[str, Any]) -> Championship:
        operations.edit_championship(caller, championship=championship.id, **data)
        return Championship.with_id(championship.id)

    if championship.closed:
        return form_page(
            request,
            DescriptionForm,
            save,
            initial=initial_of(championship),
            title="Name and description",
            lead="This championship is closed, so only a ruling can change its table. Its archive "
            "and fingerprint stay as they are, with the name that it had at the close.",
            up=championship,
        )
    return form_page(
        request,
        EditChampionshipForm,
        save,
        initial=initial_of(championship),
        removal="remove_championship",
        template=_TEMPLATE,
        title="Name and table rule",
        lead="A new rule ranks every result again. No other championship changes.",
        up=championship,
    )


@signed_in
def close_championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)

    def close(caller: Caller, data: dict[str, Any]) -> Championship:
        closing.close_championship(caller, championship=championship.id)
        return championship

    flow = Flow(played_so_far(championship.id))
    return form_page(
        request,
        PlainForm,
        close,
        template="championships/close.html",
        title="Close the championship",
        lead="Its table becomes final, and can be downloaded as an archive. Nothing in it can "
        "change again except by a public ruling.",
        submit="Close championship",
        up=championship,
        leaders=[row for row in table_of(championship).duellists if row.rank and row.rank <= 3],
        cut_problems=cut_problems(flow),
        unplayed=[card for card in flow.cards if not card.played_out],
        protests=Protest.objects.filter(duel__championship=championship, status=OPEN).count(),
    )


@public_page()
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    return archive_download(visible(request, slug), asked_for(request).as_of)
