from collections.abc import Callable, Iterator

from duellists.careers.marks import result_changed
from duellists.careers.summary import CAREERS
from duellists.careers.tallies import TALLIES
from duellists.clubs.projection import CLUB
from duellists.models.careers import CharacterRow, ResultLine
from eventlog.errors import Forbidden
from eventlog.operations import Writer, operation
from eventlog.streams import Mark
from rules_engine.core.event import Event
from rules_engine.people import clubs


@operation
def approve_club(writer: Writer, *, club: str) -> str:
    return _change_standing(writer, club, clubs.approve)


@operation
def suspend_club(writer: Writer, *, club: str) -> str:
    return _change_standing(writer, club, clubs.suspend)


@operation
def lift_suspension(writer: Writer, *, club: str) -> str:
    return _change_standing(writer, club, clubs.lift_suspension)


def _change_standing(
    writer: Writer, club: str, decide: Callable[[clubs.ClubState], list[Event]]
) -> str:
    writer.lock(CLUB.stream(club), register=True)
    if not writer.caller.is_administrator:
        raise Forbidden(
            "Only the site's administrators can approve a club, suspend it or lift a suspension."
        )
    history = writer.load(CLUB, club)
    writer.save(history.add(decide(history.state)))
    writer.outdate(_summaries_affected(club))
    # Any cached page may show, or lack, something of this club's.
    writer.renamed()
    return club


def _summaries_affected(club: str) -> Iterator[Mark]:
    """Of all who fought at the club, and of its members who have opening totals or incidents."""
    lines = ResultLine.objects.filter(club=club)
    for duellist, duel, championship in lines.values_list("duellist", "duel", "championship"):
        yield from result_changed(duellist, duel, championship)
    carrying = CharacterRow.objects.filter(duellist__club=club).values_list("duellist", flat=True)
    for duellist in carrying:
        yield CAREERS.mark(duellist)
        yield TALLIES.mark(duellist)
