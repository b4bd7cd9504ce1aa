"""A circuit's tables, worked out on reading from its legs' own, so that every ruling shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from django.db.models import Max

from duellists.models.aliases import Aliases
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.membership import Memberships
from eventlog import store
from rules_engine.careers.membership import DayAndPosition
from rules_engine.championship.circuits import tables as circuit_tables
from rules_engine.championship.circuits.stream import LegSet, Tier
from rules_engine.championship.circuits.tables import CircuitRow, LegFinish
from rules_engine.championship.tables.ranking import DISQUALIFIED, TIE
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.declaring import as_answer
from rules_engine.core.figures import plain
from tournaments.championships.circuits.models import Circuit
from tournaments.championships.circuits.projection import CIRCUIT
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.standings.queries import table_of
from tournaments.results.standings.summary import STANDINGS


@as_answer("ranked", "provisional", "behind")
class Leg(NamedTuple):
    number: int
    championship: Championship
    tier: Tier
    weight: str
    ranked: Annotated[int, "How many fought in it, and have a rank."]
    # More than one if the title is shared.
    firsts: int
    provisional: Annotated[bool, "The championship is not closed."]
    behind: Annotated[bool, "Its table awaits a worker."]


class PrintedLegPoints(NamedTuple):
    """Figures are as printed."""

    leg: Leg
    duellist: Duellist
    place: int | None
    basis: str
    worth: str
    points: str
    counted: bool


@dataclass
class CircuitStanding:
    """A duellist's row or, with no duellist, a club's."""

    duellist: Duellist | None
    club: Club
    rank: int | None
    points: str
    decided_by: str
    lines: list[PrintedLegPoints]

    @property
    def who(self) -> Duellist | Club:
        return self.duellist or self.club

    @property
    def tied(self) -> bool:
        return self.decided_by == TIE

    @property
    def legs(self) -> int:
        return len({line.leg.number for line in self.lines if line.place})

    @property
    def duellists(self) -> int:
        return len({line.duellist.id for line in self.lines})


@dataclass
class ShownCircuit:
    circuit: Circuit
    rule: TableRule
    legs: list[Leg]
    duellists: list[CircuitStanding]
    clubs: list[CircuitStanding]

    @property
    def open_legs(self) -> list[Leg]:
        return [leg for leg in self.legs if leg.provisional]

    @property
    def behind(self) -> bool:
        return any(leg.behind for leg in self.legs)


def tables_of(circuit: Circuit, as_of: int | None = None) -> ShownCircuit:
    state = store.load(CIRCUIT, circuit.id, as_of).state
    championships = Championship.public().in_bulk(state.legs)
    legs: dict[str, Leg] = {}
    duellists: dict[str, Duellist] = {}
    finishes: list[tuple[LegSet, list[LegFinish]]] = []
    aliases = Aliases()
    # A finish counts for the duellist's club at the time, whatever transfers followed.
    duels = Duel.objects.filter(championship__in=championships).order_by()
    latest = duels.values_list("championship").annotate(Max("played_on"), Max("opened"))
    ends = {id: DayAndPosition(day, position) for id, day, position in latest}
    for id, setting in state.legs.items():
        if id in championships:
            legs[id], rows = _leg(len(legs) + 1, championships[id], setting, as_of, aliases)
            fought = [(row.duellist, row) for row in rows if row.duellist]
            for who, _ in fought:
                # The stand-in for one who has been removed has no club.
                who.club_id = who.club_id or championships[id].club_id
            duellists.update((who.id, who) for who, _ in fought)
            finishes.append((setting, _finishes(fought, ends.get(id))))
    tables = circuit_tables.tables(state.rule, finishes)
    clubs = Club.with_removed(
        {*(row.who for row in tables.clubs), *(d.club_id for d in duellists.values())}
    )
    return ShownCircuit(
        circuit,
        state.rule,
        list(legs.values()),
        _standings(tables.duellists, legs, duellists, clubs),
        _standings(tables.clubs, legs, duellists, clubs),
    )


def _finishes(
    fought: list[tuple[Duellist, Standing]], end: DayAndPosition | None
) -> list[LegFinish]:
    """A leg has no `end` until it has a duel."""
    memberships = Memberships(who for who, _ in fought)
    return [
        LegFinish(
            who.id, memberships.club_at(who, end) if end else who.club_id, row.rank, row.kills
        )
        for who, row in fought
    ]


def _leg(
    number: int, championship: Championship, setting: LegSet, as_of: int | None, aliases: Aliases
) -> tuple[Leg, list[Standing]]:
    table = table_of(championship, as_of=as_of)
    closed = table.past.closed if table.past else championship.closed
    # A leg's own table lists those who only entered, and ranks a no-show or a bye.
    rows = _merged([row for row in table.duellists if row.duels], aliases)
    leg = Leg(
        number=number,
        championship=championship,
        tier=setting.tier,
        weight=plain(setting.weight),
        ranked=sum(row.rank is not None for row in rows),
        firsts=sum(row.rank == 1 for row in rows),
        provisional=not closed,
        behind=as_of is None and STANDINGS.is_behind(championship.id),
    )
    return leg, rows


def _merged(rows: list[Standing], aliases: Aliases) -> list[Standing]:
    """A leg that closed before a merge can list a duellist twice. The better finish counts."""
    kept: dict[str, Standing] = {}
    for row in rows:
        who = aliases.survivor(str(row.duellist_id))
        if who not in kept or row.status == DISQUALIFIED:
            kept[who] = row
    survivors = Duellist.objects.in_bulk([id for id, row in kept.items() if row.duellist_id != id])
    for id, survivor in survivors.items():
        kept[id].duellist = survivor
    return list(kept.values())


def _standings(
    rows: Iterable[CircuitRow],
    legs: Mapping[str, Leg],
    duellists: Mapping[str, Duellist],
    clubs: Mapping[str, Club],
) -> list[CircuitStanding]:
    standings = []
    for row in rows:
        duellist = duellists.get(row.who)
        club = clubs[duellist.club_id if duellist else row.who]
        lines = [
            PrintedLegPoints(
                legs[line.championship],
                duellists[line.duellist],
                line.place,
                line.basis,
                plain(line.worth),
                plain(line.points),
                line.counted,
            )
            for line in row.lines
        ]
        standings.append(
            CircuitStanding(duellist, club, row.rank, plain(row.points), row.decided_by, lines)
        )
    # Names order the rows of a shared rank. They never decide one.
    return sorted(standings, key=lambda row: (row.rank or 0, row.who.sort_name, row.who.slug))
