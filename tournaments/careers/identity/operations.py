"""Each operation returns the id of the profile that is left to look at."""

from collections.abc import Collection
from typing import Annotated

from django.db.models import Q

from duellists.clubs.roles import may
from duellists.models.aliases import Aliases
from duellists.models.claims import players_of
from duellists.models.clubs import Duty
from duellists.models.naming import Slugs
from duellists.models.roster import Duellist
from duellists.roster.keepers import require_keeper
from duellists.roster.name_book import NameBook, names_of
from duellists.roster.projection import DUELLIST
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import IdOf, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.people import identity
from rules_engine.people.duellists import DuellistState
from tournaments.careers.identity import traces
from tournaments.championships.entries.models import Application
from tournaments.results.models.championships import Championship
from tournaments.results.projections.stale_marks import outdated


@as_input("into")
@operation
def merge_duellists(
    writer: Writer,
    *,
    duellist: str,
    into: Annotated[str, IdOf(Duellist), "The profile that survives."],
) -> str:
    aliases = _lock(writer, duellist, into)
    absorbed, survivor = _row(duellist), _row(into)
    _require_both(writer.caller, absorbed, survivor)
    if absorbed.merged_into == into:
        return into
    these, those = aliases.kin(duellist), aliases.kin(into)
    loser, keeper = (
        identity.Side(row.id, row.name, kin[0], players_of(kin), row.hidden)
        for row, kin in ((absorbed, these), (survivor, those))
    )
    events = identity.merge(loser, keeper, met_in=traces.meetings(these, those))
    histories = [writer.load(DUELLIST, id) for id in these]
    writer.save(histories[0].add(events))
    if survivor.hidden:
        _hide(writer, histories, [*these, *those])
    _recount(writer, these)
    return into


@operation
def undo_merge(writer: Writer, *, duellist: str) -> str:
    """Whatever had been merged into it goes with it. A hidden name stays hidden."""
    aliases = _lock(writer, duellist)
    absorbed = _row(duellist)
    _require_both(writer.caller, absorbed, _row(absorbed.merged_into or duellist))
    if absorbed.merged_into:
        writer.save(writer.load(DUELLIST, duellist).add([identity.DuellistUnmerged()]))
        _recount(writer, aliases.kin(duellist))
    return duellist


@operation
def hide_name(writer: Writer, *, duellist: str) -> str:
    histories = _own(writer, duellist)
    _hide(writer, histories, [history.id for history in histories])
    return histories[0].id


@operation
def show_name(writer: Writer, *, duellist: str) -> str:
    """The name and the old address come back."""
    histories = _own(writer, duellist)
    writer.save(*(h.add([identity.NameRestored()]) for h in histories if h.state.hidden))
    writer.renamed()
    return histories[0].id


def _lock(writer: Writer, *duellists: str) -> Aliases:
    """Merges change only under the register, so it is taken before asking who is merged."""
    writer.hold_register()
    aliases = Aliases()
    writer.lock(
        *(DUELLIST.stream(id) for one in duellists for id in aliases.kin(one)), register=True
    )
    return aliases


def _row(duellist: str) -> Duellist:
    if found := Duellist.objects.filter(id=duellist).first():
        return found
    raise NotFound("There is no such duellist.")


def _require_both(caller: Caller, *rows: Duellist) -> None:
    if not all(may(caller, Duty.ORGANIZE, row.club_id) for row in rows):
        raise Forbidden("Only an organizer of both duellists' clubs can do that.")


def _own(writer: Writer, duellist: str) -> list[History[DuellistState]]:
    kin = _lock(writer, duellist).kin(duellist)
    require_keeper(writer.caller, _row(kin[0]))
    return [writer.load(DUELLIST, id) for id in kin]


def _recount(writer: Writer, duellists: Collection[str]) -> None:
    writer.outdate(mark for _, id in traces.hosts(duellists) for mark in outdated(id))
    writer.renamed()


def _hide(writer: Writer, histories: list[History[DuellistState]], kin: list[str]) -> None:
    homes = Duellist.objects.filter(id__in=kin).values_list("club", flat=True)
    clubs = {*homes, *(club for club, _ in traces.hosts(kin)), *traces.sponsors_clubs(kin)}
    slugs = Slugs(Duellist)
    for history in histories:
        if not history.state.hidden:
            name = identity.neutral_name(history.id)
            _respell_applications(_row(history.id), name)
            hidden = identity.NameHidden(slugs.take(name), name, tuple(sorted(clubs)))
            writer.save(history.add([hidden]))
    writer.renamed()


def _respell_applications(duellist: Duellist, neutral: str) -> None:
    """A sign-up that awaits approval holds a name as typed. The neutral one finds the same id."""
    alike = Q(key__in=[*map(name_key, names_of(duellist, duellist.club_id))]) | Q(
        key__endswith=f"[{duellist.slug}]"
    )
    for application in Application.objects.filter(alike):
        if not (where := Championship.objects.filter(id=application.championship).first()):
            continue
        try:
            if NameBook(where.club_id, where.id).resolve(application.name) != duellist.id:
                continue
        except Refused:
            # It could be a namesake's, so the organizer could not have approved it either.
            application.delete()
            continue
        application.delete()
        Application.objects.get_or_create(
            championship=where.id, key=name_key(neutral), defaults={"name": neutral}
        )
