from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from duellists.clubs.roles import duties
from duellists.models.claims import Claim
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import plays
from duellists.tables import FormattedFigure, Table
from eventlog.errors import NotFound
from tournaments.careers.profiles import rivals, splits
from tournaments.careers.profiles.ledger_lines import ledger_lines
from tournaments.careers.profiles.profile import Appearance, Profile, listed
from website.kit.addresses import absolute
from website.kit.caching import public_page
from website.kit.callers import caller_of
from website.kit.contract_day import day_asked
from website.kit.downloads import download
from website.kit.paging import page_of
from website.kit.qr_codes import code_for
from website.profiles import charts
from website.profiles.picture import picture
from website.rulesets.careers import CharacterSheet, career_luck, character_sheet
from website.rulesets.serializers import SystemQuery

View = Callable[..., HttpResponse]
_SPLITS = {"division": "Division", "club": "Host club", "arena": "Arena"}


def of_duellist(view: View) -> View:
    """Gives a view the dossier. A merged profile's address leads to the survivor's."""

    @public_page()
    @wraps(view)
    def page(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        if request.GET.get("figure", "") not in ("", *splits.FIGURES):
            raise BadRequest
        dossier = Profile(get_object_or_404(Duellist, slug=slug), day_asked(request))
        if (own := dossier.duellist.slug) != slug:
            return redirect(
                request.get_full_path().replace(f"/duellists/{slug}", f"/duellists/{own}")
            )
        return view(request, dossier, **more)

    return page


@of_duellist
def profile(request: HttpRequest, dossier: Profile) -> HttpResponse:
    met, cka, slug = rivals.rivals_of(dossier), dossier.record.cka, dossier.duellist.slug
    cuts = {heading: splits.splits(dossier.outings, by) for by, heading in _SPLITS.items()}
    return render_tab(
        request,
        dossier,
        "profile",
        seasons=splits.splits(dossier.outings, "year"),
        splits={heading: rows for heading, rows in cuts.items() if rows},
        charts=list(charts.charts(charts.moments(dossier))),
        gauge=None if cka is None else charts.gauge(cka),
        luck=career_luck(dossier),
        sheet=_sheet(request, dossier),
        nemeses=rivals.nemeses(met),
        victims=rivals.favourite_victims(met),
        log=dossier.outings[:-6:-1],
        rulings=dossier.rulings,
        picture=absolute(request, reverse("duellist_picture", args=[slug])),
    )


@of_duellist
def duel_log(request: HttpRequest, dossier: Profile) -> HttpResponse:
    against = _against(request)
    outings = splits.chosen(dossier.outings, request.GET.dict(), against.id if against else "")
    labels = [
        splits.CUTS[by](o)[1] for o in outings[:1] for by in splits.CUTS if request.GET.get(by)
    ]
    return render_tab(
        request,
        dossier,
        "log",
        page=page_of(request, outings),
        listing=listed(outings),
        figure=splits.FIGURES.get(request.GET.get("figure", "")),
        labels=[label or "Not stated" for label in labels],
        against=against,
    )


@of_duellist
def duel_log_download(request: HttpRequest, dossier: Profile, format: str) -> HttpResponse:
    against = _against(request)
    outings = splits.chosen(dossier.outings, request.GET.dict(), against.id if against else "")
    return download(_log_table(dossier.duellist, outings), format)


@of_duellist
def head_to_head(request: HttpRequest, dossier: Profile) -> HttpResponse:
    return render_tab(
        request, dossier, "rivals", page=page_of(request, rivals.rivals_of(dossier), 100)
    )


@of_duellist
def ledgers(request: HttpRequest, dossier: Profile) -> HttpResponse:
    if not dossier.duellist.club.campaign:
        raise NotFound("This duellist's club does not play the campaign game.")
    account = request.GET.get("account")
    lines = [line for line in ledger_lines(dossier) if account in (None, line.posting.account)]
    page, sheet = page_of(request, lines[::-1], 100), _sheet(request, dossier)
    return render_tab(request, dossier, "ledgers", page=page, sheet=sheet)


@of_duellist
def card(request: HttpRequest, dossier: Profile) -> HttpResponse:
    return render_tab(
        request, dossier, "card", code=code_for(request, dossier.duellist.get_absolute_url())
    )


@of_duellist
def card_picture(request: HttpRequest, dossier: Profile) -> HttpResponse:
    return HttpResponse(picture(dossier), "image/png")


def render_tab(request: HttpRequest, dossier: Profile, tab: str, **context: Any) -> HttpResponse:
    duellist, caller = dossier.duellist, caller_of(request)
    may, own = duties(caller, duellist.club_id), plays(caller, duellist.id)
    claims = dict(Claim.objects.filter(duellist__in=dossier.ids).values_list("account", "approved"))
    context |= {
        "dossier": dossier,
        "duellist": duellist,
        "tab": tab,
        "may": may,
        "own": own,
        "keeps": own or may["organize"],
        "campaign": duellist.club.campaign,
        "claim": "waiting" if caller.id in claims else "taken" * any(claims.values()),
        "behind": dossier.is_behind(rating=tab in ("profile", "card")),
    }
    return render(request, f"profiles/{tab}.html", context)


def _sheet(request: HttpRequest, dossier: Profile) -> CharacterSheet:
    if not (query := SystemQuery(data=request.GET)).is_valid():
        raise BadRequest
    return character_sheet(dossier, **query.validated_data)


def _against(request: HttpRequest) -> Duellist | None:
    if not (slug := request.GET.get("against")):
        return None
    return survivor_of(get_object_or_404(Duellist, slug=slug))


def _log_table(duellist: Duellist, outings: list[Appearance]) -> Table:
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
            for line, _, _, duel, championship, _ in outings
        ),
    )
