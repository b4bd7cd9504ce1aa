"""Each holds the register, as does every command that could come to depend on what it removes."""

from collections.abc import Iterable, Sequence
from typing import Any

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import require
from duellists.models.accounts import Account
from duellists.models.clubs import Duty
from duellists.models.naming import Named
from duellists.models.tombstones import Tombstone
from duellists.roster.blanked_refusals import refusals_blanked
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.database import batched
from eventlog.errors import NotFound
from eventlog.operations import OPERATOR, Caller, Writer, operation
from eventlog.streams import KINDS, History
from rules_engine.core.errors import Refused
from tournaments.duels.operations import parent_lock
from tournaments.removals import entries
from tournaments.removals.dependents import held_back
from tournaments.removals.kinds import REMOVABLE, club_of
from tournaments.removals.removing import remove
from tournaments.removals.restoring import needed_by, restore
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL

# The name of a kind of stream, and an id.
Thing = tuple[str, str]


@operation
def remove_thing(writer: Writer, *, kind: str, slug: str, version: int | None = None) -> str:
    """A club, circuit, championship, sponsor or duellist. A club takes its empty things along.

    It takes the slug so that a retry, which can no longer look the row up, gets its first answer.
    """
    writer.hold_register()
    if not (row := REMOVABLE[kind].model.objects.filter(slug=slug).first()):
        raise NotFound(f"There is no such {kind}.")
    contents = contents_of(kind, row)
    writer.lock(*_streams([(kind, row.id), *contents]), register=True)
    history = writer.load(REMOVABLE[kind].stream, row.id, version)
    require(writer.caller, Duty.ORGANIZE, club_of(history))
    going = [history, *histories_of(contents)]
    remove(going, along_with=row.id)
    writer.save(*going)
    writer.renamed()
    return row.id


@operation
def remove_duel_and_newcomers(writer: Writer, *, duel: str, newcomers: Sequence[str]) -> str:
    """A newcomer stays if they have since been claimed, transferred or named elsewhere."""
    writer.hold_register()
    writer.lock(
        DUEL.stream(duel),
        *map(DUELLIST.stream, newcomers),
        shared=parent_lock(duel),
        register=True,
    )
    history = writer.load(DUEL, duel)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    unclaimed = [
        one
        for one in store.load_many(DUELLIST, newcomers).values()
        if one.state.club == history.state.club and not (one.state.removed or one.state.claims)
    ]
    held = held_back([history, *unclaimed])
    going: list[History[Any]] = [history, *(one for one in unclaimed if one.id not in held)]
    remove(going, along_with=duel)
    writer.save(*going)
    writer.renamed()
    return duel


@operation
def restore_thing(writer: Writer, *, id: str) -> str:
    """Anything with a tombstone. It brings what went with it, and its club's duellists in it."""
    writer.hold_register()
    tombstone = _restorable(writer.caller, id)
    if tombstone.kind == entries.KIND:
        entries.restore_entry(writer, tombstone)
        return id
    along = Tombstone.objects.filter(along_with=id).order_by("position")
    things = [(tombstone.kind, id), *along.values_list("kind", "id")]
    # Nothing can be written to a removed stream without the register, so these stay current.
    coming = histories_of(things)
    coming += histories_of(_missing_duellists(coming, tombstone.club))
    parents = {getattr(history.state, "championship", None) for history in coming}
    writer.lock(
        *(history.stream for history in coming),
        shared=map(CHAMPIONSHIP.stream, filter(None, parents)),
        register=True,
    )
    with refusals_blanked(tombstone.club):
        restore(coming)
    writer.save(*coming)
    writer.renamed()
    return id


def contents_of(kind: str, row: Named) -> list[Thing]:
    """What would go with it. A club that has a duel cannot go, so nothing more is looked up."""
    if kind != CLUB.name or Duel.objects.filter(club=row.id).exists():
        return []
    return [
        (noun, id)
        for noun in ("championship", "circuit", "sponsor", "duellist")
        for id in REMOVABLE[noun].in_clubs([row.id]).values_list("id", flat=True)
    ]


def histories_of(things: Iterable[Thing]) -> list[History[Any]]:
    ids: dict[str, list[str]] = {}
    for kind, id in things:
        ids.setdefault(kind, []).append(id)
    found = (store.load_many(REMOVABLE[kind].stream, own) for kind, own in ids.items())
    return [history for histories in found for history in histories.values()]


def _streams(things: Iterable[Thing]) -> list[str]:
    return [REMOVABLE[kind].stream.stream(id) for kind, id in things]


def _restorable(caller: Caller, id: str) -> Tombstone:
    if not (tombstone := Tombstone.seen_by(caller).filter(id=id).first()):
        raise NotFound("There is nothing of yours to restore there. It may be back already.")
    if tombstone.along_with and store.heads([KINDS["import"].stream(tombstone.along_with)]):
        raise Refused("That went when an import was undone. Restore the import instead.")
    if not caller.is_administrator and _was_overruled(tombstone):
        raise Refused("An administrator removed that, so only an administrator can restore it.")
    if tombstone.kind != CLUB.name and Tombstone.objects.filter(id=tombstone.club).exists():
        raise Refused("Its club has been removed. Restore the club first.")
    return tombstone


def _was_overruled(tombstone: Tombstone) -> bool:
    """Whether an administrator removed it who is not one of the club's own organizers."""
    remover = tombstone.actor
    if remover != OPERATOR.id and not Account.objects.filter(pk=remover, is_superuser=True):
        return False
    return not Tombstone.seen_by(Caller(remover)).filter(id=tombstone.id).exists()


def _missing_duellists(coming: list[History[Any]], club: str) -> list[Thing]:
    needed = {id for history in coming for id in needed_by(history)}
    needed.difference_update(history.id for history in coming)
    removed = Tombstone.objects.filter(kind=DUELLIST.name, club=club).values_list("kind", "id")
    return [thing for ids in batched(needed) for thing in removed.filter(id__in=ids)]
