"""What a ruling would change, worked out by the functions that work out the real figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

import msgspec
from django.conf import settings
from msgspec.structs import asdict, replace

from duellists.careers.handbook import COLUMNS
from duellists.careers.summary import records
from duellists.models.aliases import survivors
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog.chain import sha256
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.tables.ranking import DISQUALIFIED
from rules_engine.core.declaring import as_answer
from rules_engine.core.figures import plain
from rules_engine.duel.results import Result, as_it_stands
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.scoring import story
from rules_engine.duel.stream import DuelState
from tournaments.careers.profiles.profile import Profile
from tournaments.championships.programmes.cut_problems import cut_problems
from tournaments.results.models.rulings import filled
from tournaments.results.models.standings import Standing
from tournaments.results.projections.rulings import wording
from tournaments.rulings.hearing import Hearing
from tournaments.rulings.rewards import Rewards
from tournaments.rulings.worlds import Reclosing, World, worlds

# For each duellist or team, each figure as printed.
Figures = Mapping[str, Mapping[str, str]]

# Each costs a whole career's reading, under the register.
_MOST_LEDGERS = 100
_UNRANKED = {DISQUALIFIED: "DQ"}
_HEADINGS = {column.key: column.heading for column in COLUMNS} | {
    "combatants_killed": "People killed",
    "decided_by": "Decided by",
    "flagged": "Flagged, as the win behind it is lost",
}


@as_answer(schema_name="Change")
class StandingChange(msgspec.Struct):
    """One line of a table. It is empty `before` if it appears, and `after` if it goes."""

    table: Annotated[
        str,
        "title, purse, duel, standings, teams, advancement, handbook, options, contracts "
        "or ledgers.",
    ]
    title: str
    duellist: str | None
    name: str
    before: Mapping[str, str]
    after: Mapping[str, str]

    @property
    def moves(self) -> list[tuple[str, str, str]]:
        return [
            (_HEADINGS.get(key, key.capitalize()), was, now)
            for key in self.before or self.after
            if (was := self.before.get(key, "")) != (now := self.after.get(key, ""))
        ]


@as_answer()
class RulingPreview(msgspec.Struct):
    decision: str
    by_entrant: bool
    changes: list[StandingChange]
    doubts: Annotated[list[str], "What would no longer make sense, and stand."]
    reopens: Annotated[bool, "Its championship is closed, and would be reopened for it."]
    closes: Annotated[bool, "Its championship would be closed again, with a new fingerprint."]
    obstacles: Annotated[list[str], "Why its championship would stay open, for an organizer."]
    # Stands for all of this and the history behind it, so that confirming can tell if it moved.
    seen: Annotated[str, "Send it with the ruling."] = ""


def foresee(hearing: Hearing) -> RulingPreview:
    before, after = worlds(hearing)
    reclosing = Reclosing.of(hearing, before, after)
    if reclosing.closes:
        after = after.closed()
    rewards = before.rewards(), after.rewards()
    changes = [*_in_titles(*rewards), *_in_duels(before, after)]
    seating: list[str] = []
    if before.played and after.played:
        old, new = Flow(before.played), Flow(after.played)
        changes += [*_in_tables(rewards[0].table, rewards[1].table), *_in_cuts(old, new)]
        known = cut_problems(old)
        seating = [problem.text for problem in cut_problems(new) if problem not in known]
    changes += _in_handbook(before, after)
    changes += _in_rewards(*rewards)
    return _named(hearing, changes, before, seating, reclosing)


def _in_titles(before: Rewards, after: Rewards) -> Iterator[StandingChange]:
    yield from _compared_with_none("title", "The title", before.title(), after.title())
    yield from _compared_with_none("purse", "The purse", before.purses(), after.purses())


def _in_duels(before: World, after: World) -> Iterator[StandingChange]:
    def lines(world: World, id: str) -> Figures:
        duel = world.duels[id]
        results = [] if duel.docket.voided_by() else as_it_stands(id, duel, world.conditions)
        return {result.duellist: _result_figures(result) for result in results}

    for id, duel in after.duels.items():
        title = duel.heading.name
        if duel.is_open:
            title += ", which counts once it ends"
        yield from _compared("duel", title, lines(before, id), lines(after, id))


def _result_figures(result: Result) -> dict[str, str]:
    tallies = ("shots", "hits", "kills", "combatants_killed")
    return {
        "place": str(result.place or result.status.upper()),
        "score": "" if result.score is None else plain(result.score),
        **{fact: _printed(getattr(result, fact)) for fact in tallies},
        "died": {True: "yes", False: "no", None: ""}[result.died],
    }


def _in_tables(before: list[Standing], after: list[Standing]) -> Iterator[StandingChange]:
    def tables(rows: list[Standing]) -> tuple[Figures, Figures]:
        duellists: dict[str, dict[str, str]] = {}
        teams: dict[str, dict[str, str]] = {}
        for row in rows:
            (duellists if row.duellist_id else teams)[row.duellist_id or row.team] = {
                "rank": _printed_rank(row),
                **{f: _printed(getattr(row, f)) for f in ("points", "duels", "wins", "kills")},
            }
        return duellists, teams

    (old, old_teams), (new, new_teams) = tables(before), tables(after)
    yield from _compared("standings", "Standings", old, new)
    yield from _compared("teams", "Teams", old_teams, new_teams)


def _in_cuts(before: Flow, after: Flow) -> Iterator[StandingChange]:
    def through(flow: Flow, number: int) -> Figures:
        cut = flow.cut(flow.card(number))
        berths = cut.through if cut else {}
        return {who: {"through": berth.why} for who, berth in berths.items()}

    for card in after.cards:
        title = f"Through to {card.stage.title}"
        lists = through(before, card.number), through(after, card.number)
        yield from _compared("advancement", title, *lists)


def _in_handbook(before: World, after: World) -> Iterator[StandingChange]:
    old, new = before.results(), after.results()
    moved = set(old) ^ set(new)
    affected = list(dict.fromkeys(line.duellist for line in (*new, *old) if line in moved))

    def listings(results: Iterable[Result]) -> Figures:
        found = records(affected, after.duels, results)
        lines = {
            who: asdict(found[who].listing(settings.YEAR_OFFSET)) for who in order if who in found
        }
        return {who: {key: str(figure) for key, figure in lines[who].items()} for who in lines}

    order = list(survivors(affected))
    yield from _compared("handbook", "Handbook", listings(old), listings(new))


def _in_rewards(before: Rewards, after: Rewards) -> Iterator[StandingChange]:
    yield from _compared_with_none("options", "Contract options", before.options(), after.options())
    flags = before.flagged_contracts(), after.flagged_contracts()
    yield from _compared_with_none("contracts", "Signed contracts", *flags)
    moved = {after.survivor(who) for who, _ in before.grounds() ^ after.grounds()}
    people = Duellist.objects.filter(id__in=sorted(moved)[:_MOST_LEDGERS])
    profiles = [Profile(duellist) for duellist in people.order_by("sort_name", "slug")]
    old, new = ({d.duellist.id: one.balances(d) for d in profiles} for one in (before, after))
    yield from _compared("ledgers", "Cash and prestige", old, new)


def _compared_with_none(
    table: str, title: str, before: Figures, after: Figures
) -> Iterator[StandingChange]:
    """For what few have. Whoever is missing from one side has none of it there."""
    none = {who: dict.fromkeys(figures, "none") for who, figures in {**before, **after}.items()}
    return _compared(table, title, {**none, **before}, {**none, **after})


def _compared(table: str, title: str, before: Figures, after: Figures) -> Iterator[StandingChange]:
    for who in {**after, **before}:
        if (old := before.get(who, {})) != (new := after.get(who, {})):
            yield StandingChange(table, title, None if table == "teams" else who, who, old, new)


def _named(
    hearing: Hearing,
    changes: Sequence[StandingChange],
    before: World,
    seating: list[str],
    reclosing: Reclosing,
) -> RulingPreview:
    state, ruling = hearing.history.state, hearing.ruling
    entrants = state.entrants if hearing.scope.level is Level.DUEL else []
    ids = {change.duellist for change in changes}.union(ruling.parties(), entrants)
    known = Duellist.objects.in_bulk(list(filter(None, ids)))
    names = {id: duellist.name for id, duellist in known.items()}
    if hearing.scope.level is Level.CLUB:
        scope = Club.objects.get(id=hearing.scope.id).name
    else:
        scope = state.heading.name if hearing.scope.level is Level.DUEL else state.name
    doubts = (
        _doubts(before.duels[hearing.scope.id], state, names)
        if hearing.scope.level is Level.DUEL
        else []
    )
    decision = filled(wording(state, ruling), {"": scope, **names})
    preview = RulingPreview(
        decision,
        ruling.by_entrant,
        list(changes),
        doubts + seating,
        reopens=bool(hearing.reopening),
        closes=reclosing.closes,
        obstacles=reclosing.obstacles,
    )
    # By ids, since a merged profile has one slug in a preview and another when the ruling is made.
    seen = _token(hearing, preview)
    for change in changes:
        if change.duellist:
            change.name, change.duellist = names[change.duellist], known[change.duellist].slug
    return replace(preview, seen=seen)


def _token(hearing: Hearing, preview: RulingPreview) -> str:
    # It leaves out typed text, which is blanked for a preview and not when the ruling is made.
    moves = [
        (change.table, change.duellist, change.before, change.after) for change in preview.changes
    ]
    basis = (
        moves,
        len(preview.doubts),
        (preview.reopens, preview.closes, len(preview.obstacles)),
        hearing.history.hash,
        replace(hearing.ruling, number=0, reason=""),
    )
    return sha256(msgspec.json.encode(basis))[:32]


def _doubts(before: DuelState, after: DuelState, names: Mapping[str, str]) -> list[str]:
    if not (before.played and after.played):
        return []
    known = {(one.entry, one.doubt) for one in before.told}
    return [
        f"{story.sentence(after.played.scoreboard, one.play, names)} {one.doubt}"
        for one in after.told
        if one.doubt and (one.entry, one.doubt) not in known
    ]


def _printed_rank(row: Standing) -> str:
    if not row.rank:
        return _UNRANKED.get(row.status, "")
    return f"={row.rank}" if row.tied else str(row.rank)


def _printed(figure: object) -> str:
    return "" if figure is None else str(figure)
