"""What waits on an administrator or an organizer: a new club, sign-ups, a false result, a merge."""

from datetime import date

from duellists.clubs.operations import found_club
from duellists.elsewhere.operations import disown_result
from duellists.models.clubs import Club
from duellists.models.naming import Slugs
from duellists.models.roster import Duellist
from duellists.roster.operations import new_duellist
from eventlog.operations import OPERATOR, Caller, Writer, operation
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from rules_engine.people.identity import MergeAsked
from tournaments.championships.entries.operations import sign_up
from tournaments.duels.operations import record_duel
from tournaments.results.models.championships import Championship


def strangers() -> None:
    found_club(Caller("demo-founder"), name="Gravel Pit Gunners", town="Gary, Indiana")
    winter = Championship.objects.get(name="Black Ice Classic")
    for name in ("Nitro Nell", "Wrong Way Walt", "Kenji Redlin"):
        sign_up(Caller("visitor"), championship=winter.id, name=name)
    _disowned_result()
    _ask_to_merge(OPERATOR)


def _disowned_result() -> None:
    """Dockside has named a visitor who was never there."""
    dockside = Club.objects.get(name="Dockside Duellists")
    absent = Duellist.objects.get(name="Lulu Tailgate")
    local = Duellist.listed().filter(club=dockside, hidden=False)[0]
    duel = record_duel(
        OPERATOR,
        club=dockside.id,
        championship=None,
        heading=Heading("Harbour Grudge Match", played_on=date(2036, 7, 27)),
        lines=[SheetLine(local.name, 1), SheetLine(f"[{absent.slug}]", 2)],
    )
    disown_result(OPERATOR, duellist=absent.id, duel=duel)


@operation
def _ask_to_merge(writer: Writer) -> str:
    """Dockside has misspelt a visitor. Its request is made here, as the demo has no accounts."""
    writer.lock(register=True)
    dockside = Club.objects.get(name="Dockside Duellists")
    real = Duellist.objects.get(name="Lulu Tailgate")
    duplicate = new_duellist(dockside.id, "Lulu Tailgait", Slugs(Duellist))
    writer.save(duplicate.add([MergeAsked(real.id, asked_by=dockside.id, asked_of=real.club_id)]))
    return duplicate.id
