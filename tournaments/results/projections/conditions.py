"""What duels' results take from their championships and clubs, now or as it once was."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import Q

from duellists.clubs.projection import CLUB
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.clubs import Club
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.streams import History
from rules_engine.championship.played import conditions_in
from rules_engine.championship.stream import ChampionshipState, TableRuleRestated
from rules_engine.duel.docket.docket import struck_by, with_merged
from rules_engine.duel.docket.effects import Reopen
from rules_engine.duel.results import Conditions
from rules_engine.people.clubs import KillRuleSet
from rules_engine.people.identity import DuellistMerged, DuellistUnmerged
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.rulings import pending_rulings, struck_from

# A duel's club, and its championship if it has one.
Host = tuple[str, str | None]


def current_conditions(
    hosts: Collection[Host], rows: Collection[Championship]
) -> dict[Host, Conditions]:
    """From stored rows. `rows` are the hosts' championships."""
    championships = {row.id: row for row in rows}
    struck = _struck_in(championships)
    clubs = Club.objects.filter(id__in={club for club, _ in hosts}, counts_mobility_kills=True)
    counting = set(clubs.values_list("id", flat=True))
    found = {}
    for club, id in hosts:
        counts = club in counting
        if row := championships.get(id or ""):
            counts = row.closed_counting_mobility_kills if row.closed else counts
            found[club, id] = Conditions(struck[id], row.rule.lowest_wins, counts)
        else:
            found[club, id] = Conditions(counts_mobility_kills=counts)
    return found


def replayed_conditions(
    club: str, championship: str | None, as_of: int | None = None
) -> Conditions:
    """From the log, as it stood at a position."""
    state = store.load(CHAMPIONSHIP, championship, as_of).state if championship else None
    host = store.load(CLUB, club, as_of).state
    return conditions_in(state or ChampionshipState(), host, Aliases().survivors())


def duels_moved_by(saving: Sequence[History[Any]]) -> Iterator[str]:
    """The ended duels whose conditions these pending events change."""
    for history in saving:
        if history.kind is CLUB and _has_pending(history, KillRuleSet):
            hosted = Q(club=history.id, championship__closed=None)
        elif history.kind is CHAMPIONSHIP and _changes_conditions(history):
            hosted = Q(championship=history.id)
        else:
            yield from _restruck(history)
            continue
        yield from Duel.objects.filter(hosted, is_open=False).values_list("id", flat=True)


def _changes_conditions(championship: History[ChampionshipState]) -> bool:
    reopened = any(ruling.has_effect(Reopen) for ruling in pending_rulings(championship))
    if not (championship.version and (reopened or _has_pending(championship, TableRuleRestated))):
        return False
    row = Championship.objects.select_related("club").get(id=championship.id)
    if row.closed and row.closed_counting_mobility_kills != row.club.counts_mobility_kills:
        return True
    if row.closed and championship.state.docket.struck():
        return True
    return row.rule.lowest_wins != championship.state.rule.lowest_wins


def _struck_in(championships: Collection[str]) -> dict[str | None, set[str]]:
    """Few have a strike, and only those need the merges."""
    struck = struck_from(championships)
    if striking := [id for id in championships if struck[id]]:
        aliases = Aliases().survivors()
        for id, history in store.load_many(CHAMPIONSHIP, striking).items():
            struck[id] = history.state.struck(aliases)
    return struck


def _restruck(history: History[Any]) -> list[str]:
    """The duels that a strike comes to reach, or leaves, by a ruling or by a merge."""
    if history.kind is DUELLIST and _has_pending(history, DuellistMerged, DuellistUnmerged):
        sides = [history.id, history.state.merged_into or history.id]
        striking = Ruling.objects.filter(struck=True, overturned_by=None).values("stream")
        within = Q(championship__in=striking)
    elif history.kind is CHAMPIONSHIP:
        roots = (history.state.docket.root(ruling.number) for ruling in pending_rulings(history))
        sides = [who for root in roots for who in struck_by(root)]
        within = Q(championship=history.id)
    else:
        return []
    if not sides:
        return []
    lines = ResultLine.objects.filter(
        within, duellist__in=with_merged(sides, Aliases().survivors())
    )
    return list(lines.order_by("opened").values_list("duel", flat=True).distinct())


def _has_pending(history: History[Any], *types: type) -> bool:
    return any(isinstance(event, types) for event in history.pending)
