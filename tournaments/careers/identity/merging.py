"""Making one profile of two, once both of their clubs have agreed."""

from collections.abc import Collection

from duellists.models.aliases import Aliases
from duellists.models.claims import players_of
from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog.operations import Writer
from rules_engine.core.event import Event
from rules_engine.people import identity
from tournaments.careers.identity import traces
from tournaments.careers.identity.hiding import hide
from tournaments.results.projections.stale_marks import outdated


def decide(aliases: Aliases, absorbed: Duellist, survivor: Duellist) -> list[Event]:
    these, those = aliases.kin(absorbed.id), aliases.kin(survivor.id)
    loser, keeper = (
        identity.Side(row.id, row.name, kin[0], players_of(kin), row.hidden)
        for row, kin in ((absorbed, these), (survivor, those))
    )
    return identity.merge(loser, keeper, met_in=traces.meetings(these, those))


def merge(writer: Writer, aliases: Aliases, absorbed: Duellist, survivor: Duellist) -> None:
    events = decide(aliases, absorbed, survivor)
    these, those = aliases.kin(absorbed.id), aliases.kin(survivor.id)
    histories = [writer.load(DUELLIST, id) for id in these]
    writer.save(histories[0].add(events))
    # Or a request to merge them the other way round would come back with an undo.
    kept = writer.load(DUELLIST, survivor.id)
    if absorbed.id in kept.state.merge_requests:
        writer.save(kept.add([identity.MergeWithdrawn(absorbed.id)]))
    if survivor.hidden:
        hide(writer, histories, [*these, *those])
    recount(writer, these)


def recount(writer: Writer, duellists: Collection[str]) -> None:
    writer.outdate(mark for _, id in traces.hosts(duellists) for mark in outdated(id))
    writer.renamed()
