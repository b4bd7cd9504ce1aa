from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.operations import Writer, operation
from rules_engine.championship import stream
from rules_engine.championship.running.deciding import unplayed
from rules_engine.championship.running.flow import Flow
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import played_so_far


@operation
def close_championship(writer: Writer, *, championship: str) -> str:
    """Every duel's command shares the championship's lock, so none can slip in."""
    writer.lock(CHAMPIONSHIP.stream(championship), register=True)
    history = writer.load(CHAMPIONSHIP, championship)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    played = played_so_far(championship)
    involved = played.entrants().union(history.state.docket.disqualified())
    aliases = {who: into for who, into in played.aliases.items() if who in involved}
    entrants = map(DUELLIST.stream, [*(row.who for row in played.table().duellists), *aliases])
    heads = store.heads([*map(DUEL.stream, played.duels), *entrants]) if played.duels else {}
    unfinished = Duel.objects.filter(championship=championship, is_open=True)
    names = [*map(str, unfinished), *unplayed(Flow(played))]
    club = Club.objects.get(id=history.state.club)
    events = stream.close(
        history.state,
        heads=heads,
        unfinished=names,
        aliases=aliases,
        counts_mobility_kills=club.counts_mobility_kills,
    )
    writer.save(history.add(events))
    return championship
