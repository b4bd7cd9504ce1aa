from django.db.models import QuerySet

from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.operations import Writer, operation
from rules_engine.championship import stream
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.running.closing import unfinished
from rules_engine.core.event import Event
from rules_engine.duel.rulings.on_record import Reopened
from tournaments.results.models.championships import Championship
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import played_so_far


@operation
def close_championship(writer: Writer, *, championship: str) -> str:
    """Every duel's command shares the championship's lock, so none can slip in."""
    writer.lock(CHAMPIONSHIP.stream(championship), register=True)
    history = writer.load(CHAMPIONSHIP, championship)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    writer.save(history.add(closing_of(played_so_far(championship))))
    return championship


def closing_of(played: PlayedChampionship) -> list[Event]:
    """It vouches for the other streams as they are stored, so nothing may be pending in them."""
    state = played.championship
    involved = played.entrants().union(state.docket.disqualified())
    aliases = {who: into for who, into in played.aliases.items() if who in involved}
    entrants = map(DUELLIST.stream, [*(row.who for row in played.table().duellists), *aliases])
    return stream.close(
        state,
        heads=store.heads([*map(DUEL.stream, played.duels), *entrants]) if played.duels else {},
        unfinished=unfinished(played),
        aliases=aliases,
        counts_mobility_kills=Club.objects.get(id=state.club).counts_mobility_kills,
    )


def reopenings() -> QuerySet[Ruling]:
    return Ruling.objects.filter(kind=Reopened.kind(), duel=None)


def reopened_championships() -> QuerySet[Championship]:
    """Those that a ruling has reopened, and that wait for an organizer to close them again."""
    return Championship.public().filter(closed=None, id__in=reopenings().values("stream"))
