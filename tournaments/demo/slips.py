"""Mistakes that were taken back: a test club, a second championship, and a junk entry."""

from duellists.clubs.operations import found_club
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.operations import register_duellist
from eventlog.operations import OPERATOR
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.removals.entries import remove_entry
from tournaments.removals.operations import remove_thing
from tournaments.results.models.championships import Championship


def slips() -> None:
    test = found_club(OPERATOR, name="Test Club")
    create_championship(OPERATOR, club=test, name="Test Cup")
    for name in ("Test Driver", "Another Test Driver"):
        register_duellist(OPERATOR, club=test, name=name)
    remove_thing(OPERATOR, kind="club", slug=Club.objects.get(id=test).slug)
    winter = Championship.objects.get(name="Black Ice Classic")
    copy = create_championship(OPERATOR, club=winter.club_id, name="Black Ice Clasic")
    remove_thing(OPERATOR, kind="championship", slug=Championship.objects.get(id=copy).slug)
    enter_duellists(OPERATOR, championship=winter.id, names=["BUY CHEAP TIRES"])
    junk = Duellist.objects.get(name="BUY CHEAP TIRES")
    remove_entry(OPERATOR, championship=winter.id, slug=junk.slug)
