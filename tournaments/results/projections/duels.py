from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from django.db.models import Model

from duellists.careers.marks import result_changed
from duellists.clubs.projection import CLUB
from duellists.models.careers import ResultLine
from duellists.models.former_slugs import FormerSlug
from duellists.models.naming import named
from duellists.models.tombstones import Tombstone
from duellists.roster.projection import DUELLIST
from eventlog.streams import History, Mark, StreamKind
from rules_engine.careers.deeds import deeds_in
from rules_engine.championship.planned_settings import division_and_arena, filed_as
from rules_engine.championship.programmes.programme import Programme
from rules_engine.duel import stream
from rules_engine.duel.results import USUAL, Conditions, Result, awaits_tiebreak, settle
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.kinds import kinds_at
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelState
from rules_engine.duel.variants.ruleset import CLASSIC
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel, MovedDuel, RemovedDuel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.conditions import Host, current_conditions, duels_moved_by
from tournaments.results.projections.full_depth import depths_in
from tournaments.results.projections.rulings import RULING_TABLES, ruling_rows
from tournaments.results.projections.stale_marks import outdated


def duel_row(
    history: History[DuelState], results: Sequence[Result], conditions: Conditions
) -> Duel:
    duel = history.state
    winners = [result.duellist for result in results if result.place == 1]
    former = [stream.identity(heading) for heading in duel.former_headings]
    voided_by = duel.docket.voided_by()
    told = [] if voided_by else duel.told
    byes = sum(line.status is Status.BYE for line in duel.written)
    return Duel(
        # If an open duel's row changed with each play, each would outdate a table.
        **named(history, duel.heading.name) | ({"version": 0} if duel.is_open else {}),
        scale_name=duel.played.scale.name if duel.played else "",
        ruleset_json="" if duel.ruleset == CLASSIC else msgspec.json.encode(duel.ruleset).decode(),
        is_open=duel.is_open,
        club_id=duel.club,
        championship_id=duel.championship,
        round=duel.heading.round,
        played_on=duel.heading.played_on,
        kind=duel.heading.kind.value,
        division=duel.heading.division,
        arena=duel.heading.arena,
        entrants=len(duel.entrants) - byes,
        winner_id=winners[0] if len(winners) == 1 else None,
        firsts=len(winners),
        voided_by=voided_by,
        flagged=any(one.doubt for one in told),
        has_removal=any(one.outcome.removal for one in told),
        tied=awaits_tiebreak(duel, results, conditions),
        opened=history.entries[0].position,
        identity=stream.identity(duel.heading),
        former_identities_json=msgspec.json.encode(former).decode(),
    )


def conditions_of(duel: DuelState) -> Conditions:
    """Who is struck from its championship, with the duel's other conditions as they are now."""
    return _given_to([duel]).conditions[duel.club, duel.championship]


class _Given(NamedTuple):
    """What result lines take from their championships and clubs."""

    conditions: Mapping[Host, Conditions]
    programmes: Mapping[str | None, Programme]


def _given(histories: Sequence[History[DuelState]]) -> _Given:
    ended = [history.state for history in histories if not history.state.is_open]
    return _given_to(ended) if ended else _Given({}, {})


def _given_to(states: Sequence[DuelState]) -> _Given:
    hosts = {(duel.club, duel.championship) for duel in states}
    found = Championship.objects.filter(id__in={id for _, id in hosts if id})
    return _Given(current_conditions(hosts, found), {row.id: row.programme for row in found})


def _rows(history: History[DuelState], given: _Given) -> Iterator[Model]:
    duel, opened = history.state, history.entries[0].position
    for left in sorted(duel.former_championships):
        yield MovedDuel(duel=history.id, championship=left)
    if duel.removed:
        yield RemovedDuel(id=history.id, championship=duel.championship)
        yield Tombstone.of(history, duel.heading.name, duel.club, championship=duel.championship)
        return
    conditions = given.conditions.get((duel.club, duel.championship), USUAL)
    results = settle(history.id, duel, conditions)
    yield duel_row(history, results, conditions)
    yield from FormerSlug.of(history)
    where = {"championship": duel.championship, "club": duel.club, "opened": opened}
    deeds = deeds_in(duel.played) if duel.played and results else {}
    depths = depths_in(duel) if results else {}
    played_in = division_and_arena(
        given.programmes.get(duel.championship, Programme()), duel.heading
    )
    where |= {"division": filed_as(played_in.division), "arena": filed_as(played_in.arena)}
    where |= {"round": duel.heading.round, "stage": played_in.stage}
    for order, result in enumerate(results):
        done = msgspec.json.encode(deeds[result.duellist]).decode() if deeds else ""
        depth = depths.get(result.duellist, "")
        yield ResultLine.of(result, order=order, deeds_json=done, depth_json=depth, **where)
    yield from ruling_rows(
        history, club_id=duel.club, championship_id=duel.championship, duel_id=history.id
    )


def _stale(row: Model) -> list[Mark]:
    if isinstance(row, ResultLine):
        changed = result_changed(row.duellist_id, row.duel, row.championship)
        return [*changed, *outdated(row.championship)]
    return outdated(row.championship_id) if isinstance(row, Duel | Ruling) else []


DUEL = StreamKind(
    name="duel",
    events=(*stream.EVENTS, *kinds_at(Level.DUEL)),
    start=DuelState,
    evolve=stream.evolve,
    tables={
        Duel: "id",
        RemovedDuel: "id",
        MovedDuel: "duel",
        FormerSlug: "owner",
        ResultLine: "duel",
        Tombstone: "stream",
        **RULING_TABLES,
    },
    rows=_rows,
    stale=_stale,
    given=_given,
    moved_by=duels_moved_by,
    reads=(CLUB, DUELLIST, CHAMPIONSHIP),
    copy=DuelState.copy,
)
