from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model
from msgspec.structs import astuple

from eventlog import store
from eventlog.streams import History, StreamKind
from rules_engine.duel.docket import club
from rules_engine.duel.docket.docket import struck_by
from rules_engine.duel.rulings import ruling as declared
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.kinds import kinds_at
from rules_engine.duel.rulings.on_plays import OnPlay
from rules_engine.duel.stream import DuelState
from tournaments.results.models.rulings import SLOT, Ruling, RulingParty

RULING_TABLES: dict[type[Model], str] = {Ruling: "stream", RulingParty: "stream"}


def wording(state: object, ruling: declared.Ruling) -> str:
    """Names are left as slots, since a duellist's name is in that duellist's stream alone."""
    slots = {who: f"{SLOT}{who}{SLOT}" for who in ruling.parties()}
    played = state.played if isinstance(state, DuelState) else None
    scoreboard = played.new_scoreboard() if played else None
    return ruling.in_words(declared.Wording(SLOT * 2, slots, scoreboard))


def ruling_rows(history: History[Any], **where: str | None) -> Iterator[Model]:
    docket = history.state.docket
    aside = docket.overturned()
    # A duel's docket knows where its rulings are, among what may be thousands of plays.
    if isinstance(history.state, DuelState):
        entries = [history.entries[entry - 1] for entry in docket.entries.values()]
    else:
        # The number of one that went with its import may have been given again.
        latest = {
            e.event.number: e for e in history.entries if isinstance(e.event, declared.Ruling)
        }
        entries = [latest[number] for number in docket.rulings]
    for ruling, position, recorded_at, actor in map(astuple, entries):
        if not isinstance(ruling, declared.Ruling):
            continue
        root = docket.root(ruling.number)
        yield Ruling(
            **where,
            number=ruling.number,
            kind=ruling.kind(),
            stream=history.id,
            duellist_id=root.subject or None,
            entry=root.entry if isinstance(root, OnPlay) else None,
            struck=bool(struck_by(ruling)),
            wording=wording(history.state, ruling),
            typed_reason=ruling.reason,
            overturns=docket.target_of(ruling.number),
            overturned_by=aside.get(ruling.number),
            official=actor,
            by_entrant=ruling.by_entrant,
            upholds_protest=ruling.upholds_protest,
            position=position,
            recorded_at=recorded_at,
        )
        for who in root.parties():
            yield RulingParty(ruling_id=ruling.number, duellist_id=who, stream=history.id)


def pending_rulings(history: History[Any]) -> list[declared.Ruling]:
    return [event for event in history.pending if isinstance(event, declared.Ruling)]


def struck_from(championships: Iterable[str | None]) -> dict[str | None, set[str]]:
    """For each championship, the duellists whose results stand struck."""
    struck: dict[str | None, set[str]] = {id: set() for id in championships}
    rows = Ruling.objects.filter(
        stream__in=[*filter(None, struck)], struck=True, overturned_by=None
    )
    for championship, duellist in rows.values_list("stream", "duellist"):
        struck[championship].add(duellist)
    return struck


CLUB_DOCKET = StreamKind(
    name="docket",
    events=kinds_at(Level.CLUB),
    start=club.ClubDocket,
    evolve=club.evolve,
    tables=RULING_TABLES,
    rows=lambda history: ruling_rows(history, club_id=history.id),
)


def club_docket(id: str) -> History[club.ClubDocket]:
    """It has its club's id, and begins with its first ruling. The register guards it."""
    return store.load_or_begin(CLUB_DOCKET, [id])[0]
