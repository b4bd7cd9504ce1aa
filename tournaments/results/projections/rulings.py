from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model
from msgspec.structs import astuple

from eventlog import store
from eventlog.streams import History, StreamKind
from rules_engine.duel.rulings import club, kinds
from rules_engine.duel.scoring.ruling_words import in_words
from tournaments.results.models.rulings import SLOT, Ruling, RulingParty

RULING_TABLES: dict[type[Model], str] = {Ruling: "stream", RulingParty: "stream"}


def wording(state: Any, ruling: kinds.Ruling) -> str:
    """Names are left as slots, since a duellist's name is in that duellist's stream alone."""
    slots = {who: f"{SLOT}{who}{SLOT}" for who in kinds.parties(ruling)}
    played = getattr(state, "played", None)
    return in_words(ruling, SLOT * 2, slots, played and played.new_scoreboard())


def ruling_rows(history: History[Any], **where: str | None) -> Iterator[Model]:
    docket = history.state.docket
    aside = docket.overturned()
    for ruling, position, recorded_at, actor in map(
        astuple, history.entries if docket.rulings else ()
    ):
        if not isinstance(ruling, kinds.Ruling):
            continue
        root = docket.root(ruling.number)
        yield Ruling(
            **where,
            number=ruling.number,
            kind=ruling.kind(),
            stream=history.id,
            duellist_id=getattr(root, "duellist", "") or None,
            entry=getattr(root, "entry", None),
            struck=getattr(ruling, "struck", False),
            wording=wording(history.state, ruling),
            typed_reason=ruling.reason,
            overturns=getattr(ruling, "overturns", None),
            overturned_by=aside.get(ruling.number),
            official=actor,
            by_entrant=ruling.by_entrant,
            upholds_protest=ruling.upholds_protest,
            position=position,
            recorded_at=recorded_at,
        )
        for who in kinds.parties(root):
            yield RulingParty(ruling_id=ruling.number, duellist_id=who, stream=history.id)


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
    events=kinds.IN_CLUBS,
    start=club.ClubDocket,
    evolve=club.evolve,
    tables=RULING_TABLES,
    rows=lambda history: ruling_rows(history, club_id=history.id),
)


def club_docket(id: str) -> History[club.ClubDocket]:
    """It has its club's id, and begins with its first ruling. The register guards it."""
    return store.load_or_begin(CLUB_DOCKET, [id])[0]
