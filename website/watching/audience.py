"""Who sees the same pages of a duel."""

from typing import NamedTuple

from duellists.models.claims import acts_for
from eventlog import store
from eventlog.operations import Caller
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.protests.operations import protesters
from website.kit.audiences import sees_more_of
from website.push.feeds import Listening
from website.watching.feeds import WatchedDuel


class Spectator(NamedTuple):
    may_protest: bool = False


def spectator(caller: Caller, slug: str) -> Spectator | None:
    """None for someone with a part in the duel: an official, or a player with a vehicle in it."""
    duel = Duel.objects.filter(slug=slug).first()
    if duel is None or sees_more_of(caller, duel.club_id):
        return None
    if not (own := set(acts_for(caller.id).values_list("id", flat=True))):
        return Spectator()
    state = store.load(DUEL, duel.id).state
    if state.fight and own & {*state.entrants, *(car.who for car in state.fight.arena.duellists())}:
        return None
    return Spectator(may_protest=protesters(caller.id, state).exists())


def listening_as(caller: Caller, watched: WatchedDuel, route: str) -> Listening:
    """That route sends a visitor's view, which would wipe out what the others may see."""
    has_part = caller.id and spectator(caller, watched.duel.slug) is None
    return watched.listening("duel_notices" if has_part else route)
