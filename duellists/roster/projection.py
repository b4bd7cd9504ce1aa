from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.careers.marks import name_changed, result_changed
from duellists.models.claims import Claim, FormerPlayer
from duellists.models.merge_requests import MergeRequest
from duellists.models.naming import named
from duellists.models.roster import Disowned, Duellist, HiddenName, Spelling
from duellists.models.tombstones import Tombstone
from eventlog.streams import History, Mark, StreamKind
from rules_engine.people import duellists
from rules_engine.people.identity import NameHidden


def _rows(history: History[duellists.DuellistState]) -> Iterator[Model]:
    state = history.state
    if state.hidden:
        yield _hidden_name(history.id, state, state.hidden)
    if state.removed:
        yield Tombstone.of(history, state.shown_name, state.club)
        return
    former = "\n".join(state.former_names)
    shown = named(history, state.name) | {"former_names": former}
    if hidden := state.hidden:
        shown = named(history, hidden.name) | {"slug": hidden.slug, "hidden": True}
    yield Duellist(
        **shown,
        club_id=state.club,
        merged_into=state.merged_into,
        moving_to=state.moving_to,
        former_clubs_json=msgspec.json.encode(state.former_clubs).decode(),
    )
    for account, approved in state.claims.items():
        yield Claim(duellist_id=history.id, account=account, approved=approved)
    yield from _former_players(history)
    yield from _merge_requests(history)
    for duel in sorted(state.disowned):
        yield Disowned(duellist_id=history.id, duel=duel)
    for (club, name), holds in state.spellings.items():
        if holds:
            yield Spelling(duellist_id=history.id, club=club, name=name)


def _hidden_name(id: str, state: duellists.DuellistState, hidden: NameHidden) -> HiddenName:
    """It outlasts a removal, or the name would show again wherever it was typed."""
    clubs = list(hidden.clubs)
    if state.removed:
        # These are otherwise read from the duellist's own row.
        clubs += [state.club, *dict(state.former_clubs)]
    names = "\n".join([state.name, *state.former_names])
    return HiddenName(duellist_id=id, slug=state.slug, names=names, clubs=" ".join(clubs))


def _former_players(history: History[duellists.DuellistState]) -> Iterator[FormerPlayer]:
    players: set[str] = set()
    for entry in history.entries:
        match entry.event:
            case duellists.ClaimApproved(account=account):
                players.add(account)
            case duellists.ClaimEnded(account=account) if account in players:
                players.remove(account)
                yield FormerPlayer(duellist_id=history.id, account=account, ended=entry.position)


def _merge_requests(history: History[duellists.DuellistState]) -> Iterator[MergeRequest]:
    for into, request in history.state.merge_requests.items():
        yield MergeRequest(
            key=MergeRequest.key_of(history.id, into),
            duellist_id=history.id,
            into_id=into,
            asked_by_id=request.asked_by,
            asked_of_id=request.asked_of,
            declined=request.declined,
        )


def _stale(row: Model) -> list[Mark]:
    """A merge, or its undoing, moves results from one career to another."""
    if isinstance(row, Disowned):
        return result_changed(row.duellist_id, row.duel)
    if not isinstance(row, Duellist):
        return []
    if row.merged_into:
        return [*result_changed(row.id), *result_changed(row.merged_into)]
    return name_changed(row.id) if row.former_names or row.hidden else []


DUELLIST = StreamKind(
    name="duellist",
    events=duellists.EVENTS,
    start=duellists.DuellistState,
    evolve=duellists.evolve,
    tables={
        Duellist: "id",
        Claim: "duellist_id",
        FormerPlayer: "duellist_id",
        HiddenName: "duellist_id",
        Spelling: "duellist_id",
        Disowned: "duellist_id",
        MergeRequest: "duellist_id",
        Tombstone: "stream",
    },
    rows=_rows,
    stale=_stale,
)
