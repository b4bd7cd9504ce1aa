from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from duellists.models.roster import Duellist
from duellists.output.tables import FormattedFigure, Table
from duellists.roster.finding import survivor_of
from eventlog import lanes
from eventlog.errors import NotFound
from tournaments.careers.profiles import rivals, splits
from tournaments.careers.profiles.ledger_lines import ledger_lines
from tournaments.careers.profiles.profile import Appearance, Profile, listed
from website.kit.addresses import absolute
from website.kit.downloads import download
from website.kit.paging import page_of
from website.kit.qr_codes import code_for
from website.profiles import charts
from website.profiles.log_columns import log_columns
from website.profiles.picture import picture
from website.profiles.tabs import of_duellist, render_tab
from website.rulesets.careers import CharacterSheet, career_luck, character_sheet
from website.rulesets.serializers import SystemQuery

_SPLITS = {"division": "Division", "club": "Host club", "arena": "Arena"}


@of_duellist
def career(request: HttpRequest, profile: Profile) -> HttpResponse:
    met, cka, slug = rivals.rivals_of(profile), profile.record.cka, profile.duellist.slug
    cuts = {heading: splits.splits(profile.appearances, by) for by, heading in _SPLITS.items()}
    return render_tab(
        request,
        profile,
        "profile",
        seasons=splits.splits(profile.appearances, "year"),
        splits={heading: rows for heading, rows in cuts.items() if rows},
        charts=list(charts.charts(charts.moments(profile))),
        gauge=None if cka is None else charts.gauge(cka),
        luck=career_luck(profile),
        sheet=_sheet(request, profile),
        nemeses=rivals.nemeses(met),
        victims=rivals.favourite_victims(met),
        log=profile.appearances[:-6:-1],
        log_columns=log_columns(),
        rulings=profile.rulings,
        picture=absolute(request, reverse("duellist_picture", args=[slug])),
    )


@of_duellist
def duel_log(request: HttpRequest, profile: Profile) -> HttpResponse:
    against = _against(request)
    appearances = splits.chosen(
        profile.appearances, request.GET.dict(), against.id if against else ""
    )
    labels = [
        splits.CUTS[by](o)[1] for o in appearances[:1] for by in splits.CUTS if request.GET.get(by)
    ]
    return render_tab(
        request,
        profile,
        "log",
        page=page_of(request, appearances),
        listing=listed(appearances),
        figure=splits.FIGURES.get(request.GET.get("figure", "")),
        log_columns=log_columns(request.GET.get("figure", "")),
        labels=[label or "Not stated" for label in labels],
        against=against,
    )


@of_duellist
def duel_log_download(request: HttpRequest, profile: Profile, format: str) -> HttpResponse:
    lanes.take()
    against = _against(request)
    appearances = splits.chosen(
        profile.appearances, request.GET.dict(), against.id if against else ""
    )
    return download(_log_table(profile.duellist, appearances), format)


@of_duellist
def head_to_head(request: HttpRequest, profile: Profile) -> HttpResponse:
    return render_tab(
        request, profile, "rivals", page=page_of(request, rivals.rivals_of(profile), 100)
    )


@of_duellist
def ledgers(request: HttpRequest, profile: Profile) -> HttpResponse:
    if not profile.duellist.club.campaign:
        raise NotFound("This duellist's club does not play the campaign game.")
    account = request.GET.get("account")
    lines = [line for line in ledger_lines(profile) if account in (None, line.posting.account)]
    page, sheet = page_of(request, lines[::-1], 100), _sheet(request, profile)
    return render_tab(request, profile, "ledgers", page=page, sheet=sheet)


@of_duellist
def card(request: HttpRequest, profile: Profile) -> HttpResponse:
    return render_tab(
        request, profile, "card", code=code_for(request, profile.duellist.get_absolute_url())
    )


@of_duellist
def card_picture(request: HttpRequest, profile: Profile) -> HttpResponse:
    lanes.take()
    return HttpResponse(picture(profile), "image/png")


def _sheet(request: HttpRequest, profile: Profile) -> CharacterSheet:
    if not (query := SystemQuery(data=request.GET)).is_valid():
        raise BadRequest
    return character_sheet(profile, **query.validated_data)


def _against(request: HttpRequest) -> Duellist | None:
    if not (slug := request.GET.get("against")):
        return None
    return survivor_of(get_object_or_404(Duellist, slug=slug))


def _log_table(duellist: Duellist, appearances: list[Appearance]) -> Table:
    facts = ("team", "shots", "hits", "kills", "combatants_killed")
    where = ("date", "championship", "round", "duel", "kind")
    return Table(
        f"{duellist.slug}-duels",
        (*where, "place", "status", "score", *facts, "died", "division", "arena"),
        (
            (
                line.played_on,
                str(championship or ""),
                duel.round,
                duel.name,
                line.kind,
                line.place,
                line.status,
                FormattedFigure(line.score or ""),
                *(getattr(line, fact) for fact in facts),
                {True: "yes", False: "no", None: ""}[line.died],
                line.division,
                line.arena,
            )
            for line, _, _, duel, championship, _ in appearances
        ),
    )
