"""Removing an entry that should never have been made, and restoring it."""

from duellists.models.aliases import Aliases, profile_among
from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone, removed_among
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from rules_engine.championship.running import eligibility, entering
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from tournaments.championships.entries.models import Application
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.removals.dependents import obstacles
from tournaments.removals.removing import remove
from tournaments.removals.restoring import restore
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import RulingParty
from tournaments.results.projections.championships import CHAMPIONSHIP, entry_id
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import club_docket
from tournaments.results.venue_clock import today

# As a tombstone has it.
KIND = "entry"


@operation
def remove_entry(
    writer: Writer, *, championship: str, slug: str, keep_duellist: bool = False, bars: bool = True
) -> str:
    """The duellist leaves the roster too, if it is the club's own and nothing else depends on it.

    If it `bars`, the name can no longer sign up here. It returns the id of the tombstone.
    """
    writer.hold_register()
    row = _entered_profile(championship, slug)
    locked = LockedChampionship(writer, championship, also=[DUELLIST.stream(row.id)] if row else [])
    if not row:
        raise NotFound("That duellist is not in this championship.")
    require_no_record(championship, row)
    with locked.seats_following():
        locked.add(entering.remove(locked.proceedings, row.id, bars))
        locked.fill_places()
    if row.id in locked.proceedings.named_in_rounds():
        raise Refused(f"{row} has a seat or is named in a cut. Change that on the round's page.")
    Application.objects.filter(championship=championship, key=name_key(row.name)).delete()
    id, going = entry_id(championship, row.id), [writer.load(DUELLIST, row.id)]
    is_own = row.club_id == locked.history.state.club
    if is_own and not (keep_duellist or obstacles(going, [locked.history])):
        remove(going, along_with=id, changed=[locked.history])
        writer.save(*going)
    writer.renamed()
    return id


def _entered_profile(championship: str, slug: str) -> Duellist | None:
    if not (named := Duellist.objects.filter(slug=slug).first()):
        return None
    entries = store.load(CHAMPIONSHIP, championship).state.proceedings.entries
    return Duellist.objects.get(id=profile_among(named.id, entries))


def require_no_record(championship: str, duellist: Duellist) -> None:
    under_way = Duel.objects.filter(championship=championship, is_open=True)
    duels = store.load_many(DUEL, under_way.values_list("id", flat=True)).values()
    lines = ResultLine.objects.filter(championship=championship, duellist=duellist)
    if lines.exists() or any(duellist.id in duel.state.parties for duel in duels):
        raise Refused(f"{duellist} is in a duel of this championship, so can only be withdrawn.")
    if RulingParty.objects.filter(duellist=duellist, ruling__championship=championship).exists():
        raise Refused(f"{duellist} has been ruled on here, so can only be withdrawn.")


def restore_entry(writer: Writer, tombstone: Tombstone) -> None:
    """It comes back as it was. Whoever was admitted meanwhile stays in."""
    who = str(tombstone.duellist)
    locked = LockedChampionship(writer, str(tombstone.championship), also=[DUELLIST.stream(who)])
    state, duellist = locked.history.state, store.load(DUELLIST, who)
    if removed_among([who]):
        if duellist.state.club != state.club:
            raise Refused("That duellist's own club has removed them, and must restore them first.")
        restore([duellist])
        writer.save(duellist)
    if not locked.proceedings.removed_entries[who].withdrawn:
        docket, day = club_docket(state.club).state.docket, today(locked.proceedings.programme)
        eligibility.require_may_enter(who, Aliases().kin(who), state, docket, day)
    with locked.seats_following():
        locked.add(entering.restore(locked.proceedings, who))
    writer.renamed()
