"""What keeps a championship from closing."""

from collections.abc import Set

from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.running.deciding import unplayed
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.stream import ChampionshipState
from rules_engine.duel.rulings.on_record import Reopened


def unfinished(played: PlayedChampionship) -> list[str]:
    """The duels that have no result yet, by name: those being played, then those to come."""
    live = [duel.name for duel in reversed(played.duels.values()) if duel.is_open]
    return [*live, *unplayed(Flow(played))]


def leaders(played: PlayedChampionship) -> set[str]:
    return {row.who for row in played.table().duellists if row.rank == 1}


def obstacles(played: PlayedChampionship, champions: Set[str] = frozenset()) -> list[str]:
    """What a ruling must leave to the organizers, instead of closing the championship again.

    Only an organizer may let a title be shared, as one did if it closed with these `champions`.
    """
    found = [f"{name} has no result." for name in unfinished(played)]
    first = leaders(played)
    if not found and len(first) > 1 and first != champions:
        found.append("First place is level, so the title would be shared.")
    return found


def was_left_open(championship: ChampionshipState) -> bool:
    """Whether it was last reopened only for another ruling, which could not close it again."""
    reopenings = [one for one in championship.docket.rulings.values() if isinstance(one, Reopened)]
    return bool(not championship.closed and reopenings and reopenings[-1].for_ruling)
