from collections.abc import Iterable

from duellists.elsewhere.home_clubs import HomeClubs
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.elsewhere import SeenResult
from duellists.models.roster import Duellist
from duellists.roster.keepers import require_keeper
from duellists.roster.projection import DUELLIST
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from rules_engine.core.errors import Refused
from rules_engine.people import duellists


@operation
def disown_result(writer: Writer, *, duellist: str, duel: str) -> str:
    kin = _lock_as_keeper(writer, duellist)
    if not (line := ResultLine.objects.filter(duel=duel, duellist__in=kin).first()):
        raise NotFound("This duellist has no result in that duel.")
    if HomeClubs([line], Aliases()).is_home(line):
        raise Refused("The duellist's own club recorded this. Correct the duel, or protest it.")
    history = writer.load(DUELLIST, line.duellist_id)
    writer.save(history.add(duellists.disown(history.state, duel)))
    return duellist


@operation
def reclaim_result(writer: Writer, *, duellist: str, duel: str) -> str:
    for profile in _lock_as_keeper(writer, duellist):
        history = writer.load(DUELLIST, profile)
        writer.save(history.add(duellists.reclaim(history.state, duel)))
    return duellist


def mark_seen(account: str, lines: Iterable[ResultLine]) -> None:
    rows = [
        SeenResult(account_id=account, duellist=line.duellist_id, duel=line.duel) for line in lines
    ]
    SeenResult.objects.bulk_create(rows, ignore_conflicts=True)


def _lock_as_keeper(writer: Writer, duellist: str) -> list[str]:
    """Locks every profile of the duellist, and checks that the caller is a keeper.

    A result keeps the id of the profile that it was recorded for, even after a merge.
    """
    writer.hold_register()
    kin = Aliases().kin(duellist)
    writer.lock(*map(DUELLIST.stream, kin))
    require_keeper(writer.caller, Duellist.with_id(kin[0]))
    return kin
