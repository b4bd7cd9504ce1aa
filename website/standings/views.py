from collections.abc import Iterable, Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from duellists.clubs.roles import may
from duellists.models.clubs import Duty
from duellists.output.tables import Table
from eventlog import lanes, store
from eventlog.errors import NotFound
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.tables.ranking import BYE
from rules_engine.championship.tables.rule import in_words
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import Round, through
from tournaments.championships.archives.closings import closings
from tournaments.championships.programmes.cut_problems import cut_problems
from tournaments.championships.winnings import winnings_in
from tournaments.duels.quiet_corrections import any_corrected, require_uncorrected
from tournaments.duels.scoring.removing_plays import RemovingPlay, removing_plays_among
from tournaments.imports.downloads.writing import results_table
from tournaments.results.models.championships import Championship
from tournaments.results.models.rulings import Ruling
from tournaments.results.models.standings import Standing, StandingLine
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.standings import queries
from tournaments.results.standings.loading import played_so_far, rounds_of
from tournaments.results.standings.summary import STANDINGS
from website.kit.caching import public_page
from website.kit.callers import caller_of
from website.kit.championships import championship_version, frame, visible
from website.kit.chosen_table import asked_for
from website.kit.downloads import download
from website.kit.paging import page_of
from website.kit.too_early import too_early
from website.standings.audience import onlooker
from website.standings.feed import listening
from website.standings.title_race import title_race

# More rounds than this do not fit across a page.
_WIDEST_GRID = 24


@public_page(championship_version, onlooker)
def championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    if notice := too_early(request, CHAMPIONSHIP, championship):
        return notice
    context = _context(request, championship)
    if "at" in request.GET:
        return redirect(request.path + context["query"])
    table = context["table"]
    played = through(context["rounds"], context["after_round"])
    grid = played if 1 < len(played) <= _WIDEST_GRID else []
    page = page_of(request, table.duellists, 100)
    in_order = [table.duels[id] for one in context["rounds"] for id in one.duels]
    context.update(
        page=page,
        rows=[(row, _by_round(row.lines, grid) if grid else []) for row in page],
        grid=grid,
        twice=queries.listed_twice(table),
        race=title_race(table.duellists),
        has_kills=any(row.kills is not None for row in table.duellists),
        teams=page_of(request, table.teams, 50, "teams_page"),
        duels=page_of(request, in_order, 50, "duels_page"),
        rulings=_rulings(championship, context["as_of"]),
        removals=[one for one in _removals(context) if one.expels],
        closings=closings(championship.id, context["as_of"]),
        dropped=any(not line.counted for row in page for line in row.lines),
        played=any(row.lines for row in table.duellists),
        **frame(request, championship, "standings"),
    )
    if context["as_of"] is None:
        context["has_winnings"] = bool(winnings_in(championship))
    if context["as_of"] is None and not championship.closed:
        context["listening"] = listening(championship)
    if context["as_of"] is not None and not context["may"]["score"]:
        shown = (duel for one in played for duel in one.duels)
        context["sheets_withheld"] = any_corrected(shown, since=context["as_of"])
    if context["may"]["run"] and championship.programme.stages:
        context["cut_problems"] = cut_problems(Flow(played_so_far(championship.id)))
    return render(request, "standings/championship.html", context)


@public_page(championship_version)
def total(request: HttpRequest, slug: str, duellist: str | None = None) -> HttpResponse:
    """The lines behind one duellist's or one team's total."""
    championship = visible(request, slug)
    if notice := too_early(request, CHAMPIONSHIP, championship):
        return notice
    context = _context(request, championship)
    table = context["table"]
    names = {row.duellist_id: row.duellist for row in table.duellists}
    if duellist:
        rows: Iterable[Standing] = queries.rows_of(table, duellist)
    else:
        rows = (row for row in table.teams if row.team == request.GET.get("name"))
    if (row := next(iter(rows), None)) is None:
        raise Http404
    lines = [(line, table.duels.get(line.duel), names[line.duellist]) for line in row.lines]
    own = {(line.duel, line.duellist) for line in row.lines}
    peers = table.duellists if duellist else table.teams
    context.update(
        row=row,
        removals=[one for one in _removals(context) if (one.duel.id, one.duellist.id) in own],
        page=page_of(request, lines, 200),
        level=[other for other in peers if other.points == row.points and other is not row][:20],
    )
    return render(request, "standings/total.html", context)


@public_page(championship_version)
def championship_download(request: HttpRequest, slug: str, what: str, format: str) -> HttpResponse:
    lanes.take()
    if what == "results":
        return download(_results(request, visible(request, slug)), format)
    context = _context(request, visible(request, slug))
    if what == "lines":
        return download(queries.lines_table(context["table"]), format)
    teams = what == "teams"
    rows = context["table"].teams if teams else context["table"].duellists
    return download(queries.standings_table(slug, rows, teams), format)


def _results(request: HttpRequest, championship: Championship) -> Table:
    after_round, as_of = asked_for(request)
    try:
        if as_of is None:
            rounds = rounds_of(championship)
        else:
            rounds = queries.table_of(championship, as_of=as_of).rounds
        played = through(rounds, after_round)
    except Refused as refusal:
        raise NotFound(str(refusal)) from refusal
    if as_of is not None and not may(caller_of(request), Duty.SCORE, championship.club_id):
        require_uncorrected((duel for one in played for duel in one.duels), since=as_of)
    return results_table(championship, played, as_of, whole=after_round is None)


def _context(request: HttpRequest, championship: Championship) -> dict[str, Any]:
    when = asked_for(request)
    try:
        table = queries.table_of(championship, *when)
    except Refused as refusal:
        raise NotFound(str(refusal)) from refusal
    return {
        **when._asdict(),
        "championship": championship,
        "table": table,
        "rule": in_words(table.rule),
        "rounds": table.rounds,
        "after": None if when.after_round is None else through(table.rounds, when.after_round)[-1],
        "query": when.parameters and f"?{when.parameters}",
        "known_at": when.as_of and store.time_at(when.as_of),
        "behind": when.as_of is None and STANDINGS.is_behind(championship.id),
    }


def _removals(context: dict[str, Any]) -> list[RemovingPlay]:
    """Those of the duels that count in this table."""
    ended = (duel for duel in context["table"].duels.values() if not duel.is_open)
    return [one for one in removing_plays_among(ended, context["as_of"]) if not one.awaits_ruling]


def _rulings(championship: Championship, as_of: int | None) -> Iterable[Ruling]:
    rulings = Ruling.listed().filter(championship=championship)
    return rulings if as_of is None else rulings.filter(position__lte=as_of)


def _by_round(lines: Sequence[StandingLine], rounds: Sequence[Round]) -> list[list[StandingLine]]:
    by_duel = {line.duel: line for line in lines}
    return [
        [by_duel[duel] for duel in (*one.duels, BYE + one.key) if duel in by_duel] for one in rounds
    ]
